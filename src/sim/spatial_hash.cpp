#include "sim/spatial_hash.hpp"

#include <cstddef>

#include "wgsl/bindings.hpp"

namespace mote {

SpatialHash::SpatialHash(const gpu::ShaderFactory& shaders, std::string_view keys_file)
    : keys_(shaders.kernel(keys_file)), sort_(shaders), fill_(shaders.kernel("sim/spatial_hash/fill.wgsl")) {}

void SpatialHash::reserve(gpu::Device& device, gpu::Scratch& scratch, const wgsl::ActiveListLayout& layout) {
  const std::uint64_t vectors = (2ULL * layout.items) + (std::uint64_t{layout.instances} * layout.buckets / 4) + 1;
  scratch.reserve(device, bind::spatial_hash, vectors * sizeof(wgsl::vec4u));
  scratch.reserve(device, bind::hash_args, sizeof(wgsl::SpatialHashArgs), gpu::indirect_usage);
  scratch.reserve(device, bind::pairs, layout.items * sizeof(wgsl::vec2u));
  gpu::RadixSort::reserve(device, scratch, layout.items);
}

void SpatialHash::build(gpu::ComputePass& pass, const gpu::Scratch& scratch, const gpu::Bindings& bindings,
                        WGPUBuffer arguments) const {
  const gpu::Buffer& hash_args = scratch[bind::hash_args];
  pass.run_indirect(*keys_, bindings, arguments);
  sort_.sort(pass, scratch, hash_args, scratch[bind::pairs], {});
  pass.run_indirect(*fill_, bindings, hash_args.get(), offsetof(wgsl::SpatialHashArgs, fill_workgroups));
}

}  // namespace mote
