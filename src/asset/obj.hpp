// Wavefront OBJ meshes and point clouds.
#pragma once

#include <string_view>

#include "mote/model.hpp"

namespace mote {

/// Triangulates every face, unless only points are wanted. Fails if the text is malformed, with the line number, or if
/// every face is degenerate.
Model read_obj(std::string_view text, ModelUse use);

}  // namespace mote
