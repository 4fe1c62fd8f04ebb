#include "common/png.hpp"

#include <libdeflate.h>
#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <fstream>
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

/// libpng's state, set up to read from memory and to keep an error's message where it would print it.
class PngReader {
public:
  explicit PngReader(std::string_view bytes)
      : png(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, png_const_charp) {})),
        info(png_create_info_struct(png)),
        rest_(bytes) {
    png_set_read_fn(png, this, on_read);
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png, &info, nullptr); }

  /// False if libpng reports an error. It then jumps out of `work`, which must hold nothing that has a destructor.
  template <class Work>
  bool run(const Work& work) {
    if (info == nullptr) fail("out of memory");
    // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp): an exception may not pass through C.
    if (setjmp(png_jmpbuf(png)) != 0) return false;
    work();
    return true;
  }

  std::string error;
  png_structp png;
  png_infop info;

private:
  static void on_error(png_structp reader, png_const_charp message) {
    static_cast<PngReader*>(png_get_error_ptr(reader))->error = message;
    png_longjmp(reader, 1);
  }

  static void on_read(png_structp reader, png_bytep data, std::size_t count) {
    std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(reader))->rest_;
    if (count > rest.size()) png_error(reader, "the file is cut short");
    std::copy_n(rest.begin(), count, data);
    rest.remove_prefix(count);
  }

  std::string_view rest_;
};

std::string text_chunk(PngText text) {
  return text.value.empty() ? "" : chunk("tEXt", fmt::format("{}{}{}", text.key, '\0', text.value));
}

}  // namespace

// libpng's simplified API always applies gAMA, and mixes up the rows of interlaced 16-bit files.
Result<Image> decode_png(std::string_view bytes, std::uint32_t max_side) {
  const auto problem = [](std::string why) { return Diagnostics{{.message = std::move(why)}}; };
  PngReader reader(bytes);
  png_struct* const png = reader.png;
  const bool has_header = reader.run([&] {
    // Skips every chunk but IHDR, PLTE, tRNS, IDAT and IEND.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png, reader.info);
  });
  if (!has_header) return problem(fmt::format("it is not a valid PNG ({})", reader.error));

  const Size size{png_get_image_width(png, reader.info), png_get_image_height(png, reader.info)};
  if (std::max(size.width, size.height) > max_side) {
    return problem(fmt::format("it is {}x{}, past the limit of {} pixels a side", size.width, size.height, max_side));
  }
  const std::size_t row_bytes = std::size_t{4} * size.width;
  Image image{size, std::vector<std::uint8_t>(row_bytes * size.height)};
  const bool has_pixels = reader.run([&] {
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, reader.info);
    for (int pass = 0; pass < passes; ++pass) {
      for (std::size_t y = 0; y < size.height; ++y) png_read_row(png, &image.rgba[y * row_bytes], nullptr);
    }
  });
  if (!has_pixels) return problem(fmt::format("the PNG is damaged ({})", reader.error));
  return image;
}

// libpng writes only through zlib, which would be most of the time that a sequence takes.
std::string encode_png(const Image& image, PngText text) {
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
         text_chunk(text) + chunk("IEND", "");
}

// The text follows the pixels, so one short read shows both that it matches and that the file is not truncated.
bool is_complete_png(const std::filesystem::path& path, PngText text) {
  const std::string expected = text_chunk(text) + chunk("IEND", "");
  std::string found(expected.size(), '\0');
  const auto length = static_cast<std::streamsize>(found.size());
  std::ifstream file(path, std::ios::binary);
  return file.seekg(-length, std::ios::end).read(found.data(), length) && found == expected;
}

}  // namespace mote::app
