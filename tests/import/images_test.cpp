#include "common/image.hpp"
#include "import_support.hpp"

namespace mote::test {
namespace {

Result<Image> svg(const std::string& attributes, const std::string& body) {
  return app::decode_image("<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' " +
                           attributes + ">" + body + "</svg>");
}

Rgba8 pixel_at(const Image& image, std::size_t x, std::size_t y) {
  Rgba8 color{};
  std::copy_n(&image.rgba.at(4 * ((y * image.size.width) + x)), 4, color.begin());
  return color;
}

TEST(Svg, FillsItsLongerSideWithStraightAlpha) {
  for (const char* size :
       {"viewBox='0 0 40 10'", "width='40' height='10'", "width='8cm' height='2cm' viewBox='0 0 40 10'",
        "width='100%' height='100%' viewBox='0 0 40 10'"}) {
    const Image image = unwrap(svg(size, "<rect x='20' width='20' height='10' fill='#f00' opacity='0.5'/>"));
    ASSERT_EQ(image.size, (Size{2048, 512})) << size;
    EXPECT_EQ(pixel_at(image, 1023, 0)[3], 0) << size;
    EXPECT_EQ(pixel_at(image, 2047, 511), (Rgba8{255, 0, 0, 128})) << size;
  }
}

TEST(Svg, MayLinkOnlyWithinItself) {
  EXPECT_EQ(refusal(svg("viewBox='0 0 9 1'", "<image width='1' xlink:href=\"photo.png\"/>")),
            "it links to 'photo.png', and an SVG may read no other file; embed that in it");
  const Image image = unwrap(svg("viewBox='0 0 9 1'",
                                 "<!-- <image href='old.png'/> --><defs><rect id='r' width='9' height='1'/></defs>"
                                 "<a href='page.html'><use href='#r' fill='#00f'/></a>"));
  EXPECT_EQ(pixel_at(image, 9, 9), (Rgba8{0, 0, 255, 255}));
}

TEST(Svg, RefusesBrokenFiles) {
  EXPECT_THAT(refusal(svg("viewBox='0 0 1 1'", "<g>")), HasSubstr("it is not a valid SVG ("));
  EXPECT_THAT(refusal(app::decode_image("<html></html>")), HasSubstr("it is not a valid SVG ("));
  EXPECT_EQ(refusal(svg("", "")), "the SVG has neither a viewBox nor a width and a height");
}

TEST(Webp, IsReadWithStraightAlpha) {
  const std::string file = sample("two.webp");
  EXPECT_EQ(unwrap(app::decode_image(file)), (Image{{2, 1}, {255, 0, 0, 255, 0, 64, 200, 128}}));
  EXPECT_EQ(refusal(app::decode_image(file, 1)), "it is 2x1, past the limit of 1 pixels a side");
  EXPECT_EQ(refusal(app::decode_image(file.substr(0, 14))), "it is not a valid WebP");
  EXPECT_EQ(refusal(app::decode_image(file.substr(0, file.size() - 8))), "the WebP is damaged");
}

TEST(ModelTextures, AreHalvedUntilTheyFit) {
  Image stripes{{(2 * max_image_side) + 2, 1}};
  for (std::uint32_t x = 0; x < stripes.size.width; ++x)
    stripes.rgba.insert(stripes.rgba.end(), 4, x % 2 == 0 ? 100 : 200);
  const Image texture = unwrap(app::decode_model_texture(app::encode_png(stripes)));
  EXPECT_EQ(texture.size, (Size{2049, 1}));
  EXPECT_THAT(texture.rgba, testing::Each(150));
}

}  // namespace
}  // namespace mote::test
