// Orbit, pan and zoom controls for the camera. Screen distances are in logical pixels.
#pragma once

#include "mote/scene.hpp"

namespace mote::editor {

/// Rotates a 3D camera around its target.
void orbit(Camera& camera, Vec2 drag);

/// The point under the pointer stays under it.
void pan(Camera& camera, Vec2 viewport, Vec2 drag);

/// A factor above 1 zooms in.
void zoom(Camera& camera, float factor);

}  // namespace mote::editor
