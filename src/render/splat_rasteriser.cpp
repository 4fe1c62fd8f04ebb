#include "render/splat_rasteriser.hpp"

#include <algorithm>
#include <array>

#include "wgsl/bindings.hpp"
#include "wgsl/splats.hpp"

namespace mote {
namespace {

using DefocusLayers = std::array<wgsl::DefocusLayer, wgsl::DEFOCUS_LAYERS>;

std::uint32_t end_of(const wgsl::DefocusLayer& layer) { return layer.first + (layer.size.x * layer.size.y); }

/// See shaders/render/splat/defocus.wgsl. No layer's disc is more than 8 texels wide.
DefocusLayers defocus_layers(Size size) {
  DefocusLayers layers{{{.size = {size.width, size.height}}}};
  for (std::uint32_t i = 1; i < layers.size(); ++i) {
    const std::uint32_t shift = i == 1 ? 0 : std::max((i - 2) / 2, 1U);
    const glm::uvec2 texels(divide_up(size.width, 1U << shift), divide_up(size.height, 1U << shift));
    layers.at(i) = {texels + (2 * wgsl::DEFOCUS_MARGIN), end_of(layers.at(i - 1)), shift};
  }
  return layers;
}

std::uint64_t accumulator_bytes(Size size, bool has_blurred_points) {
  return sizeof(wgsl::vec4u) * (has_blurred_points ? end_of(defocus_layers(size).back()) : size.width * size.height);
}

}  // namespace

bool SplatRasteriser::fits(const gpu::Device& device, Size size, bool has_blurred_points) {
  return accumulator_bytes(size, has_blurred_points) <= device.max_binding_bytes();
}

gpu::Bindings SplatRasteriser::accumulator_for(const ViewPass& view, bool has_blurred_points) {
  const Size size = view.desc.size;
  accumulator_.reserve(view.context.device, fmt::format("compute drawing at {}x{}", size.width, size.height),
                       accumulator_bytes(size, has_blurred_points));
  has_sums_ = true;
  return {{bind::accumulator, accumulator_}};
}

void SplatRasteriser::add_blurred_points(const ViewPass& view, const Batches& batches) {
  gpu::Context& context = view.context;
  const DefocusLayers layers = defocus_layers(view.desc.size);
  const std::uint64_t first_byte = sizeof(wgsl::vec4u) * layers[1].first;
  const std::uint64_t bytes = accumulator_bytes(view.desc.size, true) - first_byte;
  scratch_.reserve(context.device, bind::defocused, bytes);
  const gpu::Bindings own =
      accumulator_for(view, true)
          .with({{bind::defocus_layers, context.uniforms.add(layers)}, {bind::defocused, scratch_[bind::defocused]}});
  {
    gpu::ComputePass pass(context, view.encoder, gpu::drawing_pass("splat"));
    for (const auto& [first, params] : merge_batches(batches)) {
      pass.run(*first->material->blurred.splat, view.bindings_for(*first, params).with(own),
               view.block_workgroups(first->chunk->blocks));
    }
  }
  // Without an aperture, only points that are wider than a pixel leave layer 0.
  if (view.desc.lens.aperture == 0 && view.desc.pixel_ratio < 1.5F) return;
  {
    constexpr std::uint32_t tile = 16;
    gpu::ComputePass pass(context, view.encoder, gpu::per_pixel_pass("defocus"));
    const gpu::Kernel& convolve = context.stock_shaders.kernel("render/splat/convolve_layer.wgsl");
    for (std::uint32_t layer = 1; layer < layers.size(); ++layer) {
      const glm::uvec2 size = layers.at(layer).size;
      pass.run(convolve, own.with({{bind::defocus_params, context.uniforms.add(wgsl::DefocusParams{layer})}}),
               {divide_up(size.x, tile), divide_up(size.y, tile)});
    }
    pass.run(context.stock_shaders.kernel("render/splat/gather_layers.wgsl"), own.with(view.bindings),
             gpu::pixel_workgroups(view.desc.size));
  }
  wgpuCommandEncoderClearBuffer(view.encoder, accumulator_.get(), first_byte, bytes);
}

void SplatRasteriser::add_points(const ViewPass& view, const Batches& batches) {
  if (view.is_blurred()) {
    add_blurred_points(view, batches);
    return;
  }
  const Size size = view.desc.size;
  const std::uint64_t pixels = std::uint64_t{size.width} * size.height;
  // Instances can differ in their params, and fog dims each point by its own depth.
  const auto is_counted = [&](const Batch* batch) {
    return batch->material->count_points && batch->instances == 1 && batch->emitter_capacity >= pixels &&
           !view.desc.fog.is_visible();
  };
  gpu::Bindings own = accumulator_for(view);
  if (std::ranges::any_of(batches, is_counted)) {
    point_counts_.reserve(view.context.device, "counts of points", sizeof(wgsl::vec4u) + (pixels * sizeof(wgsl::u32)));
    own.add(bind::point_counts, point_counts_);
  }
  gpu::ComputePass pass(view.context, view.encoder, gpu::drawing_pass("splat"));
  const std::vector<MergedBatch> merged = merge_batches(batches);
  for (auto batch = merged.begin(); batch != merged.end(); ++batch) {
    const Material& material = *batch->first->material;
    const gpu::Bindings all = view.bindings_for(*batch->first, batch->params).with(own);
    const bool counts = is_counted(batch->first);
    pass.run(counts ? *material.count_points : *material.splat, all,
             view.block_workgroups(batch->first->chunk->blocks));
    // Once for all of a draw's chunks.
    if (counts && (batch + 1 == merged.end() || batch[1].first->material != &material))
      pass.run(*material.add_point_counts, all, gpu::pixel_workgroups(size));
  }
}

SplatRasteriser::Shaders SplatRasteriser::shaders_for(gpu::Context& context, const RenderPipelines& pipelines) {
  gpu::StockShaders& stock = context.stock_shaders;
  return {&stock.kernel("render/splat/plan_jobs.wgsl"), &stock.kernel("render/splat/scatter.wgsl"),
          &stock.kernel("render/splat/sprites.wgsl", splat_constants(pipelines.features.additive_sprites))};
}

bool SplatRasteriser::is_suited_to(const ViewPass& view, const Batches& batches) {
  const gpu::Device& device = view.context.device;
  const std::uint64_t min_particles = std::uint64_t{min_splat_blocks(batches)} * wgsl::BLOCK_SLOTS;
  const auto is_dense = [&](const Batch* batch) {
    return batch->material->kind == Draw::Kind::billboard && batch->emitter_capacity >= min_particles;
  };
  if (view.pipelines.features.additive_sprites.is_empty() || !fits(device, view.desc.size) ||
      std::ranges::none_of(batches, is_dense))
    return false;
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
