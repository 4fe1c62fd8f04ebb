#include "common/png.hpp"

#include <libdeflate.h>
#include <png.h>

#include <algorithm>
#include <memory>

#include "common/error.hpp"

namespace mote::app {
namespace {

std::string big_endian(std::size_t number) {
  return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U), static_cast<char>(number >> 8U),
          static_cast<char>(number)};
}

std::string chunk(const std::string& type, std::string_view data) {
  const std::string body = type + std::string(data);
  return big_endian(data.size()) + body + big_endian(libdeflate_crc32(0, body.data(), body.size()));
}

bool is_opaque(const Image& image) {
  for (std::size_t alpha = 3; alpha < image.rgba.size(); alpha += 4) {
    if (image.rgba[alpha] != 255) return false;
  }
  return true;
}

/// Each row as its difference from the one above, which is PNG's filter 2.
std::vector<std::uint8_t> filtered_rows(const Image& image, std::size_t channels) {
  const std::size_t row_bytes = std::size_t{4} * image.size.width;
  const std::vector<std::uint8_t> blank(row_bytes);
  std::vector<std::uint8_t> rows(((channels * image.size.width) + 1) * image.size.height);
  std::uint8_t* next = rows.data();
  const std::uint8_t* above = blank.data();
  for (std::size_t y = 0; y < image.size.height; ++y) {
    const std::uint8_t* row = &image.rgba[y * row_bytes];
    *next++ = 2;
    for (std::size_t pixel = 0; pixel < row_bytes; pixel += 4) {
      for (std::size_t at = pixel; at < pixel + channels; ++at)
        *next++ = static_cast<std::uint8_t>(row[at] - above[at]);
    }
    above = row;
  }
  return rows;
}

}  // namespace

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

// libpng writes only through zlib, which would be most of the time that a sequence takes.
std::string encode_png(const Image& image) {
  const bool opaque = is_opaque(image);
  const std::vector<std::uint8_t> rows = filtered_rows(image, opaque ? 3 : 4);
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(2), libdeflate_free_compressor);
  if (!compressor) fail("out of memory");
  std::string data(libdeflate_zlib_compress_bound(compressor.get(), rows.size()), '\0');
  data.resize(libdeflate_zlib_compress(compressor.get(), rows.data(), rows.size(), data.data(), data.size()));
  const std::string header =
      big_endian(image.size.width) + big_endian(image.size.height) +
      std::string{8, static_cast<char>(opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA), 0, 0, 0};
  return "\x89PNG\r\n\x1a\n" + chunk("IHDR", header) + chunk("sRGB", std::string(1, 0)) + chunk("IDAT", data) +
         chunk("IEND", "");
}

}  // namespace mote::app
