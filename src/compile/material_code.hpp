// Generates the WGSL of a draw's material. Billboards and ribbons are shaded by a kernel that all draws share, and that
// cannot read particles. So whatever a material needs of its particle is evaluated beforehand, and passed as varyings.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "base/code.hpp"
#include "compile/values.hpp"
#include "effect/model.hpp"

namespace mote {

struct MaterialCode {
  /// A hash of the code, so that draws which differ only in numbers share it. See MOVES_UV in shared/records.wgsl.
  std::uint32_t id = 0;
  Code per_pixel;               ///< It needs nothing of its emitter. Empty for a draw with no modules.
  std::size_t size = 0;         ///< In tokens, roughly.
  std::uint32_t varyings = 0;   ///< In vec4s.
  std::uint32_t constants = 0;  ///< Likewise.
};

/// Adds `material_varyings` and the material's constants to `code`, which is that of the emitter's draw `index`.
MaterialCode compile_material(Code& code, ValueWriter& values, const Draw& draw, std::size_t index);

/// The code of materials with different ids, and the functions of render/shading/material.wgsl that switch among them.
Code declare_materials(std::span<const std::shared_ptr<const MaterialCode>> materials);

}  // namespace mote
