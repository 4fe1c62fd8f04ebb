#include "render/layer_blur.hpp"

#include "render/scene_depth.hpp"
#include "wgsl/bindings.hpp"
#include "wgsl/lens.hpp"

namespace mote {
namespace {

Size tiles_of(Size view) {
  return {divide_up(view.width, wgsl::BLUR_TILE_SIZE), divide_up(view.height, wgsl::BLUR_TILE_SIZE)};
}

}  // namespace

LayerBlur::ViewInputs::ViewInputs(const ViewPass& view, const TileRasteriser& tiles)
    : context(&view.context),
      kernels(view.pipelines.blur),
      size(view.desc.size),
      lens(view.desc.lens),
      bindings(tiles.placeholders().with(view.bindings)) {}

LayerBlur::LayerBlur(gpu::Device& device)
    : no_layer_(device, {.name = "a placeholder", .size = {1, 1}}),
      no_depth_(device, {.name = "a placeholder", .size = {1, 1}, .format = WGPUTextureFormat_RGBA32Float}) {}

void LayerBlur::run(WGPUCommandEncoder encoder, const ViewInputs& view, const Source& source,
                    const LayerTarget& target) {
  gpu::Context& context = *view.context;
  const Size tiles = tiles_of(view.size);
  const std::span stages = std::span(stages_).last(view.lens.shutter > 0 ? 2 : 1);
  for (PassTextures& stage : stages) {
    stage.pixels.resize(context.device, {"a blurred layer", view.size, WGPUTextureFormat_RGBA32Uint});
    stage.tiles.resize(context.device, {"a blurred layer", tiles, WGPUTextureFormat_RGBA32Uint});
    if (source.softens_depth) stage.depth.resize(context.device, SceneDepth::merged_desc(view.size));
  }
  const Size padded{tiles.width * wgsl::BLUR_TILE_SIZE, tiles.height * wgsl::BLUR_TILE_SIZE};
  cells_.resize(context.device, {"a blurred layer", padded, WGPUTextureFormat_RGBA32Uint});
  const wgsl::BlurParams params{source.layer != nullptr ? 1U : 0U, source.motion != nullptr ? 1U : 0U,
                                source.has_own_depth ? 1U : 0U,    source.is_transparent ? 1U : 0U,
                                source.softens_depth ? 1U : 0U,    source.background_depth != nullptr ? 1U : 0U};
  gpu::Bindings bindings =
      view.bindings.with(source.layer != nullptr ? target.bindings() : gpu::Bindings{{bind::layer, no_layer_}})
          .with({{bind::blur_params, context.uniforms.add(params)},
                 {bind::layer_params, context.uniforms.add(target.params())},
                 {bind::background_depth,
                  source.background_depth != nullptr ? source.background_depth : no_layer_.view()},
                 {bind::source_layer, source.layer != nullptr ? source.layer : no_layer_.view()},
                 {bind::source_motion, source.motion != nullptr ? source.motion : no_layer_.view()}});
  const auto output_to = [](const PassTextures& stage) {
    return gpu::Bindings{{bind::blur_pixels_target, stage.pixels}, {bind::blur_tiles_target, stage.tiles}};
  };
  gpu::ComputePass pass(context, encoder, gpu::per_pixel_pass("lens"));
  pass.run(*view.kernels.prepare, bindings.with(output_to(stages.front())), {tiles.width, tiles.height});
  const auto input_from = [&](const PassTextures& stage) {
    return gpu::Bindings{{bind::blur_pixels, stage.pixels},
                         {bind::blur_tiles, stage.tiles},
                         {bind::merged_depth, source.softens_depth ? stage.depth : no_depth_}};
  };
  if (stages.size() > 1) {
    pass.run(*view.kernels.motion, bindings.with(input_from(stages_[0])).with(output_to(stages_[1])),
             {tiles.width, tiles.height});
    if (source.softens_depth) bindings = bindings.with({{bind::scene_depth, stages_[0].depth}});
  }
  bindings =
      bindings.with(input_from(stages_[1])).with({{bind::blur_cells, cells_}, {bind::blur_cells_target, cells_}});
  if (view.lens.aperture > 0)
    pass.run(*view.kernels.downsample, bindings, gpu::pixel_workgroups({padded.width / 2, padded.height}));
  pass.run(*view.kernels.defocus, bindings, {tiles.width, tiles.height});
  context.uniforms.flush();
}

void LayerBlur::dilate(WGPUCommandEncoder encoder, const ViewInputs& view, WGPUTextureView surfaces,
                       WGPUTextureView target) {
  const Size tiles = tiles_of(view.size);
  surface_tiles_.resize(view.context->device, {"transparent surfaces", tiles, WGPUTextureFormat_RGBA32Float});
  const gpu::Bindings bindings =
      view.bindings.with({{bind::topmost_surface, surfaces}, {bind::surface_tiles, surface_tiles_}});
  gpu::ComputePass pass(*view.context, encoder, gpu::per_pixel_pass("lens"));
  pass.run(*view.kernels.pick_surfaces, bindings.with({{bind::surface_target, surface_tiles_}}),
           gpu::pixel_workgroups(tiles));
  pass.run(*view.kernels.dilate_surfaces, bindings.with({{bind::surface_target, target}}), {tiles.width, tiles.height});
}

}  // namespace mote
