// Videos, EXR, sheets, blur and loops; and what is left when a render goes wrong.
#include <ImfRgbaFile.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "command_line.hpp"
#include "common/files.hpp"
#include "common/gpu.hpp"
#include "common/png.hpp"

namespace mote::test {
namespace {

/// An orange block that moves 10 pixels a second, over a half-clear white one.
constexpr std::string_view blocks = R"(
view = { camera = { type = "pixels" }, tonemap = "clamp", background = "#2040c0" }
[[emitter]]
bursts = [{ count = 1 }]
lifetime = inf
position = [12, 12]
velocity = [10, 0]
draw = { shape = "square", size = 16, color = "#ff8000", blend = "alpha" }
[[emitter]]
bursts = [{ count = 1 }]
lifetime = inf
position = [12, 36]
draw = { shape = "square", size = 16, opacity = 0.5, blend = "alpha" }
)";

constexpr std::string_view spark = R"(
view = { camera = { type = "pixels" }, exposure = 2 }
[[emitter]]
bursts = [{ count = 1 }]
lifetime = inf
position = [0, 0.5]
velocity = [40, 0]
draw = { type = "point", color = [100, 0.001, 0] }
)";

struct Export : CommandLine {
  Export() {
    write("a.toml", blocks);
    write("spark.toml", spark);
  }

  /// Runs another program, and gives its output.
  [[nodiscard]] std::string output_of(const std::string& program, const std::string& arguments) const {
    int ending = -1;
    waitpid(start(command(program, arguments), "other", {}), &ending, 0);
    EXPECT_EQ(ending, 0) << program << ' ' << arguments << '\n' << read(aside("other.err"));
    return read(aside("other.out"));
  }

  [[nodiscard]] nlohmann::json stream_of(const std::string& name) const {
    return nlohmann::json::parse(
        output_of("ffprobe", "-v error -count_frames -show_streams -of json " + name))["streams"][0];
  }

  /// As ffmpeg shows it, going by the file's own tags.
  [[nodiscard]] Image frame_of(const std::string& name, int frame) const {
    // Only this decoder reads a WebM's alpha.
    std::ignore =
        output_of("ffmpeg", fmt::format("-v error -y {} -i {} -vf select=eq(n\\,{}) -frames:v 1 -pix_fmt rgba {}",
                                        name.ends_with(".webm") ? "-c:v libvpx-vp9" : "", name, frame,
                                        aside("frame.png").string()));
    return picture(aside("frame.png"));
  }

  [[nodiscard]] std::vector<Imf::Rgba> light_of(const std::string& name) const {
    Imf::RgbaInputFile file(path(name).c_str());
    const Imath::V2i size = file.dataWindow().max + Imath::V2i(1);
    std::vector<Imf::Rgba> pixels(static_cast<std::size_t>(size.x) * size.y);
    file.setFrameBuffer(pixels.data(), 1, size.x);
    file.readPixels(0, size.y - 1);
    return pixels;
  }

  [[nodiscard]] std::vector<float> reds_of(const std::string& name) const {
    std::vector<float> reds;
    for (const Imf::Rgba& pixel : light_of(name)) reds.push_back(pixel.r);
    return reds;
  }

  static testing::AssertionResult close(const Pixel& seen, const Pixel& expected, int tolerance) {
    const bool holds = std::ranges::equal(seen, expected, [&](int a, int b) { return std::abs(a - b) <= tolerance; });
    return testing::AssertionResult(holds) << testing::PrintToString(seen);
  }

  /// A program that stands where ffmpeg should.
  [[nodiscard]] Conditions with_ffmpeg(const std::string& script) const {
    write(aside("bin/ffmpeg"), "#!/bin/sh\n" + script);
    std::filesystem::permissions(aside("bin/ffmpeg"), std::filesystem::perms::owner_all);
    return {.environment = {{"PATH", fmt::format("{}:{}", aside("bin").string(), std::getenv("PATH"))}}};
  }
};

TEST_F(Export, TelevisionsRatesAreExact) {
  for (const std::string rate : {"24000/1001", "30000/1001"}) {
    mote("render a.toml -o a.mp4 --size 64x48 --duration 0.5 --fps " + rate);
    EXPECT_EQ(stream_of("a.mp4")["r_frame_rate"], rate);
  }
}

