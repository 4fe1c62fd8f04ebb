#include "stage/trails.hpp"

#include <cmath>

#include "mote/stage.hpp"
#include "wgsl/bindings.hpp"
#include "wgsl/stage.hpp"

namespace mote {
namespace {

// Time is rounded to this fraction of a tick, so that the image does not depend on how frame times summed to it.
constexpr double time_resolution = 1.0 / 65536;

/// A geometric series, as if the same frame had been added at every elapsed tick.
wgsl::TrailWeights weights_after(double ticks, double fade) {
  const double decay = std::pow(1 - fade, ticks);
  return {.history = static_cast<float>(decay),
          .light = static_cast<float>(fade > 1e-9 ? (1 - decay) / fade : ticks),
          .ticks = static_cast<float>(ticks),
          .fade = static_cast<float>(fade)};
}

}  // namespace

double ticks_to_fade(double fade) { return std::log(1.0 / 1024) / std::log1p(-std::clamp(fade, 1e-6, 1 - 1e-6)); }

double trail_seconds(const Scene& scene) {
  constexpr double longest = 4;
  return scene.trail ? std::min(ticks_to_fade(*scene.trail) / trail_ticks_per_second, longest) : 0;
}

Trails::Trails(gpu::Context& context)
    : context_(context),
      kernel_(context.stock_shaders.kernel("stage/trail.wgsl")),
      uniform_(context.device, "trail weights", sizeof(wgsl::TrailWeights), gpu::uniform_usage) {}

const gpu::Texture& Trails::add(WGPUCommandEncoder encoder, const gpu::Texture& hdr_color, const Framing& framing,
                                double fade, double seconds) {
  // The current history keeps its size until it is replaced, so that a new size loses no trails.
  for (gpu::Texture& history : std::span(histories_).last(ticks_since_commit_ ? 1 : 2)) {
    history.resize(context_.device,
                   {.name = "trails", .size = hdr_color.size(), .format = WGPUTextureFormat_RGBA32Float});
  }
  output_.resize(context_.device, {.name = "light with trails", .size = hdr_color.size()});

  const double elapsed = ticks_since_commit_ ? *ticks_since_commit_ + (seconds * trail_ticks_per_second) : 1;
  const double ticks = std::round(elapsed / time_resolution) * time_resolution;
  wgsl::TrailWeights weights = ticks_since_commit_
                                   ? weights_after(ticks, fade)
                                   : wgsl::TrailWeights{.history = 0, .light = 1, .ticks = 1, .fade = 1};
  weights.scale = framing_.unit / framing.unit;
  weights.offset = framing_.anchor - framing.anchor * weights.scale;
  context_.transfers.upload(encoder, uniform_.get(), gpu::bytes_of(weights));
  gpu::ComputePass(context_, encoder, gpu::per_pixel_pass("trails"))
      .run(kernel_,
           {{bind::weights, uniform_},
            {bind::light, hdr_color},
            {bind::history, histories_[0]},
            {bind::next_history, histories_[1]},
            {bind::trail_output, output_}},
           gpu::pixel_workgroups(hdr_color.size()));
  if (ticks >= 1) {
    std::swap(histories_[0], histories_[1]);
    framing_ = framing;
  }
  ticks_since_commit_ = ticks >= 1 ? 0 : elapsed;
  return output_;
}

}  // namespace mote
