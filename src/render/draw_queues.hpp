#pragma once

#include <deque>
#include <span>

#include "render/batch.hpp"

namespace mote {

/// A view's batches, by how they are drawn, and each in order: by `order`, and then as loaded and written.
struct DrawQueues {
  /// Also fills in the batches' `params`. `can_splat` is whether the point rasteriser is available, compute takes up to
  /// `triangle_budget` of each queue, and `view_flags` are as in ViewPass.
  DrawQueues(std::span<Batch> batches, bool by_compute, bool can_splat, std::uint64_t triangle_budget,
             std::uint32_t view_flags);

  // The `surfaces` are for the hardware, and the `triangles` are the meshes and sheets that compute draws, in
  // lists that each fit the heap.
  Batches opaque_surfaces;
  std::vector<Batches> opaque_triangles;
  Batches opaque_records;
  Batches splats;   ///< Additive points, if nothing can be in front of them.
  Batches blended;  ///< All other records.
  Batches transparent_surfaces;
  std::vector<Batches> transparent_triangles;
  Batches liquids;  ///< That compute draws.
  Batches distorting_records;
  Batches distorting_triangles;
  Batches distorting_surfaces;

  [[nodiscard]] bool has_compute_surfaces() const { return !transparent_triangles.empty() || !liquids.empty(); }
  [[nodiscard]] bool distorts() const {
    return !distorting_records.empty() || !distorting_triangles.empty() || !distorting_surfaces.empty();
  }

  bool records_occlude = false;     ///< So `blended` must be sorted.
  bool has_second_surface = false;  ///< The transparent surfaces are of several draws, whose order matters.
  bool is_split = false;            ///< The transparent surfaces must go between its back and its front.

private:
  std::deque<Batch> parts_;  ///< Of batches that take several lists.
};

}  // namespace mote
