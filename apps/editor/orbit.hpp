// Moving a camera by hand. Distances on the screen are in logical pixels.
#pragma once

#include "mote/scene.hpp"

namespace mote::editor {

/// Swings a 3D camera around its target.
void orbit(Camera& camera, Vec2 drag);

/// The point under the pointer stays under it.
void pan(Camera& camera, Vec2 viewport, Vec2 drag);

/// Above 1 is closer.
void zoom(Camera& camera, float factor);

}  // namespace mote::editor
