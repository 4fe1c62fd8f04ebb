#pragma once

#include "render/view_pass.hpp"

namespace mote {

/// Gives the batches' chunks block lists of this view's own, without the instances that it cannot see.
void cull_instances(const ViewPass& view, std::span<const Batch> batches);

}  // namespace mote
