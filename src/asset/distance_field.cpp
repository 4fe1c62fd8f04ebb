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

constexpr float cells_on_longest_axis = 64;
constexpr int margin_cells = 3;

/// In cells. Subtracted around thin features, because trilinear interpolation overestimates the distance by up to 0.5
/// on a sheet and 0.71 on a rim or a wire.
constexpr float thickening = 0.75F;

/// In cells. A rod narrower than the diagonal of a cell's face can pass between the nodes.
constexpr float max_thin_thickness = 1.42F;

/// Directions to the surface are opposed if their cosine is below this. A wire through a cell always has two corners
/// whose directions are 135 degrees apart, while edges of over 53 degrees stay sharp.
constexpr float opposed_cosine = -0.6F;

/// In cells. A node closer to the surface than this has no reliable direction to it.
constexpr float on_surface_distance = 0.01F;

/// Sizes the lattice, and leaves the distances empty.
DistanceField empty_field_around(const Mesh& mesh) {
  glm::vec3 low = to_glm(mesh.vertices.front().position);
  glm::vec3 high = low;
  for (const Mesh::Vertex& vertex : mesh.vertices) {
    if (!all_finite(vertex.position)) fail("a mesh's positions must be finite");
    low = glm::min(low, to_glm(vertex.position));
    high = glm::max(high, to_glm(vertex.position));
  }
  const auto largest = [](const glm::vec3& v) { return std::max({v.x, v.y, v.z}); };
  // For a tiny mesh far from the origin, the nodes must still be distinct as floats.
  const float min_spacing = std::max(largest(glm::max(-low, high)) * 1e-6F, 1e-30F);
  const float spacing = std::max(largest(high - low) / cells_on_longest_axis, min_spacing);
  // An odd node count puts a flat mesh on a layer of nodes. Halfway between two layers it would have no gradient.
  const glm::ivec3 half = glm::ivec3(glm::ceil((high - low) / (2 * spacing))) + margin_cells;
  return {.counts = (2 * half) + 1, .low = ((low + high) / 2.0F) - (glm::vec3(half) * spacing), .spacing = spacing};
}

std::vector<Facet> facets_in_cells(const Mesh& mesh, const DistanceField& field) {
  std::vector<Facet> facets(mesh.vertices.size() / 3);
  for (std::size_t at = 0; at < 3 * facets.size(); ++at)
    facets[at / 3][at % 3] = (to_glm(mesh.vertices[at].position) - field.low) / field.spacing;
  return facets;
}

/// Where closed parts overlap, the faces of one lie inside the other, and are not on the surface of the union.
void discard_interior_points(const Lattice& lattice, std::span<const int> windings, ClosestPoints& closest) {
  lattice.for_each_node([&](const glm::ivec3& from) {
    const std::size_t at = lattice.index(from);
    if (windings[at] == 0 || !closest.in_band(at)) return;
    const glm::ivec3 nearest(closest.point(at) + 0.5F);
    bool is_interior = true;
    lattice.for_each_node(nearest - 1, nearest + 1, [&](const glm::ivec3& node) {
      is_interior = is_interior && windings[lattice.index(node)] != 0;
    });
    // Near the outer surface, an interior face is recognised by a different nonzero winding number just behind it.
    const glm::vec3 offset = closest.point(at) - glm::vec3(from);
    const int winding_behind = windings[lattice.index(
        closest.point(at) + (offset * (probe_distance / (closest.distance(at) + 1e-9F))) + 0.5F)];
    if (is_interior || (winding_behind != 0 && winding_behind != windings[at])) closest.reset(at);
  });
}

/// Whether two nodes outside a closed mesh lie on opposite sides of a thin feature.
bool straddle_thin_feature(const Lattice& lattice, const ClosestPoints& closest, const glm::ivec3& a,
                           const glm::ivec3& b) {
  const glm::vec3 point_a = closest.point(lattice.index(a));
  const glm::vec3 point_b = closest.point(lattice.index(b));
  const glm::vec3 direction_a = glm::normalize(point_a - glm::vec3(a));
  const glm::vec3 direction_b = glm::normalize(point_b - glm::vec3(b));
  if (glm::dot(direction_a, direction_b) > opposed_cosine) return false;
  // Nodes whose directions point away from each other are in a narrow gap instead.
  const glm::vec3 across = glm::normalize(direction_a - direction_b);
  const float thickness = glm::dot(point_b - point_a, across);
  return glm::dot(glm::vec3(b - a), across) > 0 && thickness > -0.1F && thickness < max_thin_thickness;
}

std::vector<bool> mark_thin_features(const Lattice& lattice, std::span<const int> windings,
                                     const ClosestPoints& closest) {
  const auto is_outside = [&](std::size_t at) {
    return windings[at] == 0 && closest.distance(at) > on_surface_distance;
  };
  const auto offsets = forward_neighbour_offsets();
  std::vector<bool> marked(lattice.size());
  lattice.for_each_node([&](const glm::ivec3& from) {
    if (!closest.in_band(lattice.index(from)) || !is_outside(lattice.index(from))) return;
    for (const glm::ivec3& step : offsets) {
      // Skip up to two nodes inside the feature: their distances are too small to survive interpolation.
      glm::ivec3 to = from + step;
      for (int skipped = 0; skipped < 2 && lattice.contains(to) && !is_outside(lattice.index(to)); ++skipped)
        to += step;
      if (!lattice.contains(to) || !is_outside(lattice.index(to)) || !closest.in_band(lattice.index(to))) continue;
      if (!straddle_thin_feature(lattice, closest, from, to)) continue;
      lattice.for_each_node(glm::min(from, to) - 1, glm::max(from, to) + 1,
                            [&](const glm::ivec3& node) { marked[lattice.index(node)] = true; });
    }
  });
  return marked;
}

}  // namespace

DistanceField bake_sdf(const Mesh& mesh) {
  if (mesh.vertices.size() < 3) fail("the mesh has no triangles");
  DistanceField field = empty_field_around(mesh);
  const Lattice lattice{field.counts};
  std::vector<Facet> facets = facets_in_cells(mesh, field);
  const bool is_solid = is_closed(facets) || repair_mesh(facets);

  ClosestPoints closest(lattice, facets);
  std::vector<int> windings(lattice.size());
  std::vector<bool> thickened(lattice.size(), true);
  if (is_solid) {
    windings = winding_numbers(lattice, facets);
    thickened = mark_thin_features(lattice, windings, closest);
    discard_interior_points(lattice, windings, closest);
  }
  closest.propagate();

  field.distances.resize(lattice.size());
  for (std::size_t at = 0; at < lattice.size(); ++at) {
    const float distance = windings[at] != 0 ? -closest.distance(at) : closest.distance(at);
    field.distances[at] = (distance - (thickened[at] ? thickening : 0)) * field.spacing;
  }
  field.grid = bin_triangles(lattice, facets, windings, closest);
  return field;
}

}  // namespace mote
