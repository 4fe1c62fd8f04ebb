#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/effect_file.hpp"
#include "common/exit_hook.hpp"
#include "common/files.hpp"
#include "editing/edits.hpp"
#include "editing/toml_tree.hpp"
#include "editing/values.hpp"
#include "editor/asset_files.hpp"
#include "editor/watched_file.hpp"

namespace mote::editor {

/// An effect file that is open for editing: its text, its undo history, and whether it matches the file on disk.
class Document {
public:
  /// Unsaved changes are autosaved to `recovery_folder`, in case the program is killed.
  Document(const std::string& path_or_name, std::filesystem::path recovery_folder);

  [[nodiscard]] const std::string& name() const { return file_.name; }
  /// It is a shipped effect, a template or in an archive, and so can be saved only under a new name.
  [[nodiscard]] bool is_packed() const { return file_.read_packed != nullptr; }
  /// What another program can open it by.
  [[nodiscard]] std::string path_or_name() const;
  [[nodiscard]] const std::string& text() const { return file_.text; }

  /// Null while the text is not TOML.
  [[nodiscard]] const TomlNode* root() const { return root_ ? &*root_ : nullptr; }

  /// Valid for one immediate load. The files that the load reads are watched from then on.
  EffectSource source();

  /// The diagnostics that the effect would have with this text.
  Diagnostics check(const std::string& text);

  /// Makes a file available to the effect, and returns the name that its text must give.
  std::string import_file(const AssetFile& file);

  /// As FileBounds, of a file that the text names.
  std::optional<Extent> file_bounds(const std::string& name, KeyInfo::File kind);

  /// True once after each change to the text or to an asset that it references.
  bool take_reload_request() { return std::exchange(changed_, false); }
  void request_reload() { changed_ = true; }

  /// Edits up to the next `end_undo_group` are undone together.
  void edit(std::string text);
  void end_undo_group() { in_undo_group_ = false; }
  [[nodiscard]] bool can_undo() const { return !undo_stack_.empty(); }
  [[nodiscard]] bool can_redo() const { return !redo_stack_.empty(); }
  void undo() { step_history(undo_stack_, redo_stack_); }
  void redo() { step_history(redo_stack_, undo_stack_); }

  /// Whether closing now would lose anything.
  [[nodiscard]] bool is_unsaved() const { return is_missing_ || disk_text_ != text(); }

  /// Checks the file on disk. A new version is loaded, unless there are unsaved edits: then it is a conflict.
  void poll();
  [[nodiscard]] bool has_conflict() const { return conflict_; }

  /// Resolve a conflict. After either, undo restores the other version.
  void keep_mine();
  void load_from_disk();

  /// False if it finds a conflict, which must be resolved first.
  [[nodiscard]] bool save();

  /// Saves to a file that does not exist yet, and copies the effect's assets beside it.
  void save_as(const std::filesystem::path& path);

  /// Whether an earlier run left a recovery file for this document.
  [[nodiscard]] bool has_recovered() const { return recovered_.has_value(); }
  void restore_recovered();
  void discard_unsaved();

private:
  struct CachedModel {
    Result<Model> model;
    std::vector<std::string> files;  ///< Its own, and its buffers and textures.
  };

  struct Asset {
    WatchedFile watch;
    std::optional<Result<Image>> image;
    std::map<ModelUse, CachedModel> models;
    std::map<KeyInfo::File, std::optional<Extent>> bounds;
  };

  [[nodiscard]] bool is_shipped() const { return is_packed() && app::extension_of(opened_as_) != ".zip"; }
  EffectSource watching_source();
  Asset& watch_asset(const std::string& path);
  void forget_models_that_read(const std::string& file);
  std::optional<Extent> read_bounds(const std::string& path, KeyInfo::File kind);
  Entries import_named_files(const std::filesystem::path& folder);
  void set_text(std::string text);
  void replace(std::string text);
  void step_history(std::vector<std::string>& from, std::vector<std::string>& to);
  void read_disk();
  [[nodiscard]] std::filesystem::path recovery_file() const;
  void autosave();

  /// An edit can hang the GPU or lose the device before the next `poll`, or in the middle of a gesture.
  void update_exit_hook();

  std::optional<WatchedFile> watch_;
  std::string opened_as_;
  app::EffectFile file_;
  std::optional<TomlNode> root_;
  std::string disk_text_;
  bool is_missing_ = false;
  bool conflict_ = false;
  bool changed_ = true;

  std::vector<std::string> undo_stack_;
  std::vector<std::string> redo_stack_;
  bool in_undo_group_ = false;

  std::map<std::string, Asset> assets_;
  std::map<std::string, Asset> previous_assets_;
  std::vector<std::string> files_read_;

  std::filesystem::path recovery_folder_;
  std::optional<std::string> recovered_;
  std::optional<std::string> autosaved_text_;
  std::unique_ptr<app::ExitHook> autosave_hook_;
};

}  // namespace mote::editor
