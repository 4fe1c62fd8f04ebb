#pragma once

#include <map>

#include "draw/batch.hpp"
#include "draw/easel.hpp"

namespace mote {

/// Puts a batch's particles in the order that the hardware is to draw them in.
class Orderer {
public:
  struct Ordering {
    WGPUBuffer arguments = nullptr;  ///< Of an indirect draw, at `offset`.
    std::uint64_t offset = 0;
    WGPUBuffer by_depth = nullptr;  ///< Null unless the blend is one that is sorted.
    WGPUBuffer chain = nullptr;     ///< What joins the particles of ribbons and sheets; null for all else.
  };

  explicit Orderer(gpu::Context& context);

  Ordering order(WGPUCommandEncoder encoder, const Batch& batch, Easel& easel, WGPUTextureView no_depth);

  [[nodiscard]] WGPUBuffer no_pairs() const { return no_pairs_.get(); }

private:
  WGPUBuffer weave(WGPUCommandEncoder encoder, const Batch& batch, Easel& easel, WGPUTextureView no_depth);
  const gpu::Buffer& keying(std::uint32_t by, bool is_first);

  gpu::Context& context_;
  gpu::Sorter sorter_;
  gpu::Buffer no_pairs_;
  std::map<std::pair<std::uint32_t, bool>, gpu::Buffer> keyings_;
};

}  // namespace mote
