#pragma once

#include "viewer/inspector_context.hpp"

namespace mote::viewer {

/// What the inspector can show: the effect, the view, and the list of emitters with their solo and mute buttons.
void outliner(InspectorContext& context);

}  // namespace mote::viewer
