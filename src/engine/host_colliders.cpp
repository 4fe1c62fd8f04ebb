#include "engine/host_colliders.hpp"

#include <glm/matrix.hpp>

#include "base/failure.hpp"
#include "base/math.hpp"
#include "render/view_uniform.hpp"
#include "wgsl/bindings.hpp"

namespace mote {
namespace {

static_assert(max_colliders == wgsl::MAX_WORLD_COLLIDERS);

/// The count is padded to this, and the colliders follow it.
constexpr std::uint64_t shapes_offset = sizeof(wgsl::vec4u);

void check_collider(const Collider& collider, std::size_t index) {
  const auto check = [&](bool holds, std::string_view field, std::string_view must) {
    if (!holds) fail("colliders[{}].{} must be {}", index, field, must);
  };
  const auto is_length = [](float number) { return std::isfinite(number) && number >= 0; };
  check(collider.type <= Collider::Type::capsule, "type", "a plane, a sphere, a box or a capsule");
  check(all_finite(collider.center), "center", "finite");
  check(all_finite(collider.rotation) && collider.rotation != Vec4{}, "rotation", "a finite quaternion, and not zero");
  check(all_finite(collider.normal) && collider.normal != Vec3{}, "normal", "finite, and not zero");
  check(std::ranges::all_of(collider.size, is_length), "size", "finite, and not negative");
  check(is_length(collider.radius), "radius", "finite, and not negative");
  check(is_length(collider.height), "height", "finite, and not negative");
  check(all_finite(collider.velocity), "velocity", "finite");
  check(all_finite(collider.angular_velocity), "angular_velocity", "finite");
}

wgsl::WorldCollider shape_of(const Collider& collider) {
  wgsl::WorldCollider out{
      .center = to_glm(collider.center),
      .kind = static_cast<std::uint32_t>(collider.type),
      .rotation = glm::normalize(glm::dvec4(std::bit_cast<glm::vec4>(collider.rotation))),
      .shape = {collider.radius, collider.type == Collider::Type::capsule ? collider.height / 2 : 0, 0},
      .velocity = to_glm(collider.velocity),
      .angular_velocity = to_glm(collider.angular_velocity)};
  out.bounding_radius = out.shape.x + out.shape.y;
  if (collider.type == Collider::Type::box) {
    out.shape = 0.5F * to_glm(collider.size);
    out.bounding_radius = glm::length(out.shape);
  } else if (collider.type == Collider::Type::plane) {
    out.shape = to_glm(collider.normal);
    out.bounding_radius = wgsl::LARGE_FLOAT;
  }
  return out;
}

}  // namespace

HostColliders::HostColliders(gpu::Context& context)
    : context_(context),
      shapes_buffer_(context.device, "the host's colliders",
                     shapes_offset + (max_colliders * sizeof(wgsl::WorldCollider)), gpu::uniform_usage),
      view_buffer_(context.device, "the collision view", sizeof(wgsl::CollisionView), gpu::uniform_usage),
      depth_(context.device, {.name = "a placeholder", .size = {1, 1}, .format = WGPUTextureFormat_RGBA32Float}) {}

void HostColliders::set_shapes(std::span<const Collider> colliders) {
  if (colliders.size() > max_colliders)
    fail("there can be at most {} colliders, not {}", max_colliders, colliders.size());
  for (std::size_t i = 0; i < colliders.size(); ++i) check_collider(colliders[i], i);
  shapes_.resize(colliders.size());
  std::ranges::transform(colliders, shapes_.begin(), shape_of);
  shapes_are_stale_ = true;
}

void HostColliders::set_depth(WGPUCommandEncoder encoder, const ViewDesc& view, SceneDepth& scene_depth) {
  const glm::dmat4 clip_from_world = glm::dmat4(to_glm(view.clip_from_view)) * view_from_relative(view);
  const bool has_depth = view.depth != nullptr && view.size.width > 0 && view.size.height > 0;
  if (has_depth) {
    // If this fails, steps must still have a texture to bind.
    if (depth_.size() != view.size) depth_ = gpu::Texture(context_.device, SceneDepth::merged_desc(view.size));
    scene_depth.merge(encoder, view, nullptr, depth_);
  }
  view_ = {.origin = view_origin(view),
           .clip_from_world = clip_from_world,
           .world_from_clip = glm::inverse(clip_from_world)};
  if (has_depth) view_.depth_sign = view.reversed_depth ? -1 : 1;
  view_is_stale_ = true;
}

void HostColliders::translate(const glm::vec3& offset) {
  for (wgsl::WorldCollider& shape : shapes_) shape.center += offset;
  view_.origin += offset;
  shapes_are_stale_ = view_is_stale_ = true;
}

gpu::Bindings HostColliders::bindings(WGPUCommandEncoder encoder) {
  gpu::Transfers& transfers = context_.transfers;
  if (std::exchange(view_is_stale_, false)) transfers.upload(encoder, view_buffer_.get(), gpu::bytes_of(view_));
  if (std::exchange(shapes_are_stale_, false)) {
    transfers.upload(encoder, shapes_buffer_.get(), gpu::bytes_of(static_cast<std::uint32_t>(shapes_.size())));
    if (!shapes_.empty())
      transfers.upload(encoder, shapes_buffer_.get(), std::as_bytes(std::span(shapes_)), shapes_offset);
  }
  return {
      {bind::world_colliders, shapes_buffer_}, {bind::collision_view, view_buffer_}, {bind::collision_depth, depth_}};
}

}  // namespace mote
