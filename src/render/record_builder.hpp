#pragma once

#include "render/draw_sorter.hpp"
#include "wgsl/records.hpp"

namespace mote {

/// Billboards, points and ribbon segments of any draws, as records in one order.
struct RecordList {
  gpu::Bindings bindings;
  WGPUBuffer arguments = nullptr;  ///< A wgsl::RecordList.
  std::uint32_t capacity = 0;
  std::uint32_t blocks = 0;
  bool may_be_per_pixel = false;  ///< Some may be PER_PIXEL.
  bool has_splats = false;        ///< Some records may be left out of the order, for the SplatRasteriser.
};

enum class RecordOrder : std::uint8_t {
  as_drawn,  ///< That of the batches and their particles.
  sorted,
  none,  ///< As `as_drawn`, but there can be splats. They must all be additive.
};

/// Below this many blocks in a batch, the tile rasteriser is faster than splats are. Textures cost it more.
std::uint32_t min_splat_blocks(const Batches& batches);

Size splat_tiles(Size view);

/// Expands batches to records, and sorts them. If more are in view than the device has room for, they are thinned.
class RecordBuilder {
public:
  RecordBuilder(gpu::Device& device, gpu::Scratch& scratch);

  /// Divides batches whose order does not matter into runs that each fit whole.
  [[nodiscard]] std::vector<Batches> runs_that_fit(const Batches& batches) const;

  RecordList build(const ViewPass& view, const Batches& batches, RecordOrder order, RecordStorage& storage) const;

private:
  void reserve_scratch(const ViewPass& view, const wgsl::ListLimits& limits, bool has_splats, bool culls_points) const;

  gpu::Scratch& scratch_;
  std::uint64_t max_records_;
  std::uint64_t max_vectors_;
};

}  // namespace mote
