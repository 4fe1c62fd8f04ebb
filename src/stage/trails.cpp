#include "stage/trails.hpp"

#include <cmath>

#include "mote/stage.hpp"
#include "wgsl/bindings.hpp"
#include "wgsl/stage.hpp"

namespace mote {
namespace {

// Time is rounded to this part of a tick, so that a picture does not depend on how frames added up to it.
constexpr double time_resolution = 1.0 / 65536;

/// As if the same light had been added at every tick of the time that has passed.
wgsl::TrailWeights weights_after(double ticks, double fade) {
  const double kept = std::pow(1 - fade, ticks);
  return {.history = static_cast<float>(kept),
          .light = static_cast<float>(fade > 1e-9 ? (1 - kept) / fade : ticks),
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
      kernel_(context.device, "stage/trail.wgsl"),
      uniform_(context.device, "trail weights", sizeof(wgsl::TrailWeights), gpu::uniform_usage) {}

const gpu::Texture& Trails::add(WGPUCommandEncoder encoder, const gpu::Texture& light, const Framing& framing,
                                double fade, double seconds) {
  // The current history keeps its size until it is replaced, so that a new size loses no trails.
  for (gpu::Texture& history : std::span(histories_).last(ticks_since_kept_ ? 1 : 2)) {
    history.resize(context_.device, {.name = "trails", .size = light.size(), .format = WGPUTextureFormat_RGBA32Float});
  }
  shown_.resize(context_.device, {.name = "light with trails", .size = light.size()});

  const double elapsed = ticks_since_kept_ ? *ticks_since_kept_ + (seconds * trail_ticks_per_second) : 1;
  const double ticks = std::round(elapsed / time_resolution) * time_resolution;
  wgsl::TrailWeights weights = ticks_since_kept_ ? weights_after(ticks, fade)
                                                 : wgsl::TrailWeights{.history = 0, .light = 1, .ticks = 1, .fade = 1};
  weights.scale = framing_.unit / framing.unit;
  weights.offset = framing_.anchor - framing.anchor * weights.scale;
  context_.transfers.upload(encoder, uniform_.get(), gpu::bytes_of(weights));
  gpu::ComputePass(context_, encoder, gpu::per_pixel_pass("trails"))
      .run(kernel_,
           {{bind::weights, uniform_},
            {bind::light, light},
            {bind::history, histories_[0]},
            {bind::next_history, histories_[1]},
            {bind::shown, shown_}},
           gpu::covering(light.size()));
  if (ticks >= 1) {
    std::swap(histories_[0], histories_[1]);
    framing_ = framing;
  }
  ticks_since_kept_ = ticks >= 1 ? 0 : elapsed;
  return shown_;
}

}  // namespace mote
