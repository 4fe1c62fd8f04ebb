#include "common/exif.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace mote::app {

std::optional<std::uint32_t> exif_orientation(std::span<const std::uint8_t> segment) {
  constexpr std::array<std::uint8_t, 6> signature{'E', 'x', 'i', 'f', 0, 0};
  constexpr std::uint32_t orientation_tag = 0x0112;
  constexpr std::uint64_t entry_bytes = 12;
  if (segment.size() <= signature.size() || !std::ranges::equal(segment.first(signature.size()), signature))
    return std::nullopt;

  const std::span<const std::uint8_t> tiff = segment.subspan(signature.size());
  const bool big_endian = tiff[0] == 'M';
  // Zero past the end: damaged EXIF data is no reason to reject the image.
  const auto number_at = [&](std::uint64_t at, std::uint64_t bytes) {
    std::uint32_t number = 0;
    if (at + bytes > tiff.size()) return number;
    for (std::uint64_t i = 0; i < bytes; ++i) number = (number << 8U) | tiff[at + (big_endian ? i : bytes - 1 - i)];
    return number;
  };
  const std::uint64_t directory = number_at(4, 4);
  for (std::uint32_t i = 0; i < number_at(directory, 2); ++i) {
    const std::uint64_t entry = directory + 2 + (i * entry_bytes);
    const std::uint32_t value = number_at(entry + 8, 2);
    if (number_at(entry, 2) == orientation_tag && value >= 1 && value <= 8) return value;
  }
  return std::nullopt;
}

Image apply_orientation(Image stored, std::uint32_t orientation) {
  if (orientation == 1) return stored;
  const bool mirror_x = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
  const bool mirror_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  const bool transpose = orientation >= 5;

  const auto [width, height] = stored.size;
  Image upright{transpose ? Size{height, width} : stored.size, std::vector<std::uint8_t>(stored.rgba.size())};
  for (std::size_t y = 0; y < height; ++y) {
    for (std::size_t x = 0; x < width; ++x) {
      std::size_t column = mirror_x ? width - 1 - x : x;
      std::size_t row = mirror_y ? height - 1 - y : y;
      if (transpose) std::swap(column, row);
      std::copy_n(&stored.rgba[4 * ((y * width) + x)], 4, &upright.rgba[4 * ((row * upright.size.width) + column)]);
    }
  }
  return upright;
}

}  // namespace mote::app
