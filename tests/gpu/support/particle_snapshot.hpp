// Particles that have been read back, and statistics over them.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <functional>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "mote/reports.hpp"

namespace mote::test {

using glm::dvec3;

struct Particle {
  /// Any column, by name.
  double operator[](const std::string& column) const;
  [[nodiscard]] dvec3 vector(const std::string& attribute) const;
  [[nodiscard]] dvec3 color(const std::string& attribute) const;

  std::uint32_t id = 0;
  dvec3 position{};
  dvec3 velocity{};
  double age = 0;
  double lifetime = 0;
  std::span<const float> row;
  std::shared_ptr<const Particles> table;
};

using ParticleSnapshot = std::vector<Particle>;
using Metric = std::function<double(const Particle&)>;

ParticleSnapshot snapshot_of(Particles particles);
Metric column(const std::string& name);

// These throw for an empty snapshot and propagate NaN, so that neither can pass a test.
double mean(const ParticleSnapshot& snapshot, const Metric& metric);
double max_abs(const ParticleSnapshot& snapshot, const Metric& error);  ///< The largest magnitude.
double fraction(const ParticleSnapshot& snapshot, const std::function<bool(const Particle&)>& predicate);
double correlation(const ParticleSnapshot& snapshot, const Metric& a, const Metric& b);

/// By the Kolmogorov-Smirnov test, at a level that chance fails once in a million.
testing::AssertionResult is_uniform(const ParticleSnapshot& snapshot, const Metric& metric, double low, double high);

/// The same ids, and the same bits in every column. Empty snapshots do not pass.
testing::AssertionResult same_bits(const ParticleSnapshot& a, const ParticleSnapshot& b);

/// Within `tolerance` in every component.
testing::AssertionResult near(const dvec3& seen, const dvec3& expected, double tolerance);

}  // namespace mote::test
