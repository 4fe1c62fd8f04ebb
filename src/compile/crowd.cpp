#include "compile/crowd.hpp"

#include <algorithm>

#include "base/math.hpp"
#include "compile/program.hpp"
#include "wgsl/crowd.hpp"

namespace mote {
namespace {

using Kernels = std::map<std::string, Code>;

void add_grid(Kernels& kernels) {
  kernels["gather"] = with_kernel({}, "grid/gather.wgsl");
  for (const char* job : {"count", "offsets", "scatter"})
    kernels[job] = with_kernel({}, fmt::format("sort/{}.wgsl", job));
}

void add_cloth(Kernels& kernels, const Weave& weave, const Code& declarations) {
  kernels["enlist"] = with_kernel(declarations, "crowd/enlist.wgsl", "cloth/enlist.wgsl");
  kernels["substep"] = with_kernel(declarations, "cloth/substep.wgsl");
  for (const bool along_rows : {true, false}) {
    Code constants = weave_constants(weave);
    constants.line("const ALONG_ROWS = {};", along_rows);
    kernels[along_rows ? "tether rows" : "tether columns"] = with_kernel(constants, "cloth/tether.wgsl");
  }
}

void add_fluid(Kernels& kernels, const Effect& effect, const CrowdNeeds& needs, const Code& declarations) {
  Code timing;
  timing.line("const STEPS_PER_SECOND = {}.0f;", effect.steps_per_second);
  timing.line("const STEP_ROUNDS = {}u;", needs.fluid_rounds);
  kernels["enlist"] = with_kernel(declarations, "crowd/enlist.wgsl", "fluid/enlist.wgsl");
  kernels["pace"] = with_kernel(timing, "fluid/pace.wgsl");
  kernels["next round"] = with_kernel({}, "fluid/next_round.wgsl");
  kernels["fluid keys"] = with_kernel({}, "grid/keys.wgsl", "grid/of_fluid.wgsl");
  kernels["survey"] = with_kernel(declarations, "fluid/survey.wgsl");
  kernels["press"] = with_kernel({}, "fluid/press.wgsl");
  kernels["flow"] = with_kernel(declarations, "fluid/flow.wgsl");
}

}  // namespace

CrowdNeeds needs_of(const Effect& effect, const Emitter& emitter) {
  CrowdNeeds needs{.seeks_neighbours = emitter.seeks_neighbours(), .has_colliders = emitter.has_colliders()};
  if (emitter.weave && emitter.is_solved_as(Module::Returns::cloth)) {
    needs.cloth_nodes = emitter.weave->nodes();
    needs.cloth_substeps = emitter.weave->substeps;
  }
  if (emitter.is_solved_as(Module::Returns::fluid))
    needs.fluid_rounds = std::min(divide_up(wgsl::ROUND_RATE, effect.steps_per_second), wgsl::MOST_ROUNDS);
  return needs;
}

Code weave_constants(const Weave& weave) {
  Code code;
  code.line("const COLUMNS = {}u;\nconst ROWS = {}u;\nconst SHEETS = {}u;\n", weave.columns, weave.rows, weave.sheets);
  return code;
}

std::map<std::string, Code> crowd_kernels(const Effect& effect, const Emitter& emitter, const Code& declarations,
                                          const Code& triggers) {
  const CrowdNeeds needs = needs_of(effect, emitter);
  Code with_events = declarations;
  with_events.append(triggers);
  Kernels kernels{{"muster", with_kernel(declarations, "crowd/muster.wgsl")},
                  {"carry", with_kernel(with_events, "crowd/carry.wgsl")}};
  if (needs.seeks_neighbours || needs.fluid_rounds > 0) add_grid(kernels);
  if (needs.seeks_neighbours) kernels["keys"] = with_kernel({}, "grid/keys.wgsl", "grid/of_neighbours.wgsl");
  if (emitter.weave && needs.cloth_nodes > 0) add_cloth(kernels, *emitter.weave, declarations);
  if (needs.fluid_rounds > 0) add_fluid(kernels, effect, needs, declarations);
  return kernels;
}

void declare_crowd(Code& code, ValueWriter& values, const Emitter& emitter) {
  code.line("const SEEKS_NEIGHBOURS = {};", emitter.seeks_neighbours());
  if (!emitter.weave || !emitter.is_solved_as(Module::Returns::cloth)) return;
  const Weave& weave = *emitter.weave;
  code.append(weave_constants(weave));
  code.line("const COLUMN_AXIS = {}u;\nconst ROW_AXIS = {}u;\n", weave.column_axis, weave.row_axis);
  values.declare(code, "grid_spacing", weave.spacing);
  values.declare(code, "cloth_substeps", constant(Type::count, {static_cast<double>(weave.substeps)}));
}

}  // namespace mote
