#include "render/view_uniform.hpp"

#include <glm/gtc/matrix_access.hpp>
#include <glm/matrix.hpp>

#include "base/math.hpp"
#include "gpu/fog_uniform.hpp"
#include "wgsl/particles.hpp"

namespace mote {
namespace {

// As a fraction of white. Behind less, even the brightest half float would add under 1/256 of it.
constexpr float min_transmittance = 1.0F / (1 << 24);
constexpr float max_white = 1 << 12;

glm::dvec3 safe_normalize(const glm::dvec3& vector) { return vector / std::max(glm::length(vector), 1e-300); }

/// Derives the camera's basis, position and depth linearisation from the matrices, in any axis convention.
void derive_camera(wgsl::View& view, const glm::dmat4& view_from_world, const glm::dmat4& clip_from_view) {
  const glm::dmat4 view_from_clip = glm::inverse(clip_from_view);
  const bool is_orthographic = clip_from_view[2][3] == 0;
  const double forward_sign =
      std::copysign(1.0, is_orthographic ? clip_from_view[2][2] * view.depth_sign : clip_from_view[2][3]);
  const auto axis = [&](int row, double sign) {
    return safe_normalize(glm::dvec3(glm::row(view_from_world, row))) * std::copysign(1.0, sign);
  };
  view.right = axis(0, clip_from_view[0][0]);
  view.up = axis(1, clip_from_view[1][1]);
  view.forward = axis(2, forward_sign);
  view.eye = is_orthographic ? glm::vec4(-view.forward, 0) : glm::vec4(glm::inverse(view_from_world)[3]);
  const double depth_scale = forward_sign / std::max(glm::length(glm::dvec3(glm::row(view_from_world, 2))), 1e-300);
  view.distance_from_depth = {view_from_clip[2][2] * depth_scale, view_from_clip[3][2] * depth_scale,
                              view_from_clip[2][3], view_from_clip[3][3]};
}

/// See View::ray_from_pixel.
glm::mat3x4 rays_from_pixels(const wgsl::View& view, const glm::dmat4& world_from_clip, const glm::dvec3& eye) {
  const auto ray_at = [&](double x, double y) {
    const glm::dvec4 point = world_from_clip * glm::dvec4((2 * x / view.size.x) - 1, 1 - (2 * y / view.size.y), 0.5, 1);
    const glm::dvec3 offset = (glm::dvec3(point) / point.w) - eye;
    const double depth = glm::dot(offset, glm::dvec3(view.forward));
    return glm::dvec4(view.eye.w != 0 ? offset / depth : eye + offset - (depth * glm::dvec3(view.forward)), 0);
  };
  return glm::dmat3x4(ray_at(1, 0) - ray_at(0, 0), ray_at(0, 1) - ray_at(0, 0), ray_at(0, 0));
}

glm::dmat4 relative_to(const Mat4& view_from_world, const glm::dvec3& origin) {
  glm::dmat4 view(to_glm(view_from_world));
  view[3] = view * glm::dvec4(origin, 1);
  return view;
}

}  // namespace

ViewDesc within_viewport(ViewDesc desc) {
  if (desc.viewport) {
    desc.size = desc.viewport->size;
    desc.empty_target = nullptr;
  }
  return desc;
}

glm::dvec3 view_origin(const ViewDesc& desc) {
  constexpr double grid = 1024;
  const glm::dvec3 eye = glm::inverse(glm::dmat4(to_glm(desc.view_from_world)))[3];
  return std::isfinite(eye.x + eye.y + eye.z) ? glm::trunc(eye / grid) * grid : glm::dvec3();
}

glm::dmat4 view_from_relative(const ViewDesc& desc) { return relative_to(desc.view_from_world, view_origin(desc)); }

wgsl::View view_uniform(const ViewDesc& desc) {
  const glm::mat4 clip_from_view = to_glm(desc.clip_from_view);
  const glm::mat4 view_from_world = view_from_relative(desc);
  const float view_scale = glm::length(glm::vec3(glm::row(view_from_world, 1)));
  wgsl::View view{
      .origin = view_origin(desc),
      .layers = desc.layers,
      .clip_from_world = clip_from_view * view_from_world,
      .size = {desc.size.width, desc.size.height},
      .pixels_per_unit = 0.5F * static_cast<float>(desc.size.height) * std::abs(clip_from_view[1][1]) * view_scale,
      .pixel_ratio = desc.pixel_ratio,
      .point_width = static_cast<std::uint32_t>(std::max(std::lround(desc.pixel_ratio), 1L)),
      .drawn_share = desc.drawn_share,
      .min_transmittance = min_transmittance * std::min(desc.white, max_white),
      .inverse_white = 1 / std::min(desc.white, 1.0F),
      .depth_sign = desc.reversed_depth ? -1.0F : 1.0F,
      .samples = desc.target.samples,
      .light_direction = safe_normalize(to_glm(desc.light.direction)),
      .light_color = to_glm(desc.light.color),
      .ambient = to_glm(desc.light.ambient),
      .focus = desc.lens.focus,
      .shutter = desc.lens.shutter,
      .earlier_clip_from_world =
          clip_from_view *
          glm::mat4(relative_to(desc.earlier_view_from_world.value_or(desc.view_from_world), view_origin(desc)))};
  derive_camera(view, view_from_world, clip_from_view);
  const glm::dmat4 world_from_view = glm::inverse(glm::dmat4(view_from_world));
  view.ray_from_pixel =
      rays_from_pixels(view, world_from_view * glm::inverse(glm::dmat4(clip_from_view)), world_from_view[3]);
  if (desc.lens.aperture > 0)
    view.defocus = view.eye.w * 0.5F * desc.lens.aperture * view.pixels_per_unit / (view_scale * desc.lens.focus);
  const float eye_depth = glm::dot(glm::vec3(world_from_view[3]), view.forward);
  view.depth_range =
      glm::clamp(glm::vec2(desc.depth_range[0], desc.depth_range[1]), -wgsl::LARGE_FLOAT, wgsl::LARGE_FLOAT) +
      (std::isfinite(eye_depth) ? eye_depth : 0);
  return with_fog(view, desc.fog);
}

}  // namespace mote
