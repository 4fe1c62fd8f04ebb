// Flattens a scene graph of meshes into one Model, for glTF and FBX.
#pragma once

#include <array>
#include <cstdint>
#include <glm/mat4x4.hpp>
#include <vector>

#include "mote/model.hpp"

namespace mote::app {

/// A vertex's four strongest joints.
struct Influences {
  void add(std::uint16_t joint, float weight);

  std::array<std::uint16_t, 4> joints{};
  Vec4 weights{};
};

/// Triangles of one material, or points. Each attribute is empty, or as long as `positions`.
struct Primitive {
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
  std::vector<Rgba8> colors;
  std::vector<Vec2> uvs;
  std::vector<Influences> influences;  ///< Of joints from `add_joint`.
  std::vector<std::uint32_t> indices;
  Model::Part material;
};

/// Its methods throw a Refusal for a scene that is past a limit.
class SceneBuilder {
public:
  explicit SceneBuilder(ModelUse use) : use_(use) {}

  /// Nodes are numbered in the order that they are added, and a parent comes first.
  std::uint32_t add_node(const Model::Node& rest, const glm::dmat4& local, bool is_animated);
  std::uint32_t add_node(std::int32_t parent, const glm::dmat4& local, bool is_animated);

  std::uint16_t add_joint(std::uint32_t node, const Mat4& inverse_bind);
  std::int32_t add_texture(Image texture);

  /// Call it before decoding a primitive.
  void check_room(std::uint64_t vertices, std::uint64_t triangles) const;

  /// One with influences follows its joints, and any other its node.
  void add_primitive(Primitive primitive, std::uint32_t node);

  Model finish(std::vector<Model::Animation> animations) &&;

private:
  struct Placement {
    glm::dmat4 world;
    bool moves = false;
    std::int32_t rigid_joint = -1;
  };

  void bind_to_node(Primitive& primitive, std::uint32_t node);
  void bake_material(Primitive& primitive) const;
  void append(const Primitive& primitive);

  ModelUse use_;
  Model model_;
  std::vector<Placement> placements_;
};

/// From linear values.
Rgba8 encode_color(const Vec4& linear);

}  // namespace mote::app
