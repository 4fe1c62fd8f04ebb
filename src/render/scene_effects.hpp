// What a view's particles do to the host's own scene: they light it, shade it and refract it.
#pragma once

#include "render/view_recording.hpp"

namespace mote {

/// Fills any ViewDesc::scene_light. It comes before opaque records are merged into the view's depth.
void write_scene_light(const ViewRecording& recording);

/// Comes last. Sums the offsets of the draws that distort, and has the host's pass start by refracting its colour.
void draw_distortion(ViewRecording& recording);

gpu::ViewOutputs::Blur scene_blur(const ViewRecording& recording);

}  // namespace mote
