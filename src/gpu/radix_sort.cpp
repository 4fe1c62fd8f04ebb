#include "gpu/radix_sort.hpp"

#include "wgsl/bindings.hpp"
#include "wgsl/sort.hpp"

namespace mote::gpu {

RadixSort::RadixSort(const ShaderFactory& shaders)
    : count_(shaders.kernel("sort/count.wgsl")),
      offsets_(shaders.kernel("sort/offsets.wgsl")),
      scatter_(shaders.kernel("sort/scatter.wgsl")) {}

void RadixSort::reserve(Device& device, Scratch& scratch, std::uint64_t pairs) {
  scratch.reserve(device, bind::sorted_pairs, pairs * sizeof(wgsl::vec2u));
  scratch.reserve(device, bind::digit_offsets,
                  divide_up(pairs, wgsl::SORT_TILE) * wgsl::DIGITS * sizeof(wgsl::DigitOffsets));
  scratch.reserve(device, bind::digit_totals, wgsl::DIGITS * sizeof(wgsl::u32));
}

const Buffer& RadixSort::sort(ComputePass& pass, const Scratch& scratch, const Buffer& job, const Buffer& pairs,
                              const Options& options) const {
  const Buffer* from = &pairs;
  const Buffer* to = &scratch[bind::sorted_pairs];
  for (std::uint32_t byte = 0; byte < options.bytes; ++byte, std::swap(from, to)) {
    const Bindings bindings{{bind::sort_job, job},
                            {bind::pairs, *from},
                            {bind::sorted_pairs, *to},
                            {bind::digit_offsets, scratch[bind::digit_offsets]},
                            {bind::digit_totals, scratch[bind::digit_totals]}};
    const auto run = [&](const Kernel& kernel, std::uint64_t max_workgroups) {
      if (options.max_pairs) {
        pass.run(
            kernel, bindings,
            {static_cast<std::uint32_t>(std::min(divide_up(*options.max_pairs, wgsl::SORT_TILE), max_workgroups))});
      } else {
        pass.run_indirect(kernel, bindings, job.get());
      }
    };
    run(*count_, UINT32_MAX);
    run(*offsets_, wgsl::DIGITS);
    run(*scatter_, UINT32_MAX);
  }
  return *from;
}

}  // namespace mote::gpu
