// Which features a draw's records have. See shaders/shared/records.wgsl.
#pragma once

#include <cstdint>

#include "base/code.hpp"
#include "effect/model.hpp"

namespace mote {

/// The flags of a set of records.
struct RecordFlags {
  std::uint32_t any = 0;
  std::uint32_t all = ~0U;

  bool operator==(const RecordFlags&) const = default;

  [[nodiscard]] bool is_empty() const { return all == ~0U; }
  void add(const RecordFlags& other) { *this = {any | other.any, all & other.all}; }

  /// Less those that a lit draw gets only where it is left to light its pixels.
  [[nodiscard]] RecordFlags without_local_light() const;
  /// As the records of a mesh or a sheet have them.
  [[nodiscard]] RecordFlags of_triangles() const;
  /// The length of the longest, in vec4s, without varyings.
  [[nodiscard]] std::uint32_t vectors() const;
};

RecordFlags record_flags_of(const Emitter& emitter, const Draw& draw);

/// For a shader that reads only the heads of records.
inline constexpr RecordFlags no_record_flags{0, 0};

/// For the shader that sums splats with these flags.
Code splat_constants(const RecordFlags& flags);

/// Declares ANY_FLAGS, ALL_FLAGS and IS_OPAQUE.
Code record_flag_constants(const RecordFlags& flags, bool is_opaque = false);

}  // namespace mote
