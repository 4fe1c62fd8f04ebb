#include "common/files.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <random>

#include "common/error.hpp"
#include "platform/files.hpp"

namespace mote::app {
namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

Result<std::string> read_stream(std::FILE* file, std::uintmax_t expected_bytes, std::size_t max_bytes) {
  const Diagnostics too_large{
      {.message = fmt::format("the file is larger than the limit of {} MiB", max_bytes >> 20U)}};
  if (expected_bytes > max_bytes) return too_large;
  std::string bytes;
  bytes.reserve(expected_bytes);
  std::array<char, 1 << 16> buffer{};
  while (std::feof(file) == 0) {
    bytes.append(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), file));
    if (std::ferror(file) != 0) return Diagnostics{{.message = last_error().message()}};
    if (bytes.size() > max_bytes) return too_large;
  }
  return bytes;
}

}  // namespace

Result<std::string> read_file(const std::filesystem::path& path, std::size_t max_bytes) {
  const File file(std::fopen(path.string().c_str(), "rb"), std::fclose);
  if (!file) return Diagnostics{{.message = last_error().message()}};
  std::error_code has_no_size;
  const std::uintmax_t size = std::filesystem::file_size(path, has_no_size);
  return read_stream(file.get(), has_no_size ? 0 : size, max_bytes);
}

Result<std::string> read_ordinary_file(const std::filesystem::path& path, std::size_t max_bytes) {
  std::error_code ignored;
  if (std::filesystem::is_other(path, ignored)) return Diagnostics{{.message = "it is not an ordinary file"}};
  return read_file(path, max_bytes);
}

std::string read_stdin(std::size_t max_bytes) { return unwrap(read_stream(stdin, 0, max_bytes)); }

std::filesystem::path resolve_output(const std::filesystem::path& path, std::error_code& error) {
  const std::filesystem::path absolute = std::filesystem::absolute(path, error);
  return error ? absolute : std::filesystem::weakly_canonical(absolute, error);
}

AtomicFile::AtomicFile(const std::filesystem::path& path) : name_(path) {
  namespace fs = std::filesystem;
  // The rename would replace a symlink, and not its target.
  std::error_code unresolved;
  destination_ = resolve_output(path, unresolved);
  if (unresolved) throw_error(unresolved);
  try {
    if (fs::exists(destination_) && !fs::is_regular_file(destination_)) {
      throw Error({{.message = "cannot write: this exists and is not a file", .file = name_.string()}});
    }
    fs::create_directories(destination_.parent_path());
  } catch (const fs::filesystem_error& error) {
    throw_error(error.code());
  }
  temp_path_ = destination_.parent_path() / fmt::format(".mote-{:08x}.part", std::random_device()());
  const auto held = ExitHook::lock();
  file_.reset(platform::create_new_file(temp_path_));
  if (!file_) throw_error(last_error());
  remove_on_exit_.emplace([temp_path = temp_path_] { std::remove(temp_path.string().c_str()); });
}

AtomicFile::~AtomicFile() {
  file_.reset();
  std::error_code ignored;
  std::filesystem::remove(temp_path_, ignored);
}

void AtomicFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) throw_error(last_error());
}

void AtomicFile::commit() {
  if (std::fclose(file_.release()) != 0) throw_error(last_error());
  std::error_code error;
  if (const auto old = std::filesystem::status(destination_, error); std::filesystem::exists(old))
    std::filesystem::permissions(temp_path_, old.permissions(), error);
  std::filesystem::rename(temp_path_, destination_, error);
  if (error) throw_error(error);
}

void AtomicFile::throw_error(const std::error_code& why) const {
  throw Error({{.message = "cannot write: " + why.message(), .file = name_.string()}});
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  AtomicFile out(path);
  out.write(bytes);
  out.commit();
}

std::string extension_of(const std::filesystem::path& path) {
  std::string extension = path.extension().string();
  std::ranges::transform(extension, extension.begin(),
                         [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  return extension;
}

}  // namespace mote::app
