#include "cli/render_job.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <regex>

#include "common/files.hpp"
#include "common/log.hpp"
#include "export/video.hpp"

namespace mote::app {
namespace {

constexpr std::size_t max_path_bytes = 4096;
constexpr std::uint64_t max_sheet_side = 16384;

void require(bool condition, std::string_view flag, std::string_view message) {
  if (!condition) fail<UsageError>("{}: {}", flag, message);
}

FrameSchedule schedule_of(const Request& request, bool is_still) {
  FrameSchedule schedule{.start = is_still ? request.time : request.start.value_or(0),
                         .fps = request.fps,
                         .blur_samples = request.motion_blur,
                         .shutter = request.shutter,
                         .loops = request.loop};
  if (request.sheet) {
    schedule.frames = std::uint64_t{request.sheet->width} * request.sheet->height;
    if (request.duration) schedule.fps = static_cast<double>(schedule.frames) / *request.duration;
  } else if (request.duration) {
    schedule.frames = static_cast<std::uint64_t>(std::max(std::ceil((*request.duration * schedule.fps) - 1e-6), 1.0));
  } else if (request.frames) {
    schedule.frames = request.frames->end;
  }
  if (request.frames && request.frames->first >= schedule.frames) {
    fail<UsageError>("--frames: {} s at {} frames a second has only the frames 0:{}", request.duration.value_or(0),
                     schedule.fps, schedule.frames);
  }
  return schedule;
}

void check_sheet(Size cells, Size cell) {
  const std::uint64_t width = std::uint64_t{cells.width} * cell.width;
  const std::uint64_t height = std::uint64_t{cells.height} * cell.height;
  if (std::max(width, height) > max_sheet_side) {
    fail<UsageError>("--sheet: it would be {}x{}, past the limit of {} pixels a side; --size is that of one frame",
                     width, height, max_sheet_side);
  }
  if (std::max(width, height) > max_image_side) {
    print_stderr("mote: this sheet is {}x{}, and mote itself plays only those of up to {} pixels a side\n", width,
                 height, max_image_side);
  }
}

void check_video(const Request& request, const std::string& extension) {
  const auto [width, height] = request.play.size_in_pixels();
  require(extension != ".mp4" || !request.play.transparent, "--transparent",
          "an .mp4 has no alpha; write a .webm, a .mov, a .webp or a .gif, or PNG or EXR frames");
  if (extension == ".mp4" && (width % 2 == 1 || height % 2 == 1))
    print_stderr("mote: an .mp4 needs even sides, so the last row or column is repeated\n");
  require(extension != ".gif" || request.fps <= 100, "--fps", "a GIF holds at most 100 frames a second");
  if (extension == ".gif" && request.fps > max_gif_fps)
    print_stderr("mote: browsers play a GIF of over {} frames a second much too slowly\n", max_gif_fps);
}

}  // namespace

NamePattern::NamePattern(const std::string& name) : before_(name) {
  static const std::regex placeholder("%(0[1-9][0-9]?)?d");
  if (name.size() > max_path_bytes) fail<UsageError>("-o: the name is longer than {} bytes", max_path_bytes);
  std::smatch match;
  if (!std::regex_search(name, match, placeholder)) return;
  before_ = match.prefix();
  after_ = match.suffix();
  digits_ = match[1].matched ? std::stoi(match[1]) : 1;
  require(!std::regex_search(after_, placeholder), "-o " + name, "there can be only one place for the frame's number");
}

std::string NamePattern::name_of(std::uint64_t frame) const {
  return is_numbered() ? fmt::format("{}{:0{}}{}", before_, frame, digits_, after_) : before_;
}

std::vector<std::string> NamePattern::names_to_check(FrameRange range) const {
  namespace fs = std::filesystem;
  std::vector<std::string> names{name_of(range.first)};
  if (!is_numbered()) return names;
  // The number may be in a folder's name.
  const fs::path start(before_ + "0");
  const std::size_t prefix = start.filename().string().size() - 1;
  const std::size_t suffix = fs::path("0" + after_).begin()->string().size() - 1;
  std::error_code unlisted;
  for (const auto& entry : fs::directory_iterator(resolve_output(start.parent_path() / ".", unlisted), unlisted)) {
    const std::string name = entry.path().filename().string();
    if (name.size() <= prefix + suffix) continue;
    std::uint64_t frame = range.first;
    std::from_chars(name.data() + prefix, name.data() + name.size() - suffix, frame);
    if (frame > range.first && frame < range.end) names.push_back(name_of(frame));
  }
  return names;
}

RenderJob render_job(const Request& request) {
  const std::string output = request.output.value_or("");
  const std::string flag = "-o " + output;
  const std::string extension = extension_of(output);
  RenderJob job{.names = NamePattern(output),
                .kind = extension == ".exr" ? Frame::Kind::linear : Frame::Kind::srgb8,
                .is_video = is_video(extension),
                .is_still = !request.duration && !request.frames && !request.sheet};
  job.schedule = schedule_of(request, job.is_still);
  job.range = request.frames.value_or(FrameRange{0, job.schedule.frames});
  job.range.end = std::min(job.range.end, job.schedule.frames);

  const bool is_numbered = job.names.is_numbered();
  require(job.is_video || extension == ".png" || extension == ".exr", flag,
          "the name must end in .png, .exr, .mp4, .webm, .mov, .gif or .webp");
  if (request.sheet) {
    require(!job.is_video && !is_numbered, flag, "a sheet is one .png or .exr");
    check_sheet(*request.sheet, request.play.size_in_pixels());
  } else if (job.is_video) {
    require(!is_numbered, flag, "a video is one file, with no place for a frame's number");
    require(!job.is_still, flag, "a video needs --duration");
    check_video(request, extension);
  } else {
    require(job.is_still || is_numbered, flag, "a sequence needs a place for the frame's number, as in f_%04d.png");
    require(!job.is_still || !is_numbered, flag, "a numbered name needs --duration");
  }
  require(!request.start || !job.is_still, "--start", "it is for a sequence; the time of one image is --time");
  require(!request.loop || request.duration || request.sheet, "--loop", "it needs --duration");
  require(!request.resume || is_numbered, "--resume", "it needs a numbered name, as in f_%04d.png");
  return job;
}

}  // namespace mote::app
