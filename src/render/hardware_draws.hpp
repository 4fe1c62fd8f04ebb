// A view's draws for the host's pass, and their prepasses.
#pragma once

#include "render/view_recording.hpp"

namespace mote {

/// Comes first, and finds the depth that all later passes read. The host's pass comes too late to occlude those, so
/// what the hardware draws also gets a depth prepass if they need one.
void draw_opaque_queue(ViewRecording& recording);

/// See shaders/render/shading/split.wgsl.
struct TransparentSurfaces {
  /// The blended records on one side, and then the surfaces that go over them.
  struct Layer {
    std::uint32_t side = wgsl::ALL_SIDES;
    std::vector<gpu::DrawCall> surfaces;
  };

  std::vector<Layer> layers;  ///< From back to front. There is at least one.
  gpu::Bindings split;        ///< The textures that say where the sides are.
};

TransparentSurfaces prepare_transparent_surfaces(ViewRecording& recording);

/// All that is not opaque.
void draw_by_hardware(ViewRecording& recording);

}  // namespace mote
