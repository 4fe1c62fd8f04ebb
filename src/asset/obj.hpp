// Wavefront OBJ meshes.
#pragma once

#include <cstddef>
#include <string_view>

#include "mote/scene.hpp"

namespace mote {

inline constexpr std::size_t max_triangles = 1'000'000;

/// Triangulates every face. Materials, lines and points are ignored. Fails if the text is malformed, with the line
/// number, or if every face is degenerate.
Mesh read_obj(std::string_view text);

}  // namespace mote
