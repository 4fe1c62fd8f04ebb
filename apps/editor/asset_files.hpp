// The images, models, fonts and modules that an effect can be given.
#pragma once

#include <compare>
#include <filesystem>
#include <string>

namespace mote::editor {

struct AssetFile {
  std::string path;  ///< Absolute, or else that of a shipped file.

  [[nodiscard]] bool is_shipped() const { return std::filesystem::path(path).is_relative(); }

  auto operator<=>(const AssetFile&) const = default;
};

/// Returns the name by which an effect in `folder` reads the file. One from elsewhere is copied there, with its buffers
/// and textures, so that the folder holds all that the effect needs. No other file is replaced.
std::string import_asset(const AssetFile& file, const std::filesystem::path& folder);

}  // namespace mote::editor
