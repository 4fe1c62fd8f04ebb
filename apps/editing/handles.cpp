#include "editing/handles.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <limits>

namespace mote::editor {
namespace {

constexpr float pick_radius = 7;
constexpr float arrow_start = 16;
constexpr float arrow_length = 84;
constexpr float ring_radius = 58;
constexpr float max_axis_alignment = 0.985F;  ///< Cosines with the line of sight.
constexpr float min_ring_alignment = 0.08F;

glm::vec3 unit_axis(std::size_t index) { return glm::mat3(1)[static_cast<int>(index)]; }

std::vector<Segment> on_screen(const Wireframe& wireframe, const Projection& projection) {
  std::vector<Segment> segments;
  for (const auto& [from, to] : wireframe.lines) {
    if (const std::optional<Segment> segment = projection.project(from, to)) segments.push_back(*segment);
  }
  return segments;
}

float distance_to(std::span<const Segment> segments, glm::vec2 pixel) {
  float nearest = std::numeric_limits<float>::infinity();
  for (const auto& [from, to] : segments) {
    const glm::vec2 along = to - from;
    const float fraction =
        glm::clamp(glm::dot(pixel - from, along) / std::max(glm::dot(along, along), 1e-12F), 0.0F, 1.0F);
    nearest = std::min(nearest, glm::distance(pixel, from + (fraction * along)));
  }
  return nearest;
}

glm::vec3 meet_plane(const Ray& ray, const glm::vec3& point, const glm::vec3& normal) {
  return ray.origin + (ray.direction * glm::dot(point - ray.origin, normal) / glm::dot(ray.direction, normal));
}

/// The motion of the pointer over a plane through a handle, rounded so that the file gets short numbers.
class DragMotion {
public:
  DragMotion(const Projection& projection, const PointerDrag& drag) : projection_(projection), drag_(drag) {}

  [[nodiscard]] glm::vec3 across_view(const glm::vec3& point) const {
    // Parallel to the image, so that a 2D effect stays in its plane.
    const auto [from, to] = on_plane(point, projection_.direction_to(projection_.center()));
    return glm::round((to - from) / step_at(point)) * step_at(point);
  }

  [[nodiscard]] float along(const glm::vec3& point, const glm::vec3& axis) const {
    const glm::vec3 sight = projection_.direction_to(point);
    const auto [from, to] = on_plane(point, sight - (glm::dot(sight, axis) * axis));
    return std::round(glm::dot(to - from, axis) / step_at(point)) * step_at(point);
  }

  [[nodiscard]] glm::mat3 around(const glm::vec3& point, const glm::vec3& axis) const {
    const auto [from, to] = on_plane(point, axis);
    const float sine = glm::dot(glm::cross(from - point, to - point), axis);
    const float step = glm::radians(drag_.snaps ? 15.0F : 1.0F);
    const float angle = std::round(std::atan2(sine, glm::dot(from - point, to - point)) / step) * step;
    return glm::mat3_cast(glm::angleAxis(angle, axis));
  }

private:
  [[nodiscard]] std::array<glm::vec3, 2> on_plane(const glm::vec3& point, const glm::vec3& normal) const {
    const glm::vec3 from = meet_plane(projection_.ray_through(drag_.from), point, normal);
    const glm::vec3 to = meet_plane(projection_.ray_through(drag_.to), point, normal);
    // Past the plane's horizon, the pointer meets it behind the camera.
    return {from, std::isfinite(glm::length(to)) && projection_.project(to) ? to : from};
  }

  [[nodiscard]] float step_at(const glm::vec3& point) const {
    const float pixels = drag_.snaps ? 40 : 2;
    return std::pow(10.0F, std::floor(std::log10(pixels * projection_.pixel_size(point))));
  }

