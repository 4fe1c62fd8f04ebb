// Decides which of an emitter's attributes are stored, where, and in what order they are initialised.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compile/packing.hpp"
#include "effect/model.hpp"

namespace mote {

/// Position and age, then velocity and id: the arrays that every particle has.
inline constexpr std::uint32_t fixed_arrays = 2;

struct Layout {
  /// The lifetime, or one of the user's attributes.
  struct Attribute {
    std::string name;
    const Value* initial = nullptr;

    /// Its first 32-bit word, counted from the end of the fixed arrays. An attribute that never changes and depends
    /// only on the id has none: it is recomputed wherever it is read.
    std::optional<std::uint32_t> word;
  };

  /// In dependency order.
  std::vector<Attribute> attributes;

  /// How many of them are initialised before the position, the velocity and the spawn modules.
  std::size_t before_motion = 0;

  /// What follows the fixed arrays: the attributes that have a word, and then other per-particle state.
  std::vector<Packed> stored;

  /// Excludes event records.
  std::uint32_t arrays = fixed_arrays;
};

/// Whether all that follows the fixed arrays stays as it was at birth.
bool are_attributes_fixed(const Emitter& emitter, const Layout& layout);

/// What a sub-emitter's event must hold, besides its position.
std::vector<Packed> inherited_by(const Emitter& emitter);

/// The type of one of an emitter's birth inputs.
Type type_of(const Variable& input);

/// Fails if initial values have a dependency cycle. The result points into `emitter`.
Layout compute_layout(const Emitter& emitter);

}  // namespace mote
