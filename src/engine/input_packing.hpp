// Checks the arrays that a host gives as an input, and copies them to an instance's assets on the GPU.
#pragma once

#include <array>
#include <vector>

#include "gpu/context.hpp"
#include "mote/inputs.hpp"
#include "wgsl/inputs.hpp"

namespace mote {

/// One dispatch of shaders/inputs/pack.wgsl, all but for its addresses.
struct InputBatch {
  wgsl::PackJob job{};
  std::uint32_t first = 0;  ///< Of its points, among all.
  std::array<gpu::SourceBuffers::Hold, wgsl::HOST_ATTRIBUTES> sources;
  std::array<gpu::BufferRange, wgsl::HOST_ATTRIBUTES> ranges;

  [[nodiscard]] bool has(std::uint32_t attribute) const { return sources.at(attribute) != nullptr; }
};

// These fail with a message that names the field. With a count of 0 there are no batches, and a mesh or a pose has one.
std::vector<InputBatch> batches_of(gpu::Context& context, const PointsDesc& desc);
std::vector<InputBatch> batches_of(gpu::Context& context, const MeshDesc& desc);
std::vector<InputBatch> batches_of(gpu::Context& context, const PoseDesc& desc);
InputBatch batch_of_texels(gpu::Context& context, std::span<const glm::uvec4> texels);

/// Records the batches of one update.
struct InputPacker {
  gpu::Context& context;
  gpu::ComputePass& pass;
  const gpu::Kernel& kernel;
  gpu::Bindings bindings;  ///< `stored_assets` and `area_sums`.
  bool has_raw_colors = false;

  void pack(const InputBatch& batch, const glm::uvec4& addresses) const;
};

}  // namespace mote
