#include <cmath>
#include <regex>

#include "cli/commands.hpp"
#include "command/messages.hpp"
#include "common/files.hpp"
#include "common/png.hpp"

namespace mote::app {
namespace {

constexpr std::size_t longest_path = 4096;

/// An output's name, which may have a place for the frame's number: `%d` or `%04d`. Any other `%` is itself.
class Pattern {
public:
  explicit Pattern(const std::string& name) : before_(name) {
    static const std::regex place("%(0[1-9][0-9]?)?d");
    if (name.size() > longest_path) fail<UsageError>("-o: the name is longer than {} bytes", longest_path);
    std::smatch match;
    if (!std::regex_search(name, match, place)) return;
    before_ = match.prefix();
    after_ = match.suffix();
    digits_ = match[1].matched ? std::stoi(match[1]) : 1;
    if (std::regex_search(after_, place))
      fail<UsageError>("-o {}: there can be only one place for the frame's number", name);
  }

  [[nodiscard]] bool is_numbered() const { return digits_ > 0; }

  [[nodiscard]] std::string name_of(std::uint64_t frame) const {
    return is_numbered() ? fmt::format("{}{:0{}}{}", before_, frame, digits_, after_) : before_;
  }

private:
  std::string before_;
  std::string after_;
  int digits_ = 0;
};

/// Empty for a still.
std::optional<FrameRange> frames_of(const Request& request) {
  if (!request.duration) return request.frames;
  const auto count = static_cast<std::uint64_t>(std::max(std::ceil((*request.duration * request.fps) - 1e-6), 1.0));
  if (request.frames && request.frames->end > count) {
    fail<UsageError>("--frames: {} s at {} frames a second has only the frames 0:{}", *request.duration, request.fps,
                     count);
  }
  return request.frames.value_or(FrameRange{0, count});
}

}  // namespace

void render(const Request& request) {
  const std::string output = request.output.value_or("");
  const Pattern pattern(output);
  const std::optional<FrameRange> sequence = frames_of(request);
  if (extension_of(output) != ".png") fail<UsageError>("-o {}: the name must end in .png", output);
  if (sequence && !pattern.is_numbered())
    fail<UsageError>("-o {}: a sequence needs a place for the frame's number, as in f_%04d.png", output);
  if (!sequence && pattern.is_numbered()) fail<UsageError>("-o {}: a numbered name needs --duration", output);
  const FrameRange frames = sequence.value_or(FrameRange{0, 1});

  const EffectFile file = EffectFile::open(request.effects.front());
  Gpu gpu(request.adapter);
  Player player(gpu, file, request.play);
  const Picture picture(gpu, request.play.size_in_pixels());
  // Drawing the start finds a picture too large for memory before any time is spent.
  player.show(0, picture);
  Output::check(pattern.name_of(frames.first));
  mention_software(gpu);
  {
    Progress progress;
    for (std::uint64_t frame = frames.first; frame < frames.end; ++frame) {
      const double time = sequence ? static_cast<double>(frame) / request.fps : request.time;
      if (time > 0) player.show(time, picture);
      write_file(pattern.name_of(frame), encode_png(picture.read()));
      progress.show(static_cast<double>(frame + 1 - frames.first) / static_cast<double>(frames.end - frames.first));
    }
  }
  const std::vector<EmitterCounts> counts = player.counts();
  mention_drops(player.info(), counts);
  if (!sequence) mention_emptiness(counts, request.time);
}

}  // namespace mote::app
