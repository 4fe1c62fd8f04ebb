#pragma once

#include <string_view>

#include "import/side_files.hpp"
#include "mote/model.hpp"

namespace mote::app {

/// The default scene of a glTF 2.0 or GLB file.
///
/// assimp does not read it, since assimp 6.0 takes normalised integer weights and texture coordinates for floats, and
/// finds joints by their names, which glTF lets repeat.
Result<Model> decode_gltf(std::string_view bytes, ModelUse use, const SideFiles& side_files);

}  // namespace mote::app
