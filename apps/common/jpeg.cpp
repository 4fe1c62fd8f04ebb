#include "common/jpeg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>

// It needs <cstdio> first.
#include <jpeglib.h>

// It needs the settings in jpeglib.h.
#include <jerror.h>

#include "common/exif.hpp"

namespace mote::app {
namespace {

/// libjpeg's state, set up to report problems where it would print them and exit.
class Decompressor {
public:
  Decompressor() {
    jpeg.err = jpeg_std_error(&errors_);
    jpeg.client_data = this;
    errors_.error_exit = on_error;
    errors_.emit_message = [](j_common_ptr common, int level) {
      if (level < 0 && !of(common).is_harmless()) on_error(common);
    };
  }
  Decompressor(const Decompressor&) = delete;
  Decompressor& operator=(const Decompressor&) = delete;
  ~Decompressor() { jpeg_destroy_decompress(&jpeg); }

  /// False if libjpeg reports an error. It then jumps out of `work`, which must hold nothing that has a destructor.
  template <class Work>
  bool run(const Work& work) {
    // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp): an exception may not pass through C.
    if (setjmp(escape_) != 0) return false;
    work();
    return true;
  }

  [[nodiscard]] std::string_view why() const { return message_.data(); }

  jpeg_decompress_struct jpeg{};

private:
  static Decompressor& of(j_common_ptr common) { return *static_cast<Decompressor*>(common->client_data); }

  [[noreturn]] static void on_error(j_common_ptr common) {
    common->err->format_message(common, of(common).message_.data());
    std::longjmp(of(common).escape_, 1);  // NOLINT(modernize-avoid-setjmp-longjmp)
  }

  /// Most warnings mean that libjpeg is about to substitute missing pixels. These are only quirks of the tool that
  /// saved the file.
  [[nodiscard]] bool is_harmless() const {
    const int code = errors_.msg_code;
    return code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL ||
           code == JWRN_BOGUS_PROGRESSION || code == JWRN_EXTRANEOUS_DATA;
  }

  jpeg_error_mgr errors_{};
  std::jmp_buf escape_{};
  std::array<char, JMSG_LENGTH_MAX> message_{};
};

/// Each scan of a progressive file is a pass over the image, and a few bytes can ask for one. Encoders write about
/// ten.
void limit_scans(j_common_ptr common) {
  constexpr int max_scans = 200;
  if (static_cast<Decompressor*>(common->client_data)->jpeg.input_scan_number > max_scans)
    ERREXIT1(common, JERR_BAD_SCAN_SCRIPT, max_scans);
}

std::uint32_t orientation_of(const jpeg_decompress_struct& jpeg) {
  for (const auto* marker = jpeg.marker_list; marker != nullptr; marker = marker->next) {
    if (const auto found = exif_orientation({marker->data, marker->data_length})) return *found;
  }
  return 1;
}

/// Adobe's tools, and those that write Adobe's marker, store 255 for no ink.
void rgba_from_cmyk(std::span<std::uint8_t> pixels, bool inverted) {
  const auto transmittance = [&](std::uint8_t ink) { return inverted ? ink : 255 - ink; };
  for (std::size_t at = 0; at < pixels.size(); at += 4) {
    const int black_transmittance = transmittance(pixels[at + 3]);
    for (std::uint8_t& channel : pixels.subspan(at, 3))
      channel = static_cast<std::uint8_t>(((transmittance(channel) * black_transmittance) + 127) / 255);
    pixels[at + 3] = 255;
  }
}

}  // namespace

Result<Image> decode_jpeg(std::string_view bytes, std::uint32_t max_side) {
  const auto problem = [](std::string why) { return Diagnostics{{.message = std::move(why)}}; };
  jpeg_progress_mgr progress{.progress_monitor = limit_scans};
  Decompressor decompressor;
  jpeg_decompress_struct& jpeg = decompressor.jpeg;
  const bool has_header = decompressor.run([&] {
    jpeg_create_decompress(&jpeg);
    jpeg.progress = &progress;
    jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    jpeg_save_markers(&jpeg, JPEG_APP0 + 1, 0xFFFF);
    jpeg_read_header(&jpeg, TRUE);
  });
  if (!has_header) return problem(fmt::format("it is not a valid JPEG ({})", decompressor.why()));

  const Size size{jpeg.image_width, jpeg.image_height};
  if (std::max(size.width, size.height) > max_side) {
    return problem(fmt::format("it is {}x{}, past the limit of {} pixels a side", size.width, size.height, max_side));
  }
  if (jpeg.data_precision != 8)
    return problem(fmt::format("it is a JPEG of {} bits a channel; save it with 8", jpeg.data_precision));
  const std::uint32_t orientation = orientation_of(jpeg);
  const bool is_cmyk = jpeg.jpeg_color_space == JCS_CMYK || jpeg.jpeg_color_space == JCS_YCCK;
  jpeg.out_color_space = is_cmyk ? JCS_CMYK : JCS_EXT_RGBA;

  const std::size_t row_bytes = std::size_t{4} * size.width;
  Image image{size, std::vector<std::uint8_t>(row_bytes * size.height)};
  const bool has_pixels = decompressor.run([&] {
    jpeg_start_decompress(&jpeg);
    while (jpeg.output_scanline < size.height) {
      JSAMPROW row = &image.rgba[row_bytes * jpeg.output_scanline];
      jpeg_read_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_decompress(&jpeg);
  });
  if (!has_pixels) return problem(fmt::format("the JPEG is damaged ({})", decompressor.why()));
  if (is_cmyk) rgba_from_cmyk(image.rgba, jpeg.saw_Adobe_marker != 0);
  return apply_orientation(std::move(image), orientation);
}

}  // namespace mote::app
