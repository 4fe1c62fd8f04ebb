#include "draw/depths.hpp"

#include "wgsl/view.hpp"

namespace mote {

Depths::Depths(gpu::Context& context)
    : context_(context),
      none_(context.device, {.name = "a stand-in for depth", .size = {1, 1}, .format = WGPUTextureFormat_R32Float}),
      merging_(context.device, "how to merge depth", sizeof(wgsl::Merging), gpu::uniform_usage) {}

WGPUTextureView Depths::borrow(const ViewDesc& desc) {
  return desc.depth != nullptr ? loans_.borrow(context_.device, desc.depth) : none();
}

void Depths::merge(WGPUCommandEncoder encoder, const ViewDesc& desc, const gpu::Texture* particles,
                   gpu::Texture& merged) {
  const bool multisampled = desc.depth != nullptr && desc.target.samples > 1;
  const gpu::Kernel& kernel =
      kernels_
          .try_emplace(multisampled, context_.device,
                       multisampled ? "draw/merge_multisampled_depth.wgsl" : "draw/merge_plain_depth.wgsl")
          .first->second;
  merged.resize(context_.device, {.name = "a copy of depth", .size = desc.size, .format = WGPUTextureFormat_R32Float});
  const wgsl::Merging merging{.depth_sign = desc.reversed_depth ? -1.0F : 1.0F,
                              .has_host_depth = desc.depth != nullptr ? 1U : 0U,
                              .has_particles = particles != nullptr ? 1U : 0U};
  context_.transfers.upload(encoder, merging_.get(), gpu::bytes_of(merging));
  gpu::ComputePass(context_, encoder, "depth")
      .run(kernel, {borrow(desc), merging_, particles != nullptr ? particles->view() : none(), merged},
           gpu::covering(desc.size));
}

}  // namespace mote
