#include "render/record_builder.hpp"

#include "wgsl/bindings.hpp"
#include "wgsl/splats.hpp"

namespace mote {
namespace {

// Twice as many entries can still be sorted by one dispatch.
constexpr std::uint64_t max_sorted_records = 1 << 25;
// A longer run would take more memory, and save no time.
constexpr std::uint64_t max_run_records = 1 << 24;

struct RecordDemand {
  std::uint64_t records = 0;
  std::uint32_t first_vector = wgsl::NULL_RECORD_VECTORS;
  std::uint64_t vectors = wgsl::NULL_RECORD_VECTORS;
  std::uint32_t longest = 0;
  std::uint32_t opaque_point_blocks = 0;  ///< Of the largest such batch.

  void add(const Batch& batch) {
    records += batch.records();
    first_vector += constant_vectors(*batch.material);
    vectors += constant_vectors(*batch.material) + (batch.records() * batch.params.record_vectors);
    longest = std::max(longest, batch.params.record_vectors);

    if (batch.material->kind == Draw::Kind::point && batch.material->is_opaque)
      opaque_point_blocks = std::max(opaque_point_blocks, batch.blocks);
  }
};

void reserve_storage(gpu::Device& device, RecordStorage& storage, const wgsl::ListLimits& limits) {
  constexpr std::uint64_t strip_bytes = sizeof(wgsl::vec4u) * wgsl::HEAP_WIDTH * wgsl::HEAP_STRIP_ROWS;
  const std::uint64_t bytes = limits.vectors * sizeof(wgsl::vec4u);
  if (const std::uint64_t old_bytes = storage.heap.size().height / wgsl::HEAP_STRIP_ROWS * strip_bytes;
      old_bytes < bytes) {
    const auto strips = static_cast<std::uint32_t>(divide_up(gpu::grown_size(device, old_bytes, bytes), strip_bytes));
    storage.heap.resize(
        device,
        {.name = "the particles in view",
         .size = {wgsl::HEAP_WIDTH, std::min(strips * wgsl::HEAP_STRIP_ROWS, device.limits().maxTextureDimension2D)},
         .format = WGPUTextureFormat_RGBA32Uint});
  }
  storage.order.reserve(device, "the order of the particles in view", limits.records * sizeof(wgsl::vec2u));
  storage.list.reserve(device, "a list of records", sizeof(wgsl::RecordList), gpu::indirect_usage);
}

std::uint64_t pixels_of(Size size) { return std::uint64_t{size.width} * size.height; }

}  // namespace

std::uint32_t min_splat_blocks(const Batches& batches) {
  const bool is_textured =
      std::ranges::any_of(batches, [](const Batch* batch) { return batch->material->textures != nullptr; });
  return is_textured ? 1024 : 6144;
}

Size splat_tiles(Size view) {
  return {divide_up(view.width, wgsl::SPLAT_TILE_SIZE), divide_up(view.height, wgsl::SPLAT_TILE_SIZE)};
}

/// A binding must hold two entries of eight bytes for each record.
RecordBuilder::RecordBuilder(gpu::Device& device, gpu::Scratch& scratch)
    : scratch_(scratch),
      max_records_(std::min(device.max_binding_bytes() / (2 * sizeof(wgsl::vec2u)), max_sorted_records)),
      max_vectors_(std::uint64_t{wgsl::HEAP_WIDTH} * device.limits().maxTextureDimension2D) {}

std::vector<Batches> RecordBuilder::runs_that_fit(const Batches& batches) const {
  std::vector<Batches> runs;
  RecordDemand demand;
  for (const Batch* batch : batches) {
    demand.add(*batch);
    if (runs.empty() || demand.records > std::min(max_records_, max_run_records) || demand.vectors > max_vectors_) {
      runs.emplace_back();
      demand = {};
      demand.add(*batch);
    }
    runs.back().push_back(batch);
  }
  return runs;
}

void RecordBuilder::reserve_scratch(const ViewPass& view, const wgsl::ListLimits& limits, bool has_splats,
                                    bool culls_points) const {
  gpu::Device& device = view.context.device;
  const auto reserve_zeros = [&](gpu::BindingName name, std::uint64_t bytes) {
    // A binding that is not used must still exist.
    scratch_.reserve(device, name, std::max<std::uint64_t>(bytes, sizeof(wgsl::u32)));
    if (bytes > 0) wgpuCommandEncoderClearBuffer(view.encoder, scratch_[name].get(), 0, bytes);
  };
  const std::uint64_t groups = divide_up(limits.blocks, wgsl::GROUP_BLOCKS);
  reserve_zeros(bind::block_ranges, groups * wgsl::GROUP_BLOCKS * sizeof(wgsl::BlockRange));
  reserve_zeros(bind::record_totals, (wgsl::FIRST_GROUP_ROW + groups) * sizeof(wgsl::vec2u));
  reserve_zeros(bind::splat_counts,
                has_splats ? pixels_of(splat_tiles(view.desc.size)) * wgsl::SIZE_CLASSES * sizeof(wgsl::u32) : 0);
  reserve_zeros(bind::splat_totals, has_splats ? sizeof(wgsl::SplatTotals) : 0);
  reserve_zeros(bind::nearest_keys, culls_points ? pixels_of(view.desc.size) * sizeof(wgsl::u32) : 0);
  scratch_.reserve(device, bind::record_keys, limits.records * sizeof(wgsl::u32) * (has_splats ? 2 : 1));
  scratch_.reserve(device, bind::overflow, sizeof(wgsl::Overflow), gpu::storage_usage | gpu::uniform_usage);
}

RecordList RecordBuilder::build(const ViewPass& view, const Batches& batches, RecordOrder order,
                                RecordStorage& storage) const {
  gpu::Context& context = view.context;
  RecordDemand demand;
  wgsl::ListLimits limits;
  for (const Batch* batch : batches) {
    demand.add(*batch);
    limits.blocks += record_blocks(*batch, batch->blocks);
  }
  const std::vector<MergedBatch> merged = merge_batches(batches);
  std::vector<gpu::Bindings> batch_bindings;
  batch_bindings.reserve(merged.size());
  for (const auto& [first, params] : merged) {
    batch_bindings.push_back(
        view.bindings_for(*first, params).with(DrawSorter(scratch_).order(view, *first, false).bindings));
  }
  limits.records = static_cast<std::uint32_t>(std::min(demand.records, max_records_));
  limits.vectors = static_cast<std::uint32_t>(
      std::min({demand.vectors, demand.first_vector + (max_records_ * demand.longest), max_vectors_}));
  limits.first_vector = demand.first_vector;
  limits.first_block = batches.empty() ? 0 : batches.front()->first_record_block;
  const bool may_overflow = demand.records > limits.records || demand.vectors > limits.vectors;

  // Thinning goes by the count of records, which neither shortcut may change.
  const bool has_splats = order == RecordOrder::none && !may_overflow;
  const std::uint64_t pixels = pixels_of(view.desc.size);
  const auto min_culled_blocks = static_cast<std::uint32_t>(pixels / 2 / wgsl::BLOCK_SLOTS);
  const bool culls_points = demand.opaque_point_blocks > min_culled_blocks && !may_overflow &&
                            pixels * sizeof(wgsl::u32) <= context.device.max_binding_bytes();
  limits.dense_blocks = UINT32_MAX;
  if (has_splats) limits.dense_blocks = min_splat_blocks(batches);
  if (culls_points) limits.dense_blocks = min_culled_blocks;

  reserve_storage(context.device, storage, limits);
  reserve_scratch(view, limits, has_splats, culls_points);
  if (order == RecordOrder::sorted) gpu::RadixSort::reserve(context.device, scratch_, limits.records);
  const gpu::Bindings own{{bind::record_heap, storage.heap},
                          {bind::record_order, storage.order},
                          {bind::record_list, storage.list},
                          {bind::list_limits, context.uniforms.add(limits)}};
  const gpu::Bindings shared = scratch_.bindings().with(own);
  {
    gpu::ComputePass pass(context, view.encoder, gpu::drawing_pass("expand"));
    const auto expand_all = [&](const gpu::Bindings& common) {
      for (std::size_t i = 0; i < merged.size(); ++i) {
        const Batch& batch = *merged[i].first;
        const Material& material = *batch.material;
        pass.run(view.is_blurred() && material.can_be_blurred() ? *material.blurred.expand : *material.expand,
                 common.with(batch_bindings[i]), view.block_workgroups(record_blocks(batch, batch.chunk->blocks)));
      }
    };
    expand_all(shared.with({{bind::overflow, context.uniforms.add(wgsl::Overflow{})}}));
    if (may_overflow) {
      pass.run(*view.pipelines.plan_overflow, shared.with(view.bindings), {});
      expand_all(shared);
    }
    pass.run(*view.pipelines.list, shared, gpu::many_workgroups(divide_up(limits.blocks, wgsl::LIST_BLOCKS)));
  }
  if (order == RecordOrder::sorted) {
    gpu::ComputePass pass(context, view.encoder, gpu::drawing_pass("order"));
    view.pipelines.sort->sort(pass, scratch_, storage.list, storage.order, view.sort_options(limits.records));
  }
  const bool may_be_per_pixel = std::ranges::any_of(batches, [&](const Batch* batch) {
    return ((batch->material->flags.all | (batch->material->flags.any & view.flags)) & wgsl::PER_PIXEL) != 0;
  });
  return {own, storage.list.get(), limits.records, limits.blocks, may_be_per_pixel, has_splats};
}

}  // namespace mote
