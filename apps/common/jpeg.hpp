#pragma once

#include <string_view>

#include "mote/effect.hpp"

namespace mote::app {

/// A grey, colour or CMYK JPEG, up to `max_side`, oriented as its EXIF data says. Colour profiles are not
/// applied.
Result<Image> decode_jpeg(std::string_view bytes, std::uint32_t max_side = max_image_side);

}  // namespace mote::app