TEST_F(Export, VideosHaveTheirFramesSizeAndColours) {
  for (const auto& [name, codec] : {std::pair<std::string, std::string>("a.mp4", "h264"),
                                    {"a.webm", "vp9"},
                                    {"a.mov", "prores"},
                                    {"a.gif", "gif"}}) {
    for (const int width : {64, 63}) {
      SCOPED_TRACE(fmt::format("{} {}", name, width));
      mote(fmt::format("render a.toml -o {} --size {}x{} --duration 2.5 --fps 4", name, width, width - 16));
      const nlohmann::json stream = stream_of(name);
      EXPECT_EQ(stream["codec_name"], codec);
      EXPECT_EQ(stream["nb_read_frames"], "10");
      EXPECT_EQ(stream["r_frame_rate"], "4/1");
      EXPECT_EQ(stream["width"], codec == "h264" ? 64 : width);
      for (const auto& [tag, value] :
           {std::pair("color_space", "bt709"), {"color_primaries", "bt709"}, {"color_transfer", "iec61966-2-1"}}) {
        if (codec != "gif") {
          EXPECT_EQ(stream.value(tag, ""), value);
        }
      }
      const Image frame = frame_of(name, 8);
      EXPECT_TRUE(close(pixel_at(frame, 32, 12), {255, 128, 0, 255}, 4));
      EXPECT_TRUE(close(pixel_at(frame, frame.size.width - 1, frame.size.height - 1), {0x20, 0x40, 0xc0, 255}, 4));
    }
  }
}

TEST_F(Export, AlphaIsRightInEveryFormatThatHasIt) {
  const std::string flags = " --size 64x48 --transparent --duration 2.5 --fps 4";
  mote("render a.toml -o %d.png" + flags);
  EXPECT_TRUE(close(pixel_at(picture("8.png"), 12, 36), {255, 255, 255, 128}, 1));
  for (const std::string name : {"a.webm", "a.mov", "a.gif"}) {
    mote(fmt::format("render a.toml -o {}{}", name, flags));
    const Image frame = frame_of(name, 8);
    EXPECT_TRUE(close(pixel_at(frame, 32, 12), {255, 128, 0, 255}, 4)) << name;
    EXPECT_TRUE(name == "a.gif" || close(pixel_at(frame, 12, 36), {255, 255, 255, 128}, 3)) << name;
    EXPECT_LE(pixel_at(frame, 8, 12)[3], 2) << "where it has been is clear again in " << name;
  }
  mote("render a.toml -o a.exr --size 64x48 --transparent");
  const std::vector<Imf::Rgba> light = light_of("a.exr");
  EXPECT_EQ(std::pair(float{light.at((36 * 64) + 12).g}, float{light.at((36 * 64) + 12).a}), std::pair(0.5F, 0.5F));
  EXPECT_EQ(light.at(0).b + light.at(0).a, 0);
  expect_refusal("render a.toml -o a.mp4" + flags, bad_usage, "no alpha");
}

TEST_F(Export, AnExrHoldsTheLightItself) {
  mote("render spark.toml -o a.exr --size 4x1 --time 0.06");
  const Imf::Rgba pixel = light_of("a.exr").at(2);
  EXPECT_EQ(pixel.r, 200);
  EXPECT_NEAR(pixel.g, 0.002, 2e-6);
  EXPECT_EQ(pixel.a, 1);
}

TEST_F(Export, MotionBlurSpreadsTheSameLightOverTheShuttersTime) {
  const std::string still = "render spark.toml -o a.exr --size 8x1 --time 0.1 --fps 10 --motion-blur 8";
  mote(still);
  EXPECT_THAT(reds_of("a.exr"), ElementsAre(0, 0, 0, 100, 100, 0, 0, 0));
  mote(still + " --shutter 360");
  EXPECT_THAT(reds_of("a.exr"), ElementsAre(0, 0, 50, 50, 50, 50, 0, 0));
  mote("render spark.toml -o %d.exr --size 8x1 --duration 0.2 --fps 10 --motion-blur 8 --shutter 360");
  EXPECT_EQ(read("1.exr"), read("a.exr"));
}

TEST_F(Export, ALoopBeginsWithWhatFollowsItsEndAndKeepsTheLight) {
  mote("render spark.toml -o %d.exr --size 9x1 --start 0.0125 --duration 0.1 --fps 40 --loop");
  EXPECT_THAT(reds_of("3.exr"), ElementsAre(0, 0, 0, 200, 0, 0, 0, 0, 0));
  EXPECT_THAT(reds_of("0.exr"), ElementsAre(0, 0, 0, 0, 200, 0, 0, 0, 0));
  EXPECT_THAT(reds_of("1.exr"), ElementsAre(0, 100, 0, 0, 0, 100, 0, 0, 0));
}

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
    EXPECT_TRUE(close(pixel_at(picture("again.png"), x, 12), pixel_at(one, x, 12), 1));
  mote("render spark.toml -o usual.png --sheet 2x1 --draw raster");
  EXPECT_EQ(picture("usual.png").size, (Size{2048, 1024}));
}

