#include "asset/model_geometry.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "asset/polygon.hpp"
#include "base/failure.hpp"
#include "base/math.hpp"

namespace mote {
namespace {

constexpr float largest_coordinate = 1e9F;
constexpr Rgba8 opaque_white{255, 255, 255, 255};

void check_vertex_arrays(const Model& model) {
  const std::size_t count = model.positions.size();
  if (count == 0) fail("it has no vertices");
  for (const std::size_t size : {model.normals.size(), model.colors.size(), model.uvs.size(),
                                 model.joint_indices.size(), model.joint_weights.size()}) {
    if (size != 0 && size != count) fail("it has {} positions, but {} of another vertex attribute", count, size);
  }
  if (model.joints.size() > max_joints) fail("a model is limited to {} joints", max_joints);
}

void check_triangles(const Model& model) {
  if (model.indices.empty()) fail("it has no faces, only vertices");
  if (model.indices.size() > 3 * max_triangles) fail("a mesh is limited to {} triangles", max_triangles);
  if (const std::uint32_t last = std::ranges::max(model.indices); last >= model.positions.size())
    fail("a face has vertex {}, and there are only {}", last, model.positions.size());
  std::size_t covered = model.parts.empty() ? model.indices.size() : 0;
  bool is_whole = model.indices.size() % 3 == 0;
  for (const Model::Part& part : model.parts) {
    covered += part.index_count;
    is_whole &= part.index_count % 3 == 0 && part.texture < std::ssize(model.textures) && all_finite(part.color);
  }
  if (!is_whole || covered != model.indices.size()) fail("its parts do not match its triangles and textures");
  for (const auto& [size, rgba, texture] : model.textures) {
    if (std::max(size.width, size.height) > max_image_side) fail("a texture's sides are limited to {}", max_image_side);
    if (rgba.empty() || rgba.size() != std::size_t{4} * size.width * size.height) fail("a texture has no pixels");
  }
}

bool is_in_range(const glm::vec3& position) {
  return glm::all(glm::lessThanEqual(glm::abs(position), glm::vec3(largest_coordinate)));
}

/// Zero if it has no direction. One that is a unit vector already keeps its bits.
glm::vec3 unit_or_zero(const glm::dvec3& vector) {
  const double length = glm::length(vector);
  if (!std::isfinite(length) || length == 0) return {};
  return std::abs(length - 1) < 1e-6 ? vector : vector / length;
}

Skin::Vertex bind_vertex(const Model& model, std::size_t index) {
  Skin::Vertex vertex{.position = to_glm(model.positions[index])};
  if (!model.normals.empty()) vertex.normal = unit_or_zero(to_glm(model.normals[index]));
  if (model.joint_indices.empty() || model.joint_weights.empty()) return vertex;
  float sum = 0;
  for (int i = 0; i < 4; ++i) {
    const float weight = model.joint_weights[index].at(i);
    if (!(weight > 0)) continue;
    vertex.joints.at(i) = model.joint_indices[index].at(i);
    if (vertex.joints.at(i) >= model.joints.size()) fail("a vertex follows a joint that the model lacks");
    sum += vertex.weights[i] = weight;
  }
  if (sum > 0) vertex.weights /= sum;
  return vertex;
}

/// Linear blend skinning.
Skin::Vertex posed(Skin::Vertex vertex, std::span<const glm::mat4> pose) {
  if (vertex.weights == glm::vec4(0)) return vertex;
  glm::mat4 m(0);
  for (int i = 0; i < 4; ++i) m += pose[vertex.joints.at(i)] * vertex.weights[i];
  const glm::dmat3 axes(m);
  const glm::dmat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1]));
  vertex.position = m * glm::vec4(vertex.position, 1);
  vertex.normal = unit_or_zero(cofactors * vertex.normal * glm::dot(axes[0], cofactors[0]));
  return vertex;
}

glm::vec3 face_normal(const std::array<Skin::Vertex, 3>& corners) {
  return unit_or_zero(
      area_vector(std::array<glm::dvec3, 3>{corners[0].position, corners[1].position, corners[2].position}));
}

