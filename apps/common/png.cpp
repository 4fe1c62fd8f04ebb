#include "common/png.hpp"

#include <png.h>

#include <algorithm>

#include "common/error.hpp"

namespace mote::app {

Result<Image> decode_png(std::string_view bytes) {
  png_image png{.version = PNG_IMAGE_VERSION};
  const auto problem = [&](std::string why) {
    png_image_free(&png);
    return Diagnostics{{.message = std::move(why)}};
  };
  if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) == 0) {
    return problem(fmt::format("it is not a valid PNG ({})", bytes.empty() ? "the file is empty" : png.message));
  }
  if (std::max(png.width, png.height) > max_image_side) {
    return problem(
        fmt::format("it is {}x{}, past the limit of {} pixels a side", png.width, png.height, max_image_side));
  }
  // Editors save 16 bits with the same curve as 8; libpng would take them as linear.
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  png.format = PNG_FORMAT_RGBA;
  Image image{{png.width, png.height}, std::vector<std::uint8_t>(std::size_t{4} * png.width * png.height)};
  if (png_image_finish_read(&png, nullptr, image.rgba.data(), 0, nullptr) == 0) {
    return problem(fmt::format("the PNG is damaged ({})", png.message));
  }
  return image;
}

std::string encode_png(const Image& image) {
  png_image png{
      .version = PNG_IMAGE_VERSION, .width = image.size.width, .height = image.size.height, .format = PNG_FORMAT_RGBA};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, image.rgba.data(), 0, nullptr) == 0) {
    fail("the picture could not be encoded: {}", png.message);
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace mote::app
