// Two small effects for the tests of `mote render`'s formats, and readers for what it writes.
#pragma once

#include <ImfRgbaFile.h>
#include <sys/wait.h>

#include <nlohmann/json.hpp>

#include "command_line.hpp"

namespace mote::test {

/// An orange square that moves 10 pixels a second, above a half-transparent white one.
inline constexpr std::string_view two_squares = R"(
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

inline constexpr std::string_view spark = R"(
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
    write("a.toml", two_squares);
    write("spark.toml", spark);
  }

  /// Runs another program, and gives its output.
  [[nodiscard]] std::string output_of(const std::string& program, const std::string& arguments) const {
    int wait_status = -1;
    waitpid(start(command(program, arguments), "other", {}), &wait_status, 0);
    EXPECT_EQ(wait_status, 0) << program << ' ' << arguments << '\n' << read(aside("other.err"));
    return read(aside("other.out"));
  }

  [[nodiscard]] nlohmann::json probe_stream(const std::string& name) const {
    return nlohmann::json::parse(
        output_of("ffprobe", "-v error -count_frames -show_streams -of json " + name))["streams"][0];
  }

  /// Decoded by ffmpeg, according to the file's colour tags.
  [[nodiscard]] Image decode_frame(const std::string& name, int frame) const {
    // Only this decoder reads a WebM's alpha.
    std::ignore =
        output_of("ffmpeg", fmt::format("-v error -y {} -i {} -vf select=eq(n\\,{}) -frames:v 1 -pix_fmt rgba {}",
                                        name.ends_with(".webm") ? "-c:v libvpx-vp9" : "", name, frame,
                                        aside("frame.png").string()));
    return picture(aside("frame.png"));
  }

  [[nodiscard]] std::vector<Imf::Rgba> read_exr(const std::string& name) const {
    Imf::RgbaInputFile file(path(name).c_str());
    const Imath::V2i size = file.dataWindow().max + Imath::V2i(1);
    std::vector<Imf::Rgba> pixels(static_cast<std::size_t>(size.x) * size.y);
    file.setFrameBuffer(pixels.data(), 1, size.x);
    file.readPixels(0, size.y - 1);
    return pixels;
  }

  [[nodiscard]] std::vector<float> red_channel(const std::string& name) const {
    std::vector<float> reds;
    for (const Imf::Rgba& pixel : read_exr(name)) reds.push_back(pixel.r);
    return reds;
  }

  static testing::AssertionResult is_close(const Pixel& seen, const Pixel& expected, int tolerance) {
    const bool holds = std::ranges::equal(seen, expected, [&](int a, int b) { return std::abs(a - b) <= tolerance; });
    return testing::AssertionResult(holds) << testing::PrintToString(seen);
  }

  /// Puts a shell script named ffmpeg first on PATH.
  [[nodiscard]] Conditions with_fake_ffmpeg(const std::string& script) const {
    write(aside("bin/ffmpeg"), "#!/bin/sh\n" + script);
    std::filesystem::permissions(aside("bin/ffmpeg"), std::filesystem::perms::owner_all);
    return {.environment = {{"PATH", fmt::format("{}:{}", aside("bin").string(), std::getenv("PATH"))}}};
  }
};

}  // namespace mote::test
