// Params and attributes, whose names are the user's own.
#pragma once

#include "viewer/form.hpp"

namespace mote::viewer {

/// Describes one of them from how it is written.
KeyInfo users_key(const Item& entry);

void named_rows(Form& form, const Path& path, const KeyInfo& key);

}  // namespace mote::viewer
