// Cameras store pixels as the sensor read them, and record the orientation in EXIF data.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "mote/effect.hpp"

namespace mote::app {

/// From 1 to 8, if this APP1 segment of a JPEG is EXIF data and has one.
std::optional<std::uint32_t> exif_orientation(std::span<const std::uint8_t> segment);

Image apply_orientation(Image stored, std::uint32_t orientation);

}  // namespace mote::app
