#include "asset/image_content.hpp"

#include <algorithm>

namespace mote {

bool is_transparent(const Image& image) {
  for (std::size_t alpha = 3; alpha < image.rgba.size(); alpha += 4) {
    if (image.rgba[alpha] > 0) return false;
  }
  return true;
}

bool is_white(const Image& image) {
  const std::vector<std::uint8_t>& bytes = image.rgba;
  for (std::size_t at = 0; at < bytes.size(); at += 4) {
    if (bytes[at + 3] > 0 && std::min({bytes[at], bytes[at + 1], bytes[at + 2]}) < 255) return false;
  }
  return true;
}

Image trimmed(const Image& image) {
  const auto pixel = [&](std::uint32_t x, std::uint32_t y) {
    return image.rgba.begin() + (std::ptrdiff_t{4} * ((y * image.size.width) + x));
  };
  Size low = image.size;
  Size high;
  for (std::uint32_t y = 0; y < image.size.height; ++y) {
    for (std::uint32_t x = 0; x < image.size.width; ++x) {
      if (pixel(x, y)[3] == 0) continue;
      low = {std::min(low.width, x), std::min(low.height, y)};
      high = {std::max(high.width, x + 1), y + 1};
    }
  }
  Image result{.size = {high.width - low.width, high.height - low.height}};
  for (std::uint32_t y = low.height; y < high.height; ++y)
    result.rgba.insert(result.rgba.end(), pixel(low.width, y), pixel(high.width, y));
  return result;
}

}  // namespace mote
