#include "command_line.hpp"

namespace mote::test {
namespace {

using Render = CommandLine;

/// One pixel that crosses the second row at 10 pixels a second.
constexpr std::string_view moving_pixel = R"(
params.tint = [1, 0, 0]
view = { camera = { type = "pixels" }, tonemap = "raw", background = "#000033" }
[[emitter]]
bursts = [{ count = 1 }]
lifetime = inf
position = [0.5, 1.5]
velocity = [10, 0]
draw = { type = "point", color = "params.tint" }
)";

constexpr std::string_view fountain = R"(
[[emitter]]
rate = 1500
lifetime = { min = 0.05, max = 0.5 }
spawn = [{ type = "radial_velocity", speed = { min = 2, max = 9 } }]
update = [{ type = "attract", center = "pointer", strength = 40, when = "pointer_active" }]
draw = [{ type = "point", opacity = 0.3 }, { size = { curve = [[0, 0.4], [1, 0]] }, color = "#fa4" }]
)";

constexpr Pixel background{0, 0, 0x33, 255};
constexpr Pixel red{255, 0, 0x33, 255};

TEST_F(Render, SaysWhyAnImageIsEmpty) {
  write("a.toml", "[[emitter]]\nbursts = [{ time = 0.5, count = 1 }]");
  EXPECT_THAT(run("render a.toml --size 8x8 -o my%20dir/a.png").err, HasSubstr("all have died"));
  EXPECT_THAT(run("render a.toml --size 8x8 -o a.png --time 0.1").err, HasSubstr("none has been born"));
  EXPECT_THAT(run("render a.toml --size 8x8 -o a.png --time 1").err, Not(HasSubstr("alive")));
}

TEST_F(Render, NeverSaysThatAnImageIsEmptyWhileSomethingIsDrawn) {
  const std::string emitter = "[[emitter]]\nbursts = [{ count = 1 }]\ndraw.size = 3";
  write("a.toml", emitter);
  write("trail.toml", "view.trail = 0.05\n" + emitter);
  for (const char* what : {"a.toml --time 0.99", "a.toml --time 1 --motion-blur 4", "trail.toml --time 1.1"}) {
    EXPECT_THAT(run(fmt::format("render {} --size 8x8 -o a.png", what)).err, Not(HasSubstr("alive"))) << what;
    EXPECT_GT(pixel_at(picture("a.png"), 4, 4)[0], 0) << what;
  }
  EXPECT_THAT(run("render a.toml --size 8x8 -o a.png --time 1").err, HasSubstr("all have died"));
}

TEST_F(Render, MotionBlurKeepsTheBackgroundAsTypedAndOutOfWhatCoversIt) {
  write("a.toml",
        "view.background = '#2040ff'\n[[emitter]]\nbursts = [{ count = 1 }]\nlifetime = inf\ndraw = { size = 2, blend "
        "= 'opaque' }");
  mote("render a.toml --size 16x16 -o sharp.png");
  mote("render a.toml --size 16x16 -o blurred.png --motion-blur 4");
  EXPECT_EQ(pixel_at(picture("blurred.png"), 0, 0), (Pixel{0x20, 0x40, 0xff, 255}));
  EXPECT_EQ(pixel_at(picture("blurred.png"), 8, 8), pixel_at(picture("sharp.png"), 8, 8));
}

TEST_F(Render, SceneryCanBeLeftOut) {
  write("a.toml",
        std::string(moving_pixel) + "[[emitter]]\nscenery = true\nrate = 9\nposition = [4, 4]\ndraw.size = 4");
  write("b.toml", moving_pixel);
  mote("render a.toml --size 8x8 --time 0.5 -o whole.png");
  mote("render a.toml --size 8x8 --time 0.5 -o bare.png --no-scenery");
  mote("render b.toml --size 8x8 --time 0.5 -o plain.png");
  EXPECT_NE(picture("whole.png").rgba, picture("plain.png").rgba);
  EXPECT_EQ(picture("bare.png").rgba, picture("plain.png").rgba);
}

TEST_F(Render, AWarmUpLeavesItsTrails) {
  const std::string text =
      "view.trail = 0.05\n[[emitter]]\nrate = 5\nvelocity = { min = -2, max = 2 }\ndraw.size = 0.4";
  write("cold.toml", text);
  write("warm.toml", "warm_up = 2\n" + text);
  mote("render cold.toml --size 32x32 --time 2.1 -o cold.png");
  mote("render warm.toml --size 32x32 --time 0.1 -o warm.png");
  EXPECT_EQ(picture("warm.png"), picture("cold.png"));
}

TEST_F(Render, ScaleDrawsTheSameImageWithMorePixels) {
  write("a.toml", moving_pixel);
  mote("render a.toml --time 0.3 --size 8x4 -o 1.png");
  mote("render a.toml --time 0.3 --size 8x4 --scale 2 -o 2.png");
  const Image plain = picture("1.png");
  const Image dense = picture("2.png");
  ASSERT_EQ(dense.size, (Size{16, 8}));
  EXPECT_EQ(pixel_at(dense, 7, 3), red);
  for (std::uint32_t i = 0; i < 16 * 8; ++i)
    EXPECT_EQ(pixel_at(dense, i % 16, i / 16), pixel_at(plain, i % 16 / 2, i / 32));
  expect_refusal("render a.toml --scale 0 -o 0.png", bad_usage, "--scale");
}

