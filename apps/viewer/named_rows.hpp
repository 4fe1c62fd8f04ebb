// Params and attributes, whose names are the user's own.
#pragma once

#include "viewer/form.hpp"

namespace mote::viewer {

void named_rows(Form& form, const Path& path, const KeyInfo& key);

}  // namespace mote::viewer
