#include "stage/bloom.hpp"

#include <bit>
#include <ranges>

#include "wgsl/bindings.hpp"
#include "wgsl/stage.hpp"

namespace mote {

// The share of the glow that reaches past each doubling of its radius. It is counted in logical pixels, so that the
// glow looks the same at any pixel ratio.
constexpr float spread_per_halving = 0.75F;

Bloom::Bloom(gpu::Context& context)
    : context_(context), down_(context.device, "stage/bloom_down.wgsl"), up_(context.device, "stage/bloom_up.wgsl") {}

const gpu::Texture& Bloom::blur(WGPUCommandEncoder encoder, const gpu::Texture& light, float pixel_ratio) {
  // The coarsest level is 4 to 8 texels high, so the glow's reach follows the picture's size.
  Size size = light.size();
  levels_.resize(std::max<std::size_t>(std::bit_width(std::min(size.width, size.height) / 8), 1));
  float remaining = 1;
  float halvings = -std::log2(pixel_ratio);
  for (Level& level : levels_) {
    size = {divide_up(size.width, 2), divide_up(size.height, 2)};
    level.reduced.resize(context_.device, {.name = "bloom", .size = size});
    level.glow.resize(context_.device, {.name = "bloom", .size = size});
    level.settings.reserve(context_.device, "bloom", sizeof(wgsl::BloomLevel), gpu::uniform_usage);
    const float beyond = std::min(std::pow(spread_per_halving, ++halvings), 1.0F);
    const wgsl::BloomLevel settings{.spread = beyond / std::exchange(remaining, beyond)};
    if (std::exchange(level.spread, settings.spread) != settings.spread)
      context_.transfers.upload(encoder, level.settings.get(), gpu::bytes_of(settings));
  }

  gpu::ComputePass pass(context_, encoder, gpu::per_pixel_pass("bloom"));
  const gpu::Texture* latest = &light;
  for (const Level& level : levels_) {
    pass.run(down_, {{bind::finer, *latest}, {bind::coarser, level.reduced}}, gpu::covering(level.reduced.size()));
    latest = &level.reduced;
  }
  for (const Level& level : levels_ | std::views::reverse | std::views::drop(1)) {
    pass.run(up_,
             {{bind::level, level.reduced},
              {bind::coarser, *latest},
              {bind::bilinear, context_.device.bilinear_sampler()},
              {bind::glow, level.glow},
              {bind::settings, level.settings}},
             gpu::covering(level.glow.size()));
    latest = &level.glow;
  }
  return *latest;
}

}  // namespace mote
