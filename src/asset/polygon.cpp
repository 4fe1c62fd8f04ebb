#include "asset/polygon.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <utility>

#include "base/sort.hpp"

namespace mote {
namespace {

/// Twice the triangle's signed area: positive if it is anticlockwise.
double orient2d(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c) {
  return ((b.x - a.x) * (c.y - a.y)) - ((b.y - a.y) * (c.x - a.x));
}

}  // namespace

glm::dvec3 area_vector(std::span<const glm::dvec3> corners) {
  glm::dvec3 sum(0);
  for (std::size_t i = 2; i < corners.size(); ++i)
    sum += glm::cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
  return sum;
}

void EarClipper::project_to_2d(std::span<const glm::dvec3> corners) {
  // Dropping an axis, unlike a rotation, adds no rounding error, so collinear vertices stay collinear.
  const glm::dvec3 normal = area_vector(corners);
  const glm::dvec3 size = glm::abs(normal);
  int dropped = size.x > size.y ? 0 : 1;
  if (size.z >= size[dropped]) dropped = 2;
  int u = (dropped + 1) % 3;
  int v = (dropped + 2) % 3;
  if (normal[dropped] < 0) std::swap(u, v);

  const auto count = static_cast<std::uint32_t>(corners.size());
  ring_.clear();
  for (std::uint32_t i = 0; i < count; ++i)
    ring_.push_back({{corners[i][u], corners[i][v]}, (i + count - 1) % count, (i + 1) % count});
  reflex_.clear();
  for (std::uint32_t i = 0; i < count; ++i) {
    if (!is_convex(i)) reflex_.push_back(i);
  }
  sort_by(reflex_, [&](std::uint32_t reflex) { return ring_[reflex].point.x; });
}

bool EarClipper::is_convex(std::uint32_t corner) const {
  const Vertex& vertex = ring_[corner];
  return orient2d(ring_[vertex.previous].point, vertex.point, ring_[vertex.next].point) > 0;
}

bool EarClipper::is_ear(std::uint32_t corner) {
  --budget_;
  const glm::dvec2 a = ring_[ring_[corner].previous].point;
  const glm::dvec2 b = ring_[corner].point;
  const glm::dvec2 c = ring_[ring_[corner].next].point;
  // Clipping a duplicate vertex or a zero-width spike removes no area.
  if (a == b || b == c || c == a) return true;
  if (!is_convex(corner)) return false;

  const auto [left, right] = std::minmax({a.x, b.x, c.x});
  const auto x_of = [&](std::uint32_t reflex) { return ring_[reflex].point.x; };
  for (auto reflex = std::ranges::lower_bound(reflex_, left, {}, x_of);
       reflex != reflex_.end() && x_of(*reflex) <= right; ++reflex) {
    --budget_;
    const glm::dvec2 p = ring_[*reflex].point;
    // A bridge edge between a hole and the outline repeats both of its endpoints.
    if (ring_[*reflex].clipped || p == a || p == b || p == c) continue;
    if (orient2d(a, b, p) >= 0 && orient2d(b, c, p) >= 0 && orient2d(c, a, p) >= 0) return false;
  }
  return true;
}

std::span<const EarClipper::Ear> EarClipper::clip(std::span<const glm::dvec3> corners) {
  if (corners.size() == 3) return ears_ = {{0, 1, 2}};
  project_to_2d(corners);
  ears_.clear();
  std::uint32_t corner = 1;
  for (std::size_t remaining = corners.size(); remaining >= 3; --remaining) {
    // A self-intersecting polygon may have no ear. After one full pass, clip any vertex.
    for (std::size_t tried = 0; remaining > 3 && tried < remaining && !is_ear(corner); ++tried) {
      if (budget_ < 0) return {};
      corner = ring_[corner].next;
    }
    if (budget_ < 0) return {};
    Vertex& tip = ring_[corner];
    ears_.push_back({tip.previous, corner, tip.next});
    tip.clipped = true;
    ring_[tip.previous].next = tip.next;
    ring_[tip.next].previous = tip.previous;
    // Skipping a vertex keeps the ears small and quick to test; those of a fan would keep growing.
    corner = ring_[tip.next].next;
  }
  return ears_;
}

}  // namespace mote
