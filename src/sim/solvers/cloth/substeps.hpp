#pragma once

#include "effect/model.hpp"

namespace mote {

/// How many substeps a step of this cloth needs. Their rate follows the cloth and not the step, so that it behaves
/// alike at any step.
std::uint32_t cloth_substeps(const Emitter& emitter, const GridTopology& topology, std::uint32_t steps_per_second);

}  // namespace mote
