#pragma once

#include <map>

#include "render/batch.hpp"
#include "render/view_resources.hpp"

namespace mote {

/// Puts a batch's particles in the order that the hardware is to draw them in.
class DepthSorter {
public:
  struct Ordering {
    WGPUBuffer arguments = nullptr;  ///< Of an indirect draw, at `offset`.
    std::uint64_t offset = 0;
    WGPUBuffer by_depth = nullptr;  ///< Null unless the blend is one that is sorted.
    WGPUBuffer topology = nullptr;  ///< What joins the particles of ribbons and sheets; null for all else.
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
