#pragma once

#include <string_view>

#include "mote/model.hpp"

namespace mote::app {

/// Whether the size is just that of the triangles that a binary header counts. Many such headers start with "solid".
bool is_binary_stl(std::string_view bytes);

bool is_ascii_stl(std::string_view bytes);

/// Either encoding. Its normals are ignored, since they are often wrong or zero. Throws a Refusal.
Model read_stl(std::string_view bytes, ModelUse use);

}  // namespace mote::app
