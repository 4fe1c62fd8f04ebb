#include "common/render_target.hpp"

#include <algorithm>
#include <span>

namespace mote::app {

RenderTarget::RenderTarget(Gpu& gpu, Size size, WGPUTextureFormat format) : gpu_(gpu), size_(size), format_(format) {
  WGPULimits limits{};
  wgpuDeviceGetLimits(gpu.device(), &limits);
  if (std::max(size.width, size.height) > limits.maxTextureDimension2D) {
    fail("an image of {}x{} is past this adapter's limit of {} pixels a side", size.width, size.height,
         limits.maxTextureDimension2D);
  }
  const WGPUTextureDescriptor descriptor{.usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_StorageBinding |
                                                  WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopySrc,
                                         .dimension = WGPUTextureDimension_2D,
                                         .size = {size.width, size.height, 1},
                                         .format = format,
                                         .mipLevelCount = 1,
                                         .sampleCount = 1};
  texture_.reset(wgpuDeviceCreateTexture(gpu.device(), &descriptor));
  view_.reset(wgpuTextureCreateView(texture_.get(), nullptr));
  gpu.finish();
}

Image RenderTarget::read() const { return {size_, read_texture(gpu_, texture_.get(), 4)}; }

Readback::Readback(Gpu& gpu, Size size, std::uint32_t bytes_per_texel)
    : gpu_(gpu), size_(size), row_bytes_(size.width * bytes_per_texel), stride_((row_bytes_ + 255) / 256 * 256) {
  const WGPUBufferDescriptor descriptor{.usage = WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst,
                                        .size = std::uint64_t{stride_} * size.height};
  buffer_.reset(wgpuDeviceCreateBuffer(gpu.device(), &descriptor));
}

void Readback::begin(WGPUTexture texture) {
  submit_ = gpu_.submit([&](WGPUCommandEncoder encoder) {
    const WGPUTexelCopyTextureInfo source{.texture = texture, .aspect = WGPUTextureAspect_All};
    const WGPUTexelCopyBufferInfo destination{.layout = {.bytesPerRow = stride_, .rowsPerImage = size_.height},
                                              .buffer = buffer_.get()};
    const WGPUExtent3D extent{size_.width, size_.height, 1};
    wgpuCommandEncoderCopyTextureToBuffer(encoder, &source, &destination, &extent);
  });
  is_mapped_ = map_buffer(buffer_.get(), WGPUMapMode_Read, std::size_t{stride_} * size_.height);
}

std::vector<std::uint8_t> Readback::take() {
  gpu_.wait_for(submit_);
  if (!*is_mapped_) fail("the image could not be read back from the GPU");
  const std::size_t size = std::size_t{stride_} * size_.height;
  const std::span padded(static_cast<const std::uint8_t*>(wgpuBufferGetConstMappedRange(buffer_.get(), 0, size)), size);
  std::vector<std::uint8_t> bytes;
  bytes.reserve(std::size_t{row_bytes_} * size_.height);
  for (std::size_t row = 0; row < size_.height; ++row) {
    const auto line = padded.subspan(row * stride_, row_bytes_);
    bytes.insert(bytes.end(), line.begin(), line.end());
  }
  wgpuBufferUnmap(buffer_.get());
  return bytes;
}

std::vector<std::uint8_t> read_texture(Gpu& gpu, WGPUTexture texture, std::uint32_t bytes_per_texel) {
  Readback readback(gpu, {wgpuTextureGetWidth(texture), wgpuTextureGetHeight(texture)}, bytes_per_texel);
  readback.begin(texture);
  return readback.take();
}

}  // namespace mote::app
