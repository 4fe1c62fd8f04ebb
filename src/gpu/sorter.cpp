#include "gpu/sorter.hpp"

#include "wgsl/sort.hpp"

namespace mote::gpu {

void Sorter::reserve(Device& device, std::uint64_t pairs) {
  spare_.reserve(device, "room to sort in", pairs * sizeof(wgsl::vec2u));
  shares_.reserve(device, "shares of digits",
                  divide_up(pairs, wgsl::SORT_TILE) * wgsl::DIGITS * sizeof(wgsl::DigitShare));
  totals_.reserve(device, "totals of digits", wgsl::DIGITS * sizeof(wgsl::u32));
}

void Sorter::sort(ComputePass& pass, const Kernels& kernels, const Buffer& job, const Buffer& pairs) const {
  const Buffer* from = &pairs;
  const Buffer* to = &spare_;
  for (std::size_t byte = 0; byte < sizeof(wgsl::u32); ++byte, std::swap(from, to)) {
    pass.run_indirect(*kernels.count, {job, *from, shares_, totals_}, job.get());
    pass.run_indirect(*kernels.offsets, {job, shares_, totals_}, job.get());
    pass.run_indirect(*kernels.scatter, {job, *from, shares_, *to, totals_}, job.get());
  }
}

}  // namespace mote::gpu
