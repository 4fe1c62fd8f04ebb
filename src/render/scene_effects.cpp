#include "render/scene_effects.hpp"

#include "render/draw_sorter.hpp"
#include "render/target_shaders.hpp"
#include "wgsl/bindings.hpp"

namespace mote {
namespace {

void draw_distorting_lists(ViewRecording& recording) {
  const DrawQueues& queues = recording.queues;
  TileRasteriser& tiles = recording.state.tiles;
  WGPUTextureView under = nullptr;
  if (!queues.distorting_records.empty()) {
    under = queues.distorting_triangles.empty() ? recording.distortion_offsets : recording.sharp_layer();
    tiles.rasterise(recording.view, recording.bin(queues.distorting_records, RecordOrder::as_drawn), {under});
  }
  if (queues.distorting_triangles.empty()) return;
  tiles.rasterise_triangles(recording.view, *recording.view.pipelines.triangles.blend,
                            recording.bin(queues.distorting_triangles, RecordOrder::as_drawn),
                            {recording.distortion_offsets, under}, {});
}

void draw_distorting_surfaces(ViewRecording& recording) {
  const ViewPass& view = recording.view;
  std::vector<gpu::DrawCall> calls;
  for (const Batch* batch : recording.queues.distorting_surfaces) {
    const DrawSorter::Ordering ordering = DrawSorter(recording.state.scratch).order(view, *batch);
    const gpu::Bindings bindings = view.bindings_for(*batch)
                                       .with(recording.state.tiles.placeholders())
                                       .with(recording.side_bindings(wgsl::ALL_SIDES))
                                       .with(ordering.bindings);
    calls.emplace_back(*batch->material->surface, distortion_state, bindings, ordering.arguments, ordering.offset);
  }
  const gpu::RenderPass pass(
      view.context, view.encoder, gpu::drawing_pass("draw"),
      {.color = recording.distortion_offsets,
       .keeps_color = !recording.queues.distorting_records.empty() || !recording.queues.distorting_triangles.empty()});
  for (const gpu::DrawCall& call : calls) call.record(pass);
}

}  // namespace

void write_scene_light(const ViewRecording& recording) {
  const ViewPass& view = recording.view;
  if (view.desc.scene_light == nullptr) return;
  gpu::ComputePass(view.context, view.encoder, gpu::per_pixel_pass("lights"))
      .run(scene_light_kernel(view.context),
           view.bindings.with(recording.host_corner).with({{bind::scene_light, view.desc.scene_light}}),
           gpu::pixel_workgroups(view.desc.size));
}

gpu::ViewOutputs::Blur scene_blur(const ViewRecording& recording) {
  if (!recording.view.is_blurred()) return {};
  return [&blur = recording.state.blur, view = LayerBlur::ViewInputs(recording.view, recording.state.tiles)](
             WGPUCommandEncoder encoder, WGPUTextureView source, WGPUTextureView motion, WGPUTextureView target) {
    blur.run(encoder, view, {source, motion, true}, {target});
  };
}

void draw_distortion(ViewRecording& recording) {
  draw_distorting_lists(recording);
  if (!recording.queues.distorting_surfaces.empty()) draw_distorting_surfaces(recording);
  if (!recording.refracts_scene()) return;
  const ViewPass& view = recording.view;
  const gpu::Bindings own{{bind::scene_color, view.desc.color},
                          {bind::bilinear, recording.device().bilinear_sampler()}};
  std::vector<gpu::DrawCall>& draws = recording.prepared.draws;
  draws.emplace(draws.begin(), refract_scene_shader(view.context),
                host_state(view.desc, gpu::RasterState::Output::composite),
                view.bindings.with(recording.host_corner).with(recording.refraction).with(own));
}

}  // namespace mote
