#include "effect/assets.hpp"

#include <algorithm>
#include <filesystem>
#include <ranges>

#include "asset/image_content.hpp"
#include "asset/obj.hpp"
#include "effect/table_reader.hpp"
#include "effect/tokens.hpp"

namespace mote {
namespace {

constexpr std::size_t max_image_bytes = std::size_t{1} << 30U;
constexpr std::size_t max_parsed_bytes = 4 * max_asset_bytes;
constexpr std::size_t max_effect_vertices = 2 * max_points;
constexpr std::size_t max_emitter_assets = 16;
constexpr std::size_t max_inputs = 16;

template <class T>
T given_by_host(Result<T> result, const Node& name, std::string_view action) {
  if (!result) {
    const Diagnostics problems = result.problems();
    fail(name.where, "cannot {}: {}", action, problems.empty() ? "it was refused" : problems.front().message);
  }
  return *std::move(result);
}

template <class Read, class... More>
auto fetch(const Read& read, const Node& name, const std::string& path, More... more) {
  if (!read) fail(name.where, "cannot read '{}': this program gives effects no access to files", name.text);
  return given_by_host(read(path, more...), name, fmt::format("read '{}'", path));
}

/// Gives a problem with a file's contents the location of its name.
template <class Work>
auto reading(const Node& name, const std::string& path, const Work& work) {
  return given_by_host(attempt(work), name, fmt::format("read '{}'", path));
}

template <class T, class Make>
std::shared_ptr<const T> cached(std::map<std::string, std::shared_ptr<const T>>& cache, const std::string& key,
                                const Make& make) {
  if (const auto found = cache.find(key); found != cache.end()) return found->second;
  const auto made = std::make_shared<T>(make());
  return cache[key] = made;
}

template <class T>
bool same(const std::shared_ptr<const T>& a, const std::shared_ptr<const T>& b) {
  return a == b || (a && b && *a == *b);
}

void check_image(const Image& image, const Node& name, const std::string& path) {
  const auto [width, height] = image.size;
  if (image.texture != nullptr && image.size == Size{})
    fail(name.where, "'{}' came with a texture, but not its size", path);
  if (width == 0 || height == 0 || width > max_image_side || height > max_image_side) {
    fail(name.where, "'{}' is {}x{}; an image's sides must be from 1 to {}", path, width, height, max_image_side);
  }
  if (image.texture == nullptr && image.rgba.size() != std::size_t{4} * width * height) {
    fail(name.where, "'{}' came with {} bytes for {}x{} pixels", path, image.rgba.size(), width, height);
  }
}

}  // namespace

bool Asset::is_colored() const {
  if (input || kind == Kind::image) return true;
  if (kind == Kind::text) return !is_white(*image);
  return kind == Kind::points ? cloud->has_colors : kind == Kind::mesh && mesh->is_colored();
}

bool Asset::operator==(const Asset& other) const {
  return kind == other.kind && is_drawn == other.is_drawn && pixels_per_em == other.pixels_per_em &&
         input == other.input && same(mesh, other.mesh) && same(skin, other.skin) && same(image, other.image) &&
         same(field, other.field) && same(cloud, other.cloud);
}

std::uint32_t add_asset(std::vector<Asset>& list, Asset asset, const Node& name) {
  const auto index = static_cast<std::size_t>(std::ranges::find(list, asset) - list.begin());
  if (index == max_emitter_assets) fail(name.where, "an emitter is limited to {} files", max_emitter_assets);
  if (index == list.size()) list.push_back(std::move(asset));
  return static_cast<std::uint32_t>(index);
}

std::string Assets::path_of(const Node& name) const {
  if (name.as_string().empty() || name.text.find('\0') != std::string::npos)
    fail(name.where, "this is not a file's name");
  return (std::filesystem::path(source_.name).parent_path() / name.text).generic_string();
}

Location Assets::text(const Node& name) const {
  const std::string path = path_of(name);
  return open_source(path, fetch(source_.read_text, name, path));
}

std::string Assets::text_to_parse(const Node& name) {
  const std::string path = path_of(name);
  std::string text = fetch(source_.read_text, name, path);
  if (text.size() > max_asset_bytes) fail(name.where, "'{}' is past the limit of {} MiB", path, max_asset_bytes >> 20U);
  parsed_bytes_ += text.size();
  if (parsed_bytes_ > max_parsed_bytes)
    fail(name.where, "an effect's meshes and fields are limited to {} MiB in all", max_parsed_bytes >> 20U);
  return text;
}

void Assets::count_image_bytes(const Node& name, std::size_t bytes) {
  if (image_bytes_ >= max_image_bytes)
    fail(name.where, "an effect's images are limited to {} MiB in all, decoded", max_image_bytes >> 20U);
  image_bytes_ += bytes;
}

Model Assets::decoded_model(const Node& name, ModelUse use) {
  const std::string path = path_of(name);
  if (!source_.read_model) {
    const std::string text = text_to_parse(name);
    return reading(name, path, [&] { return read_obj(text, use); });
  }
  if (vertices_ >= max_effect_vertices)
    fail(name.where, "an effect's meshes and point clouds are limited to {} vertices in all", max_effect_vertices);
  Model model = fetch(source_.read_model, name, path, use);
  // A triangle takes the memory of a dozen points.
  vertices_ += model.positions.size() + (4 * model.indices.size());
  for (const Image& texture : model.textures) count_image_bytes(name, texture.rgba.size());
  return model;
}

const Model& Assets::mesh_model(const Node& name) {
  return *cached(models_, path_of(name), [&] { return decoded_model(name, ModelUse::mesh); });
}

std::shared_ptr<const Mesh> Assets::mesh(const Node& name) {
  const std::string path = path_of(name);
  const Model& model = mesh_model(name);
  return cached(meshes_, path, [&] { return reading(name, path, [&] { return mesh_of(model); }); });
}

std::shared_ptr<const Skin> Assets::skin(const Node& name, const Node& animation) {
  const std::string path = path_of(name);
  const Model& model = mesh_model(name);
  if (model.animations.empty() || model.joints.empty()) fail(animation.where, "'{}' has no animations", path);
  std::vector<std::string> names;
  names.reserve(model.animations.size());
  for (const Model::Animation& one : model.animations)
    names.push_back(one.name.empty() ? std::to_string(names.size()) : one.name);
  const auto indices = std::views::iota(std::size_t{0}, names.size());
  const auto numbered =
      std::ranges::find(indices, animation.as_string(), [](std::size_t i) { return std::to_string(i); });
  const std::size_t index = numbered != indices.end() && std::ranges::count(names, animation.text) == 0
                                ? *numbered
                                : choose<std::size_t>(animation, "animation", names);
  return cached(skins_, fmt::format("{} {}", index, path),
                [&] { return reading(animation, path, [&] { return skin_of(model, model.animations[index]); }); });
}

Asset Assets::file(const Node& name, Asset::Kind kind) {
  const std::string path = path_of(name);
  Asset asset{.kind = kind};
  if (kind == Asset::Kind::image) {
    asset.image = image(name);
    if (asset.image->texture != nullptr)
      fail(name.where, "'{}' is a texture of the host's, which only a draw can use", name.text);
    if (is_transparent(*asset.image))
      fail(name.where, "'{}' is wholly transparent, so nothing can be born on it", name.text);
  } else if (kind == Asset::Kind::vector_field) {
    asset.field = cached(fields_, path, [&] {
      const std::string text = text_to_parse(name);
      return reading(name, path, [&] { return read_fga(text); });
    });
  } else if (kind == Asset::Kind::points) {
    asset.cloud = cached(clouds_, path, [&] {
      Model model = decoded_model(name, ModelUse::points);
      return reading(name, path, [&] { return point_cloud_of(std::move(model), survey_origin_); });
    });
  } else {
    asset.mesh = mesh(name);
  }
  return asset;
}

Asset Assets::rendered_text(const Node& text, const Node* font) {
  if (text.as_string().size() > max_spawned_text_bytes)
    fail(text.where, "text is limited to {} bytes", max_spawned_text_bytes);
  if (text.text.find('\0') != std::string::npos) fail(text.where, "text cannot hold a null character");
  if (!source_.render_text) fail(text.where, "this program does not render text: its EffectSource has no render_text");
  const std::string path = font != nullptr ? path_of(*font) : "";
  const TextImage rendered = given_by_host(source_.render_text(text.text, path), font != nullptr ? *font : text,
                                           font != nullptr ? fmt::format("render text in '{}'", path) : "render this");
  if (is_transparent(rendered.image))
    fail(text.where, "this text has no visible letters, so nothing can be born on it");
  check_image(rendered.image, text, text.text);
  if (!std::isfinite(rendered.pixels_per_em) || rendered.pixels_per_em <= 0)
    fail(text.where, "this text came with no pixels_per_em");
  count_image_bytes(text, rendered.image.rgba.size());
  return {.kind = Asset::Kind::text,
          .image = std::make_shared<Image>(trimmed(rendered.image)),
          .pixels_per_em = rendered.pixels_per_em};
}

Asset Assets::input(const Node& name, Asset::Kind kind) {
  if (name.as_string().empty() || !is_simple_identifier(name.text))
    fail(name.where, "an input's name is a letter and then letters, digits or '_'");
  const ModelUse use = kind == Asset::Kind::points ? ModelUse::points : ModelUse::mesh;
  const auto index =
      static_cast<std::size_t>(std::ranges::find(inputs_, name.text, &InputInfo::name) - inputs_.begin());
  if (index == max_inputs) fail(name.where, "an effect is limited to {} inputs", max_inputs);
  if (index == inputs_.size()) inputs_.push_back({name.text, use});
  if (inputs_[index].kind != use) fail(name.where, "the input '{}' cannot be both points and a mesh", name.text);
  return {.kind = kind, .input = static_cast<std::uint32_t>(index)};
}

std::shared_ptr<const Image> Assets::image(const Node& name) {
  const std::string path = path_of(name);
  return cached(images_, path, [&] {
    count_image_bytes(name, 0);
    Image image = fetch(source_.read_image, name, path);
    check_image(image, name, path);
    count_image_bytes(name, image.rgba.size());
    return image;
  });
}

}  // namespace mote
