#include "render/scene_depth.hpp"

#include "wgsl/bindings.hpp"
#include "wgsl/view.hpp"

namespace mote {

SceneDepth::SceneDepth(gpu::Context& context)
    : context_(context),
      none_(context.device, {.name = "a placeholder", .size = {1, 1}, .format = WGPUTextureFormat_R32Float}),
      merge_params_(context.device, "depth merge parameters", sizeof(wgsl::DepthMergeParams), gpu::uniform_usage) {}

WGPUTextureView SceneDepth::borrow(const ViewDesc& desc) {
  return desc.depth != nullptr ? borrowed_.borrow(context_.device, desc.depth) : none();
}

void SceneDepth::merge(WGPUCommandEncoder encoder, const ViewDesc& desc, const gpu::Texture* particles,
                       gpu::Texture& merged) {
  const bool multisampled = desc.depth != nullptr && desc.target.samples > 1;
  const gpu::Kernel& kernel =
      kernels_
          .try_emplace(multisampled, context_.device,
                       multisampled ? "render/merge_multisampled_depth.wgsl" : "render/merge_plain_depth.wgsl")
          .first->second;
  merged.resize(context_.device, {.name = "a copy of depth", .size = desc.size, .format = WGPUTextureFormat_R32Float});
  const wgsl::DepthMergeParams params{.depth_sign = desc.reversed_depth ? -1.0F : 1.0F,
                                      .has_host_depth = desc.depth != nullptr ? 1U : 0U,
                                      .has_particles = particles != nullptr ? 1U : 0U};
  context_.transfers.upload(encoder, merge_params_.get(), gpu::bytes_of(params));
  gpu::ComputePass(context_, encoder, gpu::per_pixel_pass("depth"))
      .run(kernel,
           {{bind::host_depth, borrow(desc)},
            {bind::depth_merge_params, merge_params_},
            {bind::particles_depth, particles != nullptr ? particles->view() : none()},
            {bind::merged, merged}},
           gpu::pixel_workgroups(desc.size));
}

}  // namespace mote
