#include "sim/solvers/cloth/substeps.hpp"

#include <algorithm>
#include <cmath>

#include "wgsl/cloth.hpp"

namespace mote {
namespace {

constexpr double max_substep_rate = 15360;
constexpr double max_substeps = 1024;

// How far the top constraint may stretch under the weight of the rest. A rope's sag is very sensitive to that.
constexpr double sheet_strain = 0.02;
constexpr double rope_strain = 0.003;

/// In spacings a second squared: gravity on a grid of 2.5 cm. It stands in for forces that only the GPU can evaluate.
constexpr double min_acceleration = 400;

double constant_acceleration(const Emitter& emitter) {
  double sum = 0;
  for (const ModuleCall& call : emitter.update) {
    if (const auto a = call.constant_argument("acceleration")) sum += std::hypot((*a)[0], (*a)[1], (*a)[2]);
  }
  return sum;
}

double finite_bound(const ModuleCall& call, std::string_view key) {
  const Value* value = call.argument(key);
  const double bound = value != nullptr ? upper_bound(*value).value_or(0) : 0;
  return std::isinf(bound) ? 0 : bound;
}

double smallest_spacing(const GridTopology& topology) {
  if (topology.spacing.form != Value::Form::constant) return infinity;
  const Numbers& spacing = topology.spacing.numbers;
  return std::min(std::abs(spacing.at(topology.column_axis)), std::abs(spacing.at(topology.row_axis)));
}

}  // namespace

std::uint32_t cloth_substeps(const Emitter& emitter, const GridTopology& topology, std::uint32_t steps_per_second) {
  const ModuleCall& cloth = *emitter.solver();
  const double spacing = smallest_spacing(topology);
  const double load =
      std::max(topology.columns, topology.rows) * std::max(constant_acceleration(emitter) / spacing, min_acceleration);
  const double stretch = std::max(load / (topology.rows == 1 ? rope_strain : sheet_strain),
                                  finite_bound(cloth, "stretch_stiffness") / std::pow(spacing, 2));
  const double bend = finite_bound(cloth, "bend_stiffness") / std::pow(spacing, 4);
  const double rate = std::sqrt(std::max(stretch / wgsl::MAX_STRETCH_GAIN, bend / wgsl::MAX_BEND_GAIN));
  return static_cast<std::uint32_t>(
      std::min(std::ceil(std::min(rate, max_substep_rate) / steps_per_second), max_substeps));
}

}  // namespace mote
