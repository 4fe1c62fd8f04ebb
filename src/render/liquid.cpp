#include "render/liquid.hpp"

#include <cstddef>

#include "wgsl/bindings.hpp"

namespace mote {
namespace {

constexpr int smoothing_iterations = 2;

}  // namespace

gpu::DrawCall LiquidRenderer::prepare(WGPUCommandEncoder encoder, const ViewDesc& desc, const Batch& batch,
                                      ViewResources& resources, WGPUTextureView scene_depth,
                                      const gpu::RasterState& state) {
  using Output = gpu::RasterState::Output;
  constexpr WGPUTextureFormat surface_format = WGPUTextureFormat_RGBA32Float;
  constexpr WGPUTextureFormat depth_format = WGPUTextureFormat_Depth32Float;
  const WGPUTextureUsage attachment_usage = WGPUTextureUsage_RenderAttachment;
  gpu::Device& device = context_.device;
  const Material& material = *batch.material;
  const gpu::Texture& surface =
      resources.texture(device, {.name = "a liquid's surface",
                                 .size = desc.size,
                                 .format = surface_format,
                                 .usage = attachment_usage | WGPUTextureUsage_StorageBinding});
  const gpu::Texture& thickness =
      resources.texture(device, {.name = "a liquid's thickness", .size = desc.size, .usage = attachment_usage});
  depth_.resize(device,
                {.name = "a liquid's depth", .size = desc.size, .format = depth_format, .usage = attachment_usage});
  half_smoothed_.resize(device, {.name = "a liquid's surface", .size = desc.size, .format = surface_format});

  const auto splat = [&](const gpu::RasterState& splat_state, const gpu::RenderPass::Attachments& attachments) {
    const gpu::DrawCall call(*material.hardware, splat_state, batch.bindings(resources.view.get(), scene_depth),
                             batch.block_list, offsetof(wgsl::IndirectArgs, quads));
    call.record(gpu::RenderPass(context_, encoder, gpu::per_pixel_pass("liquid"), attachments));
  };
  splat(
      {.output = Output::opaque, .color = surface_format, .depth = depth_format, .reversed_depth = desc.reversed_depth},
      {.color = surface.view(), .depth = depth_.view(), .reversed_depth = desc.reversed_depth});
  splat({.output = Output::sum}, {.color = thickness.view()});

  gpu::ComputePass pass(context_, encoder, gpu::per_pixel_pass("liquid"));
  for (int n = 0; n < smoothing_iterations; ++n) {
    pass.run(*material.liquid.smooth_rows, {{bind::unsmoothed, surface}, {bind::smoothed, half_smoothed_}},
             gpu::pixel_workgroups(desc.size));
    pass.run(*material.liquid.smooth_columns, {{bind::unsmoothed, half_smoothed_}, {bind::smoothed, surface}},
             gpu::pixel_workgroups(desc.size));
  }
  const bool has_depth = state.depth != WGPUTextureFormat_Undefined;
  return {has_depth ? *material.liquid.over_depth : *material.liquid.over,
          state,
          {{bind::view, resources.view}, {bind::liquid_surface, surface}, {bind::liquid_thickness, thickness}}};
}

}  // namespace mote
