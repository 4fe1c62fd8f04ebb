#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "editor/document.hpp"
#include "editor/playback.hpp"
#include "editor/screenshot.hpp"

namespace mote::viewer {

/// The open document, its playback, and the operations on them. Independent of the UI.
class EditorState {
public:
  using Clock = std::chrono::steady_clock;

  enum class Dialog : std::uint8_t { none, open, save_as, unsaved, conflict, recovered, keys };

  struct Notification {
    std::string text;
    bool is_error = false;
    Clock::time_point until;
  };

  EditorState(app::Gpu& gpu, editor::Document first, const app::PlayOptions& options);

  /// The folder for autosaves, in case the program is killed.
  static std::filesystem::path recovery_folder();

  /// Polls the files periodically, and reloads whatever has changed.
  void refresh();

  // Both prompt first if there are unsaved changes.
  void open(const std::string& path_or_name);
  void quit();

  void save();
  void save_as(const std::string& path);

  /// Call after every frame. Saves a requested screenshot once it is ready.
  void save_screenshot(const editor::Playback::Viewport& viewport);

  /// Responses to the unsaved-changes prompt.
  void discard_and_proceed();
  void cancel();

  /// Runs `action`, and shows any exception as a notification instead of propagating it.
  void catch_errors(const std::function<void()>& action);

  editor::Document document;
  editor::Playback playback;
  editor::Screenshot screenshot;
  Diagnostics problems;  ///< From the latest load.
  Dialog dialog = Dialog::none;
  std::optional<Notification> notification;
  bool finished = false;

private:
  void notify(std::string text, bool is_error = false);
  void confirm_unsaved(std::function<void()> action);
  void proceed();

  std::function<void()> pending_action_;
  Clock::time_point next_poll_;
};

}  // namespace mote::viewer
