#include "common/picture.hpp"

#include <algorithm>
#include <span>

namespace mote::app {

Picture::Picture(Gpu& gpu, Size size) : gpu_(gpu), size_(size) {
  WGPULimits limits{};
  wgpuDeviceGetLimits(gpu.device(), &limits);
  if (std::max(size.width, size.height) > limits.maxTextureDimension2D) {
    fail("a picture of {}x{} is past this adapter's limit of {} pixels a side", size.width, size.height,
         limits.maxTextureDimension2D);
  }
  const WGPUTextureDescriptor descriptor{
      .usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_StorageBinding | WGPUTextureUsage_CopySrc,
      .dimension = WGPUTextureDimension_2D,
      .size = {size.width, size.height, 1},
      .format = format,
      .mipLevelCount = 1,
      .sampleCount = 1};
  texture_.reset(wgpuDeviceCreateTexture(gpu.device(), &descriptor));
  view_.reset(wgpuTextureCreateView(texture_.get(), nullptr));
  gpu.finish();
}

Image Picture::read() const { return {size_, read_texture(gpu_, texture_.get(), 4)}; }

std::vector<std::uint8_t> read_texture(Gpu& gpu, WGPUTexture texture, std::uint32_t bytes_per_texel) {
  const WGPUExtent3D extent{wgpuTextureGetWidth(texture), wgpuTextureGetHeight(texture), 1};
  const std::uint32_t row_bytes = extent.width * bytes_per_texel;
  const std::uint32_t stride = (row_bytes + 255) / 256 * 256;
  const WGPUBufferDescriptor descriptor{.usage = WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst,
                                        .size = std::uint64_t{stride} * extent.height};
  const Owned<WGPUBuffer> buffer(wgpuDeviceCreateBuffer(gpu.device(), &descriptor), wgpuBufferRelease);
  gpu.submit([&](WGPUCommandEncoder encoder) {
    const WGPUTexelCopyTextureInfo source{.texture = texture, .aspect = WGPUTextureAspect_All};
    const WGPUTexelCopyBufferInfo destination{.layout = {.bytesPerRow = stride, .rowsPerImage = extent.height},
                                              .buffer = buffer.get()};
    wgpuCommandEncoderCopyTextureToBuffer(encoder, &source, &destination, &extent);
  });

  bool mapped = false;
  const auto on_mapped = [](WGPUMapAsyncStatus status, WGPUStringView, void* flag, void*) {
    *static_cast<bool*>(flag) = status == WGPUMapAsyncStatus_Success;
  };
  wgpuBufferMapAsync(buffer.get(), WGPUMapMode_Read, 0, descriptor.size,
                     {.mode = WGPUCallbackMode_AllowProcessEvents, .callback = on_mapped, .userdata1 = &mapped});
  gpu.finish();
  if (!mapped) fail("the picture could not be read back from the GPU");

  const std::span padded(
      static_cast<const std::uint8_t*>(wgpuBufferGetConstMappedRange(buffer.get(), 0, descriptor.size)),
      descriptor.size);
  std::vector<std::uint8_t> bytes;
  bytes.reserve(std::size_t{row_bytes} * extent.height);
  for (std::size_t row = 0; row < extent.height; ++row) {
    const auto line = padded.subspan(row * stride, row_bytes);
    bytes.insert(bytes.end(), line.begin(), line.end());
  }
  return bytes;
}

}  // namespace mote::app
