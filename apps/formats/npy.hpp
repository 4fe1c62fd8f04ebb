#pragma once

#include <string_view>

#include "mote/model.hpp"

namespace mote::app {

/// A NumPy array, in version 1, 2 or 3 of the format that `numpy.lib.format` describes. Throws a Refusal.
Model read_npy(std::string_view bytes, ModelUse use);

}  // namespace mote::app
