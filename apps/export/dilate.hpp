// Alpha bleeding. An engine that filters straight alpha mixes in the colour of transparent texels, and black ones would
// give every sprite a dark fringe.
#pragma once

#include "export/frame.hpp"

namespace mote::app {

/// Gives every texel of alpha 0 the colour of the nearest visible one, favouring the more opaque, however far that is,
/// so that all mip levels are covered. Alpha is unchanged. For a frame of `Kind::srgb8`; false if it has no visible
/// texel.
bool dilate_color(Frame& frame);

}  // namespace mote::app
