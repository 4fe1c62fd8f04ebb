#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "editing/actions.hpp"
#include "editor/document.hpp"
#include "editor/export_job.hpp"
#include "editor/playback.hpp"
#include "editor/screenshot.hpp"

namespace mote::viewer {

/// The open document, its playback, and the operations on them. Independent of the UI.
class EditorState {
public:
  using Clock = std::chrono::steady_clock;

  enum class Dialog : std::uint8_t {
    none,
    templates,
    open,
    save_as,
    asset,
    export_file,
    unsaved,
    conflict,
    recovered,
    keys
  };

  struct Notification {
    std::string text;
    bool is_error = false;
    Clock::time_point until;
  };

  /// What the asset browser is open for.
  struct FileRequest {
    KeyInfo key;
    std::function<void(const std::string& name)> use;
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

  /// The effect's; or the current one, if it has none.
  [[nodiscard]] std::filesystem::path own_folder() const;

  /// Empty while the text is not TOML. Valid until the next edit.
  [[nodiscard]] std::optional<editor::Outline> outline() const;
  [[nodiscard]] editor::Validator validator();

  /// Asks for the files that it needs, if any, and then selects what it has added.
  void apply(const editor::Action& action, const std::vector<std::string>& files = {});

  /// Opens the asset browser for a key.
  void browse_for(const editor::Field& field);
  /// The asset browser's answer.
  void choose_file(const editor::AssetFile& file);
  /// Gives a dropped file to the key that it fell on. Without one, an effect is opened, and any other file goes where
  /// it is most likely wanted.
  void drop_file(const std::string& path, const std::optional<editor::Field>& field);

  /// Selects a table, or the one that a key is in, and scrolls the inspector to it.
  void select(const editor::Path& path);
  void toggle_solo(const std::string& emitter);

  /// Whether the user has moved the camera to a view that the file could hold.
  [[nodiscard]] bool is_camera_moved() const;
  /// The edit that writes that view to the file.
  [[nodiscard]] editor::Edit keep_view_edit() const;

  /// Of what the viewport shows: with unsaved changes, the camera as it has been moved, and only the solo emitters.
  void start_export(const editor::ExportSettings& settings);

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

  editor::Path selection;  ///< A table; or empty for the effect itself.
  editor::Path revealed;   ///< What the inspector is to scroll to, if anything.
  std::set<std::string> solo_emitters;
  FileRequest file_request;

  std::unique_ptr<editor::ExportJob> export_job;  ///< While one is running.
  std::string export_path;

private:
  void notify(std::string text, bool is_error = false);
  void reload();
  void correct_selection();
  void poll_export();
  [[nodiscard]] std::string shown_text() const;
  void confirm_unsaved(std::function<void()> action);
  void proceed();

  std::function<void()> pending_action_;
  Clock::time_point next_poll_;
};

}  // namespace mote::viewer
