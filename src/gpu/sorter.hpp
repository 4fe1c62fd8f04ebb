#pragma once

#include <cstdint>
#include <memory>

#include "gpu/context.hpp"

namespace mote::gpu {

/// Sorts pairs of 32-bit words by the first of each, stably. Its buffers are scratch space that every sort uses in
/// turn.
class Sorter {
public:
  /// From the files of shaders/sort/. They are made by whoever needs them, who can then wait for them.
  struct Kernels {
    std::shared_ptr<Kernel> count;
    std::shared_ptr<Kernel> offsets;
    std::shared_ptr<Kernel> scatter;
  };

  void reserve(Device& device, std::uint64_t pairs);

  /// `job` begins with a wgsl::SortJob.
  void sort(ComputePass& pass, const Kernels& kernels, const Buffer& job, const Buffer& pairs) const;

private:
  Buffer spare_;
  Buffer shares_;
  Buffer totals_;
};

}  // namespace mote::gpu
