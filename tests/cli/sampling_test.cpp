// Linear output, motion blur and loops, and the flags that choose them.
#include "export_fixture.hpp"

namespace mote::test {
namespace {

TEST_F(Export, AnExrHoldsLinearHdrValues) {
  mote("render spark.toml -o a.exr --size 4x1 --time 0.06");
  const Imf::Rgba pixel = read_exr("a.exr").at(2);
  EXPECT_EQ(pixel.r, 200);
  EXPECT_NEAR(pixel.g, 0.002, 2e-6);
  EXPECT_EQ(pixel.a, 1);
}

TEST_F(Export, MotionBlurConservesEnergyOverTheShutterInterval) {
  const std::string still = "render spark.toml -o a.exr --size 8x1 --time 0.1 --fps 10 --motion-blur 8";
  mote(still);
  EXPECT_THAT(red_channel("a.exr"), ElementsAre(0, 0, 0, 100, 100, 0, 0, 0));
  mote(still + " --shutter 360");
  EXPECT_THAT(red_channel("a.exr"), ElementsAre(0, 0, 50, 50, 50, 50, 0, 0));
  mote("render spark.toml -o %d.exr --size 8x1 --duration 0.2 --fps 10 --motion-blur 8 --shutter 360");
  EXPECT_EQ(read("1.exr"), read("a.exr"));
}

TEST_F(Export, ALoopCrossfadesFromPastItsEndAndConservesEnergy) {
  mote("render spark.toml -o %d.exr --size 9x1 --start 0.0125 --duration 0.1 --fps 40 --loop");
  EXPECT_THAT(red_channel("3.exr"), ElementsAre(0, 0, 0, 200, 0, 0, 0, 0, 0));
  EXPECT_THAT(red_channel("0.exr"), ElementsAre(0, 0, 0, 0, 200, 0, 0, 0, 0));
  EXPECT_THAT(red_channel("1.exr"), ElementsAre(0, 100, 0, 0, 0, 100, 0, 0, 0));
}

TEST_F(Export, ConflictingFlagsAreRefused) {
  for (const auto& [flags, message] : {std::pair("-o a.mp4", "needs --duration"),
                                       {"-o %d.mp4 --duration 1", "one file"},
                                       {"-o a.mp4 --duration 1 --resume", "numbered"},
                                       {"-o a.png --loop", "--duration"},
                                       {"-o a.gif --sheet 2x2", "one .png"},
                                       {"-o a.png --sheet 0x2", "--sheet"},
                                       {"-o a.png --sheet 64x2 --size 512x512", "limit"},
                                       {"-o a.png --start 1", "--time"},
                                       {"-o a.png --motion-blur 0", "--motion-blur"},
                                       {"-o a.png --shutter 90", "--motion-blur"}}) {
    expect_refusal(fmt::format("render a.toml {}", flags), bad_usage, message);
  }
}

}  // namespace
}  // namespace mote::test
