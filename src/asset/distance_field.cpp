#include "asset/distance_field.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "asset/closest_points.hpp"
#include "asset/lattice.hpp"
#include "asset/mesh_repair.hpp"
#include "asset/winding.hpp"
#include "base/failure.hpp"
#include "base/math.hpp"

namespace mote {
namespace {

constexpr float cells_along_mesh = 64;
constexpr int margin_cells = 3;

/// In cells. Interpolation overstates the distance by up to 0.5 on a sheet, and 0.71 on a rim or a wire.
constexpr float skin = 0.75F;

/// In cells. A rod narrower than the diagonal of a cell's face can pass between the nodes.
constexpr float thin = 1.42F;

/// Without its distances.
DistanceField field_round(const Mesh& mesh) {
  glm::vec3 low = to_glm(mesh.vertices.front().position);
  glm::vec3 high = low;
  for (const Mesh::Vertex& vertex : mesh.vertices) {
    if (!all_finite(vertex.position)) fail("a mesh's positions must be finite");
    low = glm::min(low, to_glm(vertex.position));
    high = glm::max(high, to_glm(vertex.position));
  }
  const auto largest = [](const glm::vec3& v) { return std::max({v.x, v.y, v.z}); };
  // For a speck far from the origin, floats must still tell the nodes apart.
  const float finest = std::max(largest(glm::max(-low, high)) * 1e-6F, 1e-30F);
  const float spacing = std::max(largest(high - low) / cells_along_mesh, finest);
  // A node in the middle puts a flat mesh on a layer of them. Halfway between two, it would have no gradient.
  const glm::ivec3 half = glm::ivec3(glm::ceil((high - low) / (2 * spacing))) + margin_cells;
  return {.counts = (2 * half) + 1, .low = ((low + high) / 2.0F) - (glm::vec3(half) * spacing), .spacing = spacing};
}

std::vector<Facet> facets_in_cells(const Mesh& mesh, const DistanceField& field) {
  std::vector<Facet> facets(mesh.vertices.size() / 3);
  for (std::size_t at = 0; at < 3 * facets.size(); ++at)
    facets[at / 3][at % 3] = (to_glm(mesh.vertices[at].position) - field.low) / field.spacing;
  return facets;
}

/// Where closed parts overlap, the faces of one lie inside the other. They are no way out.
void forget_buried_points(const Lattice& lattice, std::span<const int> windings, ClosestPoints& closest) {
  lattice.for_nodes([&](const glm::ivec3& from) {
    const std::size_t at = lattice.index(from);
    if (windings[at] == 0 || !closest.in_band(at)) return;
    const glm::ivec3 nearest(closest.point(at) + 0.5F);
    bool buried = true;
    lattice.for_nodes(nearest - 1, nearest + 1,
                      [&](const glm::ivec3& node) { buried = buried && windings[lattice.index(node)] != 0; });
    // Close to the outside, a buried face still shows by the other winding number just beyond it.
    const glm::vec3 offset = closest.point(at) - glm::vec3(from);
    const int beyond =
        windings[lattice.index(closest.point(at) + (offset * (0.9F / (closest.distance(at) + 1e-9F))) + 0.5F)];
    if (buried || (beyond != 0 && beyond != windings[at])) closest.forget(at);
  });
}

/// Whether two nodes outside a closed mesh look at the opposite sides of something thin.
bool face_thin_part(const Lattice& lattice, const ClosestPoints& closest, const glm::ivec3& a, const glm::ivec3& b) {
  const glm::vec3 point_a = closest.point(lattice.index(a));
  const glm::vec3 point_b = closest.point(lattice.index(b));
  const glm::vec3 look_a = glm::normalize(point_a - glm::vec3(a));
  const glm::vec3 look_b = glm::normalize(point_b - glm::vec3(b));
  // Wherever a wire passes through a cell, some two corners see it 135 degrees apart. Edges of over 53 degrees stay
  // sharp.
  if (glm::dot(look_a, look_b) > -0.6F) return false;
  // Nodes that stand back to back are in a narrow gap.
  const glm::vec3 across = glm::normalize(look_a - look_b);
  const float thickness = glm::dot(point_b - point_a, across);
  return glm::dot(glm::vec3(b - a), across) > 0 && thickness > -0.1F && thickness < thin;
}

std::vector<bool> nodes_round_thin_parts(const Lattice& lattice, std::span<const int> windings,
                                         const ClosestPoints& closest) {
  // A node on the surface looks in no direction.
  const auto is_clear = [&](std::size_t at) { return windings[at] == 0 && closest.distance(at) > 0.01F; };
  const auto steps = onward_steps();
  std::vector<bool> marked(lattice.size());
  lattice.for_nodes([&](const glm::ivec3& from) {
    if (!closest.in_band(lattice.index(from)) || !is_clear(lattice.index(from))) return;
    for (const glm::ivec3& step : steps) {
      // A thin part may hold a node or two, too barely to outweigh their neighbours.
      glm::ivec3 to = from + step;
      for (int held = 0; held < 2 && lattice.contains(to) && !is_clear(lattice.index(to)); ++held) to += step;
      if (!lattice.contains(to) || !is_clear(lattice.index(to)) || !closest.in_band(lattice.index(to))) continue;
      if (!face_thin_part(lattice, closest, from, to)) continue;
      lattice.for_nodes(glm::min(from, to) - 1, glm::max(from, to) + 1,
                        [&](const glm::ivec3& node) { marked[lattice.index(node)] = true; });
    }
  });
  return marked;
}

}  // namespace

DistanceField bake_distances(const Mesh& mesh) {
  if (mesh.vertices.size() < 3) fail("the mesh has no triangles");
  DistanceField field = field_round(mesh);
  const Lattice lattice{field.counts};
  std::vector<Facet> facets = facets_in_cells(mesh, field);
  const bool is_solid = is_closed(facets) || repair_mesh(facets);

  ClosestPoints closest(lattice, facets);
  std::vector<int> windings(lattice.size());
  std::vector<bool> thickened(lattice.size(), true);
  if (is_solid) {
    windings = winding_numbers(lattice, facets);
    thickened = nodes_round_thin_parts(lattice, windings, closest);
    forget_buried_points(lattice, windings, closest);
  }
  closest.spread();

  field.distances.resize(lattice.size());
  for (std::size_t at = 0; at < lattice.size(); ++at) {
    const float distance = windings[at] != 0 ? -closest.distance(at) : closest.distance(at);
    field.distances[at] = (distance - (thickened[at] ? skin : 0)) * field.spacing;
  }
  field.grid = bin_triangles(lattice, facets, windings, closest);
  return field;
}

}  // namespace mote
