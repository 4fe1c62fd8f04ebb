#include "effect/grid_topology.hpp"

#include <algorithm>
#include <cmath>

#include "base/failure.hpp"
#include "base/math.hpp"

namespace mote {
namespace {

constexpr double max_side = 4096;

/// The first two axes that have more than one point span a sheet. A third makes layers.
GridTopology topology_of(const ModuleCall& grid) {
  const Numbers counts = grid.constant_argument("counts").value_or(Numbers{});
  std::vector<std::uint32_t> axes;
  for (std::uint32_t axis = 0; axis < 3 && axes.size() < 2; ++axis) {
    if (counts.at(axis) > max_side) fail(grid.where, "cloth and sheets are limited to {} nodes a side", max_side);
    if (counts.at(axis) > 1) axes.push_back(axis);
  }
  if (axes.empty()) fail(grid.where, "a grid of one point has nothing to join");
  return {.columns = static_cast<std::uint32_t>(counts.at(axes.front())),
          .rows = axes.size() == 2 ? static_cast<std::uint32_t>(counts.at(axes.back())) : 1,
          .column_axis = axes.front(),
          .row_axis = axes.back(),
          .spacing = *grid.argument("spacing")};
}

bool is_grid(const ModuleCall& call) { return call.module && call.module->is_grid(); }

void check_spacing(const GridTopology& topology) {
  const Value& spacing = topology.spacing;
  if (spacing.form != Value::Form::constant) return;
  if (spacing.numbers.at(topology.column_axis) == 0 || spacing.numbers.at(topology.row_axis) == 0)
    fail(spacing.where, "the nodes of cloth cannot be 0 apart");
}

void check_burst_fills_sheets(const Emitter& emitter, const GridTopology& topology) {
  if (emitter.bursts.size() != 1 || emitter.bursts[0].count.form != Value::Form::constant) return;
  const Value& count = emitter.bursts[0].count;
  if (const std::uint32_t nodes = topology.columns * topology.rows; std::fmod(count.numbers[0], nodes) != 0)
    fail(count.where, "a sheet or rope of this grid has {} nodes, so a burst must be that many, or a multiple", nodes);
}

}  // namespace

void find_grid_topology(Emitter& emitter) {
  const auto sheet = std::ranges::find(emitter.draws, Draw::Kind::sheet, &Draw::kind);
  const bool is_solved = emitter.solver_info() != nullptr && emitter.solver_info()->joins_grid;
  if (!is_solved && sheet == emitter.draws.end()) return;
  if (std::ranges::count_if(emitter.spawn, is_grid) != 1) {
    fail(is_solved ? emitter.solver()->where : sheet->where,
         "this joins the points of a grid, so 'spawn' must have one 'grid'");
  }
  GridTopology topology = topology_of(*std::ranges::find_if(emitter.spawn, is_grid));
  if (sheet != emitter.draws.end() && topology.rows == 1)
    fail(sheet->where, R"(a grid that is a line has no surface; draw it with type = "ribbon")");

  // Under continuous emission, the living particles can straddle one more sheet than they would fill.
  const bool is_continuous = emitter.trigger || emitter.rate_per_distance || upper_bound(emitter.rate) != 0.0;
  topology.sheets = divide_up(emitter.capacity, topology.columns * topology.rows) + (is_continuous ? 1 : 0);
  if (!is_continuous) check_burst_fills_sheets(emitter, topology);
  if (is_solved) check_spacing(topology);
  if (topology.spacing.form == Value::Form::constant) {
    // A node's share of the sheet, for its shadow and its light.
    const Numbers& spacing = topology.spacing.numbers;
    const double size = std::sqrt(std::abs(spacing.at(topology.column_axis) * spacing.at(topology.row_axis)));
    for (Draw& draw : emitter.draws) {
      if (draw.kind == Draw::Kind::sheet) draw.size = constant(Type::number, {size});
    }
  }
  emitter.topology = std::move(topology);
}

}  // namespace mote
