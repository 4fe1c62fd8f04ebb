// The small panels that float over the viewport.
#pragma once

#include "viewer/inspector_context.hpp"

namespace mote::viewer {

/// With any reduction of quality, or a seek's progress.
void frame_rate_panel(const editor::Playback& playback, const Rect& viewport, double frames_per_second,
                      bool is_full_quality);

void floating_cost_panel(editor::Playback& playback, const Rect& viewport, const std::string& adapter);

/// Offers to keep or to leave a view that the user has moved to.
void moved_camera_panel(InspectorContext& context, const Rect& viewport);

/// The effect's problems, a running export, and the latest notification.
void message_panels(EditorState& state, const Fonts& fonts, const Rect& viewport);

}  // namespace mote::viewer
