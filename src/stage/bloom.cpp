#include "stage/bloom.hpp"

#include <bit>
#include <ranges>

#include "wgsl/bindings.hpp"
#include "wgsl/stage.hpp"

namespace mote {

// The fraction of the bloom's energy that spreads past each doubling of its radius. Radii are in logical pixels, so
// that bloom looks the same at any pixel ratio.
constexpr float spread_per_octave = 0.75F;

Bloom::Bloom(gpu::Context& context)
    : context_(context), down_(context.device, "stage/bloom_down.wgsl"), up_(context.device, "stage/bloom_up.wgsl") {}

const gpu::Texture& Bloom::blur(WGPUCommandEncoder encoder, const gpu::Texture& hdr_color, float pixel_ratio) {
  // The coarsest level is 4 to 8 texels high, so the bloom's radius scales with the image.
  Size size = hdr_color.size();
  levels_.resize(std::max<std::size_t>(std::bit_width(std::min(size.width, size.height) / 8), 1));
  float remaining = 1;
  float octave = -std::log2(pixel_ratio);
  for (Level& level : levels_) {
    size = {divide_up(size.width, 2), divide_up(size.height, 2)};
    level.downsampled.resize(context_.device, {.name = "bloom", .size = size});
    level.upsampled.resize(context_.device, {.name = "bloom", .size = size});
    level.settings.reserve(context_.device, "bloom", sizeof(wgsl::BloomLevel), gpu::uniform_usage);
    const float beyond = std::min(std::pow(spread_per_octave, ++octave), 1.0F);
    const wgsl::BloomLevel settings{.spread = beyond / std::exchange(remaining, beyond)};
    if (std::exchange(level.spread, settings.spread) != settings.spread)
      context_.transfers.upload(encoder, level.settings.get(), gpu::bytes_of(settings));
  }

  gpu::ComputePass pass(context_, encoder, gpu::per_pixel_pass("bloom"));
  const gpu::Texture* source = &hdr_color;
  for (const Level& level : levels_) {
    pass.run(down_, {{bind::finer, *source}, {bind::coarser, level.downsampled}},
             gpu::pixel_workgroups(level.downsampled.size()));
    source = &level.downsampled;
  }
  for (const Level& level : levels_ | std::views::reverse | std::views::drop(1)) {
    pass.run(up_,
             {{bind::level, level.downsampled},
              {bind::coarser, *source},
              {bind::bilinear, context_.device.bilinear_sampler()},
              {bind::bloom_texture, level.upsampled},
              {bind::settings, level.settings}},
             gpu::pixel_workgroups(level.upsampled.size()));
    source = &level.upsampled;
  }
  return *source;
}

}  // namespace mote
