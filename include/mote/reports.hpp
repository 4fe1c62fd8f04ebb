// What an engine can tell its host.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace mote {

struct EmitterCounts {
  std::uint64_t alive = 0;
  std::uint64_t spawned = 0;
  std::uint64_t overflowed =
      0;                      ///< Births dropped for lack of capacity, or past the limits on events. Not in `spawned`.
  std::uint64_t invalid = 0;  ///< Particles dropped because a value of theirs was not finite.

  // At any time since the instance started:
  bool was_crowded = false;   ///< Particles were so dense that they used only a sample of their neighbours.
  bool was_softened = false;  ///< Cloth or fluid would have needed more substeps than the limit, and was made softer.
  bool had_too_many_events = false;  ///< Its trigger had more events in one step than the limits allow.

  /// Died in the latest step. Those that were alive at the time shown are still drawn.
  std::uint64_t just_died = 0;
};

/// The living particles of one emitter, in order of birth, and in its `space`.
struct Particles {
  std::vector<std::string> columns;  ///< x, y, z, vx, vy, vz, age, lifetime, then the user's attributes.
  std::vector<std::uint32_t> ids;
  std::vector<float> values;  ///< One row of `columns` for each id.
};

struct Timings {
  /// What a pass's cost scales with, and so which part of a Quality lowers it.
  enum class Category : std::uint8_t { simulation, drawing, resolution, fixed };

  struct Pass {
    std::string name;
    double milliseconds = 0;
    Category category = Category::resolution;
  };

  std::vector<Pass> passes;  ///< In order of first use; passes of one name are summed.
  double milliseconds = 0;   ///< From the start of the first pass to the end of the last.
};

struct MemoryUse {
  std::uint64_t particle_state = 0;  ///< Both copies of the state, and the tables that compact it.
  std::uint64_t total = 0;           ///< With drawing, and with any Stage.
};

}  // namespace mote
