#include "render/scene_depth.hpp"

#include "render/target_shaders.hpp"
#include "render/view_uniform.hpp"
#include "wgsl/bindings.hpp"
#include "wgsl/view.hpp"

namespace mote {

SceneDepth::SceneDepth(gpu::Context& context)
    : context_(context),
      none_(context.device, {.name = "a placeholder", .size = {1, 1}, .format = WGPUTextureFormat_R32Float}),
      plain_probe_(context.device, "UnfilterableTexture"),
      multisampled_probe_(context.device, "texture_multisampled_2d<f32>") {}

void SceneDepth::check(const ViewDesc& desc) {
  const bool multisampled = desc.target.samples > 1;
  if (desc.depth == nullptr || (multisampled ? multisampled_probe_ : plain_probe_).accepts(borrow(desc))) return;
  if ((multisampled ? plain_probe_ : multisampled_probe_).accepts(desc.depth))
    fail("depth is {}multisampled, but target.samples is {}", multisampled ? "not " : "", desc.target.samples);
  fail("depth must be a 2D view of the depth aspect alone, of a texture with TextureBinding usage");
}

WGPUTextureView SceneDepth::borrow(const ViewDesc& desc) {
  return desc.depth != nullptr ? borrowed_.borrow(context_.device, desc.depth) : none();
}

void SceneDepth::merge(WGPUCommandEncoder encoder, const ViewDesc& desc, WGPUTextureView particles,
                       const gpu::Texture& merged) {
  const Viewport viewport = desc.viewport.value_or(Viewport{});
  const wgsl::View view = view_uniform(desc);
  const wgsl::DepthMergeParams params{.distance_from_depth = view.distance_from_depth,
                                      .depth_sign = view.depth_sign,
                                      .has_host_depth = desc.depth != nullptr ? 1U : 0U,
                                      .has_particles = particles != nullptr ? 1U : 0U,
                                      .corner = {viewport.x, viewport.y}};
  gpu::ComputePass(context_, encoder, gpu::per_pixel_pass("depth"))
      .run(merge_depth_kernel(context_, desc),
           {{bind::host_depth, desc.depth != nullptr ? borrow(desc) : particles},
            {bind::depth_merge_params, context_.uniforms.add(params)},
            {bind::particles_depth, particles != nullptr ? particles : borrow(desc)},
            {bind::merged_depth, merged}},
           gpu::pixel_workgroups(desc.size));
  context_.uniforms.flush();
}

}  // namespace mote
