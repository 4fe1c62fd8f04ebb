#pragma once

#include <map>

#include "render/batch.hpp"
#include "render/view_resources.hpp"

namespace mote {

/// Radix sorts a batch for the hardware rasteriser: back to front for blending, and by strand for ribbons.
class DepthSorter {
public:
  struct Ordering {
    WGPUBuffer arguments = nullptr;  ///< Of an indirect draw, at `offset`.
    std::uint64_t offset = 0;
    WGPUBuffer by_depth = nullptr;  ///< Null unless the blend mode is sorted.
    WGPUBuffer topology = nullptr;  ///< A ribbon's strand order, or a sheet's node table; otherwise null.
  };

  explicit DepthSorter(gpu::Context& context) : context_(context) {}

  Ordering order(WGPUCommandEncoder encoder, const Batch& batch, ViewResources& resources, WGPUTextureView no_depth);

private:
  WGPUBuffer find_sheet_nodes(WGPUCommandEncoder encoder, const Batch& batch, ViewResources& resources,
                              WGPUTextureView no_depth);
  const gpu::Buffer& sort_key_params(std::uint32_t by, bool is_first);

  gpu::Context& context_;
  gpu::Scratch scratch_;
  std::map<std::pair<std::uint32_t, bool>, gpu::Buffer> sort_key_params_;
};

}  // namespace mote
