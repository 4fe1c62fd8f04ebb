#pragma once

#include "viewer/form.hpp"

namespace mote::viewer {

/// Every table of the file as controls, built from the schema, in the current window.
void inspector(Form& form);

}  // namespace mote::viewer
