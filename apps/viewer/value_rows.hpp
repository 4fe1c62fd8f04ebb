#pragma once

#include "viewer/form.hpp"

namespace mote::viewer {

/// The row of one key, and below it the rows of the parts of its value. A key that the file lacks shows its default.
void value_row(Form& form, const Path& path, const KeyInfo& key);

}  // namespace mote::viewer
