// An estimate of GPU work, by which submits are kept short: drivers reset a GPU whose submit takes 2 to 10 s. It counts
// and does not time, so that it is the same on every run. The unit is one plain particle's step.
#pragma once

namespace mote {

/// A few milliseconds on the fastest GPUs, and some tenths of a second on an integrated one.
inline constexpr double work_per_submit = 1U << 26U;

/// A dispatch counts for the time and memory that it takes to record.
constexpr double work_of(double dispatches, double particle_steps) { return (dispatches * 8192) + particle_steps; }

}  // namespace mote
