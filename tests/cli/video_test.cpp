// Video formats, and an ffmpeg that fails.
#include <webp/demux.h>

#include "export_fixture.hpp"

namespace mote::test {
namespace {

TEST_F(Export, NtscFrameRatesAreExact) {
  for (const std::string rate : {"24000/1001", "30000/1001"}) {
    mote("render a.toml -o a.mp4 --size 64x48 --duration 0.5 --fps " + rate);
    EXPECT_EQ(probe_stream("a.mp4")["r_frame_rate"], rate);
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
      const nlohmann::json stream = probe_stream(name);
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
      const Image frame = decode_frame(name, 8);
      EXPECT_TRUE(is_close(pixel_at(frame, 32, 12), {255, 128, 0, 255}, 4));
      EXPECT_TRUE(is_close(pixel_at(frame, frame.size.width - 1, frame.size.height - 1), {0x20, 0x40, 0xc0, 255}, 4));
    }
  }
}

TEST_F(Export, AlphaIsRightInEveryFormatThatHasIt) {
  const std::string flags = " --size 64x48 --transparent --duration 2.5 --fps 4";
  mote("render a.toml -o %d.png" + flags);
  EXPECT_TRUE(is_close(pixel_at(picture("8.png"), 12, 36), {255, 255, 255, 128}, 1));
  for (const std::string name : {"a.webm", "a.mov", "a.gif"}) {
    mote(fmt::format("render a.toml -o {}{}", name, flags));
    const Image frame = decode_frame(name, 8);
    EXPECT_TRUE(is_close(pixel_at(frame, 32, 12), {255, 128, 0, 255}, 4)) << name;
    EXPECT_TRUE(name == "a.gif" || is_close(pixel_at(frame, 12, 36), {255, 255, 255, 128}, 3)) << name;
    EXPECT_LE(pixel_at(frame, 8, 12)[3], 2) << "its earlier position is transparent again in " << name;
  }
  mote("render a.toml -o a.exr --size 64x48 --transparent");
  const std::vector<Imf::Rgba> pixels = read_exr("a.exr");
  EXPECT_EQ(std::pair(float{pixels.at((36 * 64) + 12).g}, float{pixels.at((36 * 64) + 12).a}), std::pair(0.5F, 0.5F));
  EXPECT_EQ(pixels.at(0).b + pixels.at(0).a, 0);
  expect_refusal("render a.toml -o a.mp4" + flags, bad_usage, "no alpha");
}

TEST_F(Export, AnAnimatedWebPHasItsFramesTimesAndAlpha) {
  const std::string progress = mote("render a.toml -o a.webp --size 64x48 --transparent --duration 2.5 --fps 4 --json");
  EXPECT_EQ(split(progress, '\n').back(), R"({"done":10,"frames":10})");
  const std::string bytes = read("a.webp");
  const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
  const std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> decoder(WebPAnimDecoderNew(&data, nullptr),
                                                                             WebPAnimDecoderDelete);
  WebPAnimInfo info{};
  ASSERT_TRUE(WebPAnimDecoderGetInfo(decoder.get(), &info));
  EXPECT_EQ(std::pair(info.frame_count, info.loop_count), std::pair(10U, 0U));
  for (int number = 0; number < 10; ++number) {
    std::uint8_t* rgba = nullptr;
    int end_milliseconds = 0;
    ASSERT_TRUE(WebPAnimDecoderGetNext(decoder.get(), &rgba, &end_milliseconds));
    EXPECT_EQ(end_milliseconds, 250 * (number + 1));
    if (number != 8) continue;
    const Image frame{.size = {64, 48}, .rgba = {rgba, rgba + (std::size_t{4} * 64 * 48)}};
    EXPECT_TRUE(is_close(pixel_at(frame, 32, 12), {255, 128, 0, 255}, 4));
    EXPECT_TRUE(is_close(pixel_at(frame, 12, 36), {255, 255, 255, 128}, 3));
    EXPECT_EQ(pixel_at(frame, 8, 12)[3], 0) << "its earlier position is transparent again";
  }
}

TEST_F(Export, WithNothingEnabledThereIsOnlyTheBackground) {
  write("off.toml",
        "warm_up = 1\nview = { background = '#204060', trail = 0.1 }\nemitter = { enabled = false, rate = 9 }");
  EXPECT_THAT(run("render off.toml -o a.png --size 8x8").err, HasSubstr("enabled = false"));
  EXPECT_TRUE(is_close(pixel_at(picture("a.png"), 4, 4), {0x20, 0x40, 0x60, 255}, 1));
  mote("render off.toml -o a.png --size 8x8 --sheet 2x2 --duration 1 --loop");
  EXPECT_EQ(mote("simulate off.toml"), "{\"time\":2.0,\"emitters\":[]}\n");
  expect_refusal("simulate off.toml -o a.csv", bad_input, "no emitter");
}

TEST_F(Export, NamesAreNeverOptionsUrlsOrShellCode) {
  for (const std::string name : {"-y.mp4", "pipe:1.gif", "$(touch x); `a` \"b\".webm", "100%.mov"}) {
    mote(fmt::format("render a.toml '--output={}' --size 16x16 --duration 0.1", name));
    EXPECT_THAT(files(), testing::UnorderedElementsAre(name, "a.toml", "spark.toml"));
    EXPECT_GT(read(name).size(), 100);
    std::filesystem::remove(path(name));
  }
}

TEST_F(Export, AnFfmpegThatIsMissingOrDiesHarmsNothing) {
  write("old.mp4", "old");
  const std::string job = "render a.toml -o old.mp4 --size 256x256 --duration 0.2";
  expect_refusal(job, bad_input, "ffmpeg, which is not on PATH", {.environment = {{"PATH", aside("none")}}});
  const std::string begin_writing = "for last; do :; done; echo half >\"${last#file:}\"\n";
  expect_refusal(job, bad_input, "ffmpeg ended early",
                 with_fake_ffmpeg(begin_writing + "head -c 300000 >/dev/null; kill -9 $$"));
  for (const char* status : {"1", "0"}) {
    expect_refusal(job, bad_input, "No space left",
                   with_fake_ffmpeg(begin_writing + "cat >/dev/null; echo No space left >&2; exit " + status));
  }
  expect_refusal(job, bad_input, "wrote nothing", with_fake_ffmpeg("cat >/dev/null"));
}

TEST_F(Export, AnFfmpegThatRunsOutOfDiskHarmsNothing) {
  for (const std::string name : {"old.mov", "old.mp4", "old.webm", "old.gif"}) {
    write(name, "old");
    expect_refusal(fmt::format("render a.toml -o {} --size 64x64 --duration 1", name), bad_input, "ffmpeg",
                   with_fake_ffmpeg(R"(ulimit -f 1; PATH=${PATH#*:} exec ffmpeg "$@")"));
  }
}

}  // namespace
}  // namespace mote::test
