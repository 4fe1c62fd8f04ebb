#include "gpu/texture.hpp"

#include <algorithm>

#include "base/failure.hpp"

namespace mote::gpu {
namespace {

std::uint32_t texel_bytes_of(WGPUTextureFormat format) {
  if (format == WGPUTextureFormat_RGBA32Float || format == WGPUTextureFormat_RGBA32Uint) return 16;
  return format == WGPUTextureFormat_RGBA16Float ? 8 : 4;
}

std::uint64_t bytes_of(const TextureDesc& desc) {
  return std::uint64_t{texel_bytes_of(desc.format)} * desc.size.width * desc.size.height * std::max(desc.layers, 1U) *
         desc.samples;
}

}  // namespace

void check_texture_size(const Device& device, Size size) {
  const std::uint32_t longest = device.limits().maxTextureDimension2D;
  if (std::max(size.width, size.height) > longest) {
    fail("a picture of {}x{} is past this adapter's limit of {} pixels a side", size.width, size.height, longest);
  }
}

Texture::Texture(Device& device, const TextureDesc& desc)
    : size_(desc.size), layers_(desc.layers), samples_(desc.samples), texel_bytes_(texel_bytes_of(desc.format)) {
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
  const std::uint32_t row_bytes = texel_bytes_ * size_.width;
  for (std::uint32_t layer = 0; !texels.empty(); ++layer) {
    const auto rows = static_cast<std::uint32_t>(std::min<std::size_t>(texels.size() / row_bytes, size_.height));
    const WGPUExtent3D extent{size_.width, rows, 1};
    const WGPUTexelCopyTextureInfo to{.texture = texture_, .origin = {0, 0, layer}, .aspect = WGPUTextureAspect_All};
    const WGPUTexelCopyBufferLayout layout{.bytesPerRow = row_bytes, .rowsPerImage = rows};
    wgpuQueueWriteTexture(device.queue(), &to, texels.data(), std::size_t{rows} * row_bytes, &layout, &extent);
    texels = texels.subspan(std::size_t{rows} * row_bytes);
  }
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
