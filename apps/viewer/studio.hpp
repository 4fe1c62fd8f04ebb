#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "editor/draft.hpp"
#include "editor/playback.hpp"
#include "editor/screenshot.hpp"

namespace mote::viewer {

/// What the viewer has open, and everything that the user can do to it. It knows nothing of how that is shown.
class Studio {
public:
  using Clock = std::chrono::steady_clock;

  enum class Dialog : std::uint8_t { none, open, save_as, unsaved, conflict, recovered, keys };

  struct Notice {
    std::string text;
    bool is_error = false;
    Clock::time_point until;
  };

  Studio(app::Gpu& gpu, editor::Draft first, const app::PlayOptions& options);

  /// Where unsaved work is kept in case the program is killed.
  static std::filesystem::path recovery_folder();

  /// Looks at the disk now and then, and loads whatever has changed.
  void refresh();

  // Each of these asks first if it would lose unsaved work.
  void open(const std::string& path_or_name);
  void quit();

  void save();
  void save_as(const std::string& path);

  /// Call after every frame. It saves a screenshot that has been asked for, once that is ready.
  void save_screenshot(const editor::Playback::Screen& screen);

  /// Answers to the question whether to save first.
  void discard_and_go_on();
  void cancel();

  /// Runs `action`, and shows any failure in place of passing it on.
  void guarded(const std::function<void()>& action);

  editor::Draft draft;
  editor::Playback playback;
  editor::Screenshot screenshot;
  Diagnostics problems;  ///< Of the latest load.
  Dialog dialog = Dialog::none;
  std::optional<Notice> notice;
  bool finished = false;

private:
  void tell(std::string text, bool is_error = false);
  void once_work_is_safe(std::function<void()> action);
  void go_on();

  std::function<void()> waiting_;
  Clock::time_point next_poll_;
};

}  // namespace mote::viewer
