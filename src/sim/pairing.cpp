#include "sim/pairing.hpp"

#include "wgsl/bindings.hpp"
#include "wgsl/pairing.hpp"
#include "wgsl/sort.hpp"

namespace mote {

Pairing::Pairing(const gpu::ShaderFactory& shaders, const Code& step, std::uint32_t morphs)
    : morphs_(morphs),
      sample_(shaders.kernel("sim/morph/sample.wgsl", step)),
      pair_(shaders.kernel("sim/morph/pair.wgsl")),
      sort_(shaders.nested("morph")) {}

std::uint32_t Pairing::table_texels(std::uint32_t samples) const {
  return wgsl::SORT_LEVELS + samples + (morphs_ * divide_up(samples, 4));
}

void Pairing::reserve(gpu::Device& device, gpu::Scratch& scratch, std::uint32_t samples) {
  const std::uint64_t both_sets = std::uint64_t{2} * samples;
  scratch.reserve(device, bind::morph_samples, both_sets * sizeof(wgsl::vec4f));
  scratch.reserve(device, bind::sort_levels, sizeof(wgsl::SortLevel) * 2 * wgsl::SORT_LEVELS);
  scratch.reserve(device, bind::sort_job, sizeof(wgsl::SortJob));
  scratch.reserve(device, bind::pairs, both_sets * sizeof(wgsl::vec2u));
  scratch.reserve(device, bind::pairing_words, (samples + divide_up(samples, 4)) * sizeof(wgsl::vec4u));
  gpu::RadixSort::reserve(device, scratch, both_sets);
}

void Pairing::build(gpu::ComputePass& pass, gpu::Uniforms& uniforms, const gpu::Scratch& scratch,
                    const gpu::Bindings& bindings, const Table& table) const {
  const gpu::Bindings all = bindings.with(scratch.bindings());
  const std::uint32_t both_sets = 2 * table.samples;
  for (std::uint32_t morph = 0; morph < morphs_; ++morph) {
    const auto run = [&](const gpu::Kernel& kernel, std::uint32_t invocations, std::uint32_t stage,
                         std::uint32_t level) {
      const wgsl::PairingJob job{table.instance, morph, table.samples, table.address, stage, level};
      pass.run(kernel, all.with({{bind::pairing_job, uniforms.add(job)}}), {divide_up(invocations, 256)});
    };
    run(*sample_, both_sets, 0, 0);
    run(*pair_, 1, wgsl::CHOOSE_LEVELS, 0);
    for (std::uint32_t level = 0; level < wgsl::SORT_LEVELS; ++level) {
      run(*pair_, both_sets, wgsl::WRITE_KEYS, level);
      sort_.sort(pass, scratch, scratch[bind::sort_job], scratch[bind::pairs], {.max_pairs = both_sets});
    }
    run(*pair_, table.samples, wgsl::WRITE_PARTNERS, 0);
    run(*pair_, table.samples, wgsl::STORE_TABLE, 0);
  }
}

}  // namespace mote
