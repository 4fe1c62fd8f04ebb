#pragma once

#include "viewer/inspector_context.hpp"

namespace mote::viewer {

/// Draws controls for the selected emitter, the view or the effect, built from the schema, in the current window.
void inspector(InspectorContext& context);

/// Shown only once the user has moved the camera.
void keep_view_button(InspectorContext& context);

}  // namespace mote::viewer
