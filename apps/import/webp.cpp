#include "import/webp.hpp"

#include <webp/decode.h>

#include "formats/refusal.hpp"

namespace mote::app {

Result<Image> decode_webp(std::string_view bytes, std::uint32_t max_side) {
  return catch_refusal([&] {
    const auto* const data = reinterpret_cast<const std::uint8_t*>(bytes.data());
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(data, bytes.size(), &features) != VP8_STATUS_OK) refuse("it is not a valid WebP");
    if (features.has_animation != 0) refuse("it is an animated WebP; save its frames as one sprite sheet");
    const Size size{static_cast<std::uint32_t>(features.width), static_cast<std::uint32_t>(features.height)};
    if (std::max(size.width, size.height) > max_side)
      refuse("it is {}x{}, past the limit of {} pixels a side", size.width, size.height, max_side);
    Image image{size, std::vector<std::uint8_t>(std::size_t{4} * size.width * size.height)};
    if (WebPDecodeRGBAInto(data, bytes.size(), image.rgba.data(), image.rgba.size(), 4 * features.width) == nullptr)
      refuse("the WebP is damaged");
    return image;
  });
}

}  // namespace mote::app
