#pragma once

#include <span>

#include "render/batch.hpp"

namespace mote {

/// A view's batches, by how they are drawn, and each in order: by `order`, and then as loaded and written.
struct DrawQueues {
  /// Also fills in the batches' `params`. `can_splat` is whether the point rasteriser is available, and
  /// `view_flags` are as in ViewPass.
  DrawQueues(std::span<Batch> batches, bool by_compute, bool can_splat, std::uint32_t view_flags);

  Batches opaque_surfaces;
  Batches opaque_records;
  Batches splats;   ///< Additive points, if nothing can be in front of them.
  Batches blended;  ///< All other records.
  Batches transparent_surfaces;
  Batches distorting_records;
  Batches distorting_surfaces;

  /// The only transparent surface, if it is a liquid and compute draws it.
  const Batch* liquid = nullptr;

  [[nodiscard]] bool distorts() const { return !distorting_records.empty() || !distorting_surfaces.empty(); }

  bool records_occlude = false;     ///< So `blended` must be sorted.
  bool has_second_surface = false;  ///< The transparent surfaces are of several draws, whose order matters.
  bool is_split = false;            ///< The transparent surfaces must go between its back and its front.
};

}  // namespace mote
