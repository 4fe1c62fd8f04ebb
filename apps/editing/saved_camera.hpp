// Writes an editor's camera to the file.
#pragma once

#include <string>

#include "mote/scene.hpp"

namespace mote::editor {

/// The text with a camera that is `wanted` at `time`, where it is now `present`. A curve over time gets a point there,
/// and an `orbit` is kept. An expression is replaced only if its value must change.
std::string save_camera(std::string text, const Camera& present, const Camera& wanted, double time);

/// The same, but it always adds a keyframe, and so makes curves of constants and expressions.
std::string add_camera_key(std::string text, const Camera& wanted, double time);

}  // namespace mote::editor
