#include "render/triangle_runs.hpp"

#include "base/math.hpp"

namespace mote {
namespace {

// 512 MiB of records.
constexpr std::uint64_t max_run_vectors = 1 << 25;

std::uint64_t vectors_of(const Batch& batch) { return batch.triangles() * batch.params.record_vectors; }

}  // namespace

Batches take_triangles(Batches& surfaces, std::uint64_t triangle_budget, bool in_one_run) {
  Batches taken;
  std::uint64_t vectors_left = in_one_run ? max_run_vectors : UINT64_MAX;
  std::erase_if(surfaces, [&](const Batch* batch) {
    if (batch->material->triangles == 0 || batch->triangles() > triangle_budget || vectors_of(*batch) > vectors_left)
      return false;
    triangle_budget -= batch->triangles();
    vectors_left -= vectors_of(*batch);
    taken.push_back(batch);
    return true;
  });
  return taken;
}

std::vector<Batches> triangle_runs(const Batches& batches, std::deque<Batch>& parts) {
  std::vector<Batches> runs;
  std::uint64_t vectors_left = 0;
  for (const Batch* batch : batches) {
    if (vectors_of(*batch) <= max_run_vectors) {
      if (runs.empty() || vectors_of(*batch) > vectors_left) {
        runs.emplace_back();
        vectors_left = max_run_vectors;
      }
      runs.back().push_back(batch);
      vectors_left -= vectors_of(*batch);
      continue;
    }
    const auto blocks = static_cast<std::uint32_t>(max_run_vectors / batch->params.record_vectors / wgsl::BLOCK_SLOTS);
    for (std::uint32_t first = 0; first < divide_up(batch->triangles(), wgsl::BLOCK_SLOTS); first += blocks) {
      Batch& part = parts.emplace_back(*batch);
      part.first_record_block = first;
      part.max_record_blocks = blocks;
      runs.push_back({&part});
    }
    vectors_left = 0;
  }
  return runs;
}

}  // namespace mote
