#pragma once

#include <cstdint>
#include <deque>
#include <string_view>

#include "gpu/device.hpp"
#include "mote/scene.hpp"

namespace mote::gpu {

struct TextureDesc {
  std::string_view name;
  Size size;
  WGPUTextureFormat format = WGPUTextureFormat_RGBA16Float;
  WGPUTextureUsage usage = WGPUTextureUsage_StorageBinding;  ///< It can always be read by shaders as well.
  std::uint32_t layers = 0;                                  ///< Above 0, an array.
  std::uint32_t levels = 1;
};

/// A texture and a view of all of it. Making one fails, naming the limit, if it is too large.
class Texture {
public:
  Texture() = default;
  Texture(Device& device, const TextureDesc& desc);

  /// Replaces the texture, and so loses its contents, if its size differs. True if it did.
  bool resize(Device& device, const TextureDesc& desc);

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] WGPUTexture get() const { return texture_; }
  [[nodiscard]] WGPUTextureView view() const { return view_; }
  operator Resource() const { return view(); }

private:
  Lease lease_;
  TextureHandle texture_;
  TextureViewHandle view_;
  Size size_;
};

/// Lets bind groups be kept for the last few views that a host has passed in, which it may take in turn.
class BorrowedViews {
public:
  WGPUTextureView borrow(Device& device, WGPUTextureView view);

private:
  struct Loan {
    TextureViewHandle view;
    Lease lease;
  };

  std::deque<Loan> loans_;
};

/// Fails unless a texture can be this large.
void check_texture_size(const Device& device, Size size);

}  // namespace mote::gpu
