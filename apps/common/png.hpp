#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "mote/effect.hpp"

namespace mote::app {

/// Any kind of PNG, up to `max_side`. Samples are taken as written, also under alpha 0: gAMA, cHRM, iCCP, sBIT
/// and bKGD are ignored, and 16 bits are rounded to the nearest 8.
Result<Image> decode_png(std::string_view bytes, std::uint32_t max_side = max_image_side);

/// A tEXt chunk, or none if its value is empty.
struct PngText {
  std::string_view key;
  std::string_view value;
};

/// With alpha only if some pixel needs it.
std::string encode_png(const Image& image, PngText text = {});

/// Whether the file ends as those do that `encode_png` writes with this text.
bool is_complete_png(const std::filesystem::path& path, PngText text);

}  // namespace mote::app
