#pragma once

#include <cstdint>
#include <functional>

#include "bench/scenes.hpp"
#include "common/gpu.hpp"

namespace mote::bench {

/// Calls `frame` for about a second, but at most `max_frames` times, with the GPU kept busy, and returns the times of
/// the median call.
Timings median_frame(app::Gpu& gpu, const std::function<Pending<Timings>()>& frame, std::size_t max_frames = 101);

/// The memory bandwidth bound on a step: the time of a kernel that copies this many bytes.
Timings time_copy(app::Gpu& gpu, std::uint64_t bytes);

/// The same scene with the usual tutorial design: an atomic alive list and instanced quads. Empty if it does not fit in
/// the adapter's bindings.
std::optional<Timings> time_textbook(app::Gpu& gpu, const Scene& scene, Size size);

}  // namespace mote::bench
