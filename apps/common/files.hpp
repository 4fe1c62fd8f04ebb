#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "common/exit_hook.hpp"
#include "mote/result.hpp"

namespace mote::app {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// A problem's message says why, without the path.
Result<std::string> read_file(const std::filesystem::path& path, std::size_t max_bytes);

/// Refuses a pipe or a terminal, on which it could wait for ever.
Result<std::string> read_ordinary_file(const std::filesystem::path& path, std::size_t max_bytes);

std::string read_stdin(std::size_t max_bytes);

/// The file that writing to `path` replaces or creates: with symlinks resolved, and any `..` after a missing folder.
std::filesystem::path resolve_output(const std::filesystem::path& path, std::error_code& error);

/// A file that is written under a temporary name and renamed, so it appears whole or not at all. Missing folders are
/// made, and a file that is replaced keeps its permissions.
class AtomicFile {
public:
  explicit AtomicFile(const std::filesystem::path& path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  /// Fails now, and not after a long run, if `path` cannot be written.
  static void check(const std::filesystem::path& path) { const AtomicFile probe(path); }

  /// Where it is until it is committed: an absolute path, which another program may write.
  [[nodiscard]] const std::filesystem::path& temp_path() const { return temp_path_; }

  void write(std::string_view bytes);
  void commit();

private:
  [[noreturn]] void throw_error(const std::error_code& why) const;

  std::filesystem::path name_;
  std::filesystem::path destination_;
  std::filesystem::path temp_path_;
  File file_{nullptr, std::fclose};
  std::optional<ExitHook> remove_on_exit_;
};

/// Through an AtomicFile.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// With its dot, in lower case.
std::string extension_of(const std::filesystem::path& path);

}  // namespace mote::app
