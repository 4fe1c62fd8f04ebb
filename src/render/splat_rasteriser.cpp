#include "render/splat_rasteriser.hpp"

#include "wgsl/bindings.hpp"
#include "wgsl/splats.hpp"

namespace mote {
namespace {

std::uint64_t accumulator_bytes(Size size) { return sizeof(wgsl::vec4u) * size.width * size.height; }

}  // namespace

bool SplatRasteriser::fits(const gpu::Device& device, Size size) {
  return accumulator_bytes(size) <= device.max_binding_bytes();
}

gpu::Bindings SplatRasteriser::accumulator_for(const ViewPass& view) {
  const Size size = view.desc.size;
  accumulator_.reserve(view.context.device, fmt::format("compute drawing at {}x{}", size.width, size.height),
                       accumulator_bytes(size));
  has_sums_ = true;
  return {{bind::accumulator, accumulator_}};
}

void SplatRasteriser::add_points(const ViewPass& view, const Batches& batches) {
  const gpu::Bindings accumulator = accumulator_for(view);
  gpu::ComputePass pass(view.context, view.encoder, gpu::drawing_pass("splat"));
  for (const auto& [first, params] : merge_batches(batches)) {
    pass.run(*first->material->splat, view.bindings_for(*first, params).with(accumulator),
             view.block_workgroups(first->chunk->blocks));
  }
}

SplatRasteriser::Shaders SplatRasteriser::shaders_for(gpu::Context& context, const RenderPipelines& pipelines) {
  gpu::StockShaders& stock = context.stock_shaders;
  return {&stock.kernel("render/splat/plan_jobs.wgsl"), &stock.kernel("render/splat/scatter.wgsl"),
          &stock.kernel("render/splat/sprites.wgsl", splat_constants(pipelines.additive_sprites))};
}

bool SplatRasteriser::is_suited_to(const ViewPass& view, const Batches& batches) {
  const gpu::Device& device = view.context.device;
  const std::uint64_t min_particles = std::uint64_t{min_splat_blocks(batches)} * wgsl::BLOCK_SLOTS;
  const auto is_dense = [&](const Batch* batch) {
    return batch->material->kind == Draw::Kind::billboard && batch->emitter_capacity >= min_particles;
  };
  if (!fits(device, view.desc.size) || std::ranges::none_of(batches, is_dense)) return false;
  shaders_ = shaders_for(view.context, view.pipelines);
  return !device.is_compiling();
}

void SplatRasteriser::add_sprites(const ViewPass& view, const RecordList& records) {
  gpu::Device& device = view.context.device;
  const Size tiles = splat_tiles(view.desc.size);
  const std::uint32_t max_jobs = (tiles.width * tiles.height) + (records.capacity / wgsl::MAX_JOB_SPLATS);
  scratch_.reserve(device, bind::splat_jobs, max_jobs * sizeof(wgsl::SplatJob));
  scratch_.reserve(device, bind::splat_addresses, records.capacity * sizeof(wgsl::u32));

  const gpu::Bindings bindings =
      scratch_.bindings().with(records.bindings).with(view.bindings).with(accumulator_for(view));
  gpu::ComputePass pass(view.context, view.encoder, gpu::drawing_pass("splat"));
  pass.run(*shaders_.plan_jobs, bindings, gpu::pixel_workgroups(tiles));
  pass.run(*shaders_.scatter, bindings, view.block_workgroups(records.blocks));
  pass.run(*shaders_.sprites, bindings, {view.at_most(max_jobs)});
}

WGPUBuffer SplatRasteriser::take_sums() { return std::exchange(has_sums_, false) ? accumulator_.get() : nullptr; }

void SplatRasteriser::discard(WGPUCommandEncoder encoder) {
  if (WGPUBuffer sums = take_sums()) wgpuCommandEncoderClearBuffer(encoder, sums, 0, accumulator_.size());
}

}  // namespace mote
