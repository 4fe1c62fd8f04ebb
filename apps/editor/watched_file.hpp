#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <utility>

namespace mote::editor {

/// Notices a change to a file, however it is saved: in place, or by renaming another over it.
class WatchedFile {
public:
  /// Make it before reading the file, so that no change can slip between.
  explicit WatchedFile(std::filesystem::path path) : path_(std::move(path)), known_(stamp()), last_seen_(known_) {}

  /// True once for each change, when the file has looked the same twice running: an editor may be halfway through.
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
