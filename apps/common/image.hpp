#pragma once

#include <string_view>

#include "mote/effect.hpp"

namespace mote::app {

/// A PNG, JPEG, WebP or SVG. Its first bytes say which, since files are often misnamed.
Result<Image> decode_image(std::string_view bytes, std::uint32_t max_side = max_image_side);

/// The same, but one of up to 16384 pixels a side is halved until it fits, since the user did not choose its size.
Result<Image> decode_model_texture(std::string_view bytes);

}  // namespace mote::app
