#pragma once

#include "render/renderer.hpp"

namespace mote {

/// Records one view's passes in order, and lists the draws that are left for the host's pass: the opaque queue, the
/// records behind any transparent surfaces, those surfaces, and the records in front of them.
PreparedView record_view(ViewPass view, RendererState& state, const DrawQueues& queues, bool by_compute);

}  // namespace mote
