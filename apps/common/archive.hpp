#pragma once

#include <memory>
#include <string>
#include <vector>

#include "mote/result.hpp"

struct zip;

namespace mote::app {

inline constexpr std::size_t max_archive_bytes = std::size_t{1} << 30U;

/// A ZIP archive in memory. Nothing is extracted to disk.
class Archive {
public:
  /// A problem's message says why, without the path.
  static Result<std::shared_ptr<const Archive>> open(std::string bytes);

  /// Of its files, without those that macOS adds.
  [[nodiscard]] std::vector<std::string> paths() const;

  [[nodiscard]] Result<std::string> read(const std::string& path, std::size_t max_bytes) const;

private:
  std::string bytes_;
  std::unique_ptr<zip, void (*)(zip*)> zip_{nullptr, nullptr};
};

}  // namespace mote::app
