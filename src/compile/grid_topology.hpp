#pragma once

#include "compile/values.hpp"
#include "effect/model.hpp"

namespace mote {

/// The constants that shaders/lib/grid_topology.wgsl needs.
Code topology_constants(const GridTopology& topology);

/// Those, with the axes that the grid lies along and `grid_spacing`, for a solver that joins it.
void declare_topology(Code& code, ValueWriter& values, const GridTopology& topology);

}  // namespace mote
