#include "render/renderer.hpp"

#include <algorithm>
#include <bit>

#include "render/compute_layers.hpp"
#include "render/hardware_draws.hpp"
#include "render/instance_culling.hpp"
#include "render/scene_effects.hpp"
#include "render/target_shaders.hpp"
#include "render/triangle_runs.hpp"
#include "render/view_uniform.hpp"
#include "wgsl/bindings.hpp"
#include "wgsl/records.hpp"

namespace mote {

RendererState::RendererState(gpu::Context& context, TextureAtlas& shared_atlas)
    : atlas(shared_atlas),
      scene_depth(context),
      counters(context.device, "the draw counters", sizeof(wgsl::DrawCounters), gpu::storage_usage),
      builder(context.device, scratch),
      tiles(context.device),
      blur(context.device),
      lighting(context.device, scratch),
      storage_probe(context.device, "texture_storage_2d<rgba16float, write>"),
      color_probe(context.device, "UnfilterableTexture"),
      no_corner(context.device, "a placeholder", sizeof(wgsl::ViewportCorner), gpu::uniform_usage) {}

gpu::Bindings RendererState::no_refraction() const {
  return {{bind::distortion_offsets, scene_depth.none()}, {bind::refraction_offsets, scene_depth.none()}};
}

void PreparedView::record(WGPURenderPassEncoder pass) const {
  const auto set_viewport = [&](const Viewport& area) {
    const glm::vec4 box(area.x, area.y, area.size.width, area.size.height);
    wgpuRenderPassEncoderSetViewport(pass, box.x, box.y, box.z, box.w, 0, 1);
    wgpuRenderPassEncoderSetScissorRect(pass, area.x, area.y, area.size.width, area.size.height);
  };
  if (viewport) set_viewport(*viewport);
  for (const gpu::DrawCall& call : draws) call.record(pass);
  if (viewport) set_viewport({.size = target_size});
}

void Renderer::check_textures(const ViewDesc& desc) {
  state_.scene_depth.check(desc);
  const auto accepts = [&](const gpu::ViewProbe& probe, WGPUTextureView view) {
    return view == nullptr || probe.accepts(state_.borrowed.borrow(context_.device, view));
  };
  for (const auto& [name, view] : {std::pair{"empty_target", desc.empty_target}, {"scene_light", desc.scene_light}}) {
    if (!accepts(state_.storage_probe, view))
      fail("{} must be a 2D view of one mip level, in RGBA16Float, with one sample and StorageBinding usage", name);
  }
  if (!accepts(state_.color_probe, desc.color))
    fail("color must be a 2D view of floats or normalised values, with one sample and TextureBinding usage");
  if (desc.scene_light != nullptr && desc.depth == nullptr) fail("scene_light needs the scene's depth");
}

const RenderPipelines& Renderer::pipelines_for(const ViewDesc& desc, std::span<const Batch> batches,
                                               std::uint32_t& flags) {
  const auto last =
      std::ranges::max_element(batches, {}, [](const Batch& batch) { return batch.pipelines->generation; });
  const RenderPipelines& newest = batches.empty() ? no_pipelines_ : *last->pipelines;
  if (variant_flags(desc) == 0) return newest;
  std::vector<const Material*> materials(batches.size());
  std::ranges::transform(batches, materials.begin(), &Batch::material);
  const RenderPipelines* variant = variant_for(context_, variant_flags(desc), newest, materials);
  if (variant == nullptr) return newest;
  flags |= variant_flags(desc);
  return *variant;
}

ViewResources& Renderer::next_view_resources() {
  constexpr std::size_t max_views = 64;
  if (views_in_use_ == max_views) fail("at most {} views can be prepared before submitted() is called", max_views);
  if (views_in_use_ == view_resources_.size()) view_resources_.emplace_back();
  ViewResources& resources = view_resources_[views_in_use_++];
  resources.reset();
  return resources;
}

PreparedView Renderer::prepare(WGPUCommandEncoder encoder, const ViewDesc& given, std::span<Batch> batches) {
  if (batches.empty() && given.lights.empty() && given.scene_light == nullptr && !is_blurred(given))
    return {.outputs = {state_.lighting.unlit().with(state_.no_refraction())}};
  const ViewDesc desc = within_viewport(given);
  gpu::check_texture_size(context_.device, desc.size);
  state_.atlas.flush(encoder);
  state_.splats.discard(encoder);
  const bool by_compute = is_drawn_by_compute(
      desc, std::ranges::any_of(batches, [](const Batch& batch) { return batch.material->is_blurred_as_layer(); }));
  const bool has_particle_light =
      std::ranges::any_of(batches, [](const Batch& batch) { return batch.material->lights_scene(); });
  std::uint32_t flags = has_particle_light || !desc.lights.empty() ? wgsl::PER_PIXEL : 0;
  const RenderPipelines& pipelines = pipelines_for(desc, batches, flags);
  const bool can_splat = SplatRasteriser::fits(context_.device, desc.size, (flags & wgsl::BLURRED) != 0);
  const bool prefers_hardware = desc.mode == DrawMode::automatic && desc.empty_target == nullptr && !is_blurred(desc);
  const DrawQueues queues(batches, by_compute, can_splat, prefers_hardware ? max_host_triangles : max_compute_triangles,
                          flags);
  // Commands that were recorded before a failure still read their uniforms.
  const std::unique_ptr<gpu::Uniforms, void (*)(gpu::Uniforms*)> flush(
      &context_.uniforms, [](gpu::Uniforms* uniforms) { uniforms->flush(); });
  ViewRecording recording({context_, encoder, desc, pipelines, next_view_resources(), avoids_idle_workgroups_, flags},
                          state_, queues, by_compute);
  recording.prepared.viewport = given.viewport;
  recording.prepared.target_size = given.size;
  cull_instances(recording.view, batches);
  if ((flags & wgsl::PER_PIXEL) != 0) recording.use_lighting(state_.lighting.prepare(recording.view, batches));
  draw_opaque_queue(recording);
  write_scene_light(recording);
  if (by_compute) {
    draw_by_compute(recording);
  } else {
    draw_by_hardware(recording);
  }
  draw_distortion(recording);
  recording.prepared.outputs = {recording.lighting.with(recording.refraction), recording.uniform.origin,
                                has_particle_light, scene_blur(recording)};
  return std::move(recording.prepared);
}

Pending<DrawStats> Renderer::read_stats(WGPUCommandEncoder encoder) {
  Pending<DrawStats> pending;
  context_.transfers.download(encoder, state_.counters.get(), 0, sizeof(wgsl::DrawCounters),
                              [pending](std::span<const std::byte> bytes) mutable {
                                pending.fulfil(attempt([&] {
                                  if (bytes.empty()) fail("{}", gpu::read_back_failed);
                                  const auto counters = gpu::read_at<wgsl::DrawCounters>(bytes, 0);
                                  return DrawStats{.dropped_fraction = std::bit_cast<float>(counters.dropped_fraction),
                                                   .overdraw = std::bit_cast<float>(counters.overdraw)};
                                }));
                              });
  wgpuCommandEncoderClearBuffer(encoder, state_.counters.get(), 0, state_.counters.size());
  return pending;
}

}  // namespace mote
