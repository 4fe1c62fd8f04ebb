#pragma once

#include "gpu/context.hpp"
#include "gpu/texture.hpp"
#include "gpu/view_probe.hpp"
#include "mote/view.hpp"

namespace mote {

/// A host's depth, in a form that shaders can read.
class SceneDepth {
public:
  explicit SceneDepth(gpu::Context& context);

  /// A 1x1 placeholder, to bind where there is no depth.
  [[nodiscard]] WGPUTextureView none() const { return none_.view(); }

  /// The view's own depth texture. Unusable if it is multisampled, or by a draw in the pass that it is attached to.
  WGPUTextureView borrow(const ViewDesc& desc);

  /// In the format that shaders/render/depth.wgsl describes.
  static gpu::TextureDesc merged_desc(Size size) {
    return {.name = "a copy of depth", .size = size, .format = WGPUTextureFormat_RGBA32Float};
  }

  /// Fills `merged` with the nearer of the view's depth and that of `particles`, of which one may be null. They have
  /// the target's sample count.
  void merge(WGPUCommandEncoder encoder, const ViewDesc& desc, WGPUTextureView particles, const gpu::Texture& merged);

  /// Fails unless the view's depth can be bound, with its target's sample count.
  void check(const ViewDesc& desc);

private:
  gpu::Context& context_;
  gpu::Texture none_;
  gpu::BorrowedViews borrowed_;
  gpu::ViewProbe plain_probe_;
  gpu::ViewProbe multisampled_probe_;
};

}  // namespace mote
