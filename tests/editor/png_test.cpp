#include "common/png.hpp"

#include <gmock/gmock.h>
#include <png.h>

#include <array>
#include <cmath>
#include <random>

#include "common/error.hpp"

namespace mote::test {
namespace {

/// A PNG of random samples, and the pixels that the specification gives for them.
struct RandomPng {
  Size size;
  int color_type;
  int depth;
  bool interlaced = false;
  bool has_trns = false;
  bool has_color_chunks = false;

  struct Written {
    std::string bytes;
    Image image;
  };

  [[nodiscard]] Written write() const {
    std::mt19937 random(size.width);
    Written written{.image = {size, {}}};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const auto append = [](png_structp writer, png_bytep data, std::size_t count) {
      static_cast<std::string*>(png_get_io_ptr(writer))->append(data, data + count);
    };
    png_set_write_fn(png, &written.bytes, append, [](png_structp) {});
    png_set_IHDR(png, info, size.width, size.height, depth, color_type,
                 interlaced ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);

    std::vector<Samples> pixels(std::size_t{size.width} * size.height, Samples(png_get_channels(png, info)));
    std::vector<png_byte> data;
    for (Samples& pixel : pixels) {
      for (png_uint_16& sample : pixel) {
        sample = random() % (1U << depth);
        if (depth == 16) data.push_back(sample >> 8U);
        data.push_back(sample);
      }
    }
    if (color_type == PNG_COLOR_TYPE_PALETTE) {
      written.image.rgba = set_palette(png, info, pixels);
    } else {
      written.image.rgba = set_color_key(png, info, pixels);
    }
    if (has_color_chunks) set_color_chunks(png, info);

    std::vector<png_bytep> rows(size.height);
    for (std::size_t y = 0; y < rows.size(); ++y) rows[y] = &data[y * data.size() / rows.size()];
    png_set_rows(png, info, rows.data());
    png_write_png(png, info, PNG_TRANSFORM_PACKING, nullptr);
    png_destroy_write_struct(&png, &info);
    return written;
  }

private:
  using Samples = std::vector<png_uint_16>;

  /// Only the first half of the entries have an alpha.
  std::vector<std::uint8_t> set_palette(png_structp png, png_infop info, const std::vector<Samples>& pixels) const {
    std::vector<png_color> palette(1U << depth);
    std::vector<png_byte> alphas(has_trns ? palette.size() / 2 : 0);
    for (std::size_t i = 0; i < palette.size(); ++i) {
      palette[i] = {static_cast<png_byte>(i + 64), static_cast<png_byte>(255 - i), static_cast<png_byte>(7 * i)};
      if (i < alphas.size()) alphas[i] = static_cast<png_byte>(3 * i);
    }
    png_set_PLTE(png, info, palette.data(), static_cast<int>(palette.size()));
    if (has_trns) png_set_tRNS(png, info, alphas.data(), static_cast<int>(alphas.size()), nullptr);
    std::vector<std::uint8_t> rgba;
    for (const Samples& pixel : pixels) {
      const auto [red, green, blue] = palette[pixel[0]];
      rgba.insert(rgba.end(), {red, green, blue, pixel[0] < alphas.size() ? alphas[pixel[0]] : png_byte{255}});
    }
    return rgba;
  }

  /// The first pixel's colour is the transparent one.
  std::vector<std::uint8_t> set_color_key(png_structp png, png_infop info, const std::vector<Samples>& pixels) const {
    const std::size_t stride = (color_type & PNG_COLOR_MASK_COLOR) != 0 ? 1 : 0;
    const Samples& first = pixels.front();
    const png_color_16 key{.red = first[0], .green = first[stride], .blue = first[2 * stride], .gray = first[0]};
    if (has_trns) png_set_tRNS(png, info, nullptr, 0, &key);
    const auto to_byte = [&](double sample) { return std::lround(sample * 255 / ((1U << depth) - 1)); };
    std::vector<std::uint8_t> rgba;
    for (const Samples& pixel : pixels) {
      for (std::size_t channel = 0; channel < 3; ++channel) rgba.push_back(to_byte(pixel[channel * stride]));
      const int keyed = has_trns && pixel == first ? 0 : 255;
      rgba.push_back((color_type & PNG_COLOR_MASK_ALPHA) != 0 ? to_byte(pixel.back()) : keyed);
    }
    return rgba;
  }

  static void set_color_chunks(png_structp png, png_infop info) {
    png_set_gAMA(png, info, 1.0);
    png_set_cHRM(png, info, 0.3127, 0.329, 0.708, 0.292, 0.17, 0.797, 0.131, 0.046);
    const png_color_8 significant_bits{1, 1, 1, 1, 1};
    png_set_sBIT(png, info, &significant_bits);
    const png_color_16 background{1, 1, 1, 1, 1};
    png_set_bKGD(png, info, &background);
  }
};

void expect_png_read_as_written(RandomPng png) {
  for (const unsigned variant : {0U, 1U, 2U, 3U, 4U, 5U, 6U, 7U}) {
    png.interlaced = (variant & 1U) != 0;
    png.has_trns = (variant & 2U) != 0 && (png.color_type & PNG_COLOR_MASK_ALPHA) == 0;
    png.has_color_chunks = (variant & 4U) != 0;
    const auto [bytes, image] = png.write();
    EXPECT_TRUE(app::unwrap(app::decode_png(bytes)) == image)
        << "colour type " << png.color_type << ", depth " << png.depth << ", width " << png.size.width << ", variant "
        << variant;
  }
}

TEST(Pngs, OfEveryKindGiveTheirSamplesAsWritten) {
  for (const auto& [color_type, depths] : {std::pair<int, std::vector<int>>{PNG_COLOR_TYPE_GRAY, {1, 2, 4, 8, 16}},
                                           {PNG_COLOR_TYPE_PALETTE, {1, 2, 4, 8}},
                                           {PNG_COLOR_TYPE_GRAY_ALPHA, {8, 16}},
                                           {PNG_COLOR_TYPE_RGB, {8, 16}},
                                           {PNG_COLOR_TYPE_RGBA, {8, 16}}}) {
    for (const int depth : depths) {
      // The small ones leave some of Adam7's passes empty.
      for (const Size size : {Size{1, 1}, Size{3, 5}, Size{37, 19}})
        expect_png_read_as_written({size, color_type, depth});
    }
  }
}

TEST(Pngs, TruncatedOnesAreRejectedWithoutPrinting) {
  ::testing::internal::CaptureStderr();
  const std::string good = RandomPng{{5, 5}, PNG_COLOR_TYPE_RGBA, 16, true}.write().bytes;
  const std::size_t end_of_pixels = good.size() - 12;
  for (std::size_t length = 0; length < end_of_pixels; ++length)
    EXPECT_FALSE(app::decode_png(good.substr(0, length))) << length;
  EXPECT_TRUE(app::decode_png(good.substr(0, end_of_pixels)));
  EXPECT_TRUE(app::decode_png(good + "a trailer"));
  EXPECT_EQ(::testing::internal::GetCapturedStderr(), "");
}

}  // namespace
}  // namespace mote::test
