#include <png.h>

#include "command_line.hpp"

namespace mote::test {
namespace {

/// A PNG of one colour.
struct Png {
  Size size{4, 4};
  int color_type = PNG_COLOR_TYPE_RGB;
  int bit_depth = 8;
  std::vector<png_byte> pixel{204, 102, 51};
  std::vector<png_color> palette;
  std::vector<png_byte> palette_alpha;
  int interlace = PNG_INTERLACE_NONE;

  [[nodiscard]] std::string encode() const {
    std::string bytes;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const auto append = [](png_structp writer, png_bytep data, std::size_t count) {
      static_cast<std::string*>(png_get_io_ptr(writer))->append(data, data + count);
    };
    png_set_write_fn(png, &bytes, append, [](png_structp) {});
    png_set_IHDR(png, info, size.width, size.height, bit_depth, color_type, interlace, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    if (!palette.empty()) {
      png_set_PLTE(png, info, palette.data(), static_cast<int>(palette.size()));
      png_set_tRNS(png, info, palette_alpha.data(), static_cast<int>(palette_alpha.size()), nullptr);
    }
    std::vector<png_byte> row;
    for (std::uint32_t x = 0; x < size.width; ++x) row.insert(row.end(), pixel.begin(), pixel.end());
    std::vector<png_bytep> rows(size.height, row.data());
    png_set_rows(png, info, rows.data());
    png_write_png(png, info, PNG_TRANSFORM_IDENTITY, nullptr);
    png_destroy_write_struct(&png, &info);
    return bytes;
  }
};

class Textures : public CommandLine {
protected:
  void SetUp() override {
    CommandLine::SetUp();
    write("fx/a.toml", R"([[emitter]]
draw = { texture = "t é.png", size = 8 }
bursts = [{ count = 1 }]
position = [8, 8]
[view]
camera = { type = "pixels" }
tonemap = "raw")");
  }

  void expect_color(const Png& png, const Pixel& expected) const {
    write("fx/t é.png", png.encode());
    mote("render fx/a.toml -o a.png --size 16x16 --time 0");
    const Pixel seen = pixel_at(picture("a.png"), 8, 8);
    for (std::size_t i = 0; i < seen.size(); ++i) EXPECT_NEAR(seen.at(i), expected.at(i), 1) << "channel " << i;
  }

  void expect_refused(const std::string& why) const {
    expect_refusal("render fx/a.toml -o a.png", bad_input, "fx/a.toml:2:20: cannot read 'fx/t é.png': " + why);
  }
};

TEST_F(Textures, InColour) {
  expect_color({}, {204, 102, 51, 255});
  expect_color({.color_type = PNG_COLOR_TYPE_RGBA, .pixel = {204, 102, 51, 85}}, {68, 34, 17, 255});
  expect_color({.interlace = PNG_INTERLACE_ADAM7}, {204, 102, 51, 255});
}

TEST_F(Textures, Grey) {
  expect_color({.color_type = PNG_COLOR_TYPE_GRAY, .pixel = {102}}, {102, 102, 102, 255});
  expect_color({.color_type = PNG_COLOR_TYPE_GRAY, .bit_depth = 2, .pixel = {0b01010101}}, {85, 85, 85, 255});
  expect_color({.color_type = PNG_COLOR_TYPE_GRAY_ALPHA, .pixel = {102, 85}}, {34, 34, 34, 255});
}

TEST_F(Textures, Paletted) {
  expect_color({.color_type = PNG_COLOR_TYPE_PALETTE,
                .pixel = {1},
                .palette = {{0, 0, 0}, {204, 102, 51}},
                .palette_alpha = {255, 85}},
               {68, 34, 17, 255});
}

TEST_F(Textures, OfSixteenBits) {
  expect_color({.bit_depth = 16, .pixel = {204, 204, 102, 102, 51, 51}}, {204, 102, 51, 255});
  expect_color({.color_type = PNG_COLOR_TYPE_GRAY_ALPHA, .bit_depth = 16, .pixel = {102, 102, 85, 85}},
               {34, 34, 34, 255});
}

TEST_F(Textures, OfOddSizes) {
  expect_color({.size = {1, 1}}, {204, 102, 51, 255});
  expect_color({.size = {max_image_side, 3}}, {204, 102, 51, 255});
}

TEST_F(Textures, Missing) { expect_refused("No such file"); }

TEST_F(Textures, Broken) {
  const std::string good = Png{}.encode();
  const std::size_t data = good.find("IDAT") + 4;
  write("fx/t é.png", "");
  expect_refused("the file is empty");
  write("fx/t é.png", "GIF89a, in fact");
  expect_refused("it is a GIF image; mote reads images as PNG, JPEG, WebP and SVG");
  write("fx/t é.png", good.substr(0, 20));
  expect_refused("it is not a valid PNG");
  for (const std::string& bytes : {good.substr(0, data + 5), std::string(good).replace(data + 2, 4, "oops")}) {
    write("fx/t é.png", bytes);
    expect_refused("the PNG is damaged");
  }
}

TEST_F(Textures, Oversized) {
  write("fx/t é.png", Png{.size = {1, max_image_side + 1}}.encode());
  expect_refused("it is 1x4097, past the limit of 4096");
}

}  // namespace
}  // namespace mote::test
