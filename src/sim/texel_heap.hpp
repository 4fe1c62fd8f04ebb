#pragma once

#include <map>
#include <memory>

#include "gpu/texture.hpp"
#include "wgsl/assets.hpp"

namespace mote {

/// A texture of assets that kernels write. It is allocated in ranges, and keeps its contents as it grows.
class TexelHeap {
public:
  /// Its texels are free again once it is destroyed, which must be before the heap is.
  class Range {
  public:
    Range() = default;

    /// With the bit INSTANCE_ADDRESS.
    [[nodiscard]] std::uint32_t address() const { return heap_.get_deleter().address; }
    [[nodiscard]] std::uint32_t size() const { return heap_ ? heap_.get_deleter().size : 0; }

  private:
    friend class TexelHeap;

    struct Release {
      std::uint32_t address;
      std::uint32_t size;
      void operator()(TexelHeap* heap) const { heap->ends_.erase(address); }
    };

    std::unique_ptr<TexelHeap, Release> heap_;
  };

  explicit TexelHeap(gpu::Device& device);
  TexelHeap(const TexelHeap&) = delete;
  TexelHeap& operator=(const TexelHeap&) = delete;
  ~TexelHeap() = default;

  /// Replaces the range, and so loses its contents, if it is smaller than `size`. On failure it is unchanged.
  void reserve(Range& range, std::uint64_t size);

  /// Call before recording anything that uses the texture.
  void flush(WGPUCommandEncoder encoder);

  [[nodiscard]] const gpu::Texture& texture() const { return texture_; }

private:
  void grow(std::uint64_t texels);

  gpu::Device& device_;
  std::map<std::uint64_t, std::uint64_t> ends_;  ///< Of the ranges, by their addresses.
  std::uint64_t texels_ = wgsl::ASSET_ROW;
  gpu::Texture texture_;
  gpu::Texture previous_;  ///< What the next `flush` copies.
};

}  // namespace mote