TEST_F(Render, DrawsTwoSecondsInAt1280By720ByDefault) {
  write("a.toml", moving_pixel);
  EXPECT_EQ(mote("render a.toml -o a.png"), "");
  const Image image = picture("a.png");
  EXPECT_EQ(image.size, (Size{1280, 720}));
  EXPECT_EQ(pixel_at(image, 20, 1), red);
  EXPECT_EQ(pixel_at(image, 1279, 719), background);
}

TEST_F(Render, TakesATimeASizeParamsAndEveryDrawMode) {
  write("a.toml", moving_pixel);
  for (const char* mode : {"auto", "raster", "compute"}) {
    mote(fmt::format("render a.toml -o a.png --time 0.5 --size 13x3 --set tint=#00cc00 --draw {}", mode));
    const Image image = picture("a.png");
    EXPECT_EQ(image.size, (Size{13, 3}));
    EXPECT_EQ(pixel_at(image, 5, 1), (Pixel{0, 0xcc, 0x33, 255})) << mode;
    EXPECT_EQ(pixel_at(image, 6, 1), background) << mode;
  }
}

TEST_F(Render, OnePixelIsEnough) {
  write("a.toml", "view = { bloom = 1, trail = 0.5, background = [9, 9, 9], tonemap = 'clamp' }\n[[emitter]]");
  mote("render a.toml -o a.png --size 1x1 --time 0");
  EXPECT_THAT(picture("a.png").rgba, ElementsAre(255, 255, 255, 255));
}

TEST_F(Render, FrameNShowsTimeNOverF) {
  write("a.toml", moving_pixel);
  mote("render a.toml -o f_%04d.png --duration 0.6 --fps 5 --size 8x2");
  ASSERT_THAT(files(), ElementsAre("a.toml", "f_0000.png", "f_0001.png", "f_0002.png"));
  for (std::uint32_t n = 0; n < 3; ++n) EXPECT_EQ(pixel_at(picture(fmt::format("f_{:04}.png", n)), 2 * n, 1), red) << n;
}

TEST_F(Render, ARangeWritesOnlyItsFrames) {
  write("a.toml", moving_pixel);
  mote("render a.toml -o 100%s_%d.png --duration 1 --frames 9:11 --size 8x2");
  EXPECT_THAT(files(), ElementsAre("100%s_10.png", "100%s_9.png", "a.toml"));
}

TEST_F(Render, TheSeedChangesTheImage) {
  write("a.toml", fountain);
  mote("render a.toml -o a.png --size 32x32 --time 0.2 --seed 1");
  mote("render a.toml -o b.png --size 32x32 --time 0.2 --seed 2");
  EXPECT_TRUE(picture("a.png").rgba != picture("b.png").rgba);
}

class SameFrame : public CommandLine {
protected:
  /// Frames `first` and the next, in a sequence, in a range and alone.
  void expect_same(std::string_view view, int fps, int first, std::string_view flags = "") const {
    write("a.toml", fmt::format("{}{}", view, fountain));
    const std::string render = fmt::format("render a.toml --size 64x48 --pointer 0:0,0 --pointer 0.3:64,48 {}", flags);
    const std::string sequence = fmt::format("{} --duration 0.3 --fps {}", render, fps);
    mote(sequence + " -o all/%d.png");
    mote(fmt::format("{} --frames {}:{} -o some/%d.png", sequence, first, first + 2));
    const auto frame = [&](std::string_view folder, int n) { return read(fmt::format("{}/{}.png", folder, n)); };
    EXPECT_TRUE(frame("all", first) != frame("all", first + 1));
    for (const int n : {first, first + 1}) {
      mote(fmt::format("{} --time {} -o alone/{}.png", render, static_cast<double>(n) / fps, n));
      EXPECT_TRUE(frame("some", n) == frame("all", n)) << "frame " << n << " of a range";
      EXPECT_TRUE(frame("alone", n) == frame("all", n)) << "frame " << n << " alone";
    }
  }
};

TEST_F(SameFrame, WithoutTrails) { expect_same("", 144, 35); }
TEST_F(SameFrame, WithTrailsAt30) { expect_same("view.trail = 0.1", 30, 7); }
TEST_F(SameFrame, WithTrailsAt144) { expect_same("view.trail = 0.1", 144, 35); }

TEST_F(SameFrame, WithTrailsBloomAndOddStepsByCompute) {
  expect_same("steps_per_second = 50\nview = { trail = 0.1, bloom = 1 }", 144, 35, "--draw compute");
}

TEST_F(SameFrame, WithTrailsByHardware) { expect_same("view.trail = 0.1", 144, 35, "--draw raster"); }

}  // namespace
}  // namespace mote::test
