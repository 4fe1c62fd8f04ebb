// A small CPU rasteriser, as a reference for rendered images.
#pragma once

#include <glm/mat4x4.hpp>
#include <vector>

#include "mote/engine.hpp"
#include "support/hdr_image.hpp"

namespace mote::test {

/// Rasterises convex polygons, each of which adds 1 to the pixels that it covers.
class ReferenceRasterizer {
public:
  /// Its depth must not be reversed.
  explicit ReferenceRasterizer(const ViewDesc& view);

  /// In world space. It is clipped to the view.
  void add(const std::vector<dvec3>& polygon);

  /// The world units that a pixel covers, at a point's depth. Negative behind the eye.
  [[nodiscard]] double pixel_size_at(const dvec3& position) const;

  /// In pixels, all polygons together.
  [[nodiscard]] double area() const { return area_; }

  /// How many polygons contain a pixel's centre by more than `margin` pixels.
  [[nodiscard]] int count_covering(std::uint32_t x, std::uint32_t y, double margin) const;

  /// How many come within `margin` pixels of it. An antialiased edge extends past its polygon in depth too, so this
  /// ignores the near plane.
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
