#include "draw/rasteriser.hpp"

#include <algorithm>

#include "base/math.hpp"
#include "wgsl/particles.hpp"
#include "wgsl/view.hpp"

namespace mote {

Rasteriser::Rasteriser(gpu::Context& context)
    : context_(context),
      allot_(context.device, "draw/allot.wgsl"),
      sort_(context.device, "draw/sort.wgsl"),
      list_wide_(context.device, "draw/list_wide.wgsl"),
      resolve_(context.device, "draw/resolve.wgsl"),
      totals_(context.device, "tile totals", sizeof(wgsl::TileTotals), gpu::indirect_usage),
      wide_bins_(context.device, "wide sprites' bins", sizeof(wgsl::WideBins), gpu::indirect_usage) {}

void Rasteriser::reserve(Size size, std::span<const Batch> batches) {
  gpu::Device& device = context_.device;
  sums_.reserve(device, fmt::format("compute drawing at {}x{}", size.width, size.height),
                sizeof(wgsl::vec4u) * size.width * size.height);
  std::uint64_t items = 0;
  for (const Batch& batch : batches) {
    if (batch.material->bin) items = std::max(items, batch.items());
  }
  if (items == 0) return;
  bins_ = wgsl::FIRST_TILE_BIN + (divide_up(size.width, wgsl::TILE) * divide_up(size.height, wgsl::TILE));
  class_counts_.reserve(device, "tile counts", sizeof(wgsl::u32) * bins_ * wgsl::SIZE_CLASSES);
  class_starts_.reserve(device, "tile starts", sizeof(wgsl::u32) * bins_ * wgsl::SIZE_CLASSES);
  runs_.reserve(device, "runs of sprites", (bins_ + (items / wgsl::RUN_SPRITES)) * sizeof(wgsl::Run));
  tickets_.reserve(device, "sprites' tickets", items * sizeof(wgsl::Ticket));
  unsorted_.reserve(device, "unsorted sprites", items * sizeof(wgsl::vec4u));
  sorted_.reserve(device, "sorted sprites", items * sizeof(wgsl::vec4u));
  const std::uint64_t mark_bits = divide_up(items, wgsl::STRETCH_ITEMS) * wgsl::STRETCH_ITEMS;
  wide_marks_.reserve(device, "wide sprites' marks", (wgsl::STRETCHES * sizeof(wgsl::u32)) + (mark_bits / 8));
}

void Rasteriser::add_points(const Target& target, const Batch& batch) {
  gpu::ComputePass(context_, target.encoder, "splat")
      .run_indirect(*batch.material->points,
                    {batch.table, batch.tunables, batch.list, batch.state, target.view, *batch.material->layers,
                     context_.device.bilinear_sampler(), target.depth, sums_},
                    batch.list);
}

void Rasteriser::add_sprites(const Target& target, const Batch& batch, const gpu::Buffer& wide_list) {
  const Material& material = *batch.material;
  WGPUSampler sampler = context_.device.bilinear_sampler();
  wgpuCommandEncoderClearBuffer(target.encoder, totals_.get(), 0, totals_.size());
  wgpuCommandEncoderClearBuffer(target.encoder, wide_marks_.get(), 0, wgsl::STRETCHES * sizeof(wgsl::u32));
  if (material.is_plain) {
    gpu::ComputePass(context_, target.encoder, "bin")
        .run_indirect(*material.bin,
                      {batch.table, batch.tunables, batch.list, batch.state, target.view, *material.layers, sampler,
                       class_counts_, tickets_, unsorted_, wide_marks_},
                      batch.list);
  } else {
    gpu::ComputePass(context_, target.encoder, "splat")
        .run_indirect(*material.bin,
                      {batch.table, batch.tunables, batch.list, batch.state, target.view, *material.layers, sampler,
                       class_counts_, tickets_, unsorted_, wide_marks_, target.depth, sums_},
                      batch.list);
  }
  {
    gpu::ComputePass pass(context_, target.encoder, "sort");
    pass.run(list_wide_, {wide_marks_, wide_list}, {divide_up(batch.blocks * wgsl::BLOCK_SLOTS, wgsl::STRETCH_ITEMS)});
    pass.run(allot_, {class_counts_, class_starts_, runs_, totals_, wide_bins_}, {divide_up(bins_, 256)});
    pass.run_indirect(sort_, {tickets_, class_starts_, unsorted_, sorted_}, batch.list);
  }
  gpu::ComputePass pass(context_, target.encoder, "splat");
  if (material.is_plain) {
    pass.run_indirect(*material.tiles,
                      {target.view, totals_, runs_, sorted_, *material.layers, sampler, target.depth, sums_},
                      totals_.get());
  }
  pass.run_indirect(*material.wide,
                    {batch.table, batch.tunables, batch.list, batch.state, target.view, *material.layers, sampler,
                     wide_bins_, sorted_, target.depth, sums_},
                    wide_bins_.get());
}

void Rasteriser::resolve(WGPUCommandEncoder encoder, const gpu::Texture& layer) {
  gpu::ComputePass(context_, encoder, "resolve").run(resolve_, {sums_, layer}, gpu::covering(layer.size()));
}

}  // namespace mote
