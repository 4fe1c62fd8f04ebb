// Frame ranges, parallel workers and `--resume`.
#include "common/png.hpp"
#include "export_fixture.hpp"

namespace mote::test {
namespace {

TEST_F(Export, AFarmsLastRangeMayRunPastTheEnd) {
  mote("render a.toml -o %d.png --size 8x8 --duration 0.1 --frames 4:60");
  EXPECT_TRUE(std::filesystem::exists(path("5.png")));
  EXPECT_FALSE(std::filesystem::exists(path("6.png")));
  expect_refusal("render a.toml -o %d.png --duration 0.1 --frames 6:60", bad_usage, "only the frames 0:6");
}

TEST_F(Export, TwoWorkersOfGnuParallelWriteWhatOneRunDoes) {
  write("a.toml",
        "view = { trail = 0.1, bloom = 0.3 }\n[[emitter]]\nrate = 300\nspawn = [{ type = 'radial_velocity', speed = 3 "
        "}]");
  const std::string flags = "--size 32x18 --duration 1 --fps 12 --loop --motion-blur 2";
  mote("render a.toml -o whole/%d.png " + flags);
  std::ignore = output_of("parallel", fmt::format("-j 2 {} render a.toml -o parts/%d.png {} --frames ::: 0:3 3:7 7:12",
                                                  MOTE_PROGRAM, flags));
  for (int frame = 0; frame < 12; ++frame)
    EXPECT_TRUE(read(fmt::format("parts/{}.png", frame)) == read(fmt::format("whole/{}.png", frame))) << frame;
}

TEST_F(Export, ResumingWritesOnlyWhatIsMissingTruncatedOrAnotherFrame) {
  namespace fs = std::filesystem;
  for (const std::string extension : {".png", ".exr"}) {
    const std::string job = "render a.toml --size 64x48 --duration 2 --fps 4 -o %d" + extension;
    const auto name = [&](std::size_t frame) { return std::to_string(frame) + extension; };
    mote(job);
    std::array<std::string, 8> whole;
    for (std::size_t frame = 0; frame < whole.size(); ++frame) whole.at(frame) = read(name(frame));
    // A frame that is written again is a new file, which this is no longer a link to.
    fs::create_hard_link(path(name(0)), aside(name(0)));
    fs::remove(path(name(1)));
    write(name(2), "");
    write(name(3), whole[3].substr(0, whole[3].size() / 2));
    write(name(4), whole[4].substr(0, whole[4].size() - 1));
    write(name(5), whole[5].substr(0, whole[5].size() - 40) + std::string(40, '\0'));
    write(name(6), whole[7]);
    EXPECT_THAT(run(job + " --resume").err, HasSubstr("keeping the 2 "));
    EXPECT_TRUE(fs::equivalent(path(name(0)), aside(name(0))));
    for (std::size_t frame = 0; frame < whole.size(); ++frame)
      EXPECT_TRUE(read(name(frame)) == whole.at(frame)) << frame;
  }
}

TEST_F(Export, ResumingKeepsNoFrameOfAnotherEffectOrOtherSettings) {
  const std::string effect = "params.heat = 1\n[[emitter]]\nrate = 9\ndraw.texture = 't.png'\n";
  const auto put = [&](const std::string& folder, const std::string& text, std::uint8_t red) {
    write(folder + "/a.toml", text);
    write(folder + "/t.png", app::encode_png({{1, 1}, {red, 0, 0, 255}}));
  };
  put("first", effect, 255);
  put("moved", effect, 255);
  put("edited", effect + "draw.size = 2", 255);
  put("repainted", effect, 99);
  const std::string job = "render -o %d.png --frames 1:2 --resume ";
  mote(job + "first/a.toml --size 8x8");
  const std::string frame = read("1.png");
  const auto keeps = [&](const std::string& arguments) {
    write("1.png", frame);
    mote(job + arguments);
    return read("1.png") == frame;
  };
  EXPECT_THAT(run(job + "moved/a.toml --size 8x8 --duration 9").err, HasSubstr("keeping the 1 "));
  for (const char* other : {"edited/a.toml --size 8x8", "repainted/a.toml --size 8x8", "first/a.toml --size 8x9"})
    EXPECT_FALSE(keeps(other)) << other;
  for (const char* flag : {"--scale 2", "--seed 5", "--set heat=2", "--pointer 0:1,1", "--transparent", "--draw raster",
                           "--fps 30", "--start 0.1", "--motion-blur 2", "--duration 0.1 --loop"}) {
    EXPECT_FALSE(keeps(fmt::format("first/a.toml --size 8x8 {}", flag))) << flag;
  }
}

}  // namespace
}  // namespace mote::test
