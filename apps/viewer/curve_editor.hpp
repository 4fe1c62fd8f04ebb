#pragma once

#include <cstddef>

#include "viewer/inspector_context.hpp"

namespace mote::viewer {

/// A graph or a gradient, whose points can be dragged. A double click adds one, and a right click removes one. Returns
/// the point that is selected.
std::size_t curve_editor(InspectorContext& context, const editor::Field& field);

}  // namespace mote::viewer
