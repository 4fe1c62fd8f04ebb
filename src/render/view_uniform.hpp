#pragma once

#include "mote/view.hpp"
#include "wgsl/view.hpp"

namespace mote {

/// `has_depth` is left for the caller.
wgsl::View view_uniform(const ViewDesc& desc);

}  // namespace mote
