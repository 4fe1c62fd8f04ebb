#pragma once

#include "editor/playback.hpp"
#include "viewer/theme.hpp"

namespace mote::viewer {

/// "full quality", or a list of the reductions.
std::string describe_quality(const Quality& quality);

/// Counts, memory, and a plot of GPU time by pass, in the current window.
void cost_panel(editor::Playback& playback, const std::string& adapter);

}  // namespace mote::viewer
