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

/// In cells. A wider opening is assumed to be intentional.
constexpr float max_gap = 1.5F;

/// Gaps are found by comparing all pairs. A mesh with more boundary edges is foliage or the like, and is left open.
constexpr std::size_t max_boundary_edges = 2048;

constexpr std::uint32_t no_twin = ~0U;

/// Half-edge 3f + i runs from corner i of facet f to the next.
std::uint32_t next_half_edge(std::uint32_t edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }

const glm::vec3& edge_origin(std::span<const Facet> facets, std::uint32_t edge) { return facets[edge / 3][edge % 3]; }

/// Each half-edge's twin: another between the same two positions, in either direction.
std::vector<std::uint32_t> find_twins(std::span<const Facet> facets) {
  const auto count = static_cast<std::uint32_t>(3 * facets.size());
  std::vector<std::uint32_t> twins(count, no_twin);
  std::vector<std::uint64_t> keys(count);
  // A hash table with linear probing, of the last half-edge with each key.
  std::vector<std::uint32_t> table(std::bit_ceil(count + (count / 4)), no_twin);
  const std::size_t mask = table.size() - 1;
  for (std::uint32_t first = 0; first < count; first += 3) {
    const Facet& facet = facets[first / 3];
    const std::array hashes{hash_position(facet[0]), hash_position(facet[1]), hash_position(facet[2])};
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

/// Flood-fills each connected component, and marks the facets whose winding order disagrees with its majority.
std::vector<bool> find_flipped_facets(std::span<const Facet> facets, std::span<const std::uint32_t> twins) {
  std::vector<bool> flipped(facets.size());
  std::vector<bool> visited(facets.size());
  std::vector<std::uint32_t> component;
  for (std::uint32_t seed = 0; seed < facets.size(); ++seed) {
    if (visited[seed]) continue;
    visited[seed] = true;
    component.assign(1, seed);
    std::size_t flipped_count = 0;
    for (std::size_t at = 0; at < component.size(); ++at) {
      const std::uint32_t facet = component[at];
      flipped_count += flipped[facet] ? 1 : 0;
      for (std::uint32_t edge = 3 * facet; edge < 3 * (facet + 1); ++edge) {
        const std::uint32_t twin = twins[edge];
        if (twin == no_twin || visited[twin / 3]) continue;
        visited[twin / 3] = true;
        flipped[twin / 3] = flipped[facet] != (edge_origin(facets, edge) == edge_origin(facets, twin));
        component.push_back(twin / 3);
      }
    }
    if (2 * flipped_count <= component.size()) continue;
    for (const std::uint32_t facet : component) flipped[facet].flip();
  }
  return flipped;
}

struct BoundaryEdge {
  glm::vec3 from;
  glm::vec3 to;
};

/// Moves the chain of edges that starts with the first one to the front, and returns it.
std::span<BoundaryEdge> extract_boundary_loop(std::span<BoundaryEdge> edges) {
  std::size_t count = 1;
  for (std::size_t at = count; at < edges.size() && edges[count - 1].to != edges[0].from; ++at) {
    if (edges[at].from != edges[count - 1].to) continue;
    std::swap(edges[at], edges[count]);
    at = count++;
  }
  return edges.first(count);
}

/// A triangle fan over the loop. Empty if the loop is wider than `max_gap`.
std::vector<Facet> fill_hole(std::span<const BoundaryEdge> loop) {
  std::vector<Facet> fan;
  for (const BoundaryEdge& edge : loop) {
    for (const BoundaryEdge& other : loop) {
      if (length_squared(edge.from - other.from) > max_gap * max_gap) return {};
    }
    fan.push_back({edge.to, edge.from, loop[0].from});
  }
  return fan;
}

/// A triangle strip from the loop to the nearest other boundary. Empty unless the whole loop is within `max_gap` of
/// one: a partial strip would block an intended opening, such as the end of a gutter.
std::vector<Facet> bridge_seam(std::span<const BoundaryEdge> loop, std::span<const BoundaryEdge> boundary) {
  std::vector<glm::vec3> opposite;
  for (const BoundaryEdge& edge : loop) {
    float best = max_gap * max_gap;
    glm::vec3 nearest(far_away);
    for (const BoundaryEdge& other : boundary) {
      if (&other >= loop.data() && &other <= &loop.back()) continue;
      const glm::vec3 along = other.to - other.from;
      const float fraction = glm::dot(edge.from - other.from, along) / std::max(length_squared(along), 1e-20F);
      const glm::vec3 point = other.from + (along * std::clamp(fraction, 0.0F, 1.0F));
      if (const float squared_distance = length_squared(point - edge.from); squared_distance < best) {
        best = squared_distance;
        nearest = point;
      }
    }
    if (nearest.x == far_away) return {};
    opposite.push_back(nearest);
  }
  std::vector<Facet> strip;
  for (std::size_t i = 0; i < loop.size(); ++i) {
    strip.push_back({loop[i].to, loop[i].from, opposite[i]});
    strip.push_back({loop[i].to, opposite[i], opposite[(i + 1) % loop.size()]});
  }
  return strip;
}

}  // namespace

bool repair_mesh(std::vector<Facet>& facets) {
  // Degenerate triangles, as at the poles of a UV sphere, have a zero-length edge with no twin.
  std::erase_if(facets, [](const Facet& f) { return f[0] == f[1] || f[1] == f[2] || f[2] == f[0]; });
  const std::vector<std::uint32_t> twins = find_twins(facets);
  const std::vector<bool> flipped = find_flipped_facets(facets, twins);
  std::vector<BoundaryEdge> boundary;
  for (std::uint32_t edge = 0; edge < twins.size(); ++edge) {
    if (twins[edge] != no_twin) continue;
    boundary.push_back({edge_origin(facets, edge), edge_origin(facets, next_half_edge(edge))});
    if (flipped[edge / 3]) std::swap(boundary.back().from, boundary.back().to);
  }
  for (std::size_t at = 0; at < facets.size(); ++at) {
    if (flipped[at]) std::swap(facets[at][1], facets[at][2]);
  }
  if (boundary.size() > max_boundary_edges) return false;

  bool all_patched = true;
  for (std::span remaining(boundary); !remaining.empty();) {
    const std::span<const BoundaryEdge> loop = extract_boundary_loop(remaining);
    remaining = remaining.subspan(loop.size());
    if (loop.back().to != loop.front().from) continue;
    std::vector<Facet> patch = fill_hole(loop);
    if (patch.empty()) patch = bridge_seam(loop, boundary);
    all_patched = all_patched && !patch.empty();
    for (const Facet& facet : patch) facets.push_back(facet);
  }
  return all_patched && is_closed(facets);
}

}  // namespace mote
