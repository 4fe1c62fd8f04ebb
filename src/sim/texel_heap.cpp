#include "sim/texel_heap.hpp"

#include <algorithm>

#include "sim/asset_texture.hpp"

namespace mote {
namespace {

gpu::Texture make_heap_texture(gpu::Device& device, std::uint64_t texels) {
  return make_asset_texture(device, "the instances' inputs and morphs", texels,
                            WGPUTextureUsage_StorageBinding | WGPUTextureUsage_CopySrc | WGPUTextureUsage_CopyDst);
}

}  // namespace

TexelHeap::TexelHeap(gpu::Device& device) : device_(device), texture_(make_heap_texture(device, texels_)) {}

void TexelHeap::reserve(Range& range, std::uint64_t size) {
  if (size <= range.size()) return;
  // With some headroom, so that a count that rises a little in every frame does not move it in each.
  if (range.size() > 0) size += size / 8;
  // First fit. It may overlap the range that it replaces.
  std::uint64_t address = wgsl::INSTANCE_ADDRESS;
  for (const auto& [first, end] : ends_) {
    if (range.size() > 0 && first == range.address()) continue;
    if (address + size <= first) break;
    address = end;
  }
  grow(address + size - wgsl::INSTANCE_ADDRESS);
  range = {};
  ends_[address] = address + size;
  range.heap_ = {this, {static_cast<std::uint32_t>(address), static_cast<std::uint32_t>(size)}};
}

void TexelHeap::grow(std::uint64_t texels) {
  if (texels <= texels_) return;
  constexpr std::uint64_t max_spare_texels = 1 << 22;
  texels = std::max(texels, texels_ + std::min(texels_, max_spare_texels));
  gpu::Texture larger = make_heap_texture(device_, texels);
  if (previous_.get() == nullptr) previous_ = std::move(texture_);
  texture_ = std::move(larger);
  texels_ = texels;
}

void TexelHeap::flush(WGPUCommandEncoder encoder) {
  for (std::uint32_t layer = 0; previous_.get() != nullptr && layer < previous_.layers(); ++layer)
    texture_.copy_from(encoder, {0, 0, layer}, previous_, {0, 0, layer}, previous_.size());
  previous_ = {};
}

}  // namespace mote
