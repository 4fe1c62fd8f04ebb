#include "asset/mesh_repair.hpp"

#include <bit>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <span>

#include "asset/facet_planes.hpp"
#include "asset/winding.hpp"

namespace mote {
namespace {

/// In cells. A wider opening is taken to be meant.
constexpr float widest_gap = 1.5F;

/// Gaps are found by comparing all pairs. A mesh with more boundary edges is foliage or the like, and is left open.
constexpr std::size_t most_boundary_edges = 2048;

constexpr std::uint32_t no_twin = ~0U;

/// Half-edge 3f + i runs from corner i of facet f to the next.
std::uint32_t next_half_edge(std::uint32_t edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }

const glm::vec3& start_of(std::span<const Facet> facets, std::uint32_t edge) { return facets[edge / 3][edge % 3]; }

/// For each half-edge, another between the same two positions, in either direction.
std::vector<std::uint32_t> twins_of(std::span<const Facet> facets) {
  const auto count = static_cast<std::uint32_t>(3 * facets.size());
  std::vector<std::uint32_t> twins(count, no_twin);
  std::vector<std::uint64_t> keys(count);
  // A hash table with linear probing, of the last half-edge with each key.
  std::vector<std::uint32_t> table(std::bit_ceil(count + (count / 4)), no_twin);
  const std::size_t mask = table.size() - 1;
  for (std::uint32_t first = 0; first < count; first += 3) {
    const Facet& facet = facets[first / 3];
    const std::array hashes{hash_of(facet[0]), hash_of(facet[1]), hash_of(facet[2])};
    for (std::uint32_t i = 0; i < 3; ++i) keys[first + i] = hashes[i] + hashes[(i + 1) % 3];
  }
  for (std::uint32_t edge = 0; edge < count; ++edge) {
    std::size_t slot = keys[edge] & mask;
    while (table[slot] != no_twin && keys[table[slot]] != keys[edge]) slot = (slot + 1) & mask;
    if (const std::uint32_t other = table[slot]; other != no_twin && twins[other] == no_twin) {
      twins[other] = edge;
      twins[edge] = other;
    }
    table[slot] = edge;
  }
  return twins;
}

/// Which facets are wound against the majority of their connected part.
std::vector<bool> flipped_facets(std::span<const Facet> facets, std::span<const std::uint32_t> twins) {
  std::vector<bool> flipped(facets.size());
  std::vector<bool> reached(facets.size());
  std::vector<std::uint32_t> part;
  for (std::uint32_t seed = 0; seed < facets.size(); ++seed) {
    if (reached[seed]) continue;
    reached[seed] = true;
    part.assign(1, seed);
    std::size_t against = 0;
    for (std::size_t at = 0; at < part.size(); ++at) {
      const std::uint32_t facet = part[at];
      against += flipped[facet] ? 1 : 0;
      for (std::uint32_t edge = 3 * facet; edge < 3 * (facet + 1); ++edge) {
        const std::uint32_t twin = twins[edge];
        if (twin == no_twin || reached[twin / 3]) continue;
        reached[twin / 3] = true;
        flipped[twin / 3] = flipped[facet] != (start_of(facets, edge) == start_of(facets, twin));
        part.push_back(twin / 3);
      }
    }
    if (2 * against <= part.size()) continue;
    for (const std::uint32_t facet : part) flipped[facet].flip();
  }
  return flipped;
}

struct BoundaryEdge {
  glm::vec3 from;
  glm::vec3 to;
};

/// Brings to the front the edges that join up with the first, and returns them.
std::span<BoundaryEdge> take_loop(std::span<BoundaryEdge> edges) {
  std::size_t count = 1;
  for (std::size_t at = count; at < edges.size() && edges[count - 1].to != edges[0].from; ++at) {
    if (edges[at].from != edges[count - 1].to) continue;
    std::swap(edges[at], edges[count]);
    at = count++;
  }
  return edges.first(count);
}

/// A fan over a loop that is no wider than a gap. Nothing for a larger one.
std::vector<Facet> cap_over(std::span<const BoundaryEdge> loop) {
  std::vector<Facet> cap;
  for (const BoundaryEdge& edge : loop) {
    for (const BoundaryEdge& other : loop) {
      if (square_of(edge.from - other.from) > widest_gap * widest_gap) return {};
    }
    cap.push_back({edge.to, edge.from, loop[0].from});
  }
  return cap;
}

/// A strip from a loop to the nearest other boundary. Nothing unless that is within a gap all the way round: a strip
/// along part of a loop would dam the end of a gutter.
std::vector<Facet> bridge_from(std::span<const BoundaryEdge> loop, std::span<const BoundaryEdge> boundary) {
  std::vector<glm::vec3> across;
  for (const BoundaryEdge& edge : loop) {
    float least = widest_gap * widest_gap;
    glm::vec3 nearest(nowhere);
    for (const BoundaryEdge& other : boundary) {
      if (&other >= loop.data() && &other <= &loop.back()) continue;
      const glm::vec3 along = other.to - other.from;
      const float fraction = glm::dot(edge.from - other.from, along) / std::max(square_of(along), 1e-20F);
      const glm::vec3 point = other.from + (along * std::clamp(fraction, 0.0F, 1.0F));
      if (const float square = square_of(point - edge.from); square < least) {
        least = square;
        nearest = point;
      }
    }
    if (nearest.x == nowhere) return {};
    across.push_back(nearest);
  }
  std::vector<Facet> strip;
  for (std::size_t i = 0; i < loop.size(); ++i) {
    strip.push_back({loop[i].to, loop[i].from, across[i]});
    strip.push_back({loop[i].to, across[i], across[(i + 1) % loop.size()]});
  }
  return strip;
}

}  // namespace

bool repair_mesh(std::vector<Facet>& facets) {
  // Where a sphere's quads meet at its pole, triangles have two corners in one place, and so an edge with no twin.
  std::erase_if(facets, [](const Facet& f) { return f[0] == f[1] || f[1] == f[2] || f[2] == f[0]; });
  const std::vector<std::uint32_t> twins = twins_of(facets);
  const std::vector<bool> flipped = flipped_facets(facets, twins);
  std::vector<BoundaryEdge> boundary;
  for (std::uint32_t edge = 0; edge < twins.size(); ++edge) {
    if (twins[edge] != no_twin) continue;
    boundary.push_back({start_of(facets, edge), start_of(facets, next_half_edge(edge))});
    if (flipped[edge / 3]) std::swap(boundary.back().from, boundary.back().to);
  }
  for (std::size_t at = 0; at < facets.size(); ++at) {
    if (flipped[at]) std::swap(facets[at][1], facets[at][2]);
  }
  if (boundary.size() > most_boundary_edges) return false;

  bool all_patched = true;
  for (std::span rest(boundary); !rest.empty();) {
    const std::span<const BoundaryEdge> loop = take_loop(rest);
    rest = rest.subspan(loop.size());
    if (loop.back().to != loop.front().from) continue;
    std::vector<Facet> patch = cap_over(loop);
    if (patch.empty()) patch = bridge_from(loop, boundary);
    all_patched = all_patched && !patch.empty();
    for (const Facet& facet : patch) facets.push_back(facet);
  }
  return all_patched && is_closed(facets);
}

}  // namespace mote
