#include "render/hardware_draws.hpp"

#include <algorithm>
#include <cstddef>

#include "render/target_shaders.hpp"
#include "wgsl/bindings.hpp"
#include "wgsl/records.hpp"

namespace mote {
namespace {

using Output = gpu::RasterState::Output;

bool any_reads_depth(const Batches& batches) {
  return std::ranges::any_of(batches, [](const Batch* batch) { return batch->material->reads_depth; });
}

/// A hardware draw, before its target is known.
struct HardwareDraw {
  gpu::RasterShader* shader = nullptr;
  gpu::Bindings bindings;
  WGPUBuffer arguments = nullptr;  ///< Null for a fullscreen triangle.
  std::uint64_t offset = 0;
  WGPUPrimitiveTopology topology = WGPUPrimitiveTopology_TriangleList;

  [[nodiscard]] gpu::DrawCall to(gpu::RasterState state) const {
    state.topology = topology;
    if (arguments == nullptr) return {*shader, state, bindings};
    return {*shader, state, bindings, arguments, offset};
  }
};

class HardwareDraws {
public:
  explicit HardwareDraws(ViewRecording& recording)
      : recording_(recording), view_(recording.view), state_(recording.state), queues_(recording.queues) {}

  void draw_opaque_queue() {
    std::vector<HardwareDraw> draws;
    for (const Batch* batch : queues_.opaque_surfaces) draws.push_back(surface_draw(*batch));
    for (const Batches& run : state_.builder.runs_that_fit(recording_.by_compute ? Batches() : queues_.opaque_records))
      draws.push_back(on_side(records_draw(run, !recording_.has_attachment()), wgsl::ALL_SIDES));
    recording_.resolves_opaque = !draws.empty() && can_resolve_opaque();
    if (!recording_.resolves_opaque) {
      for (const HardwareDraw& draw : draws) recording_.prepared.draws.push_back(in_host_pass(draw, Output::opaque));
    }
    const bool has_prepass = recording_.resolves_opaque || (!draws.empty() && anything_reads_depth());
    if (has_prepass) draw_prepass(draws);
    find_depth(has_prepass);
  }

  TransparentSurfaces prepare_transparent_surfaces() {
    const Batches& batches = queues_.transparent_surfaces;
    std::vector<HardwareDraw> draws;
    for (const Batch* batch : batches) draws.push_back(surface_draw(*batch));
    TransparentSurfaces surfaces;
    if (queues_.is_split || queues_.has_second_surface)
      surfaces.split.add(bind::topmost_surface, find_topmost_surface(draws, {}));
    if (queues_.has_second_surface)
      surfaces.split.add(bind::second_surface, find_topmost_surface(draws, surfaces.split));
    const auto draws_of = [&](std::uint32_t side) {
      std::vector<gpu::DrawCall> calls;
      for (std::size_t i = 0; i < draws.size(); ++i) {
        HardwareDraw draw = on_side(draws[i], side, surfaces.split);
        if (batches[i]->material->liquid.over && !recording_.has_attachment())
          draw.shader = batches[i]->material->liquid.over.get();
        calls.push_back(in_host_pass(draw, Output::over));
      }
      return calls;
    };
    if (!queues_.has_second_surface) {
      surfaces.layers = {{queues_.is_split ? wgsl::MIDDLE_SIDE : wgsl::ALL_SIDES, draws_of(wgsl::ALL_SIDES)}};
    } else {
      surfaces.layers = {{queues_.is_split ? wgsl::BACK_SIDE : wgsl::ALL_SIDES, draws_of(wgsl::BACK_SIDE)}};
      std::ranges::move(draws_of(wgsl::MIDDLE_SIDE), std::back_inserter(surfaces.layers[0].surfaces));
      surfaces.layers.push_back({wgsl::MIDDLE_SIDE, draws_of(wgsl::FRONT_SIDE)});
    }
    if (queues_.is_split) surfaces.layers.push_back({wgsl::FRONT_SIDE});
    return surfaces;
  }

