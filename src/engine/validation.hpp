// Checks of what a host passes in. Each fails with a message that names the field.
#pragma once

#include <string_view>

#include "base/failure.hpp"
#include "base/math.hpp"
#include "mote/engine.hpp"

namespace mote {

void require(const void* handle, std::string_view name);

inline void check_finite(std::span<const float> numbers, std::string_view name) {
  if (!all_finite(numbers)) fail("{} holds a number that is not finite", name);
}

inline void check_transform(const Mat4& m) {
  constexpr float tolerance = 1e-3F;
  check_finite(m, "world_from_local");
  if (std::abs(m[3]) + std::abs(m[7]) + std::abs(m[11]) + std::abs(m[15] - 1) > tolerance)
    fail("world_from_local must be affine and column-major, with a last row of 0, 0, 0, 1");
}

void check(const EngineDesc& desc);
void check(const InstanceDesc& desc);
void check(const BurstDesc& desc);
void check(const Inputs& inputs);
void check(const TargetFormats& target);

/// All but whether its textures can be bound.
void check(const ViewDesc& desc);

}  // namespace mote
