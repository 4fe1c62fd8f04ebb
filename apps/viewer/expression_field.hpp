#pragma once

#include "viewer/inspector_context.hpp"

namespace mote::viewer {

/// A text field for the expression at `path`, with completion. Returns the new text when the user has finished typing.
std::optional<std::string> expression_field(InspectorContext& context, const Path& path, const std::string& current);

}  // namespace mote::viewer
