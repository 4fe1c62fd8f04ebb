#include "common/model_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/files.hpp"
#include "common/image.hpp"
#include "formats/decode.hpp"
#include "import/fbx.hpp"
#include "import/gltf.hpp"
#include "mote/effect.hpp"

namespace mote::app {
namespace {

constexpr std::size_t max_decoded_texture_bytes = std::size_t{512} << 20U;

bool is_within(const std::filesystem::path& file, const std::filesystem::path& folder) {
  const std::filesystem::path relative = file.lexically_relative(folder.lexically_normal());
  return !relative.empty() && *relative.begin() != "..";
}

Result<std::string> side_file_path(std::string name, const std::filesystem::path& model_folder,
                                   const std::filesystem::path& effect_folder) {
  std::ranges::replace(name, '\\', '/');
  // A colon follows a URL's scheme or a drive letter.
  if (name.starts_with('/') || name.find_first_of(std::string_view(":\0", 2)) != std::string::npos)
    return Diagnostics{{.message = "a model can name files only by relative paths"}};
  const std::filesystem::path path = (model_folder / name).lexically_normal();
  if (!is_within(path, model_folder) && !is_within(path, effect_folder))
    return Diagnostics{{.message = "it is outside the folders of the model and the effect"}};
  return path.generic_string();
}

std::size_t size_limit_of(const std::string& path, ModelUse use) {
  const std::string extension = extension_of(path);
  if (extension == ".obj" && use == ModelUse::mesh) return max_asset_bytes;
  return extension == ".fbx" ? max_fbx_bytes : max_model_file_bytes;
}

}  // namespace

Result<Model> read_model_file(const std::string& path, ModelUse use, const std::filesystem::path& effect_folder,
                              const FileReader& read) {
  const Result<std::string> bytes = read(path, size_limit_of(path, use));
  if (!bytes) return bytes.problems();

  const auto read_side_file = [&](const std::string& name) {
    const Result<std::string> found = side_file_path(name, std::filesystem::path(path).parent_path(), effect_folder);
    return found ? read(*found, max_model_file_bytes) : found;
  };
  std::size_t texture_bytes = 0;
  const auto decode_within_limit = [&](std::string_view file) -> Result<Image> {
    Result<Image> texture = decode_model_texture(file);
    if (texture) texture_bytes += texture->rgba.size();
    if (texture_bytes <= max_decoded_texture_bytes) return texture;
    return Diagnostics{{.message = fmt::format("a model's textures are limited to {} MiB, decoded",
                                               max_decoded_texture_bytes >> 20U)}};
  };

  const ModelFormat format = model_format(*bytes, path);
  if (format == ModelFormat::gltf) return decode_gltf(*bytes, use, {read_side_file, decode_within_limit});
  if (format == ModelFormat::fbx) return decode_fbx(*bytes, use, {read_side_file, decode_within_limit});
  return decode_model(*bytes, path, use, [&](const std::string& name) {
    const Result<std::string> file = read_side_file(name);
    return file ? decode_within_limit(*file) : file.problems();
  });
}

}  // namespace mote::app
