#pragma once

#include <span>

#include "render/view_pass.hpp"

namespace mote {

/// A view's point and spot lights, its shadows, and the light that its particles emit. See shaders/render/lights.wgsl.
class ViewLighting {
public:
  ViewLighting(gpu::Device& device, gpu::Scratch& scratch);

  /// The bindings of a view that has none of them.
  [[nodiscard]] const gpu::Bindings& unlit() const { return unlit_; }

  /// Records their passes, and returns their bindings. It fills in the batches' `first_cluster_row`.
  [[nodiscard]] gpu::Bindings prepare(const ViewPass& view, std::span<Batch> batches) const;

private:
  [[nodiscard]] WGPUTextureView cast_shadows(const ViewPass& view, const Batches& casters, WGPUBuffer table) const;
  void emit_light(const ViewPass& view, const Batches& emitters, std::uint32_t rows, WGPUBuffer table) const;
  [[nodiscard]] gpu::Bindings cleared(const ViewPass& view, gpu::BindingName name, std::uint64_t words) const;

  gpu::Scratch& scratch_;
  gpu::Buffer no_lights_;
  gpu::Texture no_shadows_;
  gpu::Bindings unlit_;
};

}  // namespace mote
