#include "stage/bloom.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>
#include <utility>

#include "base/failure.hpp"
#include "wgsl/bindings.hpp"
#include "wgsl/stage.hpp"

namespace mote {

// The fraction of the bloom's energy that spreads past each doubling of its radius. Radii are in logical pixels, so
// that bloom looks the same at any pixel ratio.
constexpr float spread_per_octave = 0.75F;

Bloom::Bloom(gpu::Context& context)
    : context_(context),
      down_(context.stock_shaders.kernel("stage/bloom_down.wgsl")),
      up_(context.stock_shaders.kernel("stage/bloom_up.wgsl")) {}

const gpu::Texture& Bloom::blur(WGPUCommandEncoder encoder, const gpu::Texture& hdr_color, const Scene& scene,
                                float pixel_ratio) {
  if (!(scene.bloom_radius >= 0) || !(scene.bloom_threshold >= 0))
    fail("a bloom's radius and threshold must be 0 or more, not {} and {}", scene.bloom_radius, scene.bloom_threshold);
  // At a radius of 1 the coarsest level is 4 to 8 texels high, so the bloom's extent scales with the image. The radius
  // shifts all weights along the levels, and so may blend in one more: any coarser would be larger than the image.
  Size size = hdr_color.size();
  const std::size_t usual_levels = std::max<std::size_t>(std::bit_width(std::min(size.width, size.height) / 8), 1);
  const float shift = std::log2(std::clamp(scene.bloom_radius, 1e-6F, 1e6F));
  levels_.resize(usual_levels + (shift > 0 ? 1 : 0));
  float remaining = 1;
  float octave = -std::log2(pixel_ratio) - shift;
  float coarser_levels = static_cast<float>(usual_levels) + shift;
  float threshold = std::min(scene.bloom_threshold / std::max(scene.exposure, 1e-20F), 1e20F);
  for (Level& level : levels_) {
    size = {divide_up(size.width, 2), divide_up(size.height, 2)};
    level.downsampled.resize(context_.device, {.name = "bloom", .size = size});
    level.upsampled.resize(context_.device, {.name = "bloom", .size = size});
    level.settings.reserve(context_.device, "bloom", sizeof(wgsl::BloomLevel), gpu::uniform_usage);
    const float beyond =
        std::min(std::pow(spread_per_octave, ++octave), 1.0F) * std::clamp(--coarser_levels, 0.0F, 1.0F);
    const wgsl::BloomLevel settings{.spread = beyond > 0 ? beyond / remaining : 0,
                                    .threshold = std::exchange(threshold, 0.0F)};
    remaining = beyond;
    const glm::vec2 values(settings.spread, settings.threshold);
    if (std::exchange(level.uploaded, values) != values)
      context_.transfers.upload(encoder, level.settings.get(), gpu::bytes_of(settings));
  }

  gpu::ComputePass pass(context_, encoder, gpu::per_pixel_pass("bloom"));
  const gpu::Texture* source = &hdr_color;
  for (const Level& level : levels_) {
    pass.run(down_, {{bind::finer, *source}, {bind::coarser, level.downsampled}, {bind::settings, level.settings}},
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
