#pragma once

#include "common/gpu.hpp"

namespace mote::app {

/// An 8-bit target for a Stage, which can be read back.
class Picture {
public:
  static constexpr WGPUTextureFormat format = WGPUTextureFormat_RGBA8Unorm;

  /// Fails, naming the limit, if it is too large for the adapter.
  Picture(Gpu& gpu, Size size);

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] WGPUTextureView view() const { return view_.get(); }

  /// Waits for all that has been submitted.
  [[nodiscard]] Image read() const;

private:
  Gpu& gpu_;
  Size size_;
  Owned<WGPUTexture> texture_{nullptr, wgpuTextureRelease};
  Owned<WGPUTextureView> view_{nullptr, wgpuTextureViewRelease};
};

/// The bytes of a texture, row after row with nothing between them. Waits for all that has been submitted.
std::vector<std::uint8_t> read_texture(Gpu& gpu, WGPUTexture texture, std::uint32_t bytes_per_texel);

}  // namespace mote::app
