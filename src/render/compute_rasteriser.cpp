#include "render/compute_rasteriser.hpp"

#include <algorithm>

#include "base/math.hpp"
#include "wgsl/bindings.hpp"
#include "wgsl/particles.hpp"
#include "wgsl/view.hpp"

namespace mote {

ComputeRasteriser::ComputeRasteriser(gpu::Context& context)
    : context_(context),
      allocate_bins_(context.device, "render/allocate_bins.wgsl"),
      scatter_(context.device, "render/scatter_sprites.wgsl"),
      list_wide_(context.device, "render/list_wide.wgsl"),
      resolve_(context.device, "render/resolve.wgsl") {}

void ComputeRasteriser::reserve(Size size, std::span<const Batch> batches) {
  gpu::Device& device = context_.device;
  accumulator_.reserve(device, fmt::format("compute drawing at {}x{}", size.width, size.height),
                       sizeof(wgsl::vec4u) * size.width * size.height);
  std::uint64_t items = 0;
  for (const Batch& batch : batches) {
    if (batch.material->bin) items = std::max(items, batch.items());
  }
  if (items == 0) return;
  bin_count_ =
      wgsl::FIRST_TILE_BIN + (divide_up(size.width, wgsl::TILE_SIZE) * divide_up(size.height, wgsl::TILE_SIZE));
  scratch_.reserve(device, bind::tile_totals, sizeof(wgsl::TileTotals), gpu::indirect_usage);
  scratch_.reserve(device, bind::wide_bins, sizeof(wgsl::WideBins), gpu::indirect_usage);
  scratch_.reserve(device, bind::class_counts, sizeof(wgsl::u32) * bin_count_ * wgsl::SIZE_CLASSES);
  scratch_.reserve(device, bind::class_starts, sizeof(wgsl::u32) * bin_count_ * wgsl::SIZE_CLASSES);
  scratch_.reserve(device, bind::tile_jobs, (bin_count_ + (items / wgsl::MAX_JOB_SPRITES)) * sizeof(wgsl::TileJob));
  scratch_.reserve(device, bind::bin_entries, items * sizeof(wgsl::BinEntry));
  scratch_.reserve(device, bind::unsorted_sprites, items * sizeof(wgsl::vec4u));
  scratch_.reserve(device, bind::sorted_sprites, items * sizeof(wgsl::vec4u));
  const std::uint64_t mark_bits = divide_up(items, wgsl::MARK_GROUP_ITEMS) * wgsl::MARK_GROUP_ITEMS;
  scratch_.reserve(device, bind::wide_marks, (wgsl::MAX_MARK_GROUPS * sizeof(wgsl::u32)) + (mark_bits / 8));
}

gpu::Bindings ComputeRasteriser::bindings_for(const Target& target, const Batch& batch) const {
  return batch.bindings(target.view, target.depth).with(scratch_.bindings()).with({{bind::accumulator, accumulator_}});
}

void ComputeRasteriser::add_points(const Target& target, const Batch& batch) {
  gpu::ComputePass(context_, target.encoder, gpu::drawing_pass("splat"))
      .run_indirect(*batch.material->points, bindings_for(target, batch), batch.block_list);
}

void ComputeRasteriser::add_sprites(const Target& target, const Batch& batch, const gpu::Buffer& wide_list) {
  const Material& material = *batch.material;
  const gpu::Bindings bindings = bindings_for(target, batch).with({{bind::wide_list, wide_list}});
  const gpu::Buffer& tile_totals = scratch_[bind::tile_totals];
  wgpuCommandEncoderClearBuffer(target.encoder, tile_totals.get(), 0, tile_totals.size());
  wgpuCommandEncoderClearBuffer(target.encoder, scratch_[bind::wide_marks].get(), 0,
                                wgsl::MAX_MARK_GROUPS * sizeof(wgsl::u32));
  // Small quads are drawn as they are binned.
  gpu::ComputePass(context_, target.encoder, gpu::drawing_pass(material.is_plain ? "bin" : "splat"))
      .run_indirect(*material.bin, bindings, batch.block_list);
  {
    gpu::ComputePass pass(context_, target.encoder, gpu::drawing_pass("sort"));
    pass.run(list_wide_, bindings, {divide_up(batch.blocks * wgsl::BLOCK_SLOTS, wgsl::MARK_GROUP_ITEMS)});
    pass.run(allocate_bins_, bindings, {divide_up(bin_count_, 256)});
    pass.run_indirect(scatter_, bindings, batch.block_list);
  }
  gpu::ComputePass pass(context_, target.encoder, gpu::drawing_pass("splat"));
  if (material.is_plain) pass.run_indirect(*material.tiles, bindings, tile_totals.get());
  pass.run_indirect(*material.wide, bindings, scratch_[bind::wide_bins].get());
}

void ComputeRasteriser::resolve(WGPUCommandEncoder encoder, WGPUTextureView layer, Size size) {
  gpu::ComputePass(context_, encoder, gpu::per_pixel_pass("resolve"))
      .run(resolve_, {{bind::accumulator, accumulator_}, {bind::layer, layer}}, gpu::pixel_workgroups(size));
}

}  // namespace mote
