// A small rasteriser on the CPU, to hold pictures against.
#pragma once

#include <glm/mat4x4.hpp>
#include <vector>

#include "mote/engine.hpp"
#include "support/light.hpp"

namespace mote::test {

/// Convex polygons that each add a light of 1.
class Polygons {
public:
  /// Its depth must not be reversed.
  explicit Polygons(const ViewDesc& view);

  /// In the world. It is clipped to the view.
  void add(const std::vector<dvec3>& polygon);

  /// The world units that a pixel covers, at a point's depth. Negative behind the eye.
  [[nodiscard]] double pixel_at(const dvec3& position) const;

  /// In pixels, all polygons together.
  [[nodiscard]] double area() const { return area_; }

  /// How many polygons hold a pixel's centre by more than `margin` pixels.
  [[nodiscard]] int count_over(std::uint32_t x, std::uint32_t y, double margin) const;

  /// How many come that near to it. A smoothed edge reaches past its polygon in depth too, so here the near plane clips
  /// nothing.
  [[nodiscard]] int count_near(std::uint32_t x, std::uint32_t y, double margin) const;

private:
  glm::dmat4 clip_from_world_;
  glm::dvec2 size_;
  double pixels_per_unit_;
  double area_ = 0;

  /// For each polygon, lines (a, b, c) such that ax + by + c is the distance inside.
  std::vector<std::vector<dvec3>> clipped_;
  std::vector<std::vector<dvec3>> whole_;
};

}  // namespace mote::test
