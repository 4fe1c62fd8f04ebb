#include "sim/asset_texture.hpp"

#include "base/failure.hpp"
#include "base/math.hpp"
#include "wgsl/assets.hpp"

namespace mote {

gpu::Texture make_asset_texture(gpu::Device& device, std::string_view name, std::uint64_t texels,
                                WGPUTextureUsage usage) {
  const std::uint64_t rows = divide_up(texels, wgsl::ASSET_ROW);
  const std::uint64_t layers = std::max<std::uint64_t>(divide_up(rows, wgsl::ASSET_LAYER_ROWS), 1);
  if (layers > device.limits().maxTextureArrayLayers || texels > wgsl::INSTANCE_ADDRESS)
    fail("{} would take {}, which is more than a texture holds", name, gpu::readable_bytes(16 * texels));
  const auto height = static_cast<std::uint32_t>(std::min<std::uint64_t>(rows, wgsl::ASSET_LAYER_ROWS));
  return {device,
          {.name = name,
           .size = rows > 0 ? Size{wgsl::ASSET_ROW, height} : Size{1, 1},
           .format = WGPUTextureFormat_RGBA32Uint,
           .usage = usage,
           .layers = static_cast<std::uint32_t>(layers)}};
}

}  // namespace mote
