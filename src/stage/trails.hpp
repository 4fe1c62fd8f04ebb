#pragma once

#include <array>
#include <optional>

#include "gpu/context.hpp"
#include "gpu/texture.hpp"

namespace mote {

/// Ticks until a trail has faded below what a screen shows. `fade` is the fraction lost in each tick.
double ticks_to_fade(double fade);

/// Feedback trails. The history buffer advances once a tick; a frame between ticks is blended over it only for display,
/// so the history does not depend on the frame rate.
class Trails {
public:
  explicit Trails(gpu::Context& context);

  /// How to remap the history when the image is resized.
  struct Framing {
    glm::vec2 anchor{};  ///< The point that stays fixed, in pixels.
    float unit = 1;      ///< The size in pixels of some fixed length in the world.
  };

  /// Returns `hdr_color` with its trails. `fade` is the fraction lost in each tick.
  const gpu::Texture& add(WGPUCommandEncoder encoder, const gpu::Texture& hdr_color, const Framing& framing,
                          double fade, double seconds);

  void clear() { ticks_since_commit_.reset(); }

private:
  gpu::Context& context_;
  const gpu::Kernel& kernel_;
  gpu::Buffer uniform_;
  std::array<gpu::Texture, 2> histories_;  ///< The current one first.
  Framing framing_;                        ///< Of the current one.
  gpu::Texture output_;
  std::optional<double> ticks_since_commit_;  ///< Empty while there is no history.
};

}  // namespace mote
