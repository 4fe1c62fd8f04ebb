#include "effect/assets.hpp"

#include <algorithm>
#include <filesystem>

#include "asset/model_geometry.hpp"
#include "asset/obj.hpp"

namespace mote {
namespace {

constexpr std::size_t max_image_bytes = std::size_t{1} << 30U;
constexpr std::size_t max_parsed_bytes = 4 * max_asset_bytes;
constexpr std::size_t max_emitter_assets = 16;

template <class Read>
auto fetch(const Read& read, const std::string& path, const Node& name) {
  if (!read) fail(name.where, "cannot read '{}': this program gives effects no access to files", name.text);
  auto result = read(path);
  if (!result) {
    const Diagnostics problems = result.problems();
    fail(name.where, "cannot read '{}': {}", path, problems.empty() ? "it was refused" : problems.front().message);
  }
  return *std::move(result);
}

template <class T>
bool same(const std::shared_ptr<const T>& a, const std::shared_ptr<const T>& b) {
  return a == b || (a && b && *a == *b);
}

bool is_transparent(const Image& image) {
  for (std::size_t alpha = 3; alpha < image.rgba.size(); alpha += 4) {
    if (image.rgba[alpha] > 0) return false;
  }
  return true;
}

}  // namespace

bool Asset::operator==(const Asset& other) const {
  return kind == other.kind && same(mesh, other.mesh) && same(image, other.image) && same(field, other.field);
}

std::string Assets::path_of(const Node& name) const {
  if (name.as_string().empty() || name.text.find('\0') != std::string::npos)
    fail(name.where, "this is not a file's name");
  return (std::filesystem::path(source_.name).parent_path() / name.text).generic_string();
}

Location Assets::text(const Node& name) const {
  const std::string path = path_of(name);
  return open_source(path, fetch(source_.read_text, path, name));
}

template <class T>
std::shared_ptr<const T> Assets::parsed(const Node& name, T (*parse)(std::string_view),
                                        std::map<std::string, std::shared_ptr<const T>>& cache) {
  const std::string path = path_of(name);
  if (const auto found = cache.find(path); found != cache.end()) return found->second;
  const std::string text = fetch(source_.read_text, path, name);
  if (text.size() > max_asset_bytes) fail(name.where, "'{}' is past the limit of {} MiB", path, max_asset_bytes >> 20U);
  parsed_bytes_ += text.size();
  if (parsed_bytes_ > max_parsed_bytes)
    fail(name.where, "an effect's meshes and fields are limited to {} MiB in all", max_parsed_bytes >> 20U);
  try {
    return cache[path] = std::make_shared<T>(parse(text));
  } catch (const Failure& failure) {
    fail(name.where, "cannot read '{}': {}", path, failure.what());
  }
}

std::shared_ptr<const Mesh> Assets::mesh(const Node& name) {
  return parsed<Mesh>(name, [](std::string_view text) { return mesh_of(read_obj(text, ModelUse::mesh)); }, meshes_);
}

std::uint32_t Assets::add(const Node& name, Asset::Kind kind, std::vector<Asset>& list) {
  Asset asset{.kind = kind};
  if (kind == Asset::Kind::image) {
    asset.image = image(name);
    if (asset.image->texture != nullptr)
      fail(name.where, "'{}' is a texture of the host's, which only a draw can use", name.text);
    if (is_transparent(*asset.image))
      fail(name.where, "'{}' is wholly transparent, so nothing can be born on it", name.text);
  } else if (kind == Asset::Kind::vector_field) {
    asset.field = parsed(name, read_fga, fields_);
  } else {
    asset.mesh = mesh(name);
  }
  return add(name, std::move(asset), list);
}

std::uint32_t Assets::add(const Node& name, Asset asset, std::vector<Asset>& list) {
  const auto index = static_cast<std::size_t>(std::ranges::find(list, asset) - list.begin());
  if (index == max_emitter_assets) fail(name.where, "an emitter is limited to {} files", max_emitter_assets);
  if (index == list.size()) list.push_back(std::move(asset));
  return static_cast<std::uint32_t>(index);
}

std::shared_ptr<const Image> Assets::image(const Node& name) {
  const std::string path = path_of(name);
  if (const auto found = images_.find(path); found != images_.end()) return found->second;
  if (image_bytes_ >= max_image_bytes) {
    fail(name.where, "an effect's images are limited to {} MiB in all, decoded", max_image_bytes >> 20U);
  }
  Image image = fetch(source_.read_image, path, name);
  const auto [width, height] = image.size;
  if (image.texture != nullptr && image.size == Size{})
    fail(name.where, "'{}' came with a texture, but not its size", path);
  if (width == 0 || height == 0 || width > max_image_side || height > max_image_side) {
    fail(name.where, "'{}' is {}x{}; an image's sides must be from 1 to {}", path, width, height, max_image_side);
  }
  if (image.texture == nullptr && image.rgba.size() != std::size_t{4} * width * height) {
    fail(name.where, "'{}' came with {} bytes for {}x{} pixels", path, image.rgba.size(), width, height);
  }
  image_bytes_ += image.rgba.size();
  return images_[path] = std::make_shared<Image>(std::move(image));
}

}  // namespace mote
