#include "effect/weave.hpp"

#include <algorithm>
#include <cmath>

#include "base/failure.hpp"
#include "base/math.hpp"
#include "wgsl/crowd.hpp"

namespace mote {
namespace {

constexpr double longest_side = 4096;
constexpr double most_substeps_a_second = 15360;
constexpr double most_substeps = 1024;

// How far the highest link may stretch under the weight of the rest. A rope's sag is very sensitive to that.
constexpr double sheet_strain = 0.02;
constexpr double rope_strain = 0.003;

/// In spacings a second squared: gravity on a grid of 2.5 cm. It stands in for forces that only the GPU can work out.
constexpr double least_acceleration = 400;

/// The constant that an action is given for a key, if it is one.
std::optional<Numbers> constant_for(const Action& action, std::string_view key) {
  const Value* value = action.argument(key);
  return value != nullptr && value->form == Value::Form::constant ? std::optional(value->numbers) : std::nullopt;
}

double known_gravity(const Emitter& emitter) {
  double sum = 0;
  for (const Action& action : emitter.update) {
    if (const auto pull = constant_for(action, "acceleration")) sum += std::hypot((*pull)[0], (*pull)[1], (*pull)[2]);
  }
  return sum;
}

double finite_bound(const Action& action, std::string_view key) {
  const Value* value = action.argument(key);
  const double most = value != nullptr ? upper_bound(*value).value_or(0) : 0;
  return std::isinf(most) ? 0 : most;
}

/// Substeps a second. They follow the cloth and not the step, so that it behaves alike at any step.
double substep_rate(const Emitter& emitter, const Action& cloth, const Weave& weave) {
  double spacing = infinity;
  if (weave.spacing.form == Value::Form::constant) {
    spacing = std::min(std::abs(weave.spacing.numbers.at(weave.column_axis)),
                       std::abs(weave.spacing.numbers.at(weave.row_axis)));
    if (spacing == 0) fail(weave.spacing.where, "the nodes of cloth cannot be 0 apart");
  }
  const double load =
      std::max(weave.columns, weave.rows) * std::max(known_gravity(emitter) / spacing, least_acceleration);
  const double stiffness = std::max(load / (weave.rows == 1 ? rope_strain : sheet_strain),
                                    finite_bound(cloth, "stretch_stiffness") / std::pow(spacing, 2));
  const double bend = finite_bound(cloth, "bend_stiffness") / std::pow(spacing, 4);
  return std::sqrt(std::max(stiffness / wgsl::MOST_STRETCH_GAIN, bend / wgsl::MOST_BEND_GAIN));
}

/// The first two axes that have more than one point are a sheet's. A third makes layers.
Weave weave_of(const Action& grid) {
  const Numbers counts = constant_for(grid, "counts").value_or(Numbers{});
  std::vector<std::uint32_t> axes;
  for (std::uint32_t axis = 0; axis < 3 && axes.size() < 2; ++axis) {
    if (counts.at(axis) > longest_side)
      fail(grid.where, "cloth and sheets are limited to {} nodes a side", longest_side);
    if (counts.at(axis) > 1) axes.push_back(axis);
  }
  if (axes.empty()) fail(grid.where, "a grid of one point has nothing to join");
  return {.columns = static_cast<std::uint32_t>(counts.at(axes.front())),
          .rows = axes.size() == 2 ? static_cast<std::uint32_t>(counts.at(axes.back())) : 1,
          .column_axis = axes.front(),
          .row_axis = axes.back(),
          .spacing = *grid.argument("spacing")};
}

bool is_grid(const Action& action) {
  return action.module && action.module->name == "grid" && constant_for(action, "counts") &&
         action.argument("spacing") != nullptr && action.argument("spacing")->type == Type::vector;
}

void check_whole(const Emitter& emitter, const Weave& weave) {
  if (emitter.bursts.size() != 1 || emitter.bursts[0].count.form != Value::Form::constant) return;
  const Value& count = emitter.bursts[0].count;
  if (const std::uint32_t nodes = weave.columns * weave.rows; std::fmod(count.numbers[0], nodes) != 0)
    fail(count.where, "a sheet or rope of this grid has {} nodes, so a burst must be that many, or a multiple", nodes);
}

}  // namespace

void work_out_weave(const Effect& effect, Emitter& emitter) {
  const auto sheet = std::ranges::find(emitter.draws, Draw::Kind::sheet, &Draw::kind);
  const bool is_cloth = emitter.is_solved_as(Module::Returns::cloth);
  if (!is_cloth && sheet == emitter.draws.end()) return;
  if (std::ranges::count_if(emitter.spawn, is_grid) != 1) {
    fail(is_cloth ? emitter.solver()->where : sheet->where,
         "this joins the points of a grid, so 'spawn' must have one 'grid'");
  }
  Weave weave = weave_of(*std::ranges::find_if(emitter.spawn, is_grid));
  if (sheet != emitter.draws.end() && weave.rows == 1)
    fail(sheet->where, R"(a grid that is a line has no surface; draw it with type = "ribbon")");

  // A stream's living can straddle one more sheet than they would fill.
  const bool streams = emitter.trigger || emitter.rate_per_distance || upper_bound(emitter.rate) != 0.0;
  weave.sheets = divide_up(emitter.capacity, weave.columns * weave.rows) + (streams ? 1 : 0);
  if (!streams) check_whole(emitter, weave);
  if (is_cloth) {
    const double rate = std::min(substep_rate(emitter, *emitter.solver(), weave), most_substeps_a_second);
    weave.substeps = static_cast<std::uint32_t>(std::min(std::ceil(rate / effect.steps_per_second), most_substeps));
  }
  emitter.weave = std::move(weave);
}

}  // namespace mote
