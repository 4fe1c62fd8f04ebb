// Pipelines that depend on a view's formats, and so are made for the first view that needs them, or ahead of it.
#pragma once

#include "render/view_pass.hpp"

namespace mote {

inline constexpr WGPUTextureFormat prepass_depth_format = WGPUTextureFormat_Depth32Float;

/// Compute cannot test against a depth buffer that it cannot read.
/// Only compute can blur a layer, so a view with a lens takes it if `has_layer_draws`.
inline bool is_drawn_by_compute(const ViewDesc& desc, bool has_layer_draws) {
  return (desc.mode != DrawMode::raster || (has_layer_draws && is_blurred(desc))) &&
         (desc.target.depth == WGPUTextureFormat_Undefined || desc.depth != nullptr);
}

/// For opaque draws, before the host's pass.
gpu::RasterState prepass_state(const ViewDesc& desc, bool has_color);

/// For finding the topmost transparent surface.
gpu::RasterState peeling_state(const ViewDesc& desc);

/// For a liquid's spheres on the hardware rasteriser.
gpu::RasterState liquid_surface_state(const ViewDesc& desc);
inline constexpr gpu::RasterState liquid_thickness_state{.output = gpu::RasterState::Output::sum};
/// For meshes and sheets that distort.
inline constexpr gpu::RasterState distortion_state{.output = gpu::RasterState::Output::sum};

gpu::RasterShader& composite_shader(gpu::Context& context, bool has_depth_edges);
gpu::RasterShader& refract_scene_shader(gpu::Context& context);
const gpu::Kernel& scene_light_kernel(gpu::Context& context);
gpu::RasterShader& write_depth_shader(gpu::Context& context);
const gpu::Kernel& resolve_opaque_kernel(gpu::Context& context);
const gpu::Kernel& merge_depth_kernel(gpu::Context& context, const ViewDesc& desc);

/// Makes all that such a view can need to draw these materials among any others. Any thread may call it.
void compile_for_view(gpu::Context& context, const ViewDesc& desc, const RenderPipelines& plain,
                      std::span<const Material* const> materials);

}  // namespace mote
