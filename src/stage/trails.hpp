#pragma once

#include <array>
#include <optional>

#include "gpu/context.hpp"
#include "gpu/texture.hpp"

namespace mote {

/// Until light has faded below what a screen shows. `fade` is the share that goes in each tick.
double ticks_to_fade(double fade);

/// Light that lingers. The history moves on once a tick; a frame between ticks is blended over it for show and then
/// forgotten, so the history is the same however many such frames there are.
class Trails {
public:
  explicit Trails(gpu::Context& context);

  /// What stays still in a picture when its size changes.
  struct Framing {
    glm::vec2 anchor{};  ///< In pixels.
    float unit = 1;      ///< Pixels in some length that is fixed in the world.
  };

  /// Returns `light` with its trails. `fade` is the share that goes in each tick.
  const gpu::Texture& add(WGPUCommandEncoder encoder, const gpu::Texture& light, const Framing& framing, double fade,
                          double seconds);

  void clear() { ticks_since_kept_.reset(); }

private:
  gpu::Context& context_;
  gpu::Kernel kernel_;
  gpu::Buffer uniform_;
  std::array<gpu::Texture, 2> histories_;  ///< The current one first.
  Framing framing_;                        ///< Of the current one.
  gpu::Texture shown_;
  std::optional<double> ticks_since_kept_;  ///< Empty while there is no history.
};

}  // namespace mote
