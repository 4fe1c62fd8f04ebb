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

using Cloud = std::vector<Particle>;
using Measure = std::function<double(const Particle&)>;

Cloud cloud_of(Particles particles);
Measure column(const std::string& name);

// These throw for an empty cloud and pass NaN on, so that neither can satisfy a test.
double mean(const Cloud& cloud, const Measure& measure);
double worst(const Cloud& cloud, const Measure& error);  ///< The largest magnitude.
double share(const Cloud& cloud, const std::function<bool(const Particle&)>& holds);
double correlation(const Cloud& cloud, const Measure& a, const Measure& b);

/// By the Kolmogorov-Smirnov test, at a level that chance fails once in a million.
testing::AssertionResult is_uniform(const Cloud& cloud, const Measure& measure, double low, double high);

/// The same ids, and the same bits in every column. Empty clouds do not pass.
testing::AssertionResult same_bits(const Cloud& a, const Cloud& b);

/// Within `tolerance` in every component.
testing::AssertionResult near(const dvec3& seen, const dvec3& expected, double tolerance);

}  // namespace mote::test
