#pragma once

#include <vector>

#include "mote/world.hpp"
#include "render/scene_depth.hpp"
#include "wgsl/particles.hpp"
#include "wgsl/world.hpp"

namespace mote {

/// What the host gives all effects to collide with: shapes for `collide_world`, and a depth buffer for `collide_depth`.
class HostColliders {
public:
  explicit HostColliders(gpu::Context& context);

  /// Fails, naming the collider and its field, and then changes nothing.
  void set_shapes(std::span<const Collider> colliders);
  void set_depth(WGPUCommandEncoder encoder, const ViewDesc& view, SceneDepth& scene_depth);
  void translate(const glm::vec3& offset);

  /// Uploads what has changed.
  gpu::Bindings bindings(WGPUCommandEncoder encoder);

private:
  gpu::Context& context_;
  std::vector<wgsl::WorldCollider> shapes_;
  wgsl::CollisionView view_;
  bool shapes_are_stale_ = false;
  bool view_is_stale_ = false;
  gpu::Buffer shapes_buffer_;
  gpu::Buffer view_buffer_;
  gpu::Texture depth_;
};

}  // namespace mote
