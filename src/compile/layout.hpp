// Decides which of an emitter's attributes are stored, where, and in what order a birth works them out.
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

    /// Its first 32-bit word, counted from the end of the fixed arrays. An attribute that never changes and follows
    /// from the id alone has none: it is worked out again wherever it is read.
    std::optional<std::uint32_t> word;
  };

  /// Each comes after all that it reads.
  std::vector<Attribute> attributes;

  /// How many of them a birth sets before its position, velocity and spawn modules.
  std::size_t before_motion = 0;

  /// What follows the fixed arrays: the attributes that have a word, and then what else the particle must remember.
  std::vector<Packed> stored;

  /// Without the notes of any events.
  std::uint32_t arrays = fixed_arrays;
};

/// What an event must bring the emitter's births, besides its place.
std::vector<Packed> inherited_by(const Emitter& emitter);

/// The type of one of an emitter's givens.
Type type_of(const Variable& given);

/// Fails if birth values depend on each other in a circle. The result points into `emitter`.
Layout lay_out(const Emitter& emitter);

}  // namespace mote