TEST_F(Export, ATransparentSheetPlaysBackAsBrightAsItWasAndLeavesOutTheScenery) {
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
  EXPECT_TRUE(close(pixel_at(picture("again.png"), 8, 8), {0x40, 0x20, 0x08, 255}, 1));
}

TEST_F(Export, EveryClearTexelOfASheetHasTheNearestColourOfItsCell) {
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

TEST_F(Export, ResumingWritesOnlyWhatIsMissingCutShortOrAnotherFrame) {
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

TEST_F(Export, NamesAreNeverOptionsAddressesOrShell) {
  for (const std::string name : {"-y.mp4", "pipe:1.gif", "$(touch x); `a` \"b\".webm", "100%.mov"}) {
    mote(fmt::format("render a.toml '--output={}' --size 16x16 --duration 0.1", name));
    EXPECT_THAT(files(), testing::UnorderedElementsAre(name, "a.toml", "spark.toml"));
    EXPECT_GT(read(name).size(), 100);
    std::filesystem::remove(path(name));
  }
}

TEST_F(Export, FlagsThatDisagreeAreRefused) {
  for (const auto& [flags, words] : {std::pair("-o a.mp4", "needs --duration"),
                                     {"-o %d.mp4 --duration 1", "one file"},
                                     {"-o a.mp4 --duration 1 --resume", "numbered"},
                                     {"-o a.png --loop", "--duration"},
                                     {"-o a.gif --sheet 2x2", "one .png"},
                                     {"-o a.png --sheet 0x2", "--sheet"},
                                     {"-o a.png --sheet 64x2 --size 512x512", "limit"},
                                     {"-o a.png --start 1", "--time"},
                                     {"-o a.png --motion-blur 0", "--motion-blur"},
                                     {"-o a.png --shutter 90", "--motion-blur"}}) {
    expect_refusal(fmt::format("render a.toml {}", flags), bad_usage, words);
  }
}

TEST_F(Export, AnFfmpegThatIsMissingOrDiesHarmsNothing) {
  write("old.mp4", "old");
  const std::string job = "render a.toml -o old.mp4 --size 256x256 --duration 0.2";
  expect_refusal(job, bad_input, "ffmpeg, which is not on PATH", {.environment = {{"PATH", aside("none")}}});
  const std::string begin_writing = "for last; do :; done; echo half >\"${last#file:}\"\n";
  expect_refusal(job, bad_input, "ffmpeg ended early",
                 with_ffmpeg(begin_writing + "head -c 300000 >/dev/null; kill -9 $$"));
  for (const char* status : {"1", "0"}) {
    expect_refusal(job, bad_input, "No space left",
                   with_ffmpeg(begin_writing + "cat >/dev/null; echo No space left >&2; exit " + status));
  }
  expect_refusal(job, bad_input, "wrote nothing", with_ffmpeg("cat >/dev/null"));
}

TEST_F(Export, AnFfmpegThatRunsOutOfDiskHarmsNothing) {
  for (const std::string name : {"old.mov", "old.mp4", "old.webm", "old.gif"}) {
    write(name, "old");
    expect_refusal(fmt::format("render a.toml -o {} --size 64x64 --duration 1", name), bad_input, "ffmpeg",
                   with_ffmpeg(R"(ulimit -f 1; PATH=${PATH#*:} exec ffmpeg "$@")"));
  }
}

/// A render that would take hours, and is cut short once it has begun to write.
struct CutShort : Export {
  void expect_only_whole_files(const std::string& output, const std::function<void(pid_t)>& cut,
                               const std::string& words) {
    using namespace std::chrono_literals;
    write("old.webm", "old");
    const pid_t child = start(
        command(MOTE_PROGRAM, fmt::format("render a.toml -o {} --size 64x48 --duration 9999", output)), "run", {});
    const auto has_begun = [&] {
      return output == "old.webm" ? files().size() > 3 : std::filesystem::exists(path("9.png"));
    };
    for (int waited = 0; !has_begun() && waited < 6000; ++waited) std::this_thread::sleep_for(10ms);
    cut(child);
    int ending = 0;
    waitpid(child, &ending, 0);
    EXPECT_TRUE(WIFEXITED(ending) && WEXITSTATUS(ending) == bad_input);
    EXPECT_THAT(read(aside("run.err")), HasSubstr(words));
    EXPECT_EQ(read("old.webm"), "old");
    for (const std::string& name : files()) {
      EXPECT_TRUE(name.ends_with(".toml") || name == "old.webm" ||
                  (name.ends_with(".png") && picture(name).size.width == 64))
          << name;
    }
  }
};

TEST_F(CutShort, AVideoByCtrlC) {
  expect_only_whole_files("old.webm", [](pid_t child) { kill(child, SIGINT); }, "interrupted");
}

TEST_F(CutShort, ASequenceByAScheduler) {
  expect_only_whole_files("%d.png", [](pid_t child) { kill(child, SIGTERM); }, "interrupted");
}

TEST_F(CutShort, ASequenceByAFullDisk) {
  const auto fill_disk = [](pid_t child) {
    const rlimit room{160, 160};
    prlimit(child, RLIMIT_FSIZE, &room, nullptr);
  };
  expect_only_whole_files("%d.png", fill_disk, "cannot write");
}

/// A video whose shader never returns, from its first second on.
struct Hung : Export {
  Hung() {
    write("endless.wgsl", endless_module);
    write("a.toml",
          "modules = ['endless.wgsl']\n[[emitter]]\nrate = 60\nupdate = [{ type = 'endless', go = 'time > 1.0' }]");
  }

  /// Its ffmpeg writes down its process id once a frame has come, and never ends by itself.
  [[nodiscard]] pid_t start_render(const std::map<std::string, std::string>& environment = {}) const {
    Conditions conditions = with_ffmpeg(fmt::format(
        "head -c 1 >/dev/null; echo $$ >{0}.new; mv {0}.new {0}; exec sleep 600", aside("ffmpeg.id").string()));
    conditions.environment.insert(environment.begin(), environment.end());
    return start(command(MOTE_PROGRAM, "render a.toml -o a.mp4 --size 8x8 --duration 9 --fps 4"), "run", conditions);
  }

  /// The program's own alarm kills it two seconds after a signal, which would fail this.
  void expect_clean_failure(pid_t child, const std::string& words) const {
    using namespace std::chrono_literals;
    int ending = 0;
    for (int waited = 0; waitpid(child, &ending, WNOHANG) == 0; ++waited) {
      if (waited == 6000) kill(child, SIGKILL);
      std::this_thread::sleep_for(10ms);
    }
    EXPECT_TRUE(WIFEXITED(ending) && WEXITSTATUS(ending) == bad_input) << ending;
    EXPECT_THAT(read(aside("run.err")), HasSubstr(words));
    EXPECT_THAT(read(aside("run.err")), Not(HasSubstr("stack backtrace")));
    EXPECT_THAT(files(), ElementsAre("a.toml", "endless.wgsl", "spark.toml"));
  }

protected:
  void SetUp() override {
    if (run("simulate spark.toml --time 0").err.find("lavapipe") == std::string::npos)
      GTEST_SKIP() << "this would hang a real GPU";
  }
};

TEST_F(Hung, ASignalEndsItAndLeavesNothing) {
  using namespace std::chrono_literals;
  const pid_t child = start_render();
  for (int waited = 0; !std::filesystem::exists(aside("ffmpeg.id")) && waited < 6000; ++waited)
    std::this_thread::sleep_for(10ms);
  std::this_thread::sleep_for(300ms);
  kill(child, SIGTERM);
  expect_clean_failure(child, "mote: interrupted");
  EXPECT_NE(kill(std::stoi(read(aside("ffmpeg.id"))), 0), 0) << "ffmpeg is still running";
}

// Mesa loses the device when a wait takes longer than this, as a driver's watchdog does.
TEST_F(Hung, ALostDeviceIsExplainedAndLeavesNothing) {
  expect_clean_failure(start_render({{"MESA_VK_MAX_TIMEOUT", "3000"}, {"RUST_BACKTRACE", "1"}}),
                       "mote: the GPU device was lost");
}

TEST_F(Export, ADeviceThatIsLostBetweenSubmitsIsExplainedWithNoPanic) {
  const auto lose_device = [&] {
    app::Gpu gpu;
    const app::Output output(path("a.png"));
    wgpuDeviceDestroy(gpu.device());
    gpu.submit([](WGPUCommandEncoder) {});
  };
  EXPECT_EXIT(lose_device(), testing::ExitedWithCode(bad_input), "mote: the GPU device was lost");
  EXPECT_THAT(files(), ElementsAre("a.toml", "spark.toml"));
}

}  // namespace
}  // namespace mote::test
