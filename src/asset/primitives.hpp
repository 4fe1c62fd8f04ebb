// The built-in meshes.
#pragma once

#include <cstdint>

#include "mote/scene.hpp"

namespace mote {

/// Each is centred and fits the unit cube. The quad faces +z. The cylinder, the cone and the torus are round the y
/// axis, and the cone's tip is at +y.
enum class Primitive : std::uint8_t { sphere, box, quad, cylinder, cone, torus };

/// Triangles wind anticlockwise from outside. A texture covers each flat face, and wraps once round y with its middle
/// at +z.
Mesh primitive_mesh(Primitive primitive);

}  // namespace mote
