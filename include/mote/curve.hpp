// The curves of an effect file, for editors that plot them.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace mote {

/// How a curve goes from each point to the next.
enum class Ease : std::uint8_t {
  linear,
  in,      ///< Quadratic, starting slowly.
  out,     ///< Quadratic, ending slowly.
  in_out,  ///< Smoothstep.
  smooth,  ///< A monotone cubic spline, which never overshoots. It is flat at both ends of the curve.
  step,    ///< Each value holds until the next point.
};

/// As files write them.
inline constexpr std::array ease_names{"linear", "in", "out", "in_out", "smooth", "step"};

/// One component of a curve at `x`, as the shaders compute it. There is at least one knot, they are in order, and each
/// has a value.
float sample_curve(Ease ease, std::span<const float> knots, std::span<const float> values, float x);

}  // namespace mote
