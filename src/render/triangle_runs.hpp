// Which meshes and sheets the compute rasteriser draws, and in which lists of records.
#pragma once

#include <deque>

#include "render/batch.hpp"

namespace mote {

/// Under `DrawMode::automatic`, a host's hardware draws any more triangles than this. Most GPUs have been built for
/// them.
inline constexpr std::uint64_t max_host_triangles = 1 << 19;
/// Otherwise, as many as a shader can number.
inline constexpr std::uint64_t max_compute_triangles = 1U << 31U;

/// Removes and returns as many of the meshes and sheets as have up to `triangle_budget` in all. With `in_one_run`,
/// their records must also fit one list.
Batches take_triangles(Batches& surfaces, std::uint64_t triangle_budget, bool in_one_run);

/// Divides batches into lists that each fit the heap. One that is too large for that gets copies in `parts`.
std::vector<Batches> triangle_runs(const Batches& batches, std::deque<Batch>& parts);

}  // namespace mote
