#include "common/archive.hpp"

#include <fmt/format.h>
#include <zip.h>

#include <utility>

namespace mote::app {

Result<std::shared_ptr<const Archive>> Archive::open(std::string bytes) {
  const auto archive = std::make_shared<Archive>();
  archive->bytes_ = std::move(bytes);
  zip_source_t* source = zip_source_buffer_create(archive->bytes_.data(), archive->bytes_.size(), 0, nullptr);
  archive->zip_ = {zip_open_from_source(source, ZIP_RDONLY, nullptr), zip_discard};
  if (archive->zip_) return std::shared_ptr<const Archive>(archive);
  zip_source_free(source);
  return Diagnostics{{.message = "it is not a ZIP archive, or it is damaged"}};
}

std::vector<std::string> Archive::paths() const {
  std::vector<std::string> all;
  for (zip_int64_t index = 0; index < zip_get_num_entries(zip_.get(), 0); ++index) {
    const char* name = zip_get_name(zip_.get(), index, 0);
    const std::string_view path = name != nullptr ? name : "/";
    if (!path.ends_with('/') && !path.starts_with("__MACOSX/")) all.emplace_back(path);
  }
  return all;
}

Result<std::string> Archive::read(const std::string& path, std::size_t max_bytes) const {
  zip_stat_t entry{};
  if (zip_stat(zip_.get(), path.c_str(), 0, &entry) != 0) return Diagnostics{{.message = "it is not in the archive"}};
  if (entry.size > max_bytes)
    return Diagnostics{{.message = fmt::format("it is larger than the limit of {} MiB", max_bytes >> 20U)}};
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(zip_.get(), entry.index, 0), zip_fclose);
  if (!file) return Diagnostics{{.message = fmt::format("it cannot be unpacked: {}", zip_strerror(zip_.get()))}};
  // Reading past the end verifies the checksum.
  std::string bytes(entry.size + 1, '\0');
  const zip_int64_t count = zip_fread(file.get(), bytes.data(), bytes.size());
  if (std::cmp_not_equal(count, entry.size) || zip_fread(file.get(), &bytes.back(), 1) != 0)
    return Diagnostics{{.message = "it is damaged in the archive"}};
  bytes.pop_back();
  return bytes;
}

}  // namespace mote::app
