#pragma once

#include <utility>

#include "render/view_recording.hpp"

namespace mote {

/// A view's steps of compute. Each blends over the one before, and the last writes the layer that the host gets.
class LayerStack {
public:
  /// Exactly `steps` calls of `next` must follow. `has_later_draws` is whether the host's pass gets more draws.
  LayerStack(ViewRecording& recording, std::size_t steps, bool has_later_draws);

  LayerTarget next();

  /// Adds the draws that blend a further layer into the host's pass.
  LayerTarget composited();

  /// Takes the layer so far, which the next step then replaces.
  WGPUTextureView take() { return std::exchange(under_, nullptr); }

private:
  ViewRecording& recording_;
  std::size_t steps_left_;
  WGPUTextureView under_ = nullptr;
  LayerTarget last_;
};

}  // namespace mote
