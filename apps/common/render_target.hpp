#pragma once

#include "common/gpu.hpp"

namespace mote::app {

/// A texture that a Stage renders to, and that can be read back. A float format holds linear HDR colour.
class RenderTarget {
public:
  /// Fails, naming the limit, if it is too large for the adapter.
  RenderTarget(Gpu& gpu, Size size, WGPUTextureFormat format = WGPUTextureFormat_RGBA8Unorm);

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] WGPUTextureFormat format() const { return format_; }
  [[nodiscard]] bool is_linear() const { return format_ != WGPUTextureFormat_RGBA8Unorm; }
  [[nodiscard]] WGPUTexture texture() const { return texture_.get(); }
  [[nodiscard]] WGPUTextureView view() const { return view_.get(); }

  /// Only for RGBA8. Waits for all that has been submitted.
  [[nodiscard]] Image read() const;

private:
  Gpu& gpu_;
  Size size_;
  WGPUTextureFormat format_;
  Owned<WGPUTexture> texture_{nullptr, wgpuTextureRelease};
  Owned<WGPUTextureView> view_{nullptr, wgpuTextureViewRelease};
};

/// A staging buffer that reads back one texture at a time.
class Readback {
public:
  Readback(Gpu& gpu, Size size, std::uint32_t bytes_per_texel);

  /// Submits a copy of the texture as it is now.
  void begin(WGPUTexture texture);

  /// Waits for that copy alone, and returns its rows without padding.
  std::vector<std::uint8_t> take();

private:
  Gpu& gpu_;
  Size size_;
  std::uint32_t row_bytes_;
  std::uint32_t stride_;
  Owned<WGPUBuffer> buffer_{nullptr, wgpuBufferRelease};
  std::uint64_t submit_ = 0;
  std::shared_ptr<bool> is_mapped_;  ///< Shared with WebGPU's callback, which may outlive this.
};

/// Waits for all that has been submitted.
std::vector<std::uint8_t> read_texture(Gpu& gpu, WGPUTexture texture, std::uint32_t bytes_per_texel);

}  // namespace mote::app
