#include "render/view_pass.hpp"

#include "wgsl/bindings.hpp"

namespace mote {

gpu::Bindings ViewPass::bindings_for(const Batch& batch, std::span<const wgsl::DrawParams> params) const {
  gpu::Bindings all = batch.chunk->bindings.with(bindings);
  all.add(bind::draws, context.uniforms.add_bytes(std::as_bytes(params)));
  return all;
}

std::uint32_t ViewPass::at_most(std::uint32_t workgroups) const {
  return std::min(workgroups, avoids_idle_workgroups ? 8U : 16384U);
}

gpu::Workgroups ViewPass::block_workgroups(std::uint32_t blocks) const {
  constexpr std::uint32_t min_workgroups = 256;
  constexpr std::uint32_t max_workgroups = 8192;
  return {at_most(std::clamp(blocks / 4, std::min(blocks, min_workgroups), max_workgroups))};
}

gpu::RadixSort::Options ViewPass::sort_options(std::uint64_t max_pairs, std::uint32_t bytes) const {
  return {avoids_idle_workgroups ? std::nullopt : std::optional(max_pairs), bytes};
}

}  // namespace mote
