#pragma once

#include <string_view>

#include "mote/image.hpp"
#include "mote/result.hpp"

namespace mote::app {

/// A still WebP, lossy or lossless.
Result<Image> decode_webp(std::string_view bytes, std::uint32_t max_side);

}  // namespace mote::app
