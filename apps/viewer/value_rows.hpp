#pragma once

#include <functional>

#include "viewer/inspector_context.hpp"

namespace mote::viewer {

/// The row of one key, and below it the rows of the parts of its value. A key that the file lacks shows its default.
void value_row(InspectorContext& context, const Path& path, const KeyInfo& key,
               const std::function<void()>& more_menu_rows = nullptr);

}  // namespace mote::viewer
