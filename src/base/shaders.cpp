#include "base/shaders.hpp"

#include <set>

namespace mote {
namespace {

void expand(std::string_view wgsl, std::set<std::string_view>& imported, std::string& out) {
  constexpr std::string_view directive = "#import \"";
  for (std::size_t at = wgsl.find(directive); at != std::string_view::npos; at = wgsl.find(directive)) {
    out += wgsl.substr(0, at);
    wgsl.remove_prefix(at + directive.size());
    const std::string_view path = wgsl.substr(0, wgsl.find('"'));
    wgsl.remove_prefix(path.size() + 1);
    if (imported.insert(path).second) expand(shader_files().at(path), imported, out);
  }
  out += wgsl;
}

}  // namespace

std::string resolve_imports(std::string_view wgsl) {
  std::set<std::string_view> imported;
  std::string out;
  expand(wgsl, imported, out);
  return out;
}

std::string shader_source(std::string_view path) { return resolve_imports(shader_files().at(path)); }

}  // namespace mote
