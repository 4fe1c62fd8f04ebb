#include "render/tile_rasteriser.hpp"

#include "wgsl/bindings.hpp"

namespace mote {
namespace {

/// Only the GPU knows whether a list has PER_PIXEL records. So if it may, both kernels are dispatched, and one of them
/// returns at once.
void run_tiles(gpu::ComputePass& pass, const ViewPass& view, const RenderPipelines::Rasterisers& kernels,
               const Bins& bins, wgsl::LayerParams params, gpu::Bindings& bindings, gpu::Workgroups workgroups) {
  params.has_both_kernels = kernels.tiles && bins.may_be_per_pixel ? 1 : 0;
  bindings.add(bind::layer_params, view.context.uniforms.add(params));
  if (kernels.tiles) pass.run(*kernels.tiles, bindings, workgroups);
  if (bins.may_be_per_pixel) pass.run(*kernels.per_pixel_tiles, bindings, workgroups);
}

}  // namespace

TileRasteriser::TileRasteriser(gpu::Device& device)
    : unread_(device, {.name = "a placeholder", .size = {1, 1}}),
      unwritten_(device, {.name = "a placeholder", .size = {1, 1}}),
      unwritten_floats_(device, {.name = "a placeholder", .size = {1, 1}, .format = WGPUTextureFormat_RGBA32Float}),
      no_sums_(device, "a placeholder", sizeof(wgsl::vec4u), gpu::storage_usage) {}

wgsl::LayerParams LayerTarget::params() const {
  return {.has_under = under != nullptr ? 1U : 0U,
          .has_edge_alphas = edge_alphas != nullptr ? 1U : 0U,
          .has_motion = motion != nullptr ? 1U : 0U,
          .keeps_motion = keeps_motion ? 1U : 0U,
          .has_splats = sums != nullptr ? 1U : 0U};
}

gpu::Bindings LayerTarget::bindings() const {
  gpu::Bindings all{{bind::layer, layer}};
  if (under != nullptr) all.add(bind::under_layer, under);
  if (edge_alphas != nullptr) all.add(bind::edge_alphas, edge_alphas);
  if (motion != nullptr) all.add(bind::layer_motion, motion);
  if (sums != nullptr) all.add(bind::accumulator, sums);
  return all;
}

gpu::Bindings TileRasteriser::placeholders() const {
  return {{bind::accumulator, no_sums_},
          {bind::edge_alphas, unwritten_},
          {bind::under_layer, unread_},
          {bind::far_layer, unread_},
          {bind::topmost_surface, unread_},
          {bind::second_surface, unread_},
          {bind::layer_motion, unwritten_floats_},
          {bind::second_surface_target, unwritten_floats_}};
}

void TileRasteriser::rasterise_opaque(const ViewPass& view, const Bins& bins, const LayerTarget& target,
                                      const gpu::Texture& merged_depth) const {
  gpu::Bindings bindings = placeholders().with(view.bindings).with(bins.bindings).with(target.bindings());
  bindings.add(bind::merged_depth, merged_depth);
  gpu::ComputePass pass(view.context, view.encoder, gpu::drawing_pass("splat"));
  run_tiles(pass, view, view.pipelines.opaque, bins, target.params(), bindings,
            {bins.params.tiles.x, bins.params.tiles.y});
}

void TileRasteriser::rasterise(const ViewPass& view, const Bins& bins, const LayerTarget& target,
                               const gpu::Bindings& more, std::uint32_t side) {
  const gpu::Bindings common = placeholders().with(more).with(view.bindings).with(bins.bindings);
  if (view.has_depth_edges)
    far_layer_.resize(view.context.device, {.name = "the particles behind depth edges", .size = view.desc.size});
  gpu::ComputePass pass(view.context, view.encoder, gpu::drawing_pass("splat"));
  const auto run = [&](const wgsl::LayerParams& params, const gpu::Bindings& layers) {
    gpu::Bindings bindings = common.with(layers);
    run_tiles(pass, view, view.pipelines.blended, bins, params, bindings,
              gpu::many_workgroups(bins.params.split_jobs + (bins.params.tiles.x * bins.params.tiles.y)));
    pass.run(*view.pipelines.join_jobs, bindings, {bins.params.split_jobs});
  };
  gpu::Bindings layers = target.bindings();
  wgsl::LayerParams params = target.params();
  params.side = side;
  if (view.has_depth_edges) {
    run({.side = side, .is_far = 1}, {{bind::layer, far_layer_}});
    layers.add(bind::far_layer, far_layer_);
    params.has_far = 1;
  }
  run(params, layers);
}

void TileRasteriser::rasterise_triangles(const ViewPass& view, const gpu::Kernel& kernel, const Bins& bins,
                                         const LayerTarget& target, const gpu::Bindings& more,
                                         std::uint32_t side) const {
  wgsl::LayerParams params = target.params();
  params.side = side;
  gpu::Bindings bindings = placeholders().with(more).with(view.bindings).with(bins.bindings).with(target.bindings());
  bindings.add(bind::layer_params, view.context.uniforms.add(params));
  gpu::ComputePass(view.context, view.encoder, gpu::drawing_pass("draw"))
      .run(kernel, bindings, {bins.params.tiles.x, bins.params.tiles.y});
}

void TileRasteriser::run_per_pixel(const ViewPass& view, gpu::PassLabel label, const gpu::Kernel& kernel,
                                   const LayerTarget& target, const gpu::Bindings& more, std::uint32_t side) const {
  wgsl::LayerParams params = target.params();
  params.side = side;
  const gpu::Bindings bindings = placeholders().with(more).with(view.bindings).with(target.bindings());
  gpu::ComputePass(view.context, view.encoder, label)
      .run(kernel, bindings.with({{bind::layer_params, view.context.uniforms.add(params)}}),
           gpu::pixel_workgroups(view.desc.size));
}

}  // namespace mote
