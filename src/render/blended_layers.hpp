// The compute rasteriser's steps for all that is not opaque: records, and the transparent surfaces that divide them.
#pragma once

#include "render/layer_stack.hpp"

namespace mote {

/// How many steps of the stack `draw_blended_layers` takes.
std::size_t blended_steps(const ViewRecording& recording);

/// `view` is the recording's, or that with a soft depth.
void draw_blended_layers(ViewRecording& recording, const ViewPass& view, LayerStack& stack);

}  // namespace mote
