#pragma once

#include "viewer/inspector_context.hpp"

namespace mote::viewer {

/// Draws controls for every table of the file, built from the schema, in the current window.
void inspector(InspectorContext& context);

}  // namespace mote::viewer
