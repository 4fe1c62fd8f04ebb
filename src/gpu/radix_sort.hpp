#pragma once

#include <cstdint>
#include <memory>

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

  /// `job` begins with a wgsl::SortJob.
  void sort(ComputePass& pass, const Scratch& scratch, const Buffer& job, const Buffer& pairs) const;

private:
  std::shared_ptr<Kernel> count_;
  std::shared_ptr<Kernel> offsets_;
  std::shared_ptr<Kernel> scatter_;
};

}  // namespace mote::gpu
