#include "render/tile_rasteriser.hpp"

#include <cstddef>

#include "wgsl/bindings.hpp"

namespace mote {
namespace {

/// Enough for most views to be binned by single tiles. With more, they get larger bins, which costs a little time.
std::uint64_t entries_for(std::uint64_t records, std::uint64_t tiles) {
  constexpr std::uint64_t entries_per_tile = 1024;
  constexpr std::uint64_t generous_entries = 1 << 23;
  const std::uint64_t wanted = std::max(
      {3 * records, std::min(4 * records, generous_entries), std::min(entries_per_tile * tiles, generous_entries)});
  return std::min(wanted, records * tiles);
}

wgsl::BinParams bin_params_for(const ViewPass& view, std::uint32_t records, bool splits_tiles) {
  const Size size = view.desc.size;
  wgsl::BinParams params{.tiles = {divide_up(size.width, wgsl::TILE_SIZE), divide_up(size.height, wgsl::TILE_SIZE)}};
  const auto bins_at = [&](std::uint32_t level) {
    return divide_up(params.tiles.x, 1U << level) * divide_up(params.tiles.y, 1U << level);
  };
  while (bins_at(params.first_level) > wgsl::MAX_BINS) ++params.first_level;
  params.max_entries = static_cast<std::uint32_t>(
      std::min(entries_for(records, bins_at(0)), view.context.device.max_binding_bytes() / sizeof(wgsl::vec2u)));

  params.key_rotation = bins_at(params.first_level) > 256 ? 16 : 8;
  // Even an idle job costs a workgroup, so a small view has many only if it can have very many entries.
  const std::uint32_t enough_jobs = std::max(4 * bins_at(0), params.max_entries / (32 * wgsl::TILE_BATCH));
  const std::uint32_t useful_jobs = 2 * divide_up(params.max_entries, wgsl::TILE_BATCH);
  if (splits_tiles) params.split_jobs = view.at_most(std::min({useful_jobs, enough_jobs, wgsl::MAX_SPLIT_JOBS}));
  return params;
}

/// Only the GPU knows whether a list has PER_PIXEL records. So if it may, both kernels are dispatched, and one of them
/// returns at once.
void run_tiles(gpu::ComputePass& pass, const ViewPass& view, const RenderPipelines::Rasterisers& kernels,
               const TileRasteriser::Bins& bins, wgsl::LayerParams params, gpu::Bindings& bindings,
               gpu::Workgroups workgroups) {
  params.has_both_kernels = kernels.tiles && bins.may_be_per_pixel ? 1 : 0;
  bindings.add(bind::layer_params, view.context.uniforms.add(params));
  if (kernels.tiles) pass.run(*kernels.tiles, bindings, workgroups);
  if (bins.may_be_per_pixel) pass.run(*kernels.per_pixel_tiles, bindings, workgroups);
}

}  // namespace

TileRasteriser::TileRasteriser(gpu::Device& device, gpu::Scratch& scratch)
    : scratch_(scratch),
      unread_(device, {.name = "a placeholder", .size = {1, 1}}),
      unwritten_(device, {.name = "a placeholder", .size = {1, 1}}),
      no_sums_(device, "a placeholder", sizeof(wgsl::vec4u), gpu::storage_usage) {}

wgsl::LayerParams LayerTarget::params() const {
  return {.has_under = under != nullptr ? 1U : 0U,
          .has_edge_alphas = edge_alphas != nullptr ? 1U : 0U,
          .has_splats = sums != nullptr ? 1U : 0U};
}

gpu::Bindings LayerTarget::bindings() const {
  gpu::Bindings all{{bind::layer, layer}};
  if (under != nullptr) all.add(bind::under_layer, under);
  if (edge_alphas != nullptr) all.add(bind::edge_alphas, edge_alphas);
  if (sums != nullptr) all.add(bind::accumulator, sums);
  return all;
}

gpu::Bindings TileRasteriser::placeholders() const {
  return {{bind::accumulator, no_sums_}, {bind::edge_alphas, unwritten_},  {bind::under_layer, unread_},
          {bind::far_layer, unread_},    {bind::topmost_surface, unread_}, {bind::second_surface, unread_}};
}

TileRasteriser::Bins TileRasteriser::bin(const ViewPass& view, const RecordList& records, bool splits_tiles) {
  gpu::Device& device = view.context.device;
  const wgsl::BinParams params = bin_params_for(view, records.capacity, splits_tiles);
  const std::uint32_t tiles = params.tiles.x * params.tiles.y;
  scratch_.reserve(device, bind::record_boxes, records.capacity * sizeof(wgsl::vec2u));
  scratch_.reserve(device, bind::group_entries, sizeof(wgsl::u32) * wgsl::MAX_BINNING_GROUPS * wgsl::BIN_LEVELS);
  scratch_.reserve(device, bind::group_starts, sizeof(wgsl::u32) * wgsl::MAX_BINNING_GROUPS);
  scratch_.reserve(device, bind::bin_plan, sizeof(wgsl::BinPlan), gpu::indirect_usage);
  scratch_.reserve(device, bind::entries, params.max_entries * sizeof(wgsl::vec2u));
  scratch_.reserve(device, bind::tiles, tiles * sizeof(wgsl::Tile));
  scratch_.reserve(device, bind::split_jobs, (wgsl::MAX_SPLIT_JOBS + 1) * sizeof(wgsl::u32));
  scratch_.reserve(device, bind::job_colors, sizeof(wgsl::vec4f) * wgsl::TILE_PIXELS * std::max(params.split_jobs, 1U));
  gpu::RadixSort::reserve(device, scratch_, params.max_entries);

  const RenderPipelines& pipelines = view.pipelines;
  gpu::Bindings bindings =
      scratch_.bindings().with(records.bindings).with({{bind::bin_params, view.context.uniforms.add(params)}});
  gpu::ComputePass pass(view.context, view.encoder, gpu::drawing_pass("bin"));
  const auto run_on_records = [&](const gpu::Kernel& kernel, const gpu::Bindings& all) {
    // On Dawn, two indirect dispatches take as much of the CPU as all the rest of a small frame.
    if (view.avoids_idle_workgroups) {
      pass.run_indirect(kernel, all, records.arguments, offsetof(wgsl::RecordList, binning_groups));
    } else {
      pass.run(kernel, all,
               {std::min(divide_up(records.capacity, wgsl::MIN_BINNING_RECORDS), wgsl::MAX_BINNING_GROUPS)});
    }
  };
  run_on_records(*pipelines.count_entries, bindings.with(view.bindings));
  pass.run(*pipelines.plan_bins, bindings, {});
  run_on_records(*pipelines.write_entries, bindings);
  const gpu::Buffer& sorted = pipelines.sort->sort(pass, scratch_, scratch_[bind::bin_plan], scratch_[bind::entries],
                                                   view.sort_options(params.max_entries, params.key_rotation / 8));
  bindings = bindings.with({{bind::entries, sorted}});
  pass.run(*pipelines.plan_tiles, bindings, {divide_up(tiles, 64)});
  return {std::move(bindings), params, records.may_be_per_pixel};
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

void TileRasteriser::run_per_pixel(const ViewPass& view, gpu::PassLabel label, const gpu::Kernel& kernel,
                                   const LayerTarget& target, const gpu::Bindings& more) const {
  const gpu::Bindings bindings = placeholders().with(more).with(view.bindings).with(target.bindings());
  gpu::ComputePass(view.context, view.encoder, label)
      .run(kernel, bindings.with({{bind::layer_params, view.context.uniforms.add(target.params())}}),
           gpu::pixel_workgroups(view.desc.size));
}

}  // namespace mote
