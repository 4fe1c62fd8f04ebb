#include "render/draw_queues.hpp"

#include <algorithm>
#include <bit>

#include "base/sort.hpp"
#include "render/triangle_runs.hpp"
#include "wgsl/records.hpp"

namespace mote {
namespace {

/// The batches are sorted by `order`. Those of one draw follow each other, and share a rank.
void assign_params(std::span<Batch> batches, std::uint32_t view_flags) {
  std::vector<std::uint32_t> first_ranks;
  std::uint32_t ranks = 0;
  for (const Material* previous = nullptr; Batch& batch : batches) {
    const Material& material = *batch.material;
    if (previous == nullptr || material.order != previous->order) first_ranks.push_back(ranks);
    if (std::exchange(previous, &material) != &material) ++ranks;
    batch.params = {.rank = std::min(ranks, wgsl::MAX_RANK) - 1,
                    .order_key = static_cast<std::uint32_t>(first_ranks.size() - 1),
                    .first_rect = material.textures ? material.textures->first_rect : 0,
                    .block_slots = std::min(batch.instance_slots, wgsl::BLOCK_SLOTS),
                    .record_vectors = material.record_vectors(view_flags),
                    .first_material_rect = material.material_textures ? material.material_textures->first_rect : 0};
  }
  const auto order_bits = static_cast<std::uint32_t>(std::bit_width(first_ranks.size() - 1));
  first_ranks.push_back(ranks);
  for (Batch& batch : batches) {
    wgsl::DrawParams& params = batch.params;
    params.first_rank = std::min(first_ranks[params.order_key], wgsl::MAX_RANK - 1);
    params.end_rank = std::min(first_ranks[params.order_key + 1], wgsl::MAX_RANK);
    // What is opaque goes by depth alone.
    params.order_bits = batch.material->is_opaque ? 0 : order_bits;
    params.order_key = params.order_bits > 0 ? params.order_key << (32 - params.order_bits) : 0;
  }
}

}  // namespace

DrawQueues::DrawQueues(std::span<Batch> batches, bool by_compute, bool can_splat, std::uint64_t triangle_budget,
                       std::uint32_t view_flags) {
  sort_by(batches, [](const Batch& batch) { return batch.material->order; });
  assign_params(batches, view_flags);
  // Records give each blurred point an exact disc, at a cost that only so many can afford.
  const std::uint64_t min_splats = (view_flags & wgsl::BLURRED) != 0 ? 1 << 18 : 0;
  const bool any_occludes = std::ranges::any_of(batches, [](const Batch& batch) { return batch.material->occludes; });
  for (const Batch& batch : batches) {
    const Material& material = *batch.material;
    if (material.is_opaque) {
      (material.surface ? opaque_surfaces : opaque_records).push_back(&batch);
    } else if (material.distorts) {
      (material.surface ? distorting_surfaces : distorting_records).push_back(&batch);
    } else if (material.surface) {
      transparent_surfaces.push_back(&batch);
    } else if (material.splat && by_compute && can_splat && !any_occludes && batch.emitter_capacity >= min_splats) {
      splats.push_back(&batch);
    } else {
      blended.push_back(&batch);
      records_occlude |= material.occludes;
    }
  }
  has_second_surface = any_occludes && !transparent_surfaces.empty() &&
                       transparent_surfaces.front()->material != transparent_surfaces.back()->material;
  is_split = any_occludes && !blended.empty() && !transparent_surfaces.empty();
  if (!by_compute) return;
  opaque_triangles = triangle_runs(take_triangles(opaque_surfaces, triangle_budget, false), parts_);
  distorting_triangles = take_triangles(distorting_surfaces, triangle_budget, true);
  // Transparent surfaces are ordered among each other by one rasteriser.
  Batches rest = transparent_surfaces;
  const Batches taken = take_triangles(rest, triangle_budget, is_split || has_second_surface);
  if (std::ranges::any_of(rest, [](const Batch* batch) { return batch->material->triangles > 0; })) return;
  transparent_triangles = triangle_runs(taken, parts_);
  liquids = std::move(rest);
  transparent_surfaces.clear();
}

}  // namespace mote
