#include "base/shaders.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include "base/failure.hpp"

#ifdef MOTE_DEFERS_SHADERS
/// In web/src/wasm/deferred.ts. The file's text, or null while it is being fetched.
extern "C" const char* deferred_shader(const char* path, std::size_t length);
#endif

namespace mote {
namespace {

/// Removes and returns the text up to `separator`, which is dropped.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

class Linker {
public:
  void import_file(std::string_view path) {
    if (!imported_.insert(path).second) return;
    const std::optional<std::string_view> wgsl = request_shader_file(path);
    if (!wgsl) fail("{} has not been fetched yet", path);
    add(*wgsl);
  }

  void add(std::string_view wgsl) {
    while (!wgsl.empty()) {
      std::string_view line = take_until(wgsl, '\n');
      if (line.starts_with("#import ")) {
        take_until(line, '"');
        import_file(take_until(line, '"'));
      } else if (line.starts_with("#writes ")) {
        take_until(line, ' ');
        while (!line.empty()) written_.insert(take_until(line, ' '));
      } else if (!line.starts_with("#extern ")) {
        lines_.push_back(line);
      }
    }
  }

  [[nodiscard]] std::string text() const {
    constexpr std::string_view auto_binding = "@binding(auto) ";
    constexpr std::string_view read_only = "var<storage> ";
    std::string wgsl;
    int binding = 0;
    for (std::string_view line : lines_) {
      if (line.starts_with(auto_binding)) {
        line.remove_prefix(auto_binding.size());
        wgsl += fmt::format("@group(0) @binding({}) ", binding++);
        if (line.starts_with(read_only) && written_.contains(line.substr(0, line.find(':')).substr(read_only.size()))) {
          line.remove_prefix(read_only.size());
          wgsl += "var<storage, read_write> ";
        }
      }
      wgsl.append(line).push_back('\n');
    }
    return wgsl;
  }

private:
  std::set<std::string_view> imported_;
  std::set<std::string_view> written_;
  std::vector<std::string_view> lines_;
};

}  // namespace

std::optional<std::string_view> request_shader_file(std::string_view path) {
  const std::string_view embedded = shader_files().at(path);
#ifdef MOTE_DEFERS_SHADERS
  if (embedded.empty()) {
    const char* fetched = deferred_shader(path.data(), path.size());
    return fetched != nullptr ? std::optional<std::string_view>(fetched) : std::nullopt;
  }
#endif
  return embedded;
}

Code link_shader(const Code& declarations, std::string_view path) {
  Linker linker;
  linker.import_file(path);
  for (const std::string& file : declarations.imports()) linker.import_file(file);
  Code code = declarations;
  code.append(linker.text());
  return code;
}

std::string link_shader(std::string_view path) { return link_shader({}, path).text(); }

}  // namespace mote