  void draw_by_hardware() {
    const TransparentSurfaces surfaces = prepare_transparent_surfaces();
    std::vector<HardwareDraw> records;
    for (const Batches& run : recording_.blended_runs()) records.push_back(records_draw(run, queues_.records_occlude));
    for (const TransparentSurfaces::Layer& layer : surfaces.layers) {
      const bool has_records = queues_.is_split || &layer == &surfaces.layers.front();
      for (const HardwareDraw& draw : std::span(records).first(has_records ? records.size() : 0)) {
        recording_.prepared.draws.push_back(in_host_pass(on_side(draw, layer.side, surfaces.split), Output::over));
      }
      recording_.add_draws(layer.surfaces);
    }
  }

private:
  /// Whether a draw in the host's pass reads the depth, which then must not be the attachment itself.
  [[nodiscard]] bool hardware_reads_depth() const {
    return any_reads_depth(queues_.transparent_surfaces) ||
           (!recording_.by_compute && !queues_.blended.empty() &&
            (!recording_.has_attachment() || any_reads_depth(queues_.blended)));
  }

  [[nodiscard]] bool anything_reads_depth() const {
    const bool has_layer = !queues_.opaque_records.empty() || !queues_.opaque_triangles.empty() ||
                           !queues_.splats.empty() || !queues_.blended.empty() || queues_.has_compute_surfaces();
    return hardware_reads_depth() || (recording_.by_compute && has_layer) || queues_.distorts() ||
           view_.desc.scene_light != nullptr || view_.is_blurred();
  }

  /// Whether what is opaque can be drawn in a pass of our own, so that the host needs none.
  [[nodiscard]] bool can_resolve_opaque() const {
    return recording_.by_compute && view_.desc.empty_target != nullptr && view_.desc.target.samples > 1 &&
           view_.desc.depth != nullptr && !view_.desc.writes_depth && view_.desc.color == nullptr &&
           queues_.transparent_surfaces.empty();
  }

  void find_depth(bool has_prepass) {
    if (!anything_reads_depth() || (view_.desc.depth == nullptr && !has_prepass)) return;
    if (!has_prepass && view_.desc.target.samples == 1 && !view_.desc.viewport && !hardware_reads_depth() &&
        !view_.is_blurred()) {
      recording_.use_depth(state_.scene_depth.borrow(view_.desc), false);
      return;
    }
    const gpu::Texture& merged = view_.resources.texture(recording_.device(), SceneDepth::merged_desc(view_.desc.size));
    state_.scene_depth.merge(view_.encoder, view_.desc, has_prepass ? state_.prepass_depth.view() : nullptr, merged);
    recording_.use_depth(merged.view(), true);
  }

  HardwareDraw surface_draw(const Batch& batch) {
    const Material& material = *batch.material;
    const gpu::Bindings bindings = view_.bindings_for(batch)
                                       .with(recording_.host_pass_bindings)
                                       .with(state_.tiles.placeholders())
                                       .with(recording_.side_bindings(wgsl::ALL_SIDES));
    if (material.kind == Draw::Kind::liquid) {
      return {material.liquid.over_depth.get(),
              bindings.with(recording_.prepare_liquid(view_, batch, recording_.layer_motion()))};
    }
    const DrawSorter::Ordering ordering = DrawSorter(state_.scratch).order(view_, batch);
    return {material.surface.get(), bindings.with(ordering.bindings), ordering.arguments, ordering.offset};
  }

