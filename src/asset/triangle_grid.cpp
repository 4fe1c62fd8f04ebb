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

/// In cells: a cell's diagonal, and twice what a node's distance may be overstated by.
constexpr float distance_error = 2.4F;

struct CellEntry {
  std::uint32_t cell = 0;
  std::uint32_t word = 0;
};

void add_cell_entries(const Lattice& lattice, const Facet& facet, const FacetPlanes& planes, std::uint32_t index,
                      std::vector<CellEntry>& entries) {
  // In quarters of a cell.
  const glm::ivec3 low((glm::min(facet[0], glm::min(facet[1], facet[2])) - padding) * 4.0F);
  const glm::ivec3 high((glm::max(facet[0], glm::max(facet[1], facet[2])) + padding) * 4.0F);
  const auto quarters = [&](int axis, int cell) {
    const int bits = (2 << std::min(high[axis] - (4 * cell), 3)) - (1 << std::max(low[axis] - (4 * cell), 0));
    return static_cast<std::uint32_t>(bits) << (index_bits + (4 * axis));
  };
  const glm::vec3 slope = glm::abs(planes.normal());
  const float reach = (0.5F * (slope.x + slope.y + slope.z)) + padding;
  // Trimming the box pays only when most of it is empty.
  const bool large = square_of(high - low) > 200;
  for (int z = low.z / 4; z <= high.z / 4; ++z) {
    for (int y = low.y / 4; y <= high.y / 4; ++y) {
      NodeRange columns{low.x / 4, high.x / 4};
      const glm::vec3 row = glm::vec3(0, y, z) + 0.5F;
      if (large) {
        const auto [from, to] = planes.stretch_near(row.y, row.z, 0.87F + padding);
        const NodeRange trimmed = lattice.between(0, from - 0.5F, to - 0.5F);
        columns = {std::max(columns.first, trimmed.first), std::min(columns.last, trimmed.last)};
      }
      for (int x = columns.first; x <= columns.last; ++x) {
        if (std::abs(planes.height_of(row + glm::vec3(x, 0, 0))) > reach) continue;
        entries.push_back({static_cast<std::uint32_t>(lattice.index({x, y, z})),
                           index | quarters(0, x) | quarters(1, y) | quarters(2, z)});
      }
    }
  }
}

/// Whether a cell's triangles lie inside another part of the solid. Those of a narrow groove have solid nodes all round
/// them too, but the same winding number at each.
bool is_buried(const Lattice& lattice, std::span<const int> windings, std::size_t cell) {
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

std::vector<std::uint32_t> cell_words(const Lattice& lattice, std::span<const CellEntry> entries,
                                      std::span<const int> windings, const ClosestPoints& closest) {
  // A counting sort, with the counts kept in the cells' words until their lists have a place.
  std::vector<std::uint32_t> words(4 * divide_up(lattice.size(), 4));
  for (const CellEntry& entry : entries) ++words[entry.cell];
  auto fours = static_cast<std::uint32_t>(words.size() / 4);
  for (std::size_t at = 0; at < lattice.size(); ++at) {
    const std::uint32_t count = words[at];
    bool solid = windings[at] != 0;
    if (solid && count != 0 && is_buried(lattice, windings, at)) {
      words[at] = 0;
    } else if (count == 0) {
      words[at] = static_cast<std::uint32_t>(std::max(closest.distance(at) - distance_error, 0.0F)) << 2U;
    } else {
      words[at] = (fours << 2U) | has_list;
      fours += (count / 4) + 1;
      for (int i = 1; i < 8; ++i) solid = solid || windings[at + lattice.index({i % 2, i / 2 % 2, i / 4})] != 0;
    }
    if (solid) words[at] |= touches_solid;
  }
  words.resize(std::size_t{4} * fours);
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
    // The shader lets particles out through the back of a solid's face, so the winding and the nodes must both say
    // that it is one. The node nearest to a point 0.9 from the plane is on the same side of it.
    const auto is_enclosed = [&](float height) {
      return windings[lattice.index(((facet[0] + facet[1] + facet[2]) / 3.0F) + (normal * height) + 0.5F)] != 0;
    };
    if (is_enclosed(-0.9F) && !is_enclosed(0.9F)) facet[0].x *= -1;
    for (int i = 0; i < 3; ++i) grid.triangles.emplace_back(facet[i], normal[i]);
  }

  grid.words = cell_words(lattice, entries, windings, closest);
  return grid;
}

}  // namespace mote
