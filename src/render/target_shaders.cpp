#include "render/target_shaders.hpp"

#include <algorithm>

#include "render/splat_rasteriser.hpp"
#include "render/triangle_runs.hpp"

namespace mote {
namespace {

using Output = gpu::RasterState::Output;

void compile_compute_layers(gpu::Context& context, const ViewDesc& desc, const RenderPipelines& pipelines) {
  composite_shader(context, false).pipeline(host_state(desc, Output::composite));
  if (desc.target.samples > 1) composite_shader(context, true).pipeline(host_state(desc, Output::composite));
  if (desc.target.samples > 1 && desc.empty_target != nullptr) resolve_opaque_kernel(context);
  if ((pipelines.opaque.hardware || pipelines.triangles.opaque) && desc.target.depth != WGPUTextureFormat_Undefined)
    write_depth_shader(context).pipeline(host_state(desc, Output::depth));
  if (!pipelines.features.additive_sprites.is_empty()) SplatRasteriser::shaders_for(context, pipelines);
}

void compile_hardware_records(const ViewDesc& desc, const RenderPipelines& pipelines) {
  for (const WGPUPrimitiveTopology topology : {WGPUPrimitiveTopology_TriangleList, WGPUPrimitiveTopology_PointList}) {
    const auto compile = [&](const RenderPipelines::Rasterisers& rasterisers, gpu::RasterState state) {
      state.topology = topology;
      if (rasterisers.hardware) rasterisers.hardware->pipeline(state);
    };
    compile(pipelines.blended, host_state(desc, Output::over));
    compile(pipelines.opaque, host_state(desc, Output::opaque));
    compile(pipelines.opaque, prepass_state(desc, false));
  }
}

void compile_surface(const ViewDesc& desc, const Material& material, bool by_compute) {
  const Material::Liquid& liquid = material.liquid;
  if (liquid.over) {
    (desc.target.depth == WGPUTextureFormat_Undefined ? liquid.over : liquid.over_depth)
        ->pipeline(host_state(desc, Output::over));
    liquid.over_depth->pipeline(peeling_state(desc));
    if (by_compute) return;
    material.surface->pipeline(liquid_surface_state(desc));
    material.surface->pipeline(liquid_thickness_state);
  } else if (material.distorts) {
    material.surface->pipeline(distortion_state);
  } else if (material.is_opaque) {
    material.surface->pipeline(host_state(desc, Output::opaque));
    material.surface->pipeline(prepass_state(desc, false));
    if (desc.empty_target != nullptr) material.surface->pipeline(prepass_state(desc, true));
  } else {
    material.surface->pipeline(host_state(desc, Output::over));
    material.surface->pipeline(peeling_state(desc));
  }
}

}  // namespace

gpu::RasterState prepass_state(const ViewDesc& desc, bool has_color) {
  gpu::RasterState state = host_state(desc, Output::opaque);
  state.depth = prepass_depth_format;
  if (!has_color) state.color = WGPUTextureFormat_Undefined;
  return state;
}

gpu::RasterState peeling_state(const ViewDesc& desc) {
  return {.output = Output::surface,
          .color = WGPUTextureFormat_RGBA32Float,
          .depth = prepass_depth_format,
          .reversed_depth = desc.reversed_depth};
}

gpu::RasterState liquid_surface_state(const ViewDesc& desc) {
  gpu::RasterState state = peeling_state(desc);
  state.output = Output::opaque;
  return state;
}

gpu::RasterShader& composite_shader(gpu::Context& context, bool has_depth_edges) {
  return context.stock_shaders.raster(has_depth_edges ? "render/raster/composite_edges.wgsl"
                                                      : "render/raster/composite.wgsl");
}

gpu::RasterShader& refract_scene_shader(gpu::Context& context) {
  return context.stock_shaders.raster("render/raster/refract_scene.wgsl");
}

const gpu::Kernel& scene_light_kernel(gpu::Context& context) {
  return context.stock_shaders.kernel("render/lighting/scene_light.wgsl");
}

gpu::RasterShader& write_depth_shader(gpu::Context& context) {
  return context.stock_shaders.raster("render/raster/write_depth.wgsl");
}

const gpu::Kernel& resolve_opaque_kernel(gpu::Context& context) {
  return context.stock_shaders.kernel("render/raster/resolve_opaque.wgsl");
}

const gpu::Kernel& merge_depth_kernel(gpu::Context& context, const ViewDesc& desc) {
  return context.stock_shaders.kernel(desc.target.samples > 1 ? "render/merge_multisampled_depth.wgsl"
                                                              : "render/merge_plain_depth.wgsl");
}

void compile_for_view(gpu::Context& context, const ViewDesc& desc, const RenderPipelines& plain,
                      std::span<const Material* const> materials) {
  const RenderPipelines* variant = variant_for(context, variant_flags(desc), plain, materials);
  const RenderPipelines& pipelines = variant != nullptr ? *variant : plain;
  if (desc.color != nullptr) refract_scene_shader(context).pipeline(host_state(desc, Output::composite));
  if (desc.scene_light != nullptr) scene_light_kernel(context);
  merge_depth_kernel(context, desc);
  const bool by_compute = is_drawn_by_compute(desc, std::ranges::any_of(materials, &Material::is_blurred_as_layer));
  if (by_compute) {
    compile_compute_layers(context, desc, pipelines);
  } else {
    compile_hardware_records(desc, pipelines);
  }
  // A few instances of a large mesh draw can be too many for compute, which then leaves all transparent surfaces.
  const bool needs_hardware = !by_compute || std::ranges::any_of(materials, [](const Material* material) {
    return material->max_triangles > max_host_triangles / 8;
  });
  for (const Material* material : materials) {
    if (material->surface && needs_hardware) compile_surface(desc, *material, by_compute);
  }
}

}  // namespace mote
