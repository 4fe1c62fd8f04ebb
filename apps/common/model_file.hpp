// A model in any format that the programs read, with the files that it names.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "mote/model.hpp"

namespace mote::app {

using FileReader = std::function<Result<std::string>(const std::string& path, std::size_t max_bytes)>;

/// Every file comes from `read`. Models are often downloaded, so the buffers and textures that one names must be within
/// its own folder or `effect_folder`.
Result<Model> read_model_file(const std::string& path, ModelUse use, const std::filesystem::path& effect_folder,
                              const FileReader& read);

}  // namespace mote::app