/// A corner of a triangle that has some area in the rest pose.
struct Corner {
  std::uint32_t index = 0;
  std::uint32_t part = 0;
  Skin::Vertex bound;
  Skin::Vertex at_rest;
};

template <class Visit>
void for_each_corner(const Model& model, const Visit& visit) {
  check_vertex_arrays(model);
  check_triangles(model);
  const std::vector<glm::mat4> pose = pose_of(model);
  std::uint32_t part = 0;
  std::size_t part_start = 0;
  for (std::size_t first = 0; first < model.indices.size(); first += 3) {
    while (!model.parts.empty() && first >= part_start + model.parts[part].index_count)
      part_start += model.parts[part++].index_count;
    std::array<Skin::Vertex, 3> bound{};
    for (std::size_t i = 0; i < 3; ++i) bound.at(i) = bind_vertex(model, model.indices[first + i]);
    const glm::vec3 bound_normal = face_normal(bound);
    std::array<Skin::Vertex, 3> at_rest{};
    for (std::size_t i = 0; i < 3; ++i) {
      if (bound.at(i).normal == glm::vec3(0)) bound.at(i).normal = bound_normal;
      at_rest.at(i) = posed(bound.at(i), pose);
      if (!is_in_range(at_rest.at(i).position)) fail("a vertex is not finite, or past the limit of 1e9");
    }
    if (face_normal(at_rest) == glm::vec3(0)) continue;
    for (std::size_t i = 0; i < 3; ++i) visit(Corner{model.indices[first + i], part, bound.at(i), at_rest.at(i)});
  }
}

Rgba8 tinted(Rgba8 color, const Vec4& factor) {
  for (std::size_t i = 0; i < 4; ++i) {
    if (factor.at(i) == 1) continue;
    const double stored = color.at(i) / 255.0;
    const double linear = std::clamp((i < 3 ? linear_from_srgb(stored) : stored) * factor.at(i), 0.0, 1.0);
    color.at(i) = static_cast<std::uint8_t>(std::lround(255 * (i < 3 ? srgb_from_linear(linear) : linear)));
  }
  return color;
}

glm::dvec3 origin_of(const Model& model) {
  const auto origin = std::bit_cast<glm::dvec3>(model.origin);
  if (!is_in_range(origin)) fail("its origin is not finite, or past the limit of 1e9");
  return origin;
}

void erase_points_at(PointCloud& cloud, const glm::vec3& position) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < cloud.points.size(); ++i) {
    if (cloud.points[i].position == position) continue;
    if (!cloud.normals.empty()) cloud.normals[kept] = cloud.normals[i];
    cloud.points[kept++] = cloud.points[i];
  }
  cloud.points.resize(kept);
  cloud.normals.resize(std::min(cloud.normals.size(), kept));
}

}  // namespace

Mesh mesh_of(const Model& model) {
  const glm::dvec3 origin = origin_of(model);
  std::vector<std::shared_ptr<const Image>> textures(model.textures.size());
  Mesh mesh;
  for_each_corner(model, [&](const Corner& corner) {
    const Model::Part part = model.parts.empty() ? Model::Part() : model.parts[corner.part];
    const Vec2 uv = model.uvs.empty() ? Vec2{} : model.uvs[corner.index];
    mesh.vertices.push_back({std::bit_cast<Vec3>(glm::vec3(origin + glm::dvec3(corner.at_rest.position))),
                             std::bit_cast<Vec3>(corner.at_rest.normal), all_finite(uv) ? uv : Vec2{}});
    mesh.colors.push_back(tinted(model.colors.empty() ? opaque_white : model.colors[corner.index], part.color));
    if (part.texture >= 0 && !textures[part.texture])
      textures[part.texture] = std::make_shared<Image>(model.textures[part.texture]);
    const std::shared_ptr<const Image> texture = part.texture >= 0 ? textures[part.texture] : nullptr;
    if (mesh.parts.empty() || mesh.parts.back().texture != texture) mesh.parts.push_back({0, texture});
    ++mesh.parts.back().vertex_count;
  });
  if (mesh.vertices.empty()) fail("none of its faces has any area");
  if (std::ranges::count(mesh.colors, opaque_white) == std::ssize(mesh.colors)) mesh.colors = {};
  if (mesh.parts.size() == 1 && !mesh.parts[0].texture) mesh.parts.clear();
  return mesh;
}

