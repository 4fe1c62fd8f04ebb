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

void RadixSort::sort(ComputePass& pass, const Scratch& scratch, const Buffer& job, const Buffer& pairs) const {
  const Buffer* from = &pairs;
  const Buffer* to = &scratch[bind::sorted_pairs];
  for (std::size_t byte = 0; byte < sizeof(wgsl::u32); ++byte, std::swap(from, to)) {
    const Bindings bindings{{bind::sort_job, job},
                            {bind::pairs, *from},
                            {bind::sorted_pairs, *to},
                            {bind::digit_offsets, scratch[bind::digit_offsets]},
                            {bind::digit_totals, scratch[bind::digit_totals]}};
    for (const Kernel* kernel : {count_.get(), offsets_.get(), scatter_.get()})
      pass.run_indirect(*kernel, bindings, job.get());
  }
}

}  // namespace mote::gpu
