#include "render/instance_culling.hpp"

#include <optional>

#include "base/math.hpp"
#include "wgsl/bindings.hpp"

namespace mote {
namespace {

/// Expanding a few blocks takes no longer than culling them. Other kinds of draw cannot skip an empty block.
bool needs_culling(const Batch& batch) {
  const bool is_sprite = batch.material->kind == Draw::Kind::billboard || batch.material->kind == Draw::Kind::point;
  return !is_sprite || (batch.has_bounds && batch.chunk->blocks > wgsl::SMALL_EMITTER_BLOCKS) ||
         batch.chunk->has_stale_block_list;
}

}  // namespace

void cull_instances(const ViewPass& view, std::span<const Batch> batches) {
  std::optional<gpu::ComputePass> pass;
  for (const Batch& batch : batches) batch.chunk->lights_scene |= batch.material->lights_scene();
  for (const Batch& batch : batches) {
    ParticleChunk& chunk = *batch.chunk;
    if (chunk.cull_kernel == nullptr || !needs_culling(batch)) continue;
    const gpu::Buffer& visible = view.resources.buffer(
        view.context.device, "the blocks in view", sizeof(wgsl::IndirectArgs) + (chunk.blocks * sizeof(wgsl::Block)));
    chunk.block_list = visible.get();
    chunk.bindings = chunk.bindings.with({{bind::block_list, visible}});
    if (!pass) pass.emplace(view.context, view.encoder, gpu::drawing_pass("cull"));
    gpu::Bindings bindings = chunk.bindings.with(view.bindings);
    bindings.add(bind::cull_params,
                 view.context.uniforms.add(wgsl::CullParams{chunk.segments, chunk.lights_scene ? 1U : 0U}));
    pass->run(*std::exchange(chunk.cull_kernel, nullptr), bindings, {divide_up(chunk.blocks, 256)});
  }
}

}  // namespace mote
