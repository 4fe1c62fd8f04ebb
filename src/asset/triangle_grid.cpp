#include "asset/triangle_grid.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "asset/facet_planes.hpp"
#include "base/failure.hpp"
#include "base/math.hpp"

namespace mote {
namespace {

constexpr std::uint32_t has_list = 1;
constexpr std::uint32_t touches_solid = 2;
constexpr std::uint32_t index_bits = 20;

/// In cells. A triangle is listed wherever it comes this close, which covers the shader's collision margin.
constexpr float padding = 0.035F;

/// In cells: a cell's diagonal, plus twice the largest overestimate of a node's distance.
constexpr float distance_error = 2.4F;

/// In cells: the radius of a cell's bounding sphere, sqrt(3) / 2, rounded up.
constexpr float cell_radius = 0.87F;

/// In quarters of a cell, squared. Clipping rows to a facet pays off only when its bounding box is mostly empty.
constexpr float large_diagonal_squared = 200;

struct CellEntry {
  std::uint32_t cell = 0;
  std::uint32_t word = 0;
};

void add_cell_entries(const Lattice& lattice, const Facet& facet, const FacetPlanes& planes, std::uint32_t index,
                      std::vector<CellEntry>& entries) {
  // In quarters of a cell.
  const glm::ivec3 low((glm::min(facet[0], glm::min(facet[1], facet[2])) - padding) * 4.0F);
  const glm::ivec3 high((glm::max(facet[0], glm::max(facet[1], facet[2])) + padding) * 4.0F);
  const auto quarter_mask = [&](int axis, int cell) {
    const int bits = (2 << std::min(high[axis] - (4 * cell), 3)) - (1 << std::max(low[axis] - (4 * cell), 0));
    return static_cast<std::uint32_t>(bits) << (index_bits + (4 * axis));
  };
  const glm::vec3 abs_normal = glm::abs(planes.normal());
  const float radius = (0.5F * (abs_normal.x + abs_normal.y + abs_normal.z)) + padding;
  const bool large = length_squared(high - low) > large_diagonal_squared;
  for (int z = low.z / 4; z <= high.z / 4; ++z) {
    for (int y = low.y / 4; y <= high.y / 4; ++y) {
      NodeRange columns{low.x / 4, high.x / 4};
      const glm::vec3 row = glm::vec3(0, y, z) + 0.5F;
      if (large) {
        const auto [from, to] = planes.clip_row(row.y, row.z, cell_radius + padding);
        const NodeRange trimmed = lattice.node_range(0, from - 0.5F, to - 0.5F);
        columns = {std::max(columns.first, trimmed.first), std::min(columns.last, trimmed.last)};
      }
      for (int x = columns.first; x <= columns.last; ++x) {
        if (std::abs(planes.plane_distance(row + glm::vec3(x, 0, 0))) > radius) continue;
        entries.push_back({static_cast<std::uint32_t>(lattice.index({x, y, z})),
                           index | quarter_mask(0, x) | quarter_mask(1, y) | quarter_mask(2, z)});
      }
    }
  }
}

/// Whether a cell's triangles lie inside another part of the solid. A narrow groove is surrounded by solid nodes too,
/// but they all have the same winding number.
bool is_interior_cell(const Lattice& lattice, std::span<const int> windings, std::size_t cell) {
  bool overlaps = false;
  for (int i = 0; i < 64; ++i) {
    const int winding = windings[cell + lattice.index(glm::ivec3(i % 4, i / 4 % 4, i / 16) - 1)];
    if (winding == 0) return false;
    overlaps = overlaps || winding != windings[cell];
  }
  return overlaps;
}

bool is_inside_out(std::span<const Facet> facets) {
  double volume = 0;
  for (const Facet& facet : facets) volume += glm::dot(facet[0], glm::cross(facet[1] - facet[0], facet[2] - facet[0]));
  return volume < 0;
}

std::vector<std::uint32_t> encode_cells(const Lattice& lattice, std::span<const CellEntry> entries,
                                        std::span<const int> windings, const ClosestPoints& closest) {
  // A counting sort. Each cell's word holds its count until its list has been allocated.
  std::vector<std::uint32_t> words(4 * divide_up(lattice.size(), 4));
  for (const CellEntry& entry : entries) ++words[entry.cell];
  auto next_vec4 = static_cast<std::uint32_t>(words.size() / 4);
  for (std::size_t at = 0; at < lattice.size(); ++at) {
    const std::uint32_t count = words[at];
    bool solid = windings[at] != 0;
    if (solid && count != 0 && is_interior_cell(lattice, windings, at)) {
      words[at] = 0;
    } else if (count == 0) {
      words[at] = static_cast<std::uint32_t>(std::max(closest.distance(at) - distance_error, 0.0F)) << 2U;
    } else {
      words[at] = (next_vec4 << 2U) | has_list;
      next_vec4 += (count / 4) + 1;
      for (int i = 1; i < 8; ++i) solid = solid || windings[at + lattice.index({i % 2, i / 2 % 2, i / 4})] != 0;
    }
    if (solid) words[at] |= touches_solid;
  }
  words.resize(std::size_t{4} * next_vec4);
  for (const CellEntry& entry : entries) {
    if ((words[entry.cell] & has_list) == 0) continue;
    const std::size_t list = words[entry.cell] & ~(has_list | touches_solid);
    words[list + ++words[list]] = entry.word;
  }
  return words;
}

}  // namespace

TriangleGrid bin_triangles(const Lattice& lattice, std::span<const Facet> facets, std::span<const int> windings,
                           const ClosestPoints& closest) {
  if (facets.size() > 1U << index_bits) fail("the mesh has too many triangles");
  TriangleGrid grid;
  grid.triangles.reserve(3 * facets.size());
  std::vector<CellEntry> entries;
  entries.reserve(3 * facets.size());
  const bool inside_out = is_inside_out(facets);
  for (Facet facet : facets) {
    if (inside_out) std::swap(facet[1], facet[2]);
    const FacetPlanes planes(facet);
    const glm::vec3& normal = planes.normal();
    if (normal == glm::vec3(0)) continue;
    add_cell_entries(lattice, facet, planes, static_cast<std::uint32_t>(grid.triangles.size() / 3), entries);
    // The shader culls the back faces of a solid, so that particles inside can leave. A face is therefore marked only
    // if its winding order and the nodes' winding numbers agree on which side is inside.
    const auto is_enclosed = [&](float height) {
      return windings[lattice.index(((facet[0] + facet[1] + facet[2]) / 3.0F) + (normal * height) + 0.5F)] != 0;
    };
    if (is_enclosed(-probe_distance) && !is_enclosed(probe_distance)) facet[0].x *= -1;
    for (int i = 0; i < 3; ++i) grid.triangles.emplace_back(facet[i], normal[i]);
  }

  grid.words = encode_cells(lattice, entries, windings, closest);
  return grid;
}

}  // namespace mote
