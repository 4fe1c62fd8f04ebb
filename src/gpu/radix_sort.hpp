#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "gpu/context.hpp"
#include "gpu/scratch.hpp"
#include "gpu/shader_cache.hpp"

namespace mote::gpu {

/// A stable LSD radix sort of (key, value) pairs of 32-bit words. See shaders/shared/sort.wgsl.
class RadixSort {
public:
  explicit RadixSort(const ShaderFactory& shaders);

  /// Sorts that run one after another can share one `scratch`.
  static void reserve(Device& device, Scratch& scratch, std::uint64_t pairs);

  struct Options {
    /// With a bound on the count, the dispatches are direct. Indirect ones cost a browser far more.
    std::optional<std::uint64_t> max_pairs;
    /// How many of the keys' low bytes it sorts by. The keys end up rotated right by as many.
    std::uint32_t bytes = 4;
  };

  /// `job` begins with a wgsl::SortJob. Returns the buffer with the result: `pairs`, unless `bytes` is odd.
  const Buffer& sort(ComputePass& pass, const Scratch& scratch, const Buffer& job, const Buffer& pairs,
                     const Options& options) const;

private:
  std::shared_ptr<Kernel> count_;
  std::shared_ptr<Kernel> offsets_;
  std::shared_ptr<Kernel> scatter_;
};

}  // namespace mote::gpu
