#include "support/particle_snapshot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <valarray>

namespace mote::test {
namespace {

std::vector<double> evaluate(const ParticleSnapshot& snapshot, const Metric& metric) {
  if (snapshot.empty()) throw std::logic_error("there are no particles to measure");
  std::vector<double> values(snapshot.size());
  std::ranges::transform(snapshot, values.begin(), metric);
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

ParticleSnapshot snapshot_of(Particles particles) {
  const auto table = std::make_shared<const Particles>(std::move(particles));
  const std::size_t width = table->columns.size();
  ParticleSnapshot snapshot;
  snapshot.reserve(table->ids.size());
  for (const std::uint32_t id : table->ids) {
    const auto row = std::span(table->values).subspan(snapshot.size() * width, width);
    snapshot.push_back({.id = id,
                        .position = {row[0], row[1], row[2]},
                        .velocity = {row[3], row[4], row[5]},
                        .age = row[6],
                        .lifetime = row[7],
                        .row = row,
                        .table = table});
  }
  return snapshot;
}

Metric column(const std::string& name) {
  return [name](const Particle& p) { return p[name]; };
}

double mean(const ParticleSnapshot& snapshot, const Metric& metric) {
  double sum = 0;
  for (const double value : evaluate(snapshot, metric)) sum += value;
  return sum / static_cast<double>(snapshot.size());
}

double max_abs(const ParticleSnapshot& snapshot, const Metric& error) {
  double most = 0;
  for (const double value : evaluate(snapshot, error)) {
    if (std::isnan(value)) return value;
    most = std::max(most, std::abs(value));
  }
  return most;
}

double fraction(const ParticleSnapshot& snapshot, const std::function<bool(const Particle&)>& predicate) {
  return mean(snapshot, [&](const Particle& p) { return predicate(p) ? 1.0 : 0.0; });
}

double correlation(const ParticleSnapshot& snapshot, const Metric& a, const Metric& b) {
  const auto deviations = [&](const Metric& metric) {
    const std::valarray<double> values(evaluate(snapshot, metric).data(), snapshot.size());
    return std::valarray<double>(values - (values.sum() / static_cast<double>(snapshot.size())));
  };
  const std::valarray<double> x = deviations(a);
  const std::valarray<double> y = deviations(b);
  return (x * y).sum() / std::sqrt((x * x).sum() * (y * y).sum());
}

testing::AssertionResult is_uniform(const ParticleSnapshot& snapshot, const Metric& metric, double low, double high) {
  std::vector<double> values = evaluate(snapshot, metric);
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

testing::AssertionResult same_bits(const ParticleSnapshot& a, const ParticleSnapshot& b) {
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
