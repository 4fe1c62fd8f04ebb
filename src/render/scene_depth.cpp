#include "render/scene_depth.hpp"

#include "render/view_uniform.hpp"
#include "wgsl/bindings.hpp"
#include "wgsl/view.hpp"

namespace mote {

SceneDepth::SceneDepth(gpu::Context& context)
    : context_(context),
      none_(context.device, {.name = "a placeholder", .size = {1, 1}, .format = WGPUTextureFormat_R32Float}) {}

WGPUTextureView SceneDepth::borrow(const ViewDesc& desc) {
  return desc.depth != nullptr ? borrowed_.borrow(context_.device, desc.depth) : none();
}

void SceneDepth::merge(WGPUCommandEncoder encoder, const ViewDesc& desc, WGPUTextureView particles,
                       const gpu::Texture& merged) {
  const bool multisampled = desc.target.samples > 1;
  const gpu::Kernel& kernel =
      kernels_
          .try_emplace(multisampled, context_.device,
                       multisampled ? "render/merge_multisampled_depth.wgsl" : "render/merge_plain_depth.wgsl")
          .first->second;
  const wgsl::View view = view_uniform(desc);
  const wgsl::DepthMergeParams params{.distance_from_depth = view.distance_from_depth,
                                      .depth_sign = view.depth_sign,
                                      .has_host_depth = desc.depth != nullptr ? 1U : 0U,
                                      .has_particles = particles != nullptr ? 1U : 0U};
  gpu::ComputePass(context_, encoder, gpu::per_pixel_pass("depth"))
      .run(kernel,
           {{bind::host_depth, desc.depth != nullptr ? borrow(desc) : particles},
            {bind::depth_merge_params, context_.uniforms.add(params)},
            {bind::particles_depth, particles != nullptr ? particles : borrow(desc)},
            {bind::merged_depth, merged}},
           gpu::pixel_workgroups(desc.size));
  context_.uniforms.flush();
}

}  // namespace mote
