#pragma once

#include "render/view_recording.hpp"

namespace mote {

/// Draws all but meshes and sheets by compute, into one layer, or more if transparent ones go between them.
void draw_by_compute(ViewRecording& recording);

}  // namespace mote
