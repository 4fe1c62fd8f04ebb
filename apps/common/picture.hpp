#pragma once

#include "common/gpu.hpp"

namespace mote::app {

/// A target for a Stage, which can be read back. One of floats is for linear light.
class Picture {
public:
  /// Fails, naming the limit, if it is too large for the adapter.
  Picture(Gpu& gpu, Size size, WGPUTextureFormat format = WGPUTextureFormat_RGBA8Unorm);

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] WGPUTextureFormat format() const { return format_; }
  [[nodiscard]] bool is_linear() const { return format_ != WGPUTextureFormat_RGBA8Unorm; }
  [[nodiscard]] WGPUTexture texture() const { return texture_.get(); }
  [[nodiscard]] WGPUTextureView view() const { return view_.get(); }

  /// Of one that is not linear. Waits for all that has been submitted.
  [[nodiscard]] Image read() const;

private:
  Gpu& gpu_;
  Size size_;
  WGPUTextureFormat format_;
  Owned<WGPUTexture> texture_{nullptr, wgpuTextureRelease};
  Owned<WGPUTextureView> view_{nullptr, wgpuTextureViewRelease};
};

/// The way back from the GPU for one texture at a time.
class Download {
public:
  Download(Gpu& gpu, Size size, std::uint32_t bytes_per_texel);

  /// Submits a copy of the texture as it is now.
  void begin(WGPUTexture texture);

  /// Waits for that copy alone, and gives its rows with nothing between them.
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
