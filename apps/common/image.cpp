#include "common/image.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/jpeg.hpp"
#include "common/png.hpp"
#include "formats/signatures.hpp"
#include "formats/text.hpp"
#include "import/svg.hpp"
#include "import/webp.hpp"

namespace mote::app {
namespace {

/// A box filter.
Image halved(const Image& image) {
  const auto [width, height] = image.size;
  Image half{{(width + 1) / 2, (height + 1) / 2}};
  half.rgba.resize(std::size_t{4} * half.size.width * half.size.height);
  auto next = half.rgba.begin();
  for (std::size_t y = 0; y < height; y += 2) {
    const std::uint8_t* const upper = &image.rgba[4 * y * width];
    const std::uint8_t* const lower = y + 1 < height ? upper + (std::size_t{4} * width) : upper;
    for (std::size_t x = 0; x < width; x += 2) {
      const std::size_t right = x + 1 < width ? 4 : 0;
      for (std::size_t at = 4 * x; at < (4 * x) + 4; ++at)
        *next++ = static_cast<std::uint8_t>((upper[at] + upper[at + right] + lower[at] + lower[at + right] + 2) / 4);
    }
  }
  return half;
}

}  // namespace

Result<Image> decode_image(std::string_view bytes, std::uint32_t max_side) {
  if (bytes.empty()) return Diagnostics{{.message = "the file is empty"}};
  if (bytes.starts_with("\x89PNG")) return decode_png(bytes, max_side);
  if (bytes.starts_with("\xFF\xD8")) return decode_jpeg(bytes, max_side);
  if (bytes.starts_with("RIFF") && bytes.substr(0, 12).ends_with("WEBP")) return decode_webp(bytes, max_side);
  // XML allows no blank line before its declaration, but one is easily pasted in.
  if (const std::string_view text = trimmed(without_bom(bytes)); text.starts_with('<')) return decode_svg(text);
  const std::string_view description = describe_content(bytes);
  return Diagnostics{{.message = fmt::format("it is {}; mote reads images as PNG, JPEG, WebP and SVG",
                                             description.empty() ? "in an unknown format" : description)}};
}

Result<Image> decode_model_texture(std::string_view bytes) {
  Result<Image> texture = decode_image(bytes, 4 * max_image_side);
  while (texture && std::max(texture->size.width, texture->size.height) > max_image_side) texture = halved(*texture);
  return texture;
}

}  // namespace mote::app
