// Lists records by the tiles that they touch. See shaders/render/raster/bins.wgsl.
#pragma once

#include "render/record_builder.hpp"
#include "wgsl/tiles.hpp"

namespace mote {

/// A list's entries, sorted by bin. They last until their scratch space is binned into again.
struct Bins {
  gpu::Bindings bindings;
  wgsl::BinParams params;
  bool may_be_per_pixel = false;
};

/// Only blended records can have crowded tiles split, since only colour and transmittance can be joined afterwards.
[[nodiscard]] Bins bin_records(const ViewPass& view, gpu::Scratch& scratch, const RecordList& records,
                               bool splits_tiles);

}  // namespace mote
