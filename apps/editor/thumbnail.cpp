#include "editor/thumbnail.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <limits>

#include "base/math.hpp"
#include "common/effect_file.hpp"
#include "common/image.hpp"
#include "editing/file_types.hpp"
#include "editing/wireframe.hpp"
#include "import/side_files.hpp"

namespace mote::editor {
namespace {

/// A box filter, weighted by alpha.
Image shrink_to_fit(const Image& image, std::uint32_t side) {
  const auto [width, height] = image.size;
  const std::uint32_t factor = divide_up(std::max(width, height), side);
  Image small{.size = {divide_up(width, factor), divide_up(height, factor)}};
  std::vector<glm::vec4> sums(std::size_t{small.size.width} * small.size.height, glm::vec4(0));
  for (std::size_t y = 0; y < height; ++y) {
    for (std::size_t x = 0; x < width; ++x) {
      const std::uint8_t* rgba = &image.rgba[4 * ((y * width) + x)];
      sums[(y / factor * small.size.width) + (x / factor)] +=
          glm::vec4(rgba[0], rgba[1], rgba[2], 1) * static_cast<float>(rgba[3]);
    }
  }
  for (const glm::vec4& sum : sums) {
    const glm::vec4 mean(glm::vec3(sum) / std::max(sum.a, 1.0F), sum.a / static_cast<float>(factor * factor));
    for (int channel = 0; channel < 4; ++channel)
      small.rgba.push_back(static_cast<std::uint8_t>(std::lround(mean[channel])));
  }
  return small;
}

/// An orthographic three-quarter view, flat shaded, with a depth buffer.
class ModelPreview {
public:
  ModelPreview(const Model& model, std::uint32_t side)
      : image{.size = {side, side}, .rgba = std::vector<std::uint8_t>(std::size_t{4} * side * side)},
        depths_(std::size_t{side} * side, -std::numeric_limits<float>::infinity()),
        side_(static_cast<float>(side)) {
    const Extent bounds = bounds_of(model);
    const float scale = side_ / std::max(glm::distance(bounds.low, bounds.high), 1e-30F);
    const glm::mat3 view = rotation_of({25, 0, 0}) * rotation_of({0, -35, 0});
    const auto on_image = [&](std::size_t index) {
      const glm::vec3 seen = view * (to_glm(model.positions.at(index)) - bounds.middle()) * scale;
      return glm::vec3((side_ / 2) + seen.x, (side_ / 2) - seen.y, seen.z);
    };
    const auto color = [&](std::size_t index) {
      if (index >= model.colors.size()) return glm::vec3(225, 220, 230);
      return glm::vec3(model.colors[index][0], model.colors[index][1], model.colors[index][2]);
    };
    for (std::size_t i = 0; i + 2 < model.indices.size(); i += 3) {
      const auto corners = std::span(model.indices).subspan(i, 3);
      if (std::ranges::max(corners) < model.positions.size())
        triangle(on_image(corners[0]), on_image(corners[1]), on_image(corners[2]), color(corners[0]));
    }
    for (std::size_t i = 0; model.indices.empty() && i < model.positions.size(); ++i) {
      const glm::vec3 point = on_image(i);
      plot(point, color(i) * (0.7F + (0.6F * point.z / side_)));
    }
  }

  Image image;

private:
  void plot(const glm::vec3& point, const glm::vec3& color) {
    const bool is_inside = point.x >= 0 && point.y >= 0 && point.x < side_ && point.y < side_;
    if (!is_inside) return;
    const std::size_t pixel =
        (static_cast<std::size_t>(point.y) * image.size.width) + static_cast<std::size_t>(point.x);
    if (!(point.z > depths_[pixel])) return;
    depths_[pixel] = point.z;
    const glm::vec4 rgba(glm::clamp(color, 0.0F, 255.0F), 255);
    for (int channel = 0; channel < 4; ++channel)
      image.rgba[(4 * pixel) + channel] = static_cast<std::uint8_t>(rgba[channel]);
  }

  void triangle(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c, const glm::vec3& color) {
    const glm::vec3 normal = glm::cross(b - a, c - a);
    if (!std::isnormal(normal.z)) return;
    const glm::vec3 facing = glm::normalize(normal) * glm::sign(normal.z);
    const glm::vec3 lit = color * (0.3F + (0.7F * std::max(glm::dot(facing, glm::vec3(-0.4F, -0.6F, 0.7F)), 0.0F)));
    const glm::ivec2 low(glm::clamp(glm::min(a, glm::min(b, c)), 0.0F, side_));
    const glm::ivec2 high(glm::clamp(glm::max(a, glm::max(b, c)), 0.0F, side_));
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        const glm::vec3 center = glm::vec3(x, y, 0) + 0.5F;
        const auto weight = [&](const glm::vec3& from, const glm::vec3& to) {
          return glm::cross(from - center, to - center).z / normal.z;
        };
        const glm::vec3 weights(weight(b, c), weight(c, a), weight(a, b));
        if (weights == glm::abs(weights)) plot({center.x, center.y, glm::dot(weights, glm::vec3(a.z, b.z, c.z))}, lit);
      }
    }
  }

  std::vector<float> depths_;
  float side_;
};

}  // namespace

Extent bounds_of(const Model& model) {
  constexpr float largest = std::numeric_limits<float>::max();
  Extent bounds{glm::vec3(largest), glm::vec3(-largest)};
  for (const Vec3& position : model.positions) {
    if (all_finite(position))
      bounds = {glm::min(bounds.low, to_glm(position)), glm::max(bounds.high, to_glm(position))};
  }
  return bounds.low.x <= bounds.high.x ? bounds : Extent{};
}

Result<Image> make_thumbnail(const AssetFile& file, std::uint32_t side) {
  const app::FileReader read = app::read_shipped;
  if (is_file_for(KeyInfo::File::image, file.path)) {
    const Result<std::string> bytes = read(file.path, app::max_model_file_bytes);
    const Result<Image> image = bytes ? app::decode_image(*bytes) : bytes.problems();
    return image ? shrink_to_fit(*image, side) : image;
  }
  if (!is_file_for(KeyInfo::File::points, file.path)) return Image{};
  const std::filesystem::path folder = std::filesystem::path(file.path).parent_path();
  Result<Model> model = app::read_model_file(file.path, ModelUse::mesh, folder, read);
  if (!model) model = app::read_model_file(file.path, ModelUse::points, folder, read);
  if (!model) return model.problems();
  // Supersampled.
  return shrink_to_fit(ModelPreview(*model, 2 * side).image, side);
}

}  // namespace mote::editor
