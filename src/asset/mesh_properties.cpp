#include "asset/mesh_properties.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <glm/geometric.hpp>
#include <string_view>

#include "base/math.hpp"

namespace mote {

bool is_inside_out(const Mesh& mesh) {
  glm::dvec3 centroid(0);
  for (const Mesh::Vertex& vertex : mesh.vertices) centroid += to_glm(vertex.position);
  centroid /= static_cast<double>(mesh.vertices.size());
  double volume = 0;
  for (std::size_t first = 0; first < mesh.vertices.size(); first += 3) {
    const auto corner = [&](std::size_t i) { return glm::dvec3(to_glm(mesh.vertices[first + i].position)) - centroid; };
    const glm::dvec3 area = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    volume +=
        glm::dot(area, corner(0)) * std::copysign(1.0, glm::dot(area, glm::dvec3(to_glm(mesh.vertices[first].normal))));
  }
  return volume < 0;
}

double projected_size(const Mesh& mesh) {
  double area = 0;
  for (std::size_t first = 0; first < mesh.vertices.size(); first += 3) {
    const auto corner = [&](std::size_t i) { return glm::dvec3(to_glm(mesh.vertices[first + i].position)); };
    area += glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
  }
  return std::sqrt(area / 4);
}

float closed_radius(const Mesh& mesh) {
  const auto hash_edge = [](const glm::vec3& start, const glm::vec3& end) {
    // Adding 0 makes both zeros alike.
    const auto bytes = std::bit_cast<std::array<char, 2 * sizeof(glm::vec3)>>(std::array{start + 0.0F, end + 0.0F});
    return std::hash<std::string_view>()({bytes.data(), bytes.size()});
  };
  // Each edge of a closed mesh is also there in reverse, so their hashes cancel.
  std::size_t edges = 0;
  std::array<bool, 2> has_winding{};
  float radius = 0;
  for (std::size_t first = 0; first < mesh.vertices.size(); first += 3) {
    const auto corner = [&](std::size_t i) { return to_glm(mesh.vertices[first + (i % 3)].position); };
    const float volume = glm::dot(glm::cross(corner(1) - corner(0), corner(2) - corner(0)), corner(0));
    if (volume != 0) has_winding.at(volume > 0 ? 1 : 0) = true;
    for (std::size_t i = 0; i < 3; ++i) {
      edges += hash_edge(corner(i), corner(i + 1)) - hash_edge(corner(i + 1), corner(i));
      radius = std::max(radius, glm::length(corner(i)));
    }
  }
  return edges == 0 && has_winding[0] != has_winding[1] ? radius : 0;
}

}  // namespace mote
