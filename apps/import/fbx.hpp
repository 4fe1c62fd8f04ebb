#pragma once

#include <string_view>

#include "import/side_files.hpp"
#include "mote/model.hpp"

namespace mote::app {

/// assimp parses all of a file before anything in it can be counted.
inline constexpr std::size_t max_fbx_bytes = std::size_t{256} << 20U;

/// Binary or ASCII, in metres and with y up. A texture whose file cannot be found is left out, since FBX files often
/// name ones that only their author had.
Result<Model> decode_fbx(std::string_view bytes, ModelUse use, const SideFiles& side_files);

}  // namespace mote::app
