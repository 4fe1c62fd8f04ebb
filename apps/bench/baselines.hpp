#pragma once

#include <cstdint>
#include <functional>

#include "bench/scenes.hpp"
#include "common/gpu.hpp"

namespace mote::bench {

/// Calls `frame` for about a second, but at most `most` times, with the GPU kept busy, and returns the times of the
/// median call.
Timings median_frame(app::Gpu& gpu, const std::function<Pending<Timings>()>& frame, std::size_t most = 101);

/// The floor under any step: a kernel that reads this many bytes and writes them elsewhere.
Timings time_copy(app::Gpu& gpu, std::uint64_t bytes);

/// The same scene, drawn the way that tutorials teach. Empty if it does not fit in the adapter's bindings.
std::optional<Timings> time_textbook(app::Gpu& gpu, const Scene& scene, Size size);

}  // namespace mote::bench
