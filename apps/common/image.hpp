#pragma once

#include <string_view>

#include "mote/effect.hpp"

namespace mote::app {

/// A PNG or a JPEG. Its first bytes say which, since files are often misnamed.
Result<Image> decode_image(std::string_view bytes);

}  // namespace mote::app
