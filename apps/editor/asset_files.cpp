#include "editor/asset_files.hpp"

#include <algorithm>
#include <map>

#include "common/effect_file.hpp"
#include "common/error.hpp"
#include "common/files.hpp"
#include "common/model_file.hpp"
#include "editing/file_types.hpp"
#include "import/side_files.hpp"

namespace mote::editor {
namespace {

/// By their paths below `base`.
std::map<std::filesystem::path, std::string> read_with_side_files(const AssetFile& file,
                                                                  const std::filesystem::path& base) {
  std::map<std::filesystem::path, std::string> contents;
  const app::FileReader read = [&](const std::string& path, std::size_t max_bytes) {
    Result<std::string> bytes = app::read_shipped(path, max_bytes);
    if (bytes) contents[base.empty() ? path : std::filesystem::path(path).lexically_relative(base).string()] = *bytes;
    return bytes;
  };
  const bool is_model = is_file_for(KeyInfo::File::mesh, file.path);
  if (is_model && app::read_model_file(file.path, ModelUse::mesh, base, read)) return contents;
  // It may be a point cloud. If it is not, the effect's load will say what is wrong with it.
  if (const Result<std::string> bytes = read(file.path, app::max_model_file_bytes); !bytes)
    app::fail("{}: {}", file.path, bytes.problems().front().message);
  return contents;
}

bool is_free_for(const std::filesystem::path& path, const std::string& bytes) {
  std::error_code ignored;
  if (!std::filesystem::exists(std::filesystem::symlink_status(path, ignored))) return true;
  const Result<std::string> existing = app::read_file(path, bytes.size());
  return existing && *existing == bytes;
}

}  // namespace

std::string import_asset(const AssetFile& file, const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  const fs::path path(file.path);
  if (!file.is_shipped()) {
    const fs::path inside = (fs::weakly_canonical(path.parent_path()) / path.filename())
                                .lexically_relative(fs::weakly_canonical(fs::absolute(folder / ".")));
    if (!inside.empty() && *inside.begin() != "..") return inside.generic_string();
  }
  const auto contents = read_with_side_files(file, file.is_shipped() ? fs::path() : path.parent_path());
  fs::path subfolder = file.is_shipped() ? "" : "assets";
  const auto fits = [&](const auto& each) { return is_free_for(folder / subfolder / each.first, each.second); };
  for (int number = 2; !std::ranges::all_of(contents, fits); ++number) subfolder = fmt::format("assets{}", number);
  for (const auto& [name, bytes] : contents) {
    if (!fs::exists(folder / subfolder / name)) app::write_file(folder / subfolder / name, bytes);
  }
  return (subfolder / (file.is_shipped() ? path : path.filename())).generic_string();
}

}  // namespace mote::editor
