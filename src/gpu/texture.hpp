#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string_view>

#include "gpu/device.hpp"
#include "mote/scene.hpp"

namespace mote::gpu {

struct TextureDesc {
  std::string_view name;
  Size size;
  WGPUTextureFormat format = WGPUTextureFormat_RGBA16Float;
  WGPUTextureUsage usage = WGPUTextureUsage_StorageBinding;  ///< TextureBinding is always added.
  std::uint32_t layers = 0;                                  ///< Above 0, an array.
  std::uint32_t samples = 1;
  bool is_3d = false;  ///< `layers` is then its depth.
};

/// A texture and a view of all of it. Making one fails, naming the limit, if it is too large.
class Texture {
public:
  Texture() = default;
  Texture(Device& device, const TextureDesc& desc);

  /// Replaces the texture, and so loses its contents, if its size or sample count differs. True if it did.
  bool resize(Device& device, const TextureDesc& desc);

  /// Fills whole rows, layer after layer, before any command that is still to be submitted.
  void write(const Device& device, std::span<const std::byte> texels) const;

  /// The two must match in size, format and sample count.
  void copy_from(WGPUCommandEncoder encoder, const Texture& other) const { copy_from(encoder, {}, other, {}, size_); }

  /// The z of a corner is its layer.
  void copy_from(WGPUCommandEncoder encoder, WGPUOrigin3D corner, const Texture& other, WGPUOrigin3D its_corner,
                 Size size) const;

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] std::uint32_t layers() const { return layers_; }
  [[nodiscard]] WGPUTexture get() const { return texture_; }
  [[nodiscard]] WGPUTextureView view() const { return view_; }
  operator Resource() const { return view(); }

private:
  Allocation allocation_;
  TextureHandle texture_;
  TextureViewHandle view_;
  Size size_;
  std::uint32_t layers_ = 0;
  std::uint32_t samples_ = 1;
  std::uint32_t texel_bytes_ = 4;
};

/// A reference to a host's view, whose bind groups go when it does.
struct BorrowedView {
  BorrowedView(Device& device, WGPUTextureView borrowed)
      : view(TextureViewHandle::share(borrowed)), allocation(device, borrowed, 0) {}

  TextureViewHandle view;
  Allocation allocation;
};

/// Retains the last few texture views that a host has passed in, such as a swap chain's, so that their bind groups stay
/// cached.
class BorrowedViews {
public:
  WGPUTextureView borrow(Device& device, WGPUTextureView view);

private:
  std::deque<BorrowedView> borrowed_;
};

/// Fails unless a texture can be this large.
void check_texture_size(const Device& device, Size size);

}  // namespace mote::gpu
