#pragma once

#include "render/renderer.hpp"
#include "wgsl/view.hpp"

namespace mote {

/// One view while its work is being recorded: what its hardware draws and its compute layers share.
struct ViewRecording {
  ViewRecording(ViewPass pass, RendererState& renderer, const DrawQueues& draw_queues, bool is_by_compute);

  [[nodiscard]] const ViewDesc& desc() const { return view.desc; }
  [[nodiscard]] gpu::Device& device() const { return view.context.device; }
  [[nodiscard]] bool has_attachment() const { return desc().target.depth != WGPUTextureFormat_Undefined; }

  /// Later passes read this depth.
  void use_depth(WGPUTextureView latest, bool is_merged);

  /// The view with a depth whose edges the lens has blurred.
  [[nodiscard]] ViewPass with_soft_depth(WGPUTextureView soft_depth) const;

  /// And these lights. It comes first.
  void use_lighting(gpu::Bindings bindings);
  /// Records that are sorted or split must all be in one list.
  [[nodiscard]] std::vector<Batches> blended_runs() const;

  Bins bin(const Batches& batches, RecordOrder order);
  /// These bins outlast those of `bin`.
  Bins bin_transparent_triangles(const Batches& batches);
  /// `motion` is for a view with a lens.
  gpu::Bindings prepare_liquid(const ViewPass& pass, const Batch& batch, WGPUTextureView motion);
  /// Whether a draw in the host's pass will show its colour refracted.
  [[nodiscard]] bool refracts_scene() const;
  const gpu::Texture& new_topmost_surface();
  /// Scratch space, for a layer that is then blurred or added to; and for its motion, which is null in a sharp view.
  WGPUTextureView sharp_layer();
  WGPUTextureView layer_motion();

  /// For a draw on one side of the transparent surfaces, or on all.
  gpu::Bindings side_bindings(std::uint32_t side);

  void add_draws(const std::vector<gpu::DrawCall>& draws);

  ViewPass view;
  RendererState& state;
  const DrawQueues& queues;
  bool by_compute;
  wgsl::View uniform;
  WGPUTextureView depth = nullptr;               ///< Of all that is opaque so far.
  gpu::Bindings host_pass_bindings;              ///< As the view's, but never with the host's own depth texture.
  gpu::Bindings host_corner;                     ///< For draws in the host's pass, where the view may have a viewport.
  gpu::Bindings lighting;                        ///< Of shaders/render/lights.wgsl.
  gpu::Bindings refraction;                      ///< Of shaders/render/refraction.wgsl.
  WGPUTextureView distortion_offsets = nullptr;  ///< Each is null if nothing writes it.
  WGPUTextureView refraction_offsets = nullptr;
  bool resolves_opaque = false;  ///< The prepass has the meshes' colour too, and the host's pass does not draw them.
  PreparedView prepared;
};

}  // namespace mote
