// Numbers as binary files store them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace mote::app {

struct Scalar {
  enum class Kind : std::uint8_t { signed_integer, unsigned_integer, floating };

  Kind kind = Kind::floating;
  std::uint8_t bytes = 8;  ///< 1, 2, 4 or 8, and not 1 for a float.
  bool is_big_endian = false;
};

/// Fills `out` with the numbers that are `stride` bytes apart from `first`, which need not be aligned.
void load_scalars(Scalar type, const char* first, std::size_t stride, std::span<double> out);

inline double load_scalar(Scalar type, const char* at) {
  double value = 0;
  load_scalars(type, at, 0, {&value, 1});
  return value;
}

}  // namespace mote::app
