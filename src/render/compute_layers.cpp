#include "render/compute_layers.hpp"

#include <algorithm>
#include <array>

#include "render/blended_layers.hpp"
#include "render/target_shaders.hpp"
#include "wgsl/bindings.hpp"

namespace mote {
namespace {

void resolve_hardware_opaque(ViewRecording& recording, LayerStack& stack) {
  RendererState& state = recording.state;
  const ViewPass& view = recording.view;
  state.tiles.run_per_pixel(view, gpu::per_pixel_pass("resolve"), resolve_opaque_kernel(view.context), stack.next(),
                            {{bind::opaque_color, state.opaque_color},
                             {bind::particles_depth, state.prepass_depth},
                             {bind::host_depth, state.scene_depth.borrow(view.desc)}});
}

void rasterise_opaque(ViewRecording& recording, LayerStack& stack, std::span<const Batches> runs) {
  RendererState& state = recording.state;
  const ViewPass& view = recording.view;
  const gpu::TextureDesc depth = SceneDepth::merged_desc(view.desc.size);
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const bool are_triangles = runs[i].front()->material->triangles > 0;
    const Bins bins = recording.bin(runs[i], are_triangles ? RecordOrder::as_drawn : RecordOrder::sorted);
    // Only the last depth must outlast this view.
    const bool is_last = i + 1 == runs.size();
    gpu::Texture& partial = state.partial_depths.at(i % 2);
    if (!is_last) partial.resize(recording.device(), depth);
    const gpu::Texture& merged = is_last ? view.resources.texture(recording.device(), depth) : partial;
    LayerTarget target = stack.next();
    target.motion = recording.layer_motion();
    target.keeps_motion = i > 0;
    if (are_triangles) {
      state.tiles.rasterise_triangles(view, *view.pipelines.triangles.opaque, bins, target,
                                      {{bind::merged_depth, merged}});
    } else {
      state.tiles.rasterise_opaque(view, bins, target, merged);
    }
    recording.use_depth(merged.view(), true);
  }
}

}  // namespace

void draw_by_compute(ViewRecording& recording) {
  RendererState& state = recording.state;
  const ViewPass& view = recording.view;
  const DrawQueues& queues = recording.queues;
  std::vector<Batches> opaque_runs = queues.opaque_triangles;
  std::ranges::move(state.builder.runs_that_fit(queues.opaque_records), std::back_inserter(opaque_runs));
  const std::size_t blended = blended_steps(recording);
  const bool has_surfaces = !queues.transparent_surfaces.empty();
  const bool writes_depth =
      !opaque_runs.empty() && recording.has_attachment() && (view.desc.writes_depth || has_surfaces);
  const bool blurs_opaque = view.is_blurred() && (recording.resolves_opaque || !opaque_runs.empty());
  const bool resolves_splats = !queues.splats.empty() && blended == 0;
  const std::array steps{recording.resolves_opaque, blurs_opaque, resolves_splats};
  LayerStack stack(recording, opaque_runs.size() + blended + static_cast<std::size_t>(std::ranges::count(steps, true)),
                   has_surfaces || writes_depth);

  WGPUTextureView scene_depth = recording.depth;
  if (recording.resolves_opaque) resolve_hardware_opaque(recording, stack);
  rasterise_opaque(recording, stack, opaque_runs);
  if (writes_depth) {
    recording.prepared.draws.emplace_back(write_depth_shader(view.context),
                                          host_state(view.desc, gpu::RasterState::Output::depth),
                                          view.bindings.with(recording.host_corner));
  }
  if (!queues.splats.empty()) state.splats.add_points(view, queues.splats);

  // What comes after a blurred layer, or the host's blurred scene, is hidden by its soft outlines.
  const bool softens_depth = view.is_blurred() && blended > 0 && recording.depth != nullptr;
  if (blurs_opaque || softens_depth) {
    const LayerBlur::Source source{.layer = stack.take(),
                                   .motion = opaque_runs.empty() ? nullptr : recording.layer_motion(),
                                   .softens_depth = softens_depth,
                                   .background_depth = scene_depth};
    state.blur.run(view.encoder, {view, state.tiles}, source, blurs_opaque ? stack.next() : LayerTarget());
  }
  if (resolves_splats)
    state.tiles.run_per_pixel(view, gpu::per_pixel_pass("resolve"), *view.pipelines.resolve, stack.next());
  draw_blended_layers(recording, softens_depth ? recording.with_soft_depth(state.blur.soft_depth()) : view, stack);
}

}  // namespace mote
