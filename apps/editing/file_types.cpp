#include "editing/file_types.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <string>

#include "effect/tokens.hpp"

namespace mote::editor {
namespace {

struct FileType {
  std::string_view noun;
  std::string_view extensions;
};

/// In the order of KeyInfo::File.
constexpr auto file_types = std::to_array<FileType>({
    {"no file", ""},
    {"an image", "png jpg jpeg webp svg"},
    {"a mesh", "obj glb gltf fbx ply stl"},
    {"a point cloud or a mesh", "ply xyz csv pts npy obj glb gltf fbx stl"},
    {"a vector field", "fga"},
    {"a font", "ttf otf ttc woff woff2"},
    {"a module", "wgsl"},
});

}  // namespace

bool has_extension(std::string_view path, std::string_view extensions) {
  const std::size_t dot = path.rfind('.');
  if (dot == std::string_view::npos) return false;
  std::string extension(path.substr(dot + 1));
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return !extension.empty() && std::ranges::count(split_words(extensions), extension) > 0;
}

bool is_file_for(KeyInfo::File kind, std::string_view path) {
  return has_extension(path, file_types.at(static_cast<std::size_t>(kind)).extensions);
}

std::string_view describe(KeyInfo::File kind) { return file_types.at(static_cast<std::size_t>(kind)).noun; }

}  // namespace mote::editor
