#include "asset/polygon.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <utility>

namespace mote {
namespace {

/// Positive if the path turns left.
double turn(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c) {
  return ((b.x - a.x) * (c.y - a.y)) - ((b.y - a.y) * (c.x - a.x));
}

}  // namespace

glm::dvec3 area_vector(std::span<const glm::dvec3> corners) {
  glm::dvec3 sum(0);
  for (std::size_t i = 2; i < corners.size(); ++i)
    sum += glm::cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
  return sum;
}

void EarClipper::flatten(std::span<const glm::dvec3> corners) {
  // Dropping an axis, unlike a rotation, rounds nothing: straight sides stay straight.
  const glm::dvec3 normal = area_vector(corners);
  const glm::dvec3 size = glm::abs(normal);
  int dropped = size.x > size.y ? 0 : 1;
  if (size.z >= size[dropped]) dropped = 2;
  int across = (dropped + 1) % 3;
  int up = (dropped + 2) % 3;
  if (normal[dropped] < 0) std::swap(across, up);

  const auto count = static_cast<std::uint32_t>(corners.size());
  ring_.clear();
  for (std::uint32_t i = 0; i < count; ++i)
    ring_.push_back({{corners[i][across], corners[i][up]}, (i + count - 1) % count, (i + 1) % count});
  dents_.clear();
  for (std::uint32_t i = 0; i < count; ++i) {
    if (!is_convex(i)) dents_.push_back(i);
  }
  std::ranges::sort(dents_, {}, [&](std::uint32_t dent) { return ring_[dent].point.x; });
}

bool EarClipper::is_convex(std::uint32_t corner) const {
  const Link& link = ring_[corner];
  return turn(ring_[link.previous].point, link.point, ring_[link.next].point) > 0;
}

bool EarClipper::is_ear(std::uint32_t corner) {
  --work_left_;
  const glm::dvec2 a = ring_[ring_[corner].previous].point;
  const glm::dvec2 b = ring_[corner].point;
  const glm::dvec2 c = ring_[ring_[corner].next].point;
  // A repeated corner, or a spike with no width, takes nothing with it.
  if (a == b || b == c || c == a) return true;
  if (!is_convex(corner)) return false;

  const auto [left, right] = std::minmax({a.x, b.x, c.x});
  const auto x_of = [&](std::uint32_t dent) { return ring_[dent].point.x; };
  for (auto dent = std::ranges::lower_bound(dents_, left, {}, x_of); dent != dents_.end() && x_of(*dent) <= right;
       ++dent) {
    --work_left_;
    const glm::dvec2 p = ring_[*dent].point;
    // The cut that joins a hole to the outline passes its ends twice.
    if (ring_[*dent].clipped || p == a || p == b || p == c) continue;
    if (turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0) return false;
  }
  return true;
}

std::span<const EarClipper::Ear> EarClipper::clip(std::span<const glm::dvec3> corners) {
  if (corners.size() == 3) return ears_ = {{0, 1, 2}};
  flatten(corners);
  ears_.clear();
  std::uint32_t corner = 1;
  for (std::size_t left = corners.size(); left >= 3; --left) {
    // A polygon that crosses itself may have no ear. After a whole lap, any corner will do.
    for (std::size_t tried = 0; left > 3 && tried < left && !is_ear(corner); ++tried) {
      if (work_left_ < 0) return {};
      corner = ring_[corner].next;
    }
    if (work_left_ < 0) return {};
    Link& tip = ring_[corner];
    ears_.push_back({tip.previous, corner, tip.next});
    tip.clipped = true;
    ring_[tip.previous].next = tip.next;
    ring_[tip.next].previous = tip.previous;
    // Skipping a corner keeps ears small, and so quick to test, where a fan's would grow.
    corner = ring_[tip.next].next;
  }
  return ears_;
}

}  // namespace mote
