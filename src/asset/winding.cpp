#include "asset/winding.hpp"

#include <bit>
#include <cstdint>
#include <numeric>
#include <optional>

namespace mote {
namespace {

std::uint64_t scramble(std::uint64_t bits) {
  for (int round = 0; round < 3; ++round) bits = (bits ^ (bits >> 31U)) * 0x9E3779B97F4A7C15U;
  return bits ^ (bits >> 31U);
}

/// A facet as seen along x. Its corners are snapped to integers, so that the facets on the two sides of an edge agree
/// exactly about which of them a row passes through.
class FacetShadow {
public:
  struct Crossing {
    float x = 0;
    int sense = 0;
  };

  explicit FacetShadow(const Facet& facet) {
    for (std::size_t i = 0; i < 3; ++i) {
      corners_[i] = {facet[i].x, static_cast<std::int64_t>(facet[i].y * unit),
                     static_cast<std::int64_t>(facet[i].z * unit)};
    }
  }

  [[nodiscard]] std::optional<Crossing> crossing(std::int64_t y, std::int64_t z) const {
    int sense = 0;
    double weights = 0;
    double weighted_x = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      const Corner& from = corners_[(i + 1) % 3];
      const Corner& to = corners_[(i + 2) % 3];
      const std::int64_t area = ((to.y - from.y) * ((z * unit) - from.z)) - ((to.z - from.z) * ((y * unit) - from.y));
      // A row that meets an edge is taken as offset by a hair in y, and by far less in z: "Simulation of Simplicity",
      // Edelsbrunner and Mücke, 1990.
      std::int64_t lean = area != 0 ? area : from.z - to.z;
      if (lean == 0) lean = to.y - from.y;
      const int side = lean > 0 ? 1 : -1;
      if (lean == 0 || side == -sense) return std::nullopt;
      sense = side;
      weights += static_cast<double>(area);
      weighted_x += static_cast<double>(area) * corners_[i].x;
    }
    return Crossing{static_cast<float>(weighted_x / weights), sense};
  }

private:
  static constexpr std::int64_t unit = std::int64_t{1} << 20U;

  struct Corner {
    float x = 0;
    std::int64_t y = 0;
    std::int64_t z = 0;
  };

  std::array<Corner, 3> corners_;
};

}  // namespace

std::uint64_t hash_of(const glm::vec3& position) {
  std::uint64_t hash = 1;
  for (const float number : {position.x, position.y, position.z})
    hash = scramble(hash + (number == 0 ? 0 : std::bit_cast<std::uint32_t>(number)));
  return hash;
}

bool is_closed(std::span<const Facet> facets) {
  // Each edge adds its hash and takes away its reverse's. That needs no table, and errs once in 2^64 meshes.
  std::uint64_t balance = 0;
  for (const Facet& facet : facets) {
    std::uint64_t from = hash_of(facet[2]);
    for (const glm::vec3& corner : facet) {
      const std::uint64_t to = hash_of(corner);
      balance += scramble(from + std::rotl(to, 21)) - scramble(to + std::rotl(from, 21));
      from = to;
    }
  }
  return balance == 0;
}

std::vector<int> winding_numbers(const Lattice& lattice, std::span<const Facet> facets) {
  constexpr float slack = 0.01F;             // For rounding, so that only the exact test turns a row away.
  std::vector<int> changes(lattice.size());  // In the winding number, since the node before.
  for (const Facet& facet : facets) {
    const FacetShadow shadow(facet);
    const NodeRange layers = lattice.around(facet, 2, slack);
    for (int z = layers.first; z <= layers.last; ++z) {
      const NodeRange rows = lattice.rows_near(facet, z, slack);
      for (int y = rows.first; y <= rows.last; ++y) {
        if (const auto crossing = shadow.crossing(y, z))
          changes[lattice.index({static_cast<int>(std::ceil(crossing->x)), y, z})] += crossing->sense;
      }
    }
  }
  // Each row ends outside, so one sum runs through them all.
  std::partial_sum(changes.begin(), changes.end(), changes.begin());
  return changes;
}

}  // namespace mote
