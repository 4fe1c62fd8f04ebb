#include <fmt/ranges.h>

#include "cli/commands.hpp"
#include "common/effect_file.hpp"
#include "common/files.hpp"
#include "common/log.hpp"

namespace mote::app {

void new_effect(const Request& request) {
  const std::string& name = request.effects.front();
  if (std::filesystem::path(name).filename().empty()) fail<UsageError>("'{}' is not a name for a file", name);
  const std::filesystem::path path = extension_of(name) == ".toml" ? name : name + ".toml";
  const auto start = shipped_files().find(fmt::format("templates/{}.toml", request.template_name));
  if (start == shipped_files().end()) {
    fail<UsageError>("--template: there is no '{}'; the templates are {}", request.template_name,
                     fmt::join(template_effects(), ", "));
  }
  std::error_code unreadable;
  if (std::filesystem::exists(std::filesystem::symlink_status(path, unreadable))) {
    throw Error({{.message = "this exists already, and was left as it is", .file = path.string()}});
  }
  write_file(path, fmt::format("#:schema mote.schema.json\n{}", start->second));
  // An existing schema is kept, since the user may have extended it.
  const std::filesystem::path schema = path.parent_path() / "mote.schema.json";
  if (!std::filesystem::exists(schema)) write_file(schema, json_schema());
  print_stdout("{}\n", path.string());
}

}  // namespace mote::app
