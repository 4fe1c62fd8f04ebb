// Which particles of an effect wrap round a loop, and which are cross-faded.
#pragma once

#include <vector>

#include "common/offline_player.hpp"
#include "mote/engine.hpp"

namespace mote::app {

inline constexpr EmitterFilter no_particles{.births_from = 0, .births_until = 0, .is_visible = false};

/// In seconds.
struct LoopSpan {
  double start = 0;
  double period = 1;
};

/// The loop at time t is the union of instances at t + k periods, which each keep only the births of one period. Each
/// list of filters has one for each emitter, or is empty if it would show none.
struct LoopPlan {
  std::vector<EmitterFilter> wrapped;
  int first_period = 0;  ///< The least k at which a wrapped particle is alive.
  int end_period = 0;    ///< None is alive this many periods after the start.

  std::vector<EmitterFilter> faded;  ///< For two more instances, a period apart.

  std::vector<EmitterCounts> counts;  ///< Of the unfiltered effect, at the loop's end.
};

/// Simulates the effect to find out, since expressions and modules decide when particles are born and die. The
/// player must not have begun, and its instance is left filtered.
LoopPlan plan_loop(OfflinePlayer& player, LoopSpan span);

}  // namespace mote::app
