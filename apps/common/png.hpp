#pragma once

#include <string>
#include <string_view>

#include "mote/effect.hpp"

namespace mote::app {

/// Any kind of PNG, up to `max_image_side`.
Result<Image> decode_png(std::string_view bytes);

/// With alpha only if some pixel needs it.
std::string encode_png(const Image& image);

}  // namespace mote::app
