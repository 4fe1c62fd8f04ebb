#pragma once

#include <map>

#include "gpu/context.hpp"
#include "gpu/texture.hpp"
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

  /// Fills `merged` with the view's depth, if it has any, or with that of `particles` where it is given and nearer.
  void merge(WGPUCommandEncoder encoder, const ViewDesc& desc, const gpu::Texture* particles, gpu::Texture& merged);

private:
  gpu::Context& context_;
  gpu::Texture none_;
  gpu::Buffer merge_params_;
  gpu::BorrowedViews borrowed_;
  std::map<bool, gpu::Kernel> kernels_;  ///< By whether the view is multisampled. Made when first needed.
};

}  // namespace mote
