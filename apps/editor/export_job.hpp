// An export from the editor. `mote render` does it, so it is at full quality, and the editor stays responsive.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "common/process.hpp"
#include "mote/scene.hpp"

namespace mote::editor {

struct ExportSettings {
  enum class Kind : std::uint8_t { still, video, flipbook };

  Kind kind = Kind::still;
  std::string path;      ///< Its extension decides the format.
  Size size{1280, 720};  ///< In logical pixels; for a flipbook, of one frame.
  double scale = 1;
  double start = 0;  ///< Or a still's time.
  double duration = 4;
  double frames_per_second = 30;
  Size cells{8, 8};
  bool is_transparent = false;
  bool loops = false;
  bool has_motion_blur = false;
  bool has_scenery = true;
  bool has_bloom = true;  ///< No flag leaves it out: the text must.
};

std::vector<std::string> render_flags(const ExportSettings& settings);

class ExportJob {
public:
  enum class State : std::uint8_t { running, done, cancelled, failed };

  /// Renders `text` in place of that of `effect`, which is a name as `program` takes it.
  ExportJob(const std::filesystem::path& program, const std::string& effect, const std::string& text,
            std::vector<std::string> flags);

  /// Does not wait.
  State poll();

  /// It leaves no unfinished file.
  void cancel();

  [[nodiscard]] std::uint64_t frames_done() const { return frames_done_; }
  [[nodiscard]] std::uint64_t frames() const { return frames_; }  ///< 0 until the first is done.

  /// Its warnings, or why it failed.
  [[nodiscard]] const std::string& messages() const { return messages_; }

private:
  void read_line(const std::string& line);

  app::Process process_;
  State state_ = State::running;
  bool is_cancelled_ = false;
  std::string unread_;
  std::string messages_;
  std::uint64_t frames_done_ = 0;
  std::uint64_t frames_ = 0;
};

}  // namespace mote::editor
