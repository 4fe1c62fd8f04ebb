#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace mote::viewer {

/// One folder of the file system at a time, for the dialogs that choose a file.
class FolderBrowser {
public:
  using Filter = std::function<bool(const std::string& name)>;

  /// Lists a folder, with only the files that `filter` accepts.
  void open(const std::filesystem::path& folder, Filter filter);

  /// A text field with the folder's path. Returns a file whose path the user has typed.
  std::optional<std::filesystem::path> path_field();

  /// A list of its entries. Returns a file that the user has clicked.
  std::optional<std::filesystem::path> list(float height);

  /// Enters a folder, or returns a file.
  std::optional<std::filesystem::path> choose(const std::string& entry);

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

  /// Subfolders, which end in a slash, and then files.
  [[nodiscard]] const std::vector<std::string>& entries() const { return entries_; }

private:
  Filter filter_;
  std::filesystem::path folder_;
  std::string typed_;
  std::vector<std::string> entries_;
};

/// A text field for the path of a new file, and a button that browses for its folder. True when Enter is pressed in it.
bool path_chooser(FolderBrowser& browser, std::string& path);

}  // namespace mote::viewer
