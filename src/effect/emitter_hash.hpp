// Hashes of the parts of a file that decide an emitter's particles, by which a reload tells what an edit has changed.
#pragma once

#include "effect/document.hpp"
#include "effect/model.hpp"

namespace mote {

/// Sets the hashes of an emitter that has been read from `table`. Its parent must be in the effect.
void hash_emitter(const Effect& effect, const Node& root, const Node& table, Emitter& emitter);

inline void hash_combine(std::uint64_t& hash, std::uint64_t value) {
  hash = (hash ^ value ^ (hash >> 32U)) * 0x9E3779B97F4A7C15U + 1;
}

}  // namespace mote
