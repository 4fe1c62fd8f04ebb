// shaders/lib/easing.wgsl is the same on the GPU.
#include "mote/curve.hpp"

#include <algorithm>
#include <cmath>

namespace mote {
namespace {

float eased_fraction(Ease ease, float t) {
  switch (ease) {
  case Ease::linear:
    return t;
  case Ease::in:
    return t * t;
  case Ease::out:
    return t * (2 - t);
  case Ease::step:
    return 0;
  default:
    return t * t * (3 - (2 * t));
  }
}

float monotone_tangent(float change, float extent, float other_change, float other_extent) {
  if (other_extent <= 0 || (change > 0) != (other_change > 0)) return 0;
  const float other = other_change * (extent / other_extent);
  const float parabola = std::lerp(change, other, extent / (extent + other_extent));
  return std::copysign(std::min({2 * std::abs(change), 2 * std::abs(other), std::abs(parabola)}), change);
}

}  // namespace

float sample_curve(Ease ease, std::span<const float> knots, std::span<const float> values, float x) {
  if (std::isnan(x)) return x;
  const auto end = static_cast<std::size_t>(std::ranges::upper_bound(knots, x) - knots.begin());
  if (end == 0) return values.front();
  if (end == knots.size()) return values.back();
  const std::size_t start = end - 1;
  const float extent = knots[end] - knots[start];
  const float t = (x - knots[start]) / extent;
  const float y = std::lerp(values[start], values[end], eased_fraction(ease, t));
  if (ease != Ease::smooth) return y;

  const std::size_t before = std::max<std::size_t>(start, 1) - 1;
  const std::size_t after = std::min(end + 1, knots.size() - 1);
  const float change = values[end] - values[start];
  const float first = monotone_tangent(change, extent, values[start] - values[before], knots[start] - knots[before]);
  const float last = monotone_tangent(change, extent, values[after] - values[end], knots[after] - knots[end]);
  const auto [low, high] = std::minmax(values[start], values[end]);
  return std::clamp(y + (t * (1 - t) * (((1 - t) * first) - (t * last))), low, high);
}

}  // namespace mote
