// What an image's pixels hold.
#pragma once

#include "mote/image.hpp"

namespace mote {

bool is_transparent(const Image& image);

/// Wherever it is not transparent.
bool is_white(const Image& image);

/// Without its transparent margins. It must not be wholly transparent.
Image trimmed(const Image& image);

}  // namespace mote
