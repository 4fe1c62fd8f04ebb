#include "render/view_recording.hpp"

#include <algorithm>

#include "render/view_uniform.hpp"
#include "wgsl/bindings.hpp"

namespace mote {

ViewRecording::ViewRecording(ViewPass pass, RendererState& renderer, const DrawQueues& draw_queues, bool is_by_compute)
    : view(std::move(pass)),
      state(renderer),
      queues(draw_queues),
      by_compute(is_by_compute),
      uniform(view_uniform(view.desc)),
      lighting(renderer.lighting.unlit()),
      refraction(renderer.no_refraction()) {
  uniform.is_blurred = view.is_blurred() ? 1 : 0;
  if (queues.distorts()) {
    distortion_offsets =
        view.resources
            .texture(device(), {.name = "distortion",
                                .size = desc().size,
                                .usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_StorageBinding})
            .view();
    refraction = refraction.with({{bind::distortion_offsets, distortion_offsets}});
  }
  prepared.resources = &view.resources;
  const Viewport viewport = view.desc.viewport.value_or(Viewport{});
  host_corner.add(bind::viewport_corner, view.context.uniforms.add(wgsl::ViewportCorner{{viewport.x, viewport.y}}));
  use_depth(nullptr, false);
}

void ViewRecording::use_lighting(gpu::Bindings bindings) {
  lighting = std::move(bindings);
  uniform.has_local_light = 1;
  use_depth(nullptr, false);
}

bool ViewRecording::refracts_scene() const {
  const auto refracts = [](const Batch* batch) { return batch->material->liquid.refract != nullptr; };
  return desc().color != nullptr && (queues.distorts() || std::ranges::any_of(queues.liquids, refracts) ||
                                     std::ranges::any_of(queues.transparent_surfaces, refracts));
}

void ViewRecording::use_depth(WGPUTextureView latest, bool is_merged) {
  depth = latest;
  view.has_depth_edges = is_merged && desc().target.samples > 1;
  uniform.has_depth = depth != nullptr ? 1 : 0;
  uniform.has_depth_edges = view.has_depth_edges ? 1 : 0;
  view.bindings = state.atlas.bindings().with(lighting).with(
      {{bind::view, view.context.uniforms.add(uniform)},
       {bind::scene_depth, depth != nullptr ? depth : state.scene_depth.none()},
       {bind::viewport_corner, state.no_corner},
       {bind::draw_counters, state.counters}});
  if (depth == nullptr || is_merged) host_pass_bindings = view.bindings;
}

ViewPass ViewRecording::with_soft_depth(WGPUTextureView soft_depth) const {
  wgsl::View soft_uniform = uniform;
  soft_uniform.has_depth_edges = 1;
  ViewPass soft = view;
  soft.has_depth_edges = true;
  soft.bindings =
      view.bindings.with({{bind::view, view.context.uniforms.add(soft_uniform)}, {bind::scene_depth, soft_depth}});
  return soft;
}

std::vector<Batches> ViewRecording::blended_runs() const {
  if (queues.records_occlude || queues.is_split) return {queues.blended};
  return state.builder.runs_that_fit(queues.blended);
}

Bins ViewRecording::bin(const Batches& batches, RecordOrder order) {
  const RecordList records = state.builder.build(view, batches, order, state.records);
  if (records.has_splats) state.splats.add_sprites(view, records);
  return bin_records(view, state.scratch, records,
                     !batches.front()->material->is_opaque && !batches.front()->material->surface);
}

Bins ViewRecording::bin_transparent_triangles(const Batches& batches) {
  const RecordList records = RecordBuilder(device(), state.triangles.scratch)
                                 .build(view, batches, RecordOrder::as_drawn, state.triangles.records);
  return bin_records(view, state.triangles.scratch, records, false);
}

WGPUTextureView ViewRecording::sharp_layer() {
  state.sharp_layer.resize(device(), {.name = "a layer of particles", .size = desc().size});
  return state.sharp_layer.view();
}

WGPUTextureView ViewRecording::layer_motion() {
  if (!view.is_blurred()) return nullptr;
  state.layer_motion.resize(device(), {"a layer's motion", desc().size, WGPUTextureFormat_RGBA32Float});
  return state.layer_motion.view();
}

gpu::Bindings ViewRecording::prepare_liquid(const ViewPass& pass, const Batch& batch, WGPUTextureView motion) {
  const gpu::Bindings motion_target = state.tiles.placeholders().with(LayerTarget{.motion = motion}.bindings());
  const gpu::Bindings liquid =
      by_compute ? state.liquids.prepare_by_compute(pass, batch, bin({&batch}, RecordOrder::as_drawn), motion_target)
                 : state.liquids.prepare_by_hardware(pass, batch);
  const Material::Liquid& shaders = batch.material->liquid;
  if (!shaders.refract) return liquid;
  WGPUTextureView earlier = std::exchange(
      refraction_offsets, view.resources.texture(device(), {.name = "refraction", .size = desc().size}).view());
  const gpu::Bindings own{{bind::refraction, view.context.uniforms.add(shaders.refraction)},
                          {bind::earlier_offsets, earlier != nullptr ? earlier : state.scene_depth.none()},
                          {bind::offsets_target, refraction_offsets}};
  gpu::ComputePass(view.context, view.encoder, gpu::per_pixel_pass("liquid"))
      .run(*shaders.refract, view.bindings.with(liquid).with(own), gpu::pixel_workgroups(desc().size));
  refraction = refraction.with({{bind::refraction_offsets, refraction_offsets}});
  return liquid;
}

const gpu::Texture& ViewRecording::new_topmost_surface() {
  return view.resources.texture(device(),
                                {.name = "the topmost transparent surface",
                                 .size = desc().size,
                                 .format = WGPUTextureFormat_RGBA32Float,
                                 .usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_StorageBinding});
}

gpu::Bindings ViewRecording::side_bindings(std::uint32_t side) {
  return {{bind::layer_params,
           view.context.uniforms.add(wgsl::LayerParams{.side = side, .tests_depth = has_attachment() ? 0U : 1U})}};
}

void ViewRecording::add_draws(const std::vector<gpu::DrawCall>& draws) {
  prepared.draws.insert(prepared.draws.end(), draws.begin(), draws.end());
}

}  // namespace mote
