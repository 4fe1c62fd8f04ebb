// Baking sprite sheets.
#include "export_fixture.hpp"

namespace mote::test {
namespace {

TEST_F(Export, ASheetHoldsItsFramesRowByRowAndPlaysBack) {
  mote("render a.toml -o sheet.png --sheet 3x2 --size 64x32 --duration 3 --transparent");
  mote("render a.toml -o one.png --size 64x32 --time 2 --transparent");
  const Image sheet = picture("sheet.png");
  const Image one = picture("one.png");
  ASSERT_EQ(sheet.size, (Size{192, 64}));
  for (std::uint32_t x = 0; x < 64; ++x) {
    const Pixel alone = pixel_at(one, x, 12);
    EXPECT_EQ(pixel_at(sheet, 64 + x, 32 + 12)[3], alone[3]);
    EXPECT_TRUE(alone[3] == 0 || pixel_at(sheet, 64 + x, 32 + 12) == alone) << x;
  }

  write("b.toml", R"(
    view = { camera = { type = "pixels" }, tonemap = "clamp" }
    [[emitter]]
    rate = 0.1
    position = [32, 16]
    draw = { texture = "sheet.png", frames = [3, 2], frame = 4, size = 64, aspect = 0.5, blend = "alpha" })");
  mote("render b.toml -o again.png --size 64x32 --time 0 --transparent");
  for (std::uint32_t x = 0; x < 64; ++x)
    EXPECT_TRUE(is_close(pixel_at(picture("again.png"), x, 12), pixel_at(one, x, 12), 1));
  mote("render spark.toml -o usual.png --sheet 2x1 --draw raster");
  EXPECT_EQ(picture("usual.png").size, (Size{2048, 1024}));
}

TEST_F(Export, ATransparentSheetPlaysBackAsBrightAsItWasAndLeavesOutSolids) {
  const std::string emitter = "[[emitter]]\nrate = 0.1\nposition = [8, 8]\ndraw = { shape = 'square', ";
  const std::string view = "view = { camera = { type = 'pixels' }, tonemap = 'clamp'";
  write("glow.toml", view + ", solids = [{ type = 'plane', point = [0, 0, -5], normal = [0, 0, 1] }] }\n" + emitter +
                         "size = 8, color = '#402008' }");
  mote("render glow.toml -o sheet.png --sheet 1x1 --size 16x16 --transparent");
  Pixel clear = pixel_at(picture("sheet.png"), 8, 8);
  clear[3] = 0;
  EXPECT_EQ(pixel_at(picture("sheet.png"), 1, 1), clear);
  write("play.toml", view + " }\n" + emitter + "size = 16, texture = 'sheet.png' }");
  mote("render play.toml -o again.png --size 16x16 --time 0");
  EXPECT_TRUE(is_close(pixel_at(picture("again.png"), 8, 8), {0x40, 0x20, 0x08, 255}, 1));
}

TEST_F(Export, EveryTransparentTexelOfASheetHasTheNearestColourOfItsCell) {
  // The cells hold nothing, red beside green, blue, and nothing.
  std::string effect = "view = { camera = { type = 'pixels' }, tonemap = 'clamp' }\n";
  for (const auto& [time, x, color] : {std::tuple(0.5, 4, "#f00"), {0.5, 28, "#0f0"}, {1.5, 20, "#00f"}}) {
    effect += fmt::format(
        "[[emitter]]\nbursts = [{{ time = {}, count = 1 }}]\nlifetime = 1\nposition = [{}, 10]\n"
        "draw = {{ shape = 'square', size = 4, color = '{}', blend = 'alpha' }}\n",
        time, x, color);
  }
  write("a.toml", effect);
  mote("render a.toml -o sheet.png --sheet 2x2 --size 32x24 --duration 4 --transparent");
  const Image sheet = picture("sheet.png");
  int visible = 0;
  for (std::uint32_t i = 0; i < 64 * 48; ++i) {
    const std::uint32_t x = i % 64;
    const std::uint32_t y = i / 64;
    const Pixel seen = pixel_at(sheet, x, y);
    const Pixel top = x % 32 < 16 ? Pixel{255, 0, 0, seen[3]} : Pixel{0, 255, 0, seen[3]};
    ASSERT_EQ(seen, (y < 24 ? top : Pixel{0, 0, 255, seen[3]})) << x << ", " << y;
    visible += seen[3] > 0 ? 1 : 0;
  }
  EXPECT_EQ(visible, 3 * 4 * 4);
}

TEST_F(Export, ASoftWhiteSpriteIsDilatedWithWhiteAndNotWithItsFaintRim) {
  write("a.toml",
        "view = { camera = { type = 'pixels' }, tonemap = 'clamp' }\n"
        "[[emitter]]\nbursts = [{ count = 1 }]\nposition = [30, 30]\ndraw.size = 40");
  mote("render a.toml -o sheet.png --sheet 1x1 --size 64x64 --transparent");
  const Image sheet = picture("sheet.png");
  ASSERT_EQ(pixel_at(sheet, 0, 0)[3], 0);
  for (std::uint32_t i = 0; i < 64 * 64; ++i) {
    const Pixel seen = pixel_at(sheet, i % 64, i / 64);
    ASSERT_TRUE(seen[3] > 0 || seen[0] >= 250) << i << ": " << seen[0];
  }
}

}  // namespace
}  // namespace mote::test
