#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/effect_file.hpp"
#include "common/exit_hook.hpp"
#include "editor/syntax.hpp"
#include "editor/watched_file.hpp"

namespace mote::editor {

/// An effect file that is open for editing: its text, the history of that, and how it stands with the disk.
class Draft {
public:
  /// Unsaved work is also kept in `recovery_folder`, in case the program is killed.
  Draft(const std::string& path_or_name, std::filesystem::path recovery_folder);

  [[nodiscard]] const std::string& name() const { return file_.name; }
  [[nodiscard]] bool is_shipped() const { return file_.shipped; }
  [[nodiscard]] const std::string& text() const { return file_.text; }

  /// Null while the text is not TOML.
  [[nodiscard]] const Item* root() const { return root_ ? &*root_ : nullptr; }

  /// For one load, at once. The files that the load reads are watched from then on.
  EffectSource source();

  /// What would be wrong with the effect if it had this text.
  Diagnostics check(const std::string& text);

  /// True once after the text, or a file that it names, has changed.
  bool needs_loading() { return std::exchange(changed_, false); }

  /// Edits up to the next `finish_gesture` are undone together.
  void edit(std::string text);
  void finish_gesture() { in_gesture_ = false; }
  [[nodiscard]] bool can_undo() const { return !earlier_.empty(); }
  [[nodiscard]] bool can_redo() const { return !later_.empty(); }
  void undo() { travel(earlier_, later_); }
  void redo() { travel(later_, earlier_); }

  /// Whether closing now would lose anything.
  [[nodiscard]] bool is_unsaved() const { return is_missing_ || last_read_ != text(); }

  /// Looks at the disk. A new version is taken, unless there are unsaved edits: then it is a conflict.
  void poll();
  [[nodiscard]] bool has_conflict() const { return conflict_; }

  /// Either way the other version is one undo away.
  void keep_mine();
  void take_disk();

  /// False if it finds a conflict, which must be settled first.
  [[nodiscard]] bool save();

  /// To a file that does not exist yet, with copies of the files that the effect names.
  void save_as(const std::filesystem::path& path);

  /// Unsaved work on this file that an earlier run left behind.
  [[nodiscard]] bool has_recovered() const { return recovered_.has_value(); }
  void restore_recovered();
  void discard_unsaved();

private:
  struct Asset {
    WatchedFile watch;
    std::optional<Result<Image>> image;
  };

  EffectSource watching_source();
  Asset& use_asset(const std::string& path);
  void show(std::string text);
  void replace(std::string text);
  void travel(std::vector<std::string>& from, std::vector<std::string>& to);
  void read_disk();
  [[nodiscard]] std::filesystem::path recovery_file() const;
  void keep_recoverable();

  /// An edit can hang the GPU or lose the device before the next `poll`, or in the middle of a gesture.
  void update_exit_hook();

  std::optional<WatchedFile> watch_;
  app::EffectFile file_;
  std::optional<Item> root_;
  std::string last_read_;
  bool is_missing_ = false;
  bool conflict_ = false;
  bool changed_ = true;

  std::vector<std::string> earlier_;
  std::vector<std::string> later_;
  bool in_gesture_ = false;

  std::map<std::string, Asset> assets_;
  std::map<std::string, Asset> former_assets_;

  std::filesystem::path recovery_folder_;
  std::optional<std::string> recovered_;
  std::optional<std::string> kept_for_recovery_;
  std::unique_ptr<app::ExitHook> keep_on_exit_;
};

}  // namespace mote::editor
