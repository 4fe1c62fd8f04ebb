#include "import/scene_builder.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <utility>

#include "base/math.hpp"
#include "formats/colors.hpp"
#include "formats/refusal.hpp"
#include "formats/vertex_reader.hpp"

namespace mote::app {
namespace {

constexpr Rgba8 white{255, 255, 255, 255};

bool mirrors(const glm::dmat4& matrix) { return glm::determinant(glm::dmat3(matrix)) < 0; }

Vec3 to_vec3(const glm::dvec3& vector) { return std::bit_cast<Vec3>(glm::vec3(vector)); }

void transform_primitive(Primitive& primitive, const glm::dmat4& matrix) {
  if (matrix == glm::dmat4(1)) return;
  for (Vec3& position : primitive.positions) position = to_vec3(matrix * glm::dvec4(to_glm(position), 1));
  const glm::dmat3 normal_matrix = glm::transpose(glm::inverse(glm::dmat3(matrix)));
  for (Vec3& normal : primitive.normals) {
    normal = to_vec3(glm::normalize(normal_matrix * glm::dvec3(to_glm(normal))));
    if (!all_finite(normal)) normal = {};
  }
  if (!mirrors(matrix)) return;
  for (std::size_t i = 0; i + 2 < primitive.indices.size(); i += 3)
    std::swap(primitive.indices[i + 1], primitive.indices[i + 2]);
}

/// Several primitives often index one array of vertices.
void remove_unused_vertices(Primitive& primitive) {
  if (primitive.indices.empty()) return;
  std::vector<bool> is_used(primitive.positions.size());
  for (const std::uint32_t index : primitive.indices) {
    if (index >= is_used.size()) refuse("a face has vertex {}, and there are only {}", index, is_used.size());
    is_used[index] = true;
  }
  const auto compact = [&](auto& attribute) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < attribute.size(); ++i) {
      if (is_used[i]) attribute[kept++] = attribute[i];
    }
    attribute.resize(kept);
  };
  compact(primitive.positions);
  compact(primitive.normals);
  compact(primitive.colors);
  compact(primitive.uvs);
  compact(primitive.influences);
  std::vector<std::uint32_t> used_before(is_used.size());
  for (std::size_t i = 1; i < is_used.size(); ++i) used_before[i] = used_before[i - 1] + (is_used[i - 1] ? 1 : 0);
  for (std::uint32_t& index : primitive.indices) index = used_before[index];
}

/// The nearest texel, with the texture repeating.
std::span<const std::uint8_t> texel_at(const Image& texture, const Vec2& uv) {
  const auto wrapped = [](float coordinate, std::uint32_t side) -> std::size_t {
    if (!std::isfinite(coordinate)) return 0;
    return std::min(static_cast<std::uint32_t>((double{coordinate} - std::floor(coordinate)) * side), side - 1);
  };
  const auto [width, height] = texture.size;
  return std::span(texture.rgba).subspan(4 * ((wrapped(uv[1], height) * width) + wrapped(uv[0], width)), 4);
}

}  // namespace

Rgba8 encode_color(const Vec4& linear) {
  const auto encoded = [](float value) { return to_unorm8(static_cast<float>(srgb_from_linear(value))); };
  return {encoded(linear[0]), encoded(linear[1]), encoded(linear[2]), to_unorm8(linear[3])};
}

void Influences::add(std::uint16_t joint, float weight) {
  const auto weakest = static_cast<std::size_t>(std::ranges::min_element(weights) - weights.begin());
  if (!(weight > weights.at(weakest))) return;
  joints.at(weakest) = joint;
  weights.at(weakest) = weight;
}

std::uint32_t SceneBuilder::add_node(const Model::Node& rest, const glm::dmat4& local, bool is_animated) {
  const Placement parent = rest.parent < 0 ? Placement{glm::dmat4(1)} : placements_[rest.parent];
  placements_.push_back({parent.world * local, parent.moves || (is_animated && use_ == ModelUse::mesh)});
  model_.nodes.push_back(rest);
  return static_cast<std::uint32_t>(model_.nodes.size() - 1);
}

std::uint32_t SceneBuilder::add_node(std::int32_t parent, const glm::dmat4& local, bool is_animated) {
  glm::dmat3 axes(local);
  glm::dvec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
  if (mirrors(local)) scale.x = -scale.x;
  for (int axis = 0; axis < 3; ++axis) axes[axis] = scale[axis] != 0 ? axes[axis] / scale[axis] : glm::dmat3(1)[axis];
  const glm::quat rotation(glm::quat_cast(axes));
  return add_node({parent, to_vec3(local[3]), {rotation.x, rotation.y, rotation.z, rotation.w}, to_vec3(scale)}, local,
                  is_animated);
}

std::uint16_t SceneBuilder::add_joint(std::uint32_t node, const Mat4& inverse_bind) {
  if (model_.joints.size() >= max_joints) refuse("a model is limited to {} joints and moving nodes", max_joints);
  model_.joints.push_back({node, inverse_bind});
  return static_cast<std::uint16_t>(model_.joints.size() - 1);
}

