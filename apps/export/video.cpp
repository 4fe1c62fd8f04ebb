#include "export/video.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "common/error.hpp"
#include "common/files.hpp"
#include "common/process.hpp"
#include "export/worker_pool.hpp"

namespace mote::app {
namespace {

/// Frames are sRGB, whose primaries are BT.709's. Left to itself, ffmpeg would convert by BT.601 and tag nothing.
std::string to_yuv(std::string_view format) {
  return fmt::format(
      "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int,format={},"
      "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1",
      format);
}

/// The result is split at spaces, so no argument may contain one, or any text from the user.
std::string encoder_arguments(const Video& video) {
  const std::string extension = extension_of(video.name);
  const auto [width, height] = video.size;
  if (extension == ".gif") {
    // A palette for each frame: one for all would keep the whole video in memory until it was known.
    return fmt::format(
        "-filter_complex split[a][b];[a]palettegen=stats_mode=single:reserve_transparent={:d}[p];"
        "[b][p]paletteuse=new=1:dither=bayer:bayer_scale=4 -gifflags {} -f gif",
        video.transparent, video.transparent ? "0" : "offsetting");
  }
  // Given RGB, libwebp converts it itself, as its decoders expect.
  if (extension == ".webp") return "-vf format=bgra -c:v libwebp_anim -quality 90 -loop 0 -f webp";
  if (extension == ".webm") {
    return fmt::format("-vf {} -c:v libvpx-vp9 -crf 20 -b:v 0 -row-mt 1 -cpu-used 3 -f webm",
                       to_yuv(video.transparent ? "yuva420p" : "yuv420p"));
  }
  if (extension == ".mov") {
    // 422 has no alpha, and no odd widths.
    const bool is_444 = video.transparent || width % 2 == 1;
    const std::string_view opaque = is_444 ? "yuv444p10le" : "yuv422p10le";
    return fmt::format("-vf {} -c:v prores_ks -profile:v {} -movflags +write_colr -f mov",
                       to_yuv(video.transparent ? "yuva444p10le" : opaque), is_444 ? "4444" : "hq");
  }
  // Players accept H.264 only with 4:2:0 chroma subsampling, which needs even dimensions.
  return fmt::format(
      "-vf pad={}:{},fillborders=right={}:bottom={}:mode=smear,{} -c:v libx264 -crf 16 -movflags +faststart+write_colr "
      "-f mp4",
      width + (width % 2), height + (height % 2), width % 2, height % 2, to_yuv("yuv420p"));
}

std::vector<std::string> command_for(const Video& video, const AtomicFile& output) {
  const std::string fixed = fmt::format(
      "ffmpeg -nostdin -loglevel error -xerror -y -f rawvideo -pixel_format {} -video_size {}x{} -framerate {} -i "
      "pipe:0 {}",
      video.transparent ? "rgba" : "rgb0", video.size.width, video.size.height, video.fps, encoder_arguments(video));
  std::vector<std::string> arguments;
  for (const auto argument : std::views::split(fixed, ' ')) arguments.emplace_back(argument.begin(), argument.end());
  // The file: protocol keeps ffmpeg from reading the path as an option or a URL.
  arguments.push_back("file:" + output.temp_path().string());
  return arguments;
}

class VideoSink : public Sink {
public:
  explicit VideoSink(const Video& video)
      : output_(video.name),
        ffmpeg_(command_for(video, output_)),
        workers_(1, [this](const Frame& frame) { ffmpeg_.write(frame.bytes); }) {}

  VideoSink(const VideoSink&) = delete;
  VideoSink& operator=(const VideoSink&) = delete;

  /// The worker may be blocked writing to ffmpeg, and could not be joined.
  ~VideoSink() override { ffmpeg_.kill(); }

  void write(Frame frame) override { workers_.push(std::move(frame)); }

  void finish() override {
    workers_.finish();
    ffmpeg_.finish();
    if (std::filesystem::is_empty(output_.temp_path())) fail("ffmpeg wrote nothing");
    output_.commit();
  }

private:
  AtomicFile output_;
  Process ffmpeg_;
  WorkerPool workers_;
};

}  // namespace

bool is_video(const std::string& extension) {
  return std::ranges::count(std::array{".mp4", ".webm", ".mov", ".gif", ".webp"}, extension) > 0;
}

std::unique_ptr<Sink> video_sink(const Video& video) { return std::make_unique<VideoSink>(video); }

}  // namespace mote::app
