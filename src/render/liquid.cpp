#include "render/liquid.hpp"

#include <cstddef>

#include "wgsl/bindings.hpp"

namespace mote {
namespace {

constexpr int smoothings = 2;

}  // namespace

gpu::DrawCall LiquidRenderer::prepare(WGPUCommandEncoder encoder, const ViewDesc& desc, const Batch& batch,
                                      ViewResources& resources, WGPUTextureView scene_depth,
                                      const gpu::RasterState& state) {
  using Output = gpu::RasterState::Output;
  constexpr WGPUTextureFormat measures = WGPUTextureFormat_RGBA32Float;
  constexpr WGPUTextureFormat depth_format = WGPUTextureFormat_Depth32Float;
  const WGPUTextureUsage drawn = WGPUTextureUsage_RenderAttachment;
  gpu::Device& device = context_.device;
  const Material& material = *batch.material;
  const gpu::Texture& front = resources.texture(device, {.name = "a liquid's front",
                                                         .size = desc.size,
                                                         .format = measures,
                                                         .usage = drawn | WGPUTextureUsage_StorageBinding});
  const gpu::Texture& body = resources.texture(device, {.name = "a liquid's body", .size = desc.size, .usage = drawn});
  depth_.resize(device, {.name = "a liquid's depth", .size = desc.size, .format = depth_format, .usage = drawn});
  half_smoothed_.resize(device, {.name = "a liquid's front", .size = desc.size, .format = measures});

  const auto splat = [&](const gpu::RasterState& into, const gpu::RenderPass::Attachments& attachments) {
    const gpu::DrawCall call(*material.hardware, into, batch.bindings(resources.view.get(), scene_depth),
                             batch.block_list, offsetof(wgsl::IndirectArgs, quads));
    call.record(gpu::RenderPass(context_, encoder, gpu::per_pixel_pass("liquid"), attachments));
  };
  splat({.output = Output::solid, .color = measures, .depth = depth_format, .reversed_depth = desc.reversed_depth},
        {.color = front.view(), .depth = depth_.view(), .reversed_depth = desc.reversed_depth});
  splat({.output = Output::sum}, {.color = body.view()});

  gpu::ComputePass pass(context_, encoder, gpu::per_pixel_pass("liquid"));
  for (int n = 0; n < smoothings; ++n) {
    pass.run(*material.liquid.smooth_rows, {{bind::rough, front}, {bind::smoothed, half_smoothed_}},
             gpu::covering(desc.size));
    pass.run(*material.liquid.smooth_columns, {{bind::rough, half_smoothed_}, {bind::smoothed, front}},
             gpu::covering(desc.size));
  }
  const bool has_depth = state.depth != WGPUTextureFormat_Undefined;
  return {has_depth ? *material.liquid.over_depth : *material.liquid.over,
          state,
          {{bind::view, resources.view}, {bind::front, front}, {bind::body, body}}};
}

}  // namespace mote
