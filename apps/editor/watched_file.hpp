#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <utility>

namespace mote::editor {

/// Detects changes to a file, whether it is saved in place or replaced by a rename.
class WatchedFile {
public:
  /// Construct it before reading the file, so that no change is missed.
  explicit WatchedFile(std::filesystem::path path) : path_(std::move(path)), known_(stamp()), last_seen_(known_) {}

  /// True once per change, debounced: two polls must agree, since an editor may still be writing the file.
  bool has_changed() {
    const Stamp now = stamp();
    const bool settled = std::exchange(last_seen_, now) == now;
    return settled && std::exchange(known_, now) != now;
  }

private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  [[nodiscard]] Stamp stamp() const {
    std::error_code missing;
    return {std::filesystem::last_write_time(path_, missing), std::filesystem::file_size(path_, missing)};
  }

  std::filesystem::path path_;
  Stamp known_;
  Stamp last_seen_;
};

}  // namespace mote::editor
