#include "formats/polygons.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "asset/polygon.hpp"
#include "formats/refusal.hpp"
#include "formats/vertex_reader.hpp"

namespace mote::app {
namespace {

struct FaceTriangle {
  std::uint32_t face = 0;
  std::array<std::uint32_t, 3> corners{};
};

std::vector<FaceTriangle> triangulate(const Polygons& polygons, std::span<const Vec3> positions) {
  std::vector<FaceTriangle> triangles;
  std::vector<glm::dvec3> outline;
  EarClipper clipper;
  for (std::uint32_t face = 0; face + 1 < polygons.starts.size(); ++face) {
    const std::uint32_t first = polygons.starts[face];
    const std::uint32_t count = polygons.starts[face + 1] - first;
    if (count == 3) triangles.push_back({face, {first, first + 1, first + 2}});
    if (count <= 3) continue;
    outline.clear();
    for (const std::uint32_t vertex : std::span(polygons.vertices).subspan(first, count)) {
      if (!is_finite(positions[vertex])) refuse("vertex {} is not finite", vertex);
      outline.emplace_back(positions[vertex][0], positions[vertex][1], positions[vertex][2]);
    }
    const std::span<const EarClipper::Ear> ears = clipper.clip(outline);
    if (ears.empty()) refuse("a face of {} corners is too complex to triangulate; export the mesh as triangles", count);
    for (const auto& [a, b, c] : ears) triangles.push_back({face, {first + a, first + b, first + c}});
  }
  return triangles;
}

/// Sorts the triangles into a part for each texture.
void group_by_texture(Model& model, const Polygons& polygons, std::vector<FaceTriangle>& triangles) {
  const auto texture_of = [&](const FaceTriangle& triangle) {
    const std::int32_t texture = polygons.textures.empty() ? 0 : polygons.textures[triangle.face];
    return texture >= 0 && std::cmp_less(texture, model.textures.size()) ? texture : -1;
  };
  std::ranges::stable_sort(triangles, {}, texture_of);
  for (const FaceTriangle& triangle : triangles) {
    if (model.parts.empty() || model.parts.back().texture != texture_of(triangle))
      model.parts.push_back({.texture = texture_of(triangle)});
    model.parts.back().index_count += 3;
  }
}

void unweld(Model& model, const Polygons& polygons, std::span<const FaceTriangle> triangles) {
  const auto per_corner = [&](auto& attribute) {
    if (attribute.empty()) return;
    const auto shared = std::exchange(attribute, {});
    attribute.reserve(model.indices.size());
    for (const std::uint32_t index : model.indices) attribute.push_back(shared[index]);
  };
  per_corner(model.positions);
  per_corner(model.normals);
  per_corner(model.colors);
  per_corner(model.uvs);
  if (!polygons.uvs.empty()) model.uvs.resize(model.indices.size());
  const bool takes_face_colors = !polygons.colors.empty() && model.colors.empty();
  for (std::uint32_t at = 0; at < model.indices.size(); ++at) {
    const FaceTriangle& triangle = triangles[at / 3];
    model.indices[at] = at;
    if (!polygons.uvs.empty()) model.uvs[at] = polygons.uvs[triangle.corners[at % 3]];
    if (takes_face_colors) model.colors.push_back(polygons.colors[triangle.face]);
  }
}

}  // namespace

void add_polygons(Model& model, const Polygons& polygons) {
  for (const std::uint32_t vertex : polygons.vertices) {
    if (vertex >= model.positions.size())
      refuse("a face has vertex {}, and there are only {}", vertex, model.positions.size());
  }
  std::vector<FaceTriangle> triangles = triangulate(polygons, model.positions);
  if (!model.textures.empty()) group_by_texture(model, polygons, triangles);
  model.indices.reserve(3 * triangles.size());
  for (const FaceTriangle& triangle : triangles) {
    for (const std::uint32_t corner : triangle.corners) model.indices.push_back(polygons.vertices[corner]);
  }
  if (!polygons.uvs.empty() || (!polygons.colors.empty() && model.colors.empty())) unweld(model, polygons, triangles);
}

}  // namespace mote::app
