#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

namespace mote::app {

/// From the premultiplied BGRA that cairo and FreeType draw to straight RGBA. Transparent pixels become white.
inline void straighten_bgra(std::span<std::uint8_t> pixels) {
  for (std::size_t at = 0; at < pixels.size(); at += 4) {
    std::swap(pixels[at], pixels[at + 2]);
    const std::uint8_t alpha = pixels[at + 3];
    for (std::uint8_t& channel : pixels.subspan(at, 3))
      channel = static_cast<std::uint8_t>(channel >= alpha ? 255 : ((255 * channel) + (alpha / 2)) / alpha);
  }
}

}  // namespace mote::app
