#include "asset/winding.hpp"

#include <bit>
#include <cstdint>
#include <numeric>
#include <optional>

namespace mote {
namespace {

std::uint64_t mix_bits(std::uint64_t bits) {
  constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15U;
  for (int round = 0; round < 3; ++round) bits = (bits ^ (bits >> 31U)) * golden_ratio;
  return bits ^ (bits >> 31U);
}

/// A facet projected along x, for casting rays along the lattice's rows. Its vertices are snapped to fixed point, which
/// makes the test watertight: the two facets of an edge agree exactly on which of them a ray hits.
class ProjectedFacet {
public:
  struct Crossing {
    float x = 0;
    int sign = 0;
  };

  explicit ProjectedFacet(const Facet& facet) {
    for (std::size_t i = 0; i < 3; ++i) {
      corners_[i] = {facet[i].x, static_cast<std::int64_t>(facet[i].y * fixed_point_one),
                     static_cast<std::int64_t>(facet[i].z * fixed_point_one)};
    }
  }

  [[nodiscard]] std::optional<Crossing> crossing(std::int64_t y, std::int64_t z) const {
    int sign = 0;
    double weights = 0;
    double weighted_x = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      const Corner& from = corners_[(i + 1) % 3];
      const Corner& to = corners_[(i + 2) % 3];
      const std::int64_t area =
          ((to.y - from.y) * ((z * fixed_point_one) - from.z)) - ((to.z - from.z) * ((y * fixed_point_one) - from.y));
      // A ray that hits an edge is perturbed infinitesimally in y, and by far less in z: Edelsbrunner and Mücke,
      // "Simulation of Simplicity", 1990.
      std::int64_t perturbed_area = area != 0 ? area : from.z - to.z;
      if (perturbed_area == 0) perturbed_area = to.y - from.y;
      const int side = perturbed_area > 0 ? 1 : -1;
      if (perturbed_area == 0 || side == -sign) return std::nullopt;
      sign = side;
      weights += static_cast<double>(area);
      weighted_x += static_cast<double>(area) * corners_[i].x;
    }
    return Crossing{static_cast<float>(weighted_x / weights), sign};
  }

private:
  static constexpr std::int64_t fixed_point_one = std::int64_t{1} << 20U;

  struct Corner {
    float x = 0;
    std::int64_t y = 0;
    std::int64_t z = 0;
  };

  std::array<Corner, 3> corners_;
};

}  // namespace

std::uint64_t hash_position(const glm::vec3& position) {
  std::uint64_t hash = 1;
  for (const float number : {position.x, position.y, position.z})
    hash = mix_bits(hash + (number == 0 ? 0 : std::bit_cast<std::uint32_t>(number)));
  return hash;
}

bool is_closed(std::span<const Facet> facets) {
  // Each edge adds its hash and subtracts its reverse's. This needs no table, and is wrong with probability 2^-64.
  std::uint64_t checksum = 0;
  for (const Facet& facet : facets) {
    std::uint64_t from = hash_position(facet[2]);
    for (const glm::vec3& corner : facet) {
      const std::uint64_t to = hash_position(corner);
      checksum += mix_bits(from + std::rotl(to, 21)) - mix_bits(to + std::rotl(from, 21));
      from = to;
    }
  }
  return checksum == 0;
}

std::vector<int> winding_numbers(const Lattice& lattice, std::span<const Facet> facets) {
  constexpr float epsilon = 0.01F;          // So that only the exact test rejects a row.
  std::vector<int> deltas(lattice.size());  // Change in winding number from the previous node.
  for (const Facet& facet : facets) {
    const ProjectedFacet projected(facet);
    const NodeRange layers = lattice.facet_range(facet, 2, epsilon);
    for (int z = layers.first; z <= layers.last; ++z) {
      const NodeRange rows = lattice.rows_near(facet, z, epsilon);
      for (int y = rows.first; y <= rows.last; ++y) {
        if (const auto crossing = projected.crossing(y, z))
          deltas[lattice.index({static_cast<int>(std::ceil(crossing->x)), y, z})] += crossing->sign;
      }
    }
  }
  // Every row ends outside the mesh, so one prefix sum covers them all.
  std::partial_sum(deltas.begin(), deltas.end(), deltas.begin());
  return deltas;
}

}  // namespace mote
