#include "gpu/texture.hpp"

#include <algorithm>

#include "base/failure.hpp"

namespace mote::gpu {
namespace {

std::uint64_t bytes_of(const TextureDesc& desc) {
  std::uint64_t texel_bytes = 4;
  if (desc.format == WGPUTextureFormat_RGBA16Float) texel_bytes = 8;
  if (desc.format == WGPUTextureFormat_RGBA32Float || desc.format == WGPUTextureFormat_RGBA32Uint) texel_bytes = 16;
  return texel_bytes * desc.size.width * desc.size.height * std::max(desc.layers, 1U) * desc.samples;
}

}  // namespace

void check_texture_size(const Device& device, Size size) {
  const std::uint32_t longest = device.limits().maxTextureDimension2D;
  if (std::max(size.width, size.height) > longest) {
    fail("a picture of {}x{} is past this adapter's limit of {} pixels a side", size.width, size.height, longest);
  }
}

Texture::Texture(Device& device, const TextureDesc& desc) : size_(desc.size), samples_(desc.samples) {
  check_texture_size(device, size_);
  device.check_memory_limit(desc.name, bytes_of(desc));
  // Dawn clears a texture that cannot be rendered to through a buffer of the same size, which may be past the limit.
  const bool is_large = bytes_of(desc) > device.limits().maxBufferSize / 2;
  const WGPUTextureDescriptor texture{.label = label(desc.name),
                                      .usage = desc.usage | WGPUTextureUsage_TextureBinding |
                                               (is_large ? WGPUTextureUsage_RenderAttachment : WGPUTextureUsage_None),
                                      .dimension = desc.is_3d ? WGPUTextureDimension_3D : WGPUTextureDimension_2D,
                                      .size = {size_.width, size_.height, std::max(desc.layers, 1U)},
                                      .format = desc.format,
                                      .mipLevelCount = 1,
                                      .sampleCount = desc.samples};
  const WGPUTextureViewDimension flat =
      desc.layers > 0 ? WGPUTextureViewDimension_2DArray : WGPUTextureViewDimension_2D;
  const WGPUTextureViewDescriptor view{.format = desc.format,
                                       .dimension = desc.is_3d ? WGPUTextureViewDimension_3D : flat,
                                       .mipLevelCount = 1,
                                       .arrayLayerCount = desc.is_3d ? 1 : texture.size.depthOrArrayLayers,
                                       .aspect = WGPUTextureAspect_All};
  device.check(fmt::format("room for {} ({})", desc.name, readable_bytes(bytes_of(desc))), [&] {
    texture_ = TextureHandle(wgpuDeviceCreateTexture(device, &texture));
    view_ = TextureViewHandle(wgpuTextureCreateView(texture_, &view));
  });
  allocation_ = Allocation(device, view_, bytes_of(desc));
}

void Texture::write(const Device& device, std::span<const std::byte> texels) const {
  const WGPUExtent3D extent{size_.width, size_.height, 1};
  const WGPUTexelCopyTextureInfo destination{.texture = texture_, .aspect = WGPUTextureAspect_All};
  const WGPUTexelCopyBufferLayout layout{.bytesPerRow = static_cast<std::uint32_t>(texels.size() / extent.height),
                                         .rowsPerImage = extent.height};
  wgpuQueueWriteTexture(device.queue(), &destination, texels.data(), texels.size(), &layout, &extent);
}

void Texture::copy_from(WGPUCommandEncoder encoder, WGPUOrigin3D corner, const Texture& other, WGPUOrigin3D its_corner,
                        Size size) const {
  const WGPUTexelCopyTextureInfo from{.texture = other.texture_, .origin = its_corner, .aspect = WGPUTextureAspect_All};
  const WGPUTexelCopyTextureInfo to{.texture = texture_, .origin = corner, .aspect = WGPUTextureAspect_All};
  const WGPUExtent3D extent{size.width, size.height, 1};
  wgpuCommandEncoderCopyTextureToTexture(encoder, &from, &to, &extent);
}

WGPUTextureView BorrowedViews::borrow(Device& device, WGPUTextureView view) {
  constexpr std::size_t max_views = 8;
  if (!device.tracks(view)) {
    if (borrowed_.size() == max_views) borrowed_.pop_front();
    borrowed_.emplace_back(device, view);
  }
  return view;
}

bool Texture::resize(Device& device, const TextureDesc& desc) {
  if (desc.size == size_ && desc.samples == samples_) return false;
  *this = {};
  *this = Texture(device, desc);
  return true;
}

}  // namespace mote::gpu
