#include "render/liquid.hpp"

#include <cstddef>

#include "render/target_shaders.hpp"
#include "wgsl/bindings.hpp"

namespace mote {
namespace {

constexpr int smoothing_iterations = 2;
constexpr WGPUTextureFormat surface_format = WGPUTextureFormat_RGBA32Float;

const gpu::Texture& liquid_target(const ViewPass& view, std::string_view name, WGPUTextureFormat format) {
  return view.resources.texture(view.context.device,
                                {.name = name,
                                 .size = view.desc.size,
                                 .format = format,
                                 .usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_StorageBinding});
}

}  // namespace

LiquidRenderer::Targets::Targets(const ViewPass& view)
    : surface(liquid_target(view, "a liquid's surface", surface_format)),
      thickness(liquid_target(view, "a liquid's thickness", WGPUTextureFormat_RGBA16Float)) {}

gpu::Bindings LiquidRenderer::prepare_by_hardware(const ViewPass& view, const Batch& batch) {
  const ViewDesc& desc = view.desc;
  const Targets targets(view);
  depth_.resize(view.context.device, {.name = "a liquid's depth",
                                      .size = desc.size,
                                      .format = prepass_depth_format,
                                      .usage = WGPUTextureUsage_RenderAttachment});
  const auto splat = [&](const gpu::RasterState& splat_state, const gpu::RenderPass::Attachments& attachments) {
    const gpu::DrawCall call(*batch.material->surface, splat_state, view.bindings_for(batch), batch.chunk->block_list,
                             offsetof(wgsl::IndirectArgs, quads));
    call.record(gpu::RenderPass(view.context, view.encoder, gpu::per_pixel_pass("liquid"), attachments));
  };
  splat(liquid_surface_state(desc),
        {.color = targets.surface.view(), .depth = depth_.view(), .reversed_depth = desc.reversed_depth});
  splat(liquid_thickness_state, {.color = targets.thickness.view()});
  return smooth(view, batch, targets);
}

gpu::Bindings LiquidRenderer::prepare_by_compute(const ViewPass& view, const Batch& batch, const Bins& spheres,
                                                 const gpu::Bindings& motion) {
  const Targets targets(view);
  const gpu::Bindings bindings{{bind::surface_target, targets.surface}, {bind::thickness_target, targets.thickness}};
  gpu::ComputePass(view.context, view.encoder, gpu::per_pixel_pass("liquid"))
      .run(*batch.material->liquid.tiles, view.bindings.with(motion).with(spheres.bindings).with(bindings),
           {spheres.params.tiles.x, spheres.params.tiles.y});
  return smooth(view, batch, targets);
}

gpu::Bindings LiquidRenderer::smooth(const ViewPass& view, const Batch& batch, const Targets& targets) {
  const Material::Liquid& shaders = batch.material->liquid;
  const gpu::Workgroups workgroups = gpu::pixel_workgroups(view.desc.size);
  half_smoothed_.resize(view.context.device,
                        {.name = "a liquid's surface", .size = view.desc.size, .format = surface_format});
  gpu::ComputePass pass(view.context, view.encoder, gpu::per_pixel_pass("liquid"));
  for (int n = 0; n < smoothing_iterations; ++n) {
    pass.run(*shaders.smooth_rows, {{bind::unsmoothed, targets.surface}, {bind::smoothed, half_smoothed_}}, workgroups);
    pass.run(*shaders.smooth_columns, {{bind::unsmoothed, half_smoothed_}, {bind::smoothed, targets.surface}},
             workgroups);
  }
  return {{bind::liquid_surface, targets.surface}, {bind::liquid_thickness, targets.thickness}};
}

}  // namespace mote
