#include "support/reference_rasterizer.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace mote::test {
namespace {

using ClipPolygon = std::vector<glm::dvec4>;

/// Sutherland-Hodgman, for one plane.
ClipPolygon clipped(const ClipPolygon& polygon, const glm::dvec4& plane) {
  ClipPolygon kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const glm::dvec4& next = polygon[(i + 1) % polygon.size()];
    const double here = glm::dot(polygon[i], plane);
    const double there = glm::dot(next, plane);
    if (here >= 0) kept.push_back(polygon[i]);
    if ((here >= 0) != (there >= 0)) kept.push_back(glm::mix(polygon[i], next, here / (here - there)));
  }
  return kept;
}

/// Clipped to a viewport that is `scale` times as wide and high.
std::vector<glm::dvec2> projected(ClipPolygon polygon, const glm::dvec2& size, double scale) {
  for (const glm::dvec4& plane : ClipPolygon{{1, 0, 0, scale}, {-1, 0, 0, scale}, {0, 1, 0, scale}, {0, -1, 0, scale}})
    polygon = clipped(polygon, plane);
  std::vector<glm::dvec2> pixels;
  for (const glm::dvec4& clip : polygon) pixels.push_back((glm::dvec2(clip.x, -clip.y) / clip.w + 1.0) * size / 2.0);
  return pixels;
}

double signed_area(const std::vector<glm::dvec2>& polygon) {
  double twice = 0;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const glm::dvec2& next = polygon[(i + 1) % polygon.size()];
    twice += (polygon[i].x * next.y) - (polygon[i].y * next.x);
  }
  return twice / 2;
}

std::vector<dvec3> edges_of(const std::vector<glm::dvec2>& pixels) {
  if (pixels.empty()) return {};
  const double inward = std::copysign(1.0, signed_area(pixels));
  std::vector<dvec3> edges;
  glm::dvec2 low = pixels[0];
  glm::dvec2 high = low;
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    low = glm::min(low, pixels[i]);
    high = glm::max(high, pixels[i]);
    const glm::dvec2 side = pixels[(i + 1) % pixels.size()] - pixels[i];
    if (glm::length(side) < 1e-9) continue;
    const glm::dvec2 normal = glm::normalize(glm::dvec2(-side.y, side.x)) * inward;
    edges.emplace_back(normal, -glm::dot(normal, pixels[i]));
  }
  // Its bounding box keeps a sharp corner from growing into a long spike.
  edges.insert(edges.end(), {{1, 0, -low.x}, {0, 1, -low.y}, {-1, 0, high.x}, {0, -1, high.y}});
  return edges;
}

int count_holding(const std::vector<std::vector<dvec3>>& polygons, std::uint32_t x, std::uint32_t y, double least) {
  const auto is_inside = [&](const dvec3& edge) {
    return (edge.x * (x + 0.5)) + (edge.y * (y + 0.5)) + edge.z >= least;
  };
  return static_cast<int>(std::ranges::count_if(
      polygons, [&](const auto& edges) { return !edges.empty() && std::ranges::all_of(edges, is_inside); }));
}

}  // namespace

ReferenceRasterizer::ReferenceRasterizer(const ViewDesc& view)
    : clip_from_world_(glm::make_mat4(view.clip_from_view.data()) * glm::make_mat4(view.view_from_world.data())),
      size_(view.size.width, view.size.height),
      pixels_per_unit_(size_.y * view.clip_from_view[5] / 2) {}

double ReferenceRasterizer::pixel_size_at(const dvec3& position) const {
  return (clip_from_world_ * glm::dvec4(position, 1)).w / pixels_per_unit_;
}

void ReferenceRasterizer::add(const std::vector<dvec3>& polygon) {
  ClipPolygon clip;
  for (const dvec3& corner : polygon) clip.push_back(clip_from_world_ * glm::dvec4(corner, 1));
  const ClipPolygon visible = clipped(clip, {0, 0, 1, 0});
  area_ += std::abs(signed_area(projected(visible, size_, 1)));
  clipped_.push_back(edges_of(projected(visible, size_, 2)));
  whole_.push_back(edges_of(projected(clip, size_, 2)));
}

int ReferenceRasterizer::count_covering(std::uint32_t x, std::uint32_t y, double margin) const {
  return count_holding(clipped_, x, y, margin);
}

int ReferenceRasterizer::count_near(std::uint32_t x, std::uint32_t y, double margin) const {
  return count_holding(whole_, x, y, -margin);
}

}  // namespace mote::test