Skin skin_of(const Model& model, const Model::Animation& animation) {
  Skin skin{.animation = bake_animation(model, animation)};
  // A skinned vertex is a mean of points within its joints' bounding boxes.
  constexpr float large = std::numeric_limits<float>::max();
  std::vector<std::array<glm::vec3, 2>> boxes(model.joints.size(), {glm::vec3(large), glm::vec3(-large)});
  for_each_corner(model, [&](const Corner& corner) {
    const Skin::Vertex& vertex = skin.vertices.emplace_back(corner.bound);
    if (vertex.weights == glm::vec4(0)) skin.radius = std::max(skin.radius, glm::length(vertex.position));
    for (int i = 0; i < 4; ++i) {
      if (vertex.weights[i] == 0) continue;
      auto& [low, high] = boxes[vertex.joints.at(i)];
      low = glm::min(low, vertex.position);
      high = glm::max(high, vertex.position);
    }
  });
  for (std::size_t i = 0; i < skin.animation.matrices.size(); ++i) {
    const auto& [low, high] = boxes[i % boxes.size()];
    const glm::mat3x4& rows = skin.animation.matrices[i];
    if (low.x > high.x) continue;
    glm::vec3 furthest = glm::abs(glm::vec4(0.5F * (low + high), 1) * rows);
    for (int axis = 0; axis < 3; ++axis)
      furthest[axis] += glm::dot(glm::abs(glm::vec3(rows[axis])), 0.5F * (high - low));
    skin.radius = std::max(skin.radius, glm::length(furthest));
  }
  return skin;
}

PointCloud point_cloud_of(Model model, glm::dvec3& survey_origin) {
  check_vertex_arrays(model);
  if (model.positions.size() > max_points) fail("a point cloud is limited to {} points", max_points);
  const std::vector<glm::mat4> pose = pose_of(model);
  PointCloud cloud{.has_colors = !model.colors.empty()};
  cloud.points.reserve(model.positions.size());
  glm::vec3 low(largest_coordinate);
  glm::vec3 high = -low;
  const glm::vec3 zero = -origin_of(model);
  bool has_zeros = false;
  for (std::size_t i = 0; i < model.positions.size(); ++i) {
    glm::vec3 position = to_glm(model.positions[i]);
    if (!pose.empty()) {
      const Skin::Vertex vertex = posed(bind_vertex(model, i), pose);
      position = vertex.position;
      if (!model.normals.empty()) model.normals[i] = std::bit_cast<Vec3>(vertex.normal);
    }
    if (!is_in_range(position)) continue;
    if (!model.normals.empty()) model.normals[cloud.points.size()] = model.normals[i];
    cloud.points.push_back({position, cloud.has_colors ? model.colors[i] : opaque_white});
    has_zeros |= position == zero;
    if (position == zero) continue;
    low = glm::min(low, position);
    high = glm::max(high, position);
  }
  if (cloud.points.empty()) fail("none of its points is finite, and within the limit of 1e9");
  cloud.normals = std::move(model.normals);
  cloud.normals.resize(std::min(cloud.normals.size(), cloud.points.size()));

  // At this distance a float resolves a thousandth of a unit.
  constexpr double min_survey_distance = 1e4;
  glm::dvec3 offset = origin_of(model);
  const auto center = [&] { return 0.5 * (glm::dvec3(low) + glm::dvec3(high)); };
  if (glm::length(offset + center()) > std::max(min_survey_distance, 4.0 * glm::distance(low, high))) {
    // A scanner writes 0, 0, 0 for a miss.
    if (has_zeros) erase_points_at(cloud, zero);
    if (survey_origin == glm::dvec3(0)) survey_origin = glm::round(offset + center());
    offset -= survey_origin;
  } else if (has_zeros) {
    low = glm::min(low, zero);
    high = glm::max(high, zero);
  }
  cloud.center = offset + center();
  if (offset == glm::dvec3(0)) return cloud;
  for (PointCloud::Point& point : cloud.points) point.position = offset + glm::dvec3(point.position);
  return cloud;
}

}  // namespace mote
