#include "render/binning.hpp"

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

}  // namespace

Bins bin_records(const ViewPass& view, gpu::Scratch& scratch, const RecordList& records, bool splits_tiles) {
  gpu::Device& device = view.context.device;
  const wgsl::BinParams params = bin_params_for(view, records.capacity, splits_tiles);
  const std::uint32_t tiles = params.tiles.x * params.tiles.y;
  scratch.reserve(device, bind::record_boxes, records.capacity * sizeof(wgsl::vec2u));
  scratch.reserve(device, bind::group_entries, sizeof(wgsl::u32) * wgsl::MAX_BINNING_GROUPS * wgsl::BIN_LEVELS);
  scratch.reserve(device, bind::group_starts, sizeof(wgsl::u32) * wgsl::MAX_BINNING_GROUPS);
  scratch.reserve(device, bind::bin_plan, sizeof(wgsl::BinPlan), gpu::indirect_usage);
  scratch.reserve(device, bind::entries, params.max_entries * sizeof(wgsl::vec2u));
  scratch.reserve(device, bind::tiles, tiles * sizeof(wgsl::Tile));
  scratch.reserve(device, bind::split_jobs, (wgsl::MAX_SPLIT_JOBS + 1) * sizeof(wgsl::u32));
  scratch.reserve(device, bind::job_colors, sizeof(wgsl::vec4f) * wgsl::TILE_PIXELS * std::max(params.split_jobs, 1U));
  gpu::RadixSort::reserve(device, scratch, params.max_entries);

  const RenderPipelines& pipelines = view.pipelines;
  gpu::Bindings bindings =
      scratch.bindings().with(records.bindings).with({{bind::bin_params, view.context.uniforms.add(params)}});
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
  const gpu::Buffer& sorted = pipelines.sort->sort(pass, scratch, scratch[bind::bin_plan], scratch[bind::entries],
                                                   view.sort_options(params.max_entries, params.key_rotation / 8));
  bindings = bindings.with({{bind::entries, sorted}});
  pass.run(*pipelines.plan_tiles, bindings, {divide_up(tiles, 64)});
  return {std::move(bindings), params, records.may_be_per_pixel};
}

}  // namespace mote
