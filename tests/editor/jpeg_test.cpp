#include "common/jpeg.hpp"

#include <gmock/gmock.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <random>

// It needs <cstdio> first.
#include <jpeglib.h>

#include "common/error.hpp"
#include "common/image.hpp"
#include "common/png.hpp"

namespace mote::test {
namespace {

using Samples = std::vector<std::uint8_t>;

/// A JPEG of four flat quarters.
struct Jpeg {
  Size size{32, 16};
  J_COLOR_SPACE given = JCS_RGB;
  J_COLOR_SPACE stored = JCS_YCbCr;
  std::vector<Samples> quarters{{204, 102, 51}};  ///< In reading order, repeated as needed.
  bool progressive = false;
  bool adobe_marker = true;
  Samples exif;
  int restart_interval = 0;

  [[nodiscard]] std::string encode() const {
    jpeg_error_mgr errors{};
    jpeg_compress_struct jpeg{.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    unsigned char* buffer = nullptr;
    unsigned long length = 0;
    jpeg_mem_dest(&jpeg, &buffer, &length);
    jpeg.image_width = size.width;
    jpeg.image_height = size.height;
    jpeg.input_components = static_cast<int>(quarters[0].size());
    jpeg.in_color_space = given;
    jpeg_set_defaults(&jpeg);
    jpeg_set_colorspace(&jpeg, stored);
    jpeg_set_quality(&jpeg, 100, TRUE);
    jpeg.restart_interval = restart_interval;
    if (progressive) jpeg_simple_progression(&jpeg);
    if (!adobe_marker) jpeg.write_Adobe_marker = FALSE;
    jpeg_start_compress(&jpeg, TRUE);
    if (!exif.empty()) jpeg_write_marker(&jpeg, JPEG_APP0 + 1, exif.data(), exif.size());
    for (std::uint32_t y = 0; y < size.height; ++y) {
      Samples row;
      for (std::uint32_t x = 0; x < size.width; ++x) {
        const Samples& pixel = quarters[((2 * x / size.width) + (2 * (2 * y / size.height))) % quarters.size()];
        row.insert(row.end(), pixel.begin(), pixel.end());
      }
      JSAMPROW start = row.data();
      jpeg_write_scanlines(&jpeg, &start, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    std::string bytes(buffer, buffer + length);
    std::free(buffer);
    return bytes;
  }
};

/// With another entry before the orientation.
Samples exif_of(std::uint8_t orientation, bool big_endian) {
  Samples bytes{'E', 'x', 'i', 'f', 0, 0};
  bytes.resize(8, big_endian ? 'M' : 'I');
  const auto add = [&](std::uint32_t number, int size) {
    for (int i = 0; i < size; ++i) bytes.push_back(number >> (8 * (big_endian ? size - 1 - i : i)));
  };
  add(42, 2);
  add(8, 4);
  add(2, 2);
  for (const std::uint32_t tag : {0x0100, 0x0112}) {
    add(tag, 2);
    add(3, 2);
    add(1, 4);
    add(tag == 0x0112 ? orientation : 3, 2);
    add(0, 2);
  }
  return bytes;
}

void expect_jpeg_color(const std::string& bytes, const Samples& expected) {
  const Image image = app::unwrap(app::decode_image(bytes));
  ASSERT_EQ(image.rgba.size(), 4 * image.size.width * image.size.height);
  for (std::size_t i = 0; i < image.rgba.size(); ++i) ASSERT_NEAR(image.rgba[i], expected[i % 4], 2) << i;
}

std::string image_refusal(std::string_view bytes) {
  const std::vector<char> exact(bytes.begin(), bytes.end());
  const Result<Image> image = app::decode_image({exact.data(), exact.size()});
  return image ? "" : image.problems().front().message;
}

TEST(Jpegs, InColourAndGrey) {
  for (const Jpeg& jpeg : {Jpeg{}, Jpeg{.stored = JCS_RGB}, Jpeg{.progressive = true}, Jpeg{.size = {1, 1}},
                           Jpeg{.size = {max_image_side, 3}}}) {
    expect_jpeg_color(jpeg.encode(), {204, 102, 51, 255});
  }
  expect_jpeg_color(Jpeg{.given = JCS_GRAYSCALE, .stored = JCS_GRAYSCALE, .quarters = {{102}}}.encode(),
                    {102, 102, 102, 255});
}

TEST(Jpegs, InCmyk) {
  for (const J_COLOR_SPACE stored : {JCS_CMYK, JCS_YCCK}) {
    expect_jpeg_color(Jpeg{.given = JCS_CMYK, .stored = stored, .quarters = {{255, 128, 0, 204}}}.encode(),
                      {204, 102, 0, 255});
  }
  const Jpeg plain{.given = JCS_CMYK, .stored = JCS_CMYK, .quarters = {{0, 127, 255, 51}}, .adobe_marker = false};
  expect_jpeg_color(plain.encode(), {204, 102, 0, 255});
}

TEST(Jpegs, FollowExifOrientation) {
  // Which stored quarter each corner shows, by orientation. 0 and 9 are not orientations.
  constexpr std::array<std::string_view, 10> shown{"0123", "0123", "1032", "3210", "2301",
                                                   "0213", "2031", "3120", "1302", "0123"};
  for (std::uint8_t orientation = 0; orientation <= 9; ++orientation) {
    for (const bool big_endian : {false, true}) {
      const Jpeg jpeg{.given = JCS_GRAYSCALE,
                      .stored = JCS_GRAYSCALE,
                      .quarters = {{32}, {96}, {160}, {224}},
                      .exif = exif_of(orientation, big_endian)};
      const Image image = app::unwrap(app::decode_jpeg(jpeg.encode()));
      EXPECT_EQ(image.size, (orientation >= 5 && orientation <= 8 ? Size{16, 32} : Size{32, 16}));
      const std::size_t width = image.size.width;
      const std::size_t pixels = width * image.size.height;
      std::string corners;
      for (const std::size_t at : {std::size_t{0}, width - 1, pixels - width, pixels - 1})
        corners += std::to_string(image.rgba[4 * at] / 64);
      EXPECT_EQ(corners, shown.at(orientation)) << int{orientation};
    }
  }
}

TEST(Jpegs, LoadDespiteBrokenExifDataOrPadding) {
  for (Samples exif = exif_of(6, true); !exif.empty(); exif.pop_back())
    expect_jpeg_color(Jpeg{.exif = exif}.encode(), {204, 102, 51, 255});
  std::string padded = Jpeg{}.encode() + "a trailer";
  expect_jpeg_color(padded.insert(padded.find("\xFF\xDB"), 3, '\0'), {204, 102, 51, 255});
}

TEST(Jpegs, StrayBytesBeforeAnyMarkerChangeNoPixel) {
  for (const bool progressive : {false, true}) {
    const std::string clean =
        Jpeg{.quarters = {{255, 0, 0}, {0, 99, 0}, {9, 9, 200}}, .progressive = progressive, .restart_interval = 1}
            .encode();
    const Image expected = app::unwrap(app::decode_jpeg(clean));
    // A Huffman table, a scan, a restart, and the end.
    for (const char* marker : {"\xFF\xC4", "\xFF\xDA", "\xFF\xD0", "\xFF\xD9"}) {
      for (const char stray : {'\0', 'x', '\xFF'}) {
        const std::string padded = std::string(clean).insert(clean.rfind(marker), 16, stray);
        EXPECT_TRUE(app::unwrap(app::decode_jpeg(padded)) == expected) << clean.rfind(marker);
      }
    }
  }
}

TEST(Jpegs, WhoseDataEndsEarlyAreRefusedEvenWithAnEndMarker) {
  const std::string good = Jpeg{.quarters = {{255, 0, 0}, {0, 99, 0}, {9, 9, 200}}}.encode();
  EXPECT_THAT(image_refusal(good.substr(0, good.size() - 8) + "\xFF\xD9"), ::testing::HasSubstr("damaged"));
}

TEST(Jpegs, OversizedAreRefusedBeforeDecoding) {
  const std::string bytes = Jpeg{.size = {1, max_image_side + 1}}.encode();
  EXPECT_EQ(image_refusal(bytes.substr(0, bytes.size() - 50)), "it is 1x4097, past the limit of 4096 pixels a side");
}

TEST(Jpegs, WithEndlessScansAreRefused) {
  std::string bytes = Jpeg{.progressive = true}.encode();
  // Without successive approximation, a scan may be repeated with no warning.
  const std::size_t start = bytes.find("\xFF\xDA");
  const std::size_t end = bytes.find("\xFF\xC4", start);
  bytes[start + 13] = 0;
  const std::string scan = bytes.substr(start, end - start);
  bytes.resize(end);
  EXPECT_EQ(image_refusal(bytes + scan + "\xFF\xD9"), "");
  for (int i = 0; i < 300; ++i) bytes += scan;
  EXPECT_THAT(image_refusal(bytes + "\xFF\xD9"), ::testing::HasSubstr("scan script"));
}

TEST(Jpegs, DamagedOnesPrintNothing) {
  ::testing::internal::CaptureStderr();
  for (const bool progressive : {false, true}) {
    const std::string good =
        Jpeg{.quarters = {{255, 0, 0}, {0, 99, 0}, {9, 9, 200}}, .progressive = progressive, .exif = exif_of(6, false)}
            .encode();
    for (std::size_t length = 2; length < good.size(); ++length)
      EXPECT_THAT(image_refusal(good.substr(0, length)), ::testing::HasSubstr("JPEG")) << length;
    std::mt19937 random(good.size());
    for (int i = 0; i < 1000; ++i) {
      std::string bytes = good;
      const std::size_t at = random() % bytes.size();
      bytes[at] = static_cast<char>(random());
      image_refusal(bytes);
    }
  }
  EXPECT_EQ(::testing::internal::GetCapturedStderr(), "");
}

TEST(Images, AreDetectedByMagicNumber) {
  const Image image{{1, 1}, {1, 2, 3, 4}};
  EXPECT_EQ(app::unwrap(app::decode_image(app::encode_png(image))), image);
  EXPECT_EQ(image_refusal("GIF89a"), "it is a GIF image; mote reads images as PNG, JPEG, WebP and SVG");
  EXPECT_EQ(image_refusal(""), "the file is empty");
}

}  // namespace
}  // namespace mote::test
