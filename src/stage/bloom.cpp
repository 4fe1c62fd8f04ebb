#include "stage/bloom.hpp"

#include <bit>
#include <ranges>

namespace mote {

Bloom::Bloom(gpu::Context& context)
    : context_(context), down_(context.device, "stage/bloom_down.wgsl"), up_(context.device, "stage/bloom_up.wgsl") {}

const gpu::Texture& Bloom::blur(WGPUCommandEncoder encoder, const gpu::Texture& light) {
  // The coarsest level is 4 to 8 texels high, so the glow's reach follows the picture's size.
  Size size = light.size();
  levels_.resize(std::max<std::size_t>(std::bit_width(std::min(size.width, size.height) / 8), 1));
  for (Level& level : levels_) {
    size = {divide_up(size.width, 2), divide_up(size.height, 2)};
    level.reduced.resize(context_.device, {.name = "bloom", .size = size});
    level.glow.resize(context_.device, {.name = "bloom", .size = size});
  }

  gpu::ComputePass pass(context_, encoder, "bloom");
  const gpu::Texture* latest = &light;
  for (const Level& level : levels_) {
    pass.run(down_, {*latest, level.reduced}, gpu::covering(level.reduced.size()));
    latest = &level.reduced;
  }
  for (const Level& level : levels_ | std::views::reverse | std::views::drop(1)) {
    pass.run(up_, {level.reduced, *latest, context_.device.bilinear_sampler(), level.glow},
             gpu::covering(level.glow.size()));
    latest = &level.glow;
  }
  return *latest;
}

}  // namespace mote
