#include "engine/host_bursts.hpp"

#include <glm/matrix.hpp>

#include "base/math.hpp"

namespace mote {
namespace {

/// The shortest-arc rotation between two unit vectors, as two reflections. Opposite ones turn about `fallback`.
glm::mat3 rotation_between(const glm::vec3& from, const glm::vec3& to, const glm::vec3& fallback) {
  const auto half_turn = [](const glm::vec3& axis) {
    return (glm::outerProduct(axis, axis) * (2 / glm::dot(axis, axis))) - glm::mat3(1);
  };
  const glm::vec3 middle = from + to;
  return half_turn(glm::dot(middle, middle) > 1e-8F ? middle : fallback) * half_turn(from);
}

glm::mat4 world_from_burst(const BurstDesc& desc, glm::mat4 transform) {
  const glm::vec3 up = transform[1];
  if (desc.normal && glm::dot(up, up) > 0) {
    const glm::vec3 from = glm::normalize(up);
    const glm::vec3 across = glm::cross(from, std::abs(from.x) < 0.5F ? glm::vec3(1, 0, 0) : glm::vec3(0, 0, 1));
    const glm::mat3 rotation = rotation_between(from, glm::normalize(glm::dvec3(to_glm(*desc.normal))), across);
    for (int axis = 0; axis < 3; ++axis) transform[axis] = {rotation * glm::vec3(transform[axis]), 0};
  }
  if (desc.position) transform[3] = {to_glm(*desc.position), 1};
  return transform;
}

}  // namespace

void HostBursts::add(std::uint32_t count, const BurstDesc& desc, const Emitter& emitter) {
  if (count == 0) return;
  const std::uint32_t earlier = bursts_.empty() ? 0 : bursts_.back().end;
  const std::uint32_t end = earlier + std::min(count, ~earlier);
  // What is past the capacity is only counted, so a paused instance's list cannot grow without limit.
  if (earlier >= emitter.capacity) {
    bursts_.back().end = end;
    return;
  }
  glm::mat4 transform = world_from_burst(desc, emitter.world_from_local);
  glm::vec3 velocity = to_glm(desc.velocity);
  if (emitter.is_local) {
    const glm::dmat4 local_from_world = glm::inverse(glm::dmat4(emitter.world_from_local));
    transform = desc.position || desc.normal ? glm::mat4(local_from_world * glm::dmat4(transform)) : glm::mat4(1);
    if (desc.velocity != Vec3{}) velocity = local_from_world * glm::dvec4(velocity, 0);
  }
  bursts_.push_back({glm::mat3x4(glm::transpose(transform)), velocity, end});
}

void HostBursts::translate(const glm::vec3& offset) {
  for (wgsl::HostBurst& burst : bursts_) {
    for (int axis = 0; axis < 3; ++axis) burst.transform[axis].w += offset[axis];
  }
}

void HostBursts::take(wgsl::EmitterRow& row, std::vector<wgsl::HostBurst>& list) {
  if (bursts_.empty()) return;
  row.host_births = bursts_.back().end;
  row.first_host_burst = static_cast<std::uint32_t>(list.size());
  row.host_bursts = static_cast<std::uint32_t>(bursts_.size());
  list.insert(list.end(), bursts_.begin(), bursts_.end());
  bursts_.clear();
}

}  // namespace mote
