// Inspector rows for params and attributes, whose names are user-defined.
#pragma once

#include "viewer/inspector_context.hpp"

namespace mote::viewer {

void user_key_rows(InspectorContext& context, const Path& path, const KeyInfo& key);

}  // namespace mote::viewer