  const Projection& projection_;
  const PointerDrag& drag_;
};

std::string turned(const ValueEvaluator& values, const Gizmo& gizmo, const glm::mat3& turn) {
  std::string text = values.outline.source;
  if (gizmo.angles) {
    return values.transform(text, *gizmo.angles, [&](glm::vec3 angles) {
      return glm::round(10.0F * euler_angles_of(turn * rotation_of(angles))) / 10.0F;
    });
  }
  if (gizmo.direction) return values.transform(text, *gizmo.direction, [&](glm::vec3 vector) { return turn * vector; });
  for (const Gizmo::PointHandle& end : gizmo.ends) {
    const glm::vec3 arm = end.position - gizmo.origin;
    text = values.transform(std::move(text), end.field, [&](glm::vec3 point) { return point + (turn * arm) - arm; });
  }
  return text;
}

}  // namespace

std::vector<Handle> handles_of(const Gizmo& gizmo, const Projection& projection) {
  std::vector<Handle> handles;
  const auto add = [&](Handle::Kind kind, std::size_t index, const Wireframe& shape) {
    if (std::vector<Segment> segments = on_screen(shape, projection); !segments.empty())
      handles.push_back({kind, index, std::move(segments)});
  };
  const auto line = [](const glm::vec3& from, const glm::vec3& to) { return Wireframe{{{from, to}}}; };
  const auto alignment = [&](const glm::vec3& point, const glm::vec3& axis) {
    return std::abs(glm::dot(projection.direction_to(point), axis));
  };
  const glm::vec3& origin = gizmo.origin;
  const float pixel = projection.pixel_size(origin);
  if (!gizmo.positions.empty()) add(Handle::Kind::move, 0, line(origin, origin));
  for (std::size_t i = 0; i < gizmo.ends.size(); ++i)
    add(Handle::Kind::end, i, line(gizmo.ends[i].position, gizmo.ends[i].position));
  for (std::size_t i = 0; i < gizmo.sizes.size(); ++i) {
    const Gizmo::SizeHandle& size = gizmo.sizes[i];
    if (alignment(size.position, size.axis) < max_axis_alignment)
      add(Handle::Kind::size, i, line(size.position, size.position));
  }
  for (std::size_t i = 0; i < 3; ++i) {
    const glm::vec3 axis = unit_axis(i);
    if (!gizmo.positions.empty() && alignment(origin, axis) < max_axis_alignment) {
      add(Handle::Kind::move_along_axis, i,
          line(origin + (arrow_start * pixel * axis), origin + (arrow_length * pixel * axis)));
    }
    if ((gizmo.angles || gizmo.direction || gizmo.ends.size() == 2) && alignment(origin, axis) > min_ring_alignment) {
      Wireframe ring;
      ring.circle(origin, axis, ring_radius * pixel);
      add(Handle::Kind::turn, i, ring);
    }
  }
  return handles;
}

const Handle* pick_handle(std::span<const Handle> handles, glm::vec2 pixel) {
  const auto rank = [&](const Handle& handle) {
    const float distance = distance_to(handle.shape, pixel);
    // Dots are told apart by distance, so that a small shape can still be sized.
    return std::tuple(distance > pick_radius, std::max(handle.kind, Handle::Kind::size), distance);
  };
  const auto best = std::ranges::min_element(handles, {}, rank);
  return best != handles.end() && !std::get<0>(rank(*best)) ? &*best : nullptr;
}

std::vector<const Gizmo*> pick_gizmos(std::span<const Gizmo> gizmos, const Projection& projection, glm::vec2 pixel) {
  std::vector<std::pair<float, const Gizmo*>> hits;
  for (const Gizmo& gizmo : gizmos) {
    float distance = distance_to(on_screen(gizmo.outline, projection), pixel);
    // The marker at the origin is larger than a line, and is in front of any.
    const std::optional<glm::vec2> origin = projection.project(gizmo.origin);
    if (origin && !gizmo.is_global && gizmo.kind != Gizmo::Kind::shape)
      distance = std::min(distance, glm::distance(*origin, pixel) - pick_radius);
    if (distance <= pick_radius) hits.emplace_back(distance, &gizmo);
  }
  std::ranges::sort(hits);
  std::vector<const Gizmo*> picked(hits.size());
  std::ranges::transform(hits, picked.begin(), [](const auto& hit) { return hit.second; });
  return picked;
}

std::string drag_handle(const ValueEvaluator& values, const Gizmo& gizmo, const Handle& handle,
                        const Projection& projection, const PointerDrag& drag) {
  const DragMotion motion(projection, drag);
  const auto shifted = [&](std::span<const Field> fields, const glm::vec3& offset) {
    std::string text = values.outline.source;
    for (const Field& field : fields)
      text = values.transform(std::move(text), field, [&](glm::vec3 value) { return value + offset; });
    return text;
  };
  if (handle.kind == Handle::Kind::move) return shifted(gizmo.positions, motion.across_view(gizmo.origin));
  if (handle.kind == Handle::Kind::end) {
    const Gizmo::PointHandle& end = gizmo.ends.at(handle.index);
    return shifted({&end.field, 1}, motion.across_view(end.position));
  }
  if (handle.kind == Handle::Kind::size) {
    const Gizmo::SizeHandle& size = gizmo.sizes.at(handle.index);
    return shifted({&size.field, 1}, size.change * motion.along(size.position, size.axis));
  }
  const glm::vec3 axis = unit_axis(handle.index);
  if (handle.kind == Handle::Kind::turn) return turned(values, gizmo, motion.around(gizmo.origin, axis));
  return shifted(gizmo.positions, axis * motion.along(gizmo.origin, axis));
}

}  // namespace mote::editor
