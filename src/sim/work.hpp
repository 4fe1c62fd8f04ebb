// An estimate of GPU cost, which keeps submits short: drivers reset a GPU whose submit takes 2 to 10 s (TDR). It counts
// instead of timing, so that it is deterministic. The unit is one step of one simple particle.
#pragma once

namespace mote {

/// A few milliseconds on the fastest GPUs, and some tenths of a second on an integrated one.
inline constexpr double work_per_submit = 1U << 26U;

/// The time and memory that it takes to record a dispatch.
inline constexpr double work_per_dispatch = 8192;

/// What warm-ups may take.
struct WorkBudget {
  double max_steps = 0;           ///< In one call.
  double left = work_per_submit;  ///< Until the next submit.
};

constexpr double work_of(double dispatches, double particle_steps) {
  return (dispatches * work_per_dispatch) + particle_steps;
}

}  // namespace mote
