#pragma once

#include <string_view>

#include "mote/image.hpp"
#include "mote/result.hpp"

namespace mote::app {

inline constexpr std::uint32_t svg_longer_side = 2048;
inline constexpr std::size_t max_svg_bytes = std::size_t{32} << 20U;

/// Rasterises it. It reads no other file, and one that links to a file is refused.
Result<Image> decode_svg(std::string_view bytes);

}  // namespace mote::app