std::int32_t SceneBuilder::add_texture(Image texture) {
  model_.textures.push_back(std::move(texture));
  return static_cast<std::int32_t>(model_.textures.size() - 1);
}

void SceneBuilder::check_room(std::uint64_t vertices, std::uint64_t triangles) const {
  if (use_ == ModelUse::mesh) check_triangle_count((model_.indices.size() / 3) + triangles);
  check_point_count(model_.positions.size() + vertices);
}

void SceneBuilder::add_primitive(Primitive primitive, std::uint32_t node) {
  remove_unused_vertices(primitive);
  if (primitive.positions.empty()) return;
  check_room(primitive.positions.size(), primitive.indices.size() / 3);
  if (primitive.influences.empty() && placements_[node].moves) {
    bind_to_node(primitive, node);
  } else if (primitive.influences.empty()) {
    glm::dmat4 world = placements_[node].world;
    // A georeferenced scan has its survey coordinates in a node. Joints are not relative to the origin.
    if (use_ == ModelUse::points && model_.positions.empty() && model_.joints.empty() &&
        glm::length(glm::dvec3(world[3])) > min_origin_distance)
      model_.origin = std::bit_cast<std::array<double, 3>>(glm::round(glm::dvec3(world[3])));
    world[3] -= glm::dvec4(std::bit_cast<glm::dvec3>(model_.origin), 0);
    transform_primitive(primitive, world);
  }
  if (use_ == ModelUse::points) bake_material(primitive);
  append(primitive);
}

/// A joint cannot reverse the winding. So under a node that mirrors, the vertices are mirrored, and the joint undoes
/// it.
void SceneBuilder::bind_to_node(Primitive& primitive, std::uint32_t node) {
  Placement& placement = placements_[node];
  glm::dmat4 mirror(1);
  if (mirrors(placement.world)) mirror[0][0] = -1;
  transform_primitive(primitive, mirror);
  if (placement.rigid_joint < 0) placement.rigid_joint = add_joint(node, std::bit_cast<Mat4>(glm::mat4(mirror)));
  primitive.influences.assign(primitive.positions.size(), {{static_cast<std::uint16_t>(placement.rigid_joint)}, {1}});
}

/// Points have no parts, so each takes the colour of the surface where it is.
void SceneBuilder::bake_material(Primitive& primitive) const {
  const bool has_texture = primitive.material.texture >= 0 && !primitive.uvs.empty();
  if (has_texture || primitive.material.color != Model::Part().color) {
    static const std::array<float, 256> linear = linear_lookup_table(false);
    const auto multiply = [](Vec4& color, std::span<const std::uint8_t> by) {
      for (std::size_t c = 0; c < 4; ++c) color.at(c) *= c < 3 ? linear.at(by[c]) : static_cast<float>(by[c]) / 255;
    };
    primitive.colors.resize(primitive.positions.size(), white);
    for (std::size_t i = 0; i < primitive.colors.size(); ++i) {
      Vec4 color = primitive.material.color;
      multiply(color, primitive.colors[i]);
      if (has_texture) multiply(color, texel_at(model_.textures[primitive.material.texture], primitive.uvs[i]));
      primitive.colors[i] = encode_color(color);
    }
  }
  primitive.uvs.clear();
  primitive.indices.clear();
}

void SceneBuilder::append(const Primitive& primitive) {
  const std::size_t first = model_.positions.size();
  const auto extend = [&]<class T>(std::vector<T>& to, const std::vector<T>& from, const T& fill) {
    if (to.empty() && from.empty()) return;
    to.resize(first, fill);
    to.insert(to.end(), from.begin(), from.end());
    to.resize(first + primitive.positions.size(), fill);
  };
  std::vector<std::array<std::uint16_t, 4>> joints(primitive.influences.size());
  std::vector<Vec4> weights(primitive.influences.size());
  std::ranges::transform(primitive.influences, joints.begin(), &Influences::joints);
  std::ranges::transform(primitive.influences, weights.begin(), &Influences::weights);
  extend(model_.positions, primitive.positions, {});
  extend(model_.normals, primitive.normals, {});
  extend(model_.colors, primitive.colors, white);
  extend(model_.uvs, primitive.uvs, {});
  extend(model_.joint_indices, joints, {});
  extend(model_.joint_weights, weights, {});
  if (primitive.indices.empty()) return;
  for (const std::uint32_t index : primitive.indices)
    model_.indices.push_back(static_cast<std::uint32_t>(first + index));
  model_.parts.push_back(primitive.material);
  model_.parts.back().index_count = static_cast<std::uint32_t>(primitive.indices.size());
}

Model SceneBuilder::finish(std::vector<Model::Animation> animations) && {
  if (model_.positions.empty()) refuse("its scene has no triangles or points");
  model_.animations = std::move(animations);
  if (use_ == ModelUse::points) model_.textures.clear();
  return std::move(model_);
}

}  // namespace mote::app
