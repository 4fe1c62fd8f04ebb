#include "scatter/cloud.hpp"

#include <algorithm>

#include "wgsl/scatter.hpp"

namespace mote::python {
namespace {

/// Four planes of this many fill the 128 MiB that WebGPU promises for a binding.
constexpr std::uint32_t points_per_chunk = 1U << 23U;
constexpr std::uint32_t points_per_batch = points_per_chunk / 4;
constexpr std::uint64_t word_bytes = 4;

}  // namespace

Cloud::Cloud(Kernels& kernels, std::uint32_t count, std::uint32_t dimensions, std::uint32_t planes)
    : kernels_(kernels), count_(count), planes_(planes) {
  gpu::Device& device = kernels.context().device;
  device.check_memory_limit("the points", word_bytes * planes * count);
  for (std::uint32_t left = count; left > 0; left -= chunks_.back().count) {
    const wgsl::ScatterChunk layout{.count = std::min(left, points_per_chunk), .dimensions = dimensions};
    chunks_.push_back({{device, "the points", word_bytes * planes * layout.count, gpu::storage_usage},
                       {device, "the points' layout", gpu::bytes_of(layout)},
                       layout.count});
  }
}

std::uint32_t Cloud::batch_count() const { return std::min(count_ - uploaded_, points_per_batch); }

Cloud::Staging& Cloud::next_staging() { return staging_.at(uploaded_ / points_per_batch % staging_.size()); }

void Cloud::request_mapping(Staging& staging) {
  staging.is_mapped = app::map_buffer(staging.buffer.get(), WGPUMapMode_Write, staging.buffer.size());
}

Cloud::Batch Cloud::map_batch() {
  Staging& staging = next_staging();
  const std::uint64_t bytes = word_bytes * planes_ * batch_count();
  if (staging.buffer.size() == 0) {
    staging.buffer = {kernels_.context().device, "an upload", bytes,
                      WGPUBufferUsage_MapWrite | WGPUBufferUsage_CopySrc};
    request_mapping(staging);
    kernels_.host().finish();
  } else {
    kernels_.host().wait_for(staging.submit);
  }
  if (!*staging.is_mapped) app::fail("the points could not be uploaded to the GPU");
  return {static_cast<float*>(wgpuBufferGetMappedRange(staging.buffer.get(), 0, bytes)), planes_, batch_count()};
}

void Cloud::submit_batch() {
  Staging& staging = next_staging();
  const Chunk& chunk = chunks_.at(uploaded_ / points_per_chunk);
  const std::uint64_t plane_bytes = word_bytes * batch_count();
  wgpuBufferUnmap(staging.buffer.get());
  staging.submit = kernels_.submit([&](WGPUCommandEncoder encoder) {
    for (std::uint64_t plane = 0; plane < planes_; ++plane) {
      wgpuCommandEncoderCopyBufferToBuffer(encoder, staging.buffer.get(), plane * plane_bytes, chunk.points.get(),
                                           word_bytes * ((plane * chunk.count) + (uploaded_ % points_per_chunk)),
                                           plane_bytes);
    }
  });
  uploaded_ += batch_count();
  if (count_ - uploaded_ > points_per_batch) request_mapping(staging);
  if (uploaded_ == count_) staging_ = {};
}

}  // namespace mote::python
