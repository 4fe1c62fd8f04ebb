#include "support/cloud.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <valarray>

namespace mote::test {
namespace {

std::vector<double> measure_all(const Cloud& cloud, const Measure& measure) {
  if (cloud.empty()) throw std::logic_error("there are no particles to measure");
  std::vector<double> values(cloud.size());
  std::ranges::transform(cloud, values.begin(), measure);
  return values;
}

}  // namespace

double Particle::operator[](const std::string& column) const {
  const auto found = std::ranges::find(table->columns, column);
  if (found == table->columns.end()) throw std::logic_error("there is no column " + column);
  return row[static_cast<std::size_t>(found - table->columns.begin())];
}

dvec3 Particle::vector(const std::string& attribute) const {
  return {(*this)[attribute + ".x"], (*this)[attribute + ".y"], (*this)[attribute + ".z"]};
}

dvec3 Particle::color(const std::string& attribute) const {
  return {(*this)[attribute + ".r"], (*this)[attribute + ".g"], (*this)[attribute + ".b"]};
}

Cloud cloud_of(Particles particles) {
  const auto table = std::make_shared<const Particles>(std::move(particles));
  const std::size_t width = table->columns.size();
  Cloud cloud;
  cloud.reserve(table->ids.size());
  for (const std::uint32_t id : table->ids) {
    const auto row = std::span(table->values).subspan(cloud.size() * width, width);
    cloud.push_back({.id = id,
                     .position = {row[0], row[1], row[2]},
                     .velocity = {row[3], row[4], row[5]},
                     .age = row[6],
                     .lifetime = row[7],
                     .row = row,
                     .table = table});
  }
  return cloud;
}

Measure column(const std::string& name) {
  return [name](const Particle& p) { return p[name]; };
}

double mean(const Cloud& cloud, const Measure& measure) {
  double sum = 0;
  for (const double value : measure_all(cloud, measure)) sum += value;
  return sum / static_cast<double>(cloud.size());
}

double worst(const Cloud& cloud, const Measure& error) {
  double most = 0;
  for (const double value : measure_all(cloud, error)) {
    if (std::isnan(value)) return value;
    most = std::max(most, std::abs(value));
  }
  return most;
}

double share(const Cloud& cloud, const std::function<bool(const Particle&)>& holds) {
  return mean(cloud, [&](const Particle& p) { return holds(p) ? 1.0 : 0.0; });
}

double correlation(const Cloud& cloud, const Measure& a, const Measure& b) {
  const auto deviations = [&](const Measure& measure) {
    const std::valarray<double> values(measure_all(cloud, measure).data(), cloud.size());
    return std::valarray<double>(values - (values.sum() / static_cast<double>(cloud.size())));
  };
  const std::valarray<double> x = deviations(a);
  const std::valarray<double> y = deviations(b);
  return (x * y).sum() / std::sqrt((x * x).sum() * (y * y).sum());
}

testing::AssertionResult is_uniform(const Cloud& cloud, const Measure& measure, double low, double high) {
  std::vector<double> values = measure_all(cloud, measure);
  const double rounding = 1e-3 * (high - low);
  for (const double value : values) {
    if (std::isnan(value) || value < low - rounding || value > high + rounding) {
      return testing::AssertionFailure() << value << " is out of range";
    }
  }
  std::ranges::sort(values);
  const auto count = static_cast<double>(values.size());
  double gap = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    gap = std::max(gap, std::abs(((values[i] - low) / (high - low)) - (static_cast<double>(i) / count)));
  }
  return testing::AssertionResult(gap < 2.7 / std::sqrt(count)) << "the distribution is off by " << gap;
}

testing::AssertionResult same_bits(const Cloud& a, const Cloud& b) {
  if (a.empty() || a.size() != b.size()) {
    return testing::AssertionFailure() << "there are " << a.size() << " and " << b.size() << " particles";
  }
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (a[i].id != b[i].id || !std::ranges::equal(std::as_bytes(a[i].row), std::as_bytes(b[i].row))) {
      return testing::AssertionFailure() << fmt::format("row {} differs: id {} at x = {}, and id {} at x = {}", i,
                                                        a[i].id, a[i].position.x, b[i].id, b[i].position.x);
    }
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult near(const dvec3& seen, const dvec3& expected, double tolerance) {
  const dvec3 error = seen - expected;
  const bool close = std::abs(error.x) <= tolerance && std::abs(error.y) <= tolerance && std::abs(error.z) <= tolerance;
  return testing::AssertionResult(close) << fmt::format("saw ({}, {}, {}), expected ({}, {}, {})", seen.x, seen.y,
                                                        seen.z, expected.x, expected.y, expected.z);
}

}  // namespace mote::test
