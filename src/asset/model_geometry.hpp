// Checks a host's model, and takes from it the triangles or the points that an effect uses.
#pragma once

#include <glm/vec3.hpp>
#include <memory>
#include <vector>

#include "asset/skeleton.hpp"

namespace mote {

/// In the rest pose. Triangles that have no area are left out, and the parts' colours are multiplied into the
/// vertices'.
Mesh mesh_of(const Model& model);

/// What animates a mesh. Its vertices are those of `mesh_of`, in the same order.
struct Skin {
  struct Vertex {
    glm::vec3 position;  ///< In the bind pose, as is the normal.
    glm::vec3 normal;
    std::array<std::uint16_t, 4> joints;
    glm::vec4 weights;  ///< They add up to 1, or else to 0.

    bool operator==(const Vertex&) const = default;
  };

  std::vector<Vertex> vertices;
  BakedAnimation animation;
  float radius = 0;  ///< No vertex is ever further from the origin.

  bool operator==(const Skin&) const = default;
};

Skin skin_of(const Model& model, const Model::Animation& animation);

struct PointCloud {
  struct Point {
    glm::vec3 position;
    Rgba8 color;

    bool operator==(const Point&) const = default;
  };

  std::vector<Point> points;
  std::vector<Vec3> normals;  ///< One for each point, or none.
  bool has_colors = false;
  glm::vec3 center{0};  ///< Of its bounding box.

  bool operator==(const PointCloud&) const = default;
};

/// Its vertices, in the rest pose. Those that are not finite, as scanners mark a miss, are left out.
///
/// A float cannot hold survey coordinates, so `survey_origin` is subtracted from a cloud that is far from the origin
/// for its size. If it is zero, it is first set to this cloud's centre: an effect's clouds share it, and so stay
/// aligned.
PointCloud point_cloud_of(Model model, glm::dvec3& survey_origin);

}  // namespace mote
