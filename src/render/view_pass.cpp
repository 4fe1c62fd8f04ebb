#include "render/view_pass.hpp"

#include "wgsl/bindings.hpp"

namespace mote {

gpu::Bindings ViewPass::bindings_for(const Batch& batch, const wgsl::DrawParams& params) const {
  gpu::Bindings all = batch.particles.with(bindings);
  all.add(bind::draw, context.uniforms.add(params));
  return all;
}

}  // namespace mote