  HardwareDraw records_draw(const Batches& batches, bool is_sorted) {
    const RecordList records = state_.builder.build(
        view_, batches, is_sorted ? RecordOrder::sorted : RecordOrder::as_drawn, view_.resources.records());
    const bool as_points =
        recording_.uniform.point_width == 1 && !view_.is_blurred() &&
        std::ranges::all_of(batches, [](const Batch* batch) { return batch->material->kind == Draw::Kind::point; });
    return {(batches.front()->material->is_opaque ? view_.pipelines.opaque : view_.pipelines.blended).hardware.get(),
            state_.tiles.placeholders().with(recording_.host_pass_bindings).with(records.bindings), records.arguments,
            as_points ? offsetof(wgsl::RecordList, points) : offsetof(wgsl::RecordList, quads),
            as_points ? WGPUPrimitiveTopology_PointList : WGPUPrimitiveTopology_TriangleList};
  }

  [[nodiscard]] gpu::DrawCall in_host_pass(HardwareDraw draw, Output output) const {
    draw.bindings = draw.bindings.with(recording_.host_corner);
    return draw.to(host_state(view_.desc, output));
  }

  HardwareDraw on_side(HardwareDraw draw, std::uint32_t side, const gpu::Bindings& split = {}) {
    draw.bindings = draw.bindings.with(split).with(recording_.side_bindings(side));
    return draw;
  }

  void draw_prepass(std::span<const HardwareDraw> draws) {
    const gpu::RasterState state = prepass_state(view_.desc, recording_.resolves_opaque);
    gpu::TextureDesc target{.name = "opaque particles",
                            .size = view_.desc.size,
                            .usage = WGPUTextureUsage_RenderAttachment,
                            .samples = state.samples};
    if (recording_.resolves_opaque) state_.opaque_color.resize(recording_.device(), target);
    target.format = state.depth;
    state_.prepass_depth.resize(recording_.device(), target);
    // The depth says which samples were drawn, and clearing the colour would take longer than most effects' meshes.
    const gpu::RenderPass pass(view_.context, view_.encoder,
                               recording_.resolves_opaque ? gpu::drawing_pass("draw") : gpu::per_pixel_pass("depth"),
                               {.color = recording_.resolves_opaque ? state_.opaque_color.view() : nullptr,
                                .depth = state_.prepass_depth.view(),
                                .keeps_color = true,
                                .reversed_depth = view_.desc.reversed_depth});
    for (const HardwareDraw& draw : draws) draw.to(state).record(pass);
  }

  /// But for the one that `found` has. Each `order` has a pass with its own depth test, which overwrites the lower
  /// ones.
  const gpu::Texture& find_topmost_surface(std::span<const HardwareDraw> draws, const gpu::Bindings& found) {
    const gpu::RasterState state = peeling_state(view_.desc);
    const gpu::Texture& topmost = recording_.new_topmost_surface();
    state_.surface_depth.resize(recording_.device(), {.name = "transparent surfaces' depth",
                                                      .size = view_.desc.size,
                                                      .format = state.depth,
                                                      .usage = WGPUTextureUsage_RenderAttachment});
    const auto order_of = [&](std::size_t index) { return queues_.transparent_surfaces[index]->material->order; };
    for (std::size_t next = 0; next < draws.size();) {
      const gpu::RenderPass pass(view_.context, view_.encoder, gpu::per_pixel_pass("depth"),
                                 {.color = topmost.view(),
                                  .depth = state_.surface_depth.view(),
                                  .keeps_color = next > 0,
                                  .reversed_depth = view_.desc.reversed_depth});
      for (const std::int32_t order = order_of(next); next < draws.size() && order_of(next) == order; ++next)
        on_side(draws[next], wgsl::ALL_SIDES, found).to(state).record(pass);
    }
    return topmost;
  }

  ViewRecording& recording_;
  const ViewPass& view_;
  RendererState& state_;
  const DrawQueues& queues_;
};

}  // namespace

void draw_opaque_queue(ViewRecording& recording) { HardwareDraws(recording).draw_opaque_queue(); }

TransparentSurfaces prepare_transparent_surfaces(ViewRecording& recording) {
  return HardwareDraws(recording).prepare_transparent_surfaces();
}

void draw_by_hardware(ViewRecording& recording) { HardwareDraws(recording).draw_by_hardware(); }

}  // namespace mote
