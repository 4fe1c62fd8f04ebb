#include "render/batch.hpp"

#include <algorithm>

#include "base/math.hpp"
#include "wgsl/records.hpp"

namespace mote {

std::uint32_t record_blocks(const Batch& batch, std::uint32_t blocks) {
  const Material& material = *batch.material;
  if (material.triangles > 0) return static_cast<std::uint32_t>(divide_up(batch.records(), wgsl::BLOCK_SLOTS));
  return material.kind == Draw::Kind::ribbon ? divide_up(blocks * wgsl::BLOCK_SLOTS, wgsl::RIBBON_BLOCK_SEGMENTS)
                                             : blocks;
}

std::uint32_t constant_vectors(const Material& material) { return material.code ? material.code->constants : 0; }

std::vector<MergedBatch> merge_batches(const Batches& batches) {
  std::vector<MergedBatch> merged;
  std::uint32_t blocks = 0;
  std::uint32_t constants = wgsl::NULL_RECORD_VECTORS;
  for (const Batch* batch : batches) {
    auto same = std::ranges::find_if(merged, [&](const MergedBatch& other) {
      return other.first->chunk == batch->chunk && other.first->material->expand == batch->material->expand &&
             other.first->material->surface == batch->material->surface;
    });
    if (same == merged.end())
      same = merged.insert(same, {batch, std::vector<wgsl::DrawParams>(batch->chunk->max_members)});
    same->params[batch->member] = batch->params;
    same->params[batch->member].first_block = blocks;
    same->params[batch->member].first_constant = constants;
    constants += constant_vectors(*batch->material);
    blocks += record_blocks(*batch, batch->blocks);
  }
  return merged;
}

}  // namespace mote
