// Wavefront OBJ meshes.
#pragma once

#include <cstddef>
#include <string_view>

#include "mote/scene.hpp"

namespace mote {

inline constexpr std::size_t max_triangles = 1'000'000;

/// Every face of the file, as triangles. Materials, lines and points are passed over. Fails, naming the line, if the
/// text is damaged or has no face with any area.
Mesh read_obj(std::string_view text);

}  // namespace mote
