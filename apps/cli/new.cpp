#include "cli/commands.hpp"
#include "common/files.hpp"
#include "common/log.hpp"

namespace mote::app {

/// The files of this folder that are compiled into the program.
const std::map<std::string_view, std::string_view>& starter_files();

void new_effect(const Request& request) {
  const std::string& name = request.effects.front();
  if (std::filesystem::path(name).filename().empty()) fail<UsageError>("'{}' is not a name for a file", name);
  const std::filesystem::path path = extension_of(name) == ".toml" ? name : name + ".toml";
  std::error_code unreadable;
  if (std::filesystem::exists(std::filesystem::symlink_status(path, unreadable))) {
    throw Error({{.message = "this exists already, and was left as it is", .file = path.string()}});
  }
  write_file(path, starter_files().at("starter.toml"));
  // An existing schema is kept, since the user may have extended it.
  const std::filesystem::path schema = path.parent_path() / "mote.schema.json";
  if (!std::filesystem::exists(schema)) write_file(schema, json_schema());
  print_stdout("{}\n", path.string());
}

}  // namespace mote::app
