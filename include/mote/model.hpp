// Meshes and point clouds, as a host decodes them for the library. The conventions are glTF's.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "mote/image.hpp"
#include "mote/result.hpp"

namespace mote {

inline constexpr std::size_t max_triangles = 1'000'000;
inline constexpr std::size_t max_points = 100'000'000;
inline constexpr std::size_t max_joints = 65535;

/// What an effect wants of a file. For points, a decoder can skip the faces.
enum class ModelUse : std::uint8_t { mesh, points };

/// The library checks all of it, so a decoder need not check indices or that numbers are finite.
struct Model {
  /// Consecutive triangles with one material.
  struct Part {
    std::uint32_t index_count = 0;
    std::int32_t texture = -1;  ///< Its base colour texture, if any. It repeats.
    Vec4 color{1, 1, 1, 1};     ///< Linear. It multiplies the texture and the vertex colours.
  };

  struct Node {
    std::int32_t parent = -1;  ///< An earlier node, if any.
    Vec3 translation{0, 0, 0};
    Vec4 rotation{0, 0, 0, 1};  ///< A quaternion, as x, y, z, w.
    Vec3 scale{1, 1, 1};
  };

  /// Transforms vertices by its node's world matrix times `inverse_bind`. A node's rigid mesh has one joint.
  struct Joint {
    std::uint32_t node = 0;
    Mat4 inverse_bind = identity;
  };

  /// The keyframes of one property of a node.
  struct Channel {
    enum class Path : std::uint8_t { translation, rotation, scale };
    enum class Interpolation : std::uint8_t { linear, step, cubic_spline };

    std::uint32_t node = 0;
    Path path = Path::translation;
    Interpolation interpolation = Interpolation::linear;
    std::vector<float> times;  ///< In seconds, ascending.
    /// 3 or 4 numbers for each time. A cubic spline has three such: the in-tangent, the value and the out-tangent.
    std::vector<float> values;
  };

  struct Animation {
    std::string name;  ///< An effect can name it by its index too.
    std::vector<Channel> channels;
  };

  /// It is added to the positions, so that survey coordinates keep their detail in floats.
  std::array<double, 3> origin{};

  // Each is empty, or as long as `positions`.
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;  ///< Where they are missing or zero, a triangle's own is used.
  std::vector<Rgba8> colors;
  std::vector<Vec2> uvs;  ///< From a texture's top left.
  std::vector<std::array<std::uint16_t, 4>> joint_indices;
  std::vector<Vec4> joint_weights;  ///< They are normalised. A vertex with none stays where it is.

  std::vector<std::uint32_t> indices;  ///< Three for each triangle. A point cloud has none.
  std::vector<Part> parts;             ///< They cover the indices in order, or there are none.
  std::vector<Image> textures;

  std::vector<Node> nodes;  ///< In the rest pose.
  std::vector<Joint> joints;
  std::vector<Animation> animations;
};

/// Wavefront OBJ, with vertex colours. Materials and lines are ignored.
Result<Model> decode_obj(std::string_view text, ModelUse use);

}  // namespace mote
