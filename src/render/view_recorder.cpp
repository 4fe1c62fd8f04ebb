#include "render/view_recorder.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "render/view_uniform.hpp"
#include "wgsl/bindings.hpp"
#include "wgsl/records.hpp"

namespace mote {
namespace {

using Output = gpu::RasterState::Output;

constexpr WGPUTextureFormat prepass_depth_format = WGPUTextureFormat_Depth32Float;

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

class ViewRecorder {
public:
  ViewRecorder(ViewPass view, RendererState& state, const DrawQueues& queues, bool by_compute)
      : view_(std::move(view)),
        state_(state),
        queues_(queues),
        by_compute_(by_compute),
        uniform_(view_uniform(desc())) {}

  PreparedView record() {
    prepared_.resources = &view_.resources;
    use_depth(nullptr, false);
    draw_opaque_queue();
    if (by_compute_) {
      draw_by_compute();
    } else {
      draw_by_hardware();
    }
    return std::move(prepared_);
  }

private:
  [[nodiscard]] const ViewDesc& desc() const { return view_.desc; }
  [[nodiscard]] gpu::Device& device() const { return view_.context.device; }
  [[nodiscard]] bool has_attachment() const { return desc().target.depth != WGPUTextureFormat_Undefined; }

  /// Whether a draw in the host's pass reads the depth, which then must not be the attachment itself.
  [[nodiscard]] bool hardware_reads_depth() const {
    return any_reads_depth(queues_.transparent_surfaces) ||
           (!by_compute_ && !queues_.blended.empty() && (!has_attachment() || any_reads_depth(queues_.blended)));
  }

  [[nodiscard]] bool anything_reads_depth() const {
    const bool has_layer = !queues_.opaque_records.empty() || !queues_.splats.empty() || !queues_.blended.empty() ||
                           queues_.liquid != nullptr;
    return hardware_reads_depth() || (by_compute_ && has_layer);
  }

  /// Whether what is opaque can be drawn in a pass of our own, so that the host needs none.
  [[nodiscard]] bool can_resolve_opaque() const {
    return by_compute_ && desc().empty_target != nullptr && desc().target.samples > 1 && desc().depth != nullptr &&
           !desc().writes_depth && queues_.transparent_surfaces.empty();
  }

  /// Later passes read this depth.
  void use_depth(WGPUTextureView depth, bool is_merged) {
    view_.has_depth_edges = is_merged && desc().target.samples > 1;
    uniform_.has_depth = depth != nullptr ? 1 : 0;
    uniform_.has_depth_edges = view_.has_depth_edges ? 1 : 0;
    view_.bindings =
        state_.atlas.bindings().with({{bind::view, view_.context.uniforms.add(uniform_)},
                                      {bind::scene_depth, depth != nullptr ? depth : state_.scene_depth.none()},
                                      {bind::draw_counters, state_.counters}});
    if (depth == nullptr || is_merged) host_pass_bindings_ = view_.bindings;
  }

  void find_depth(bool has_prepass) {
    if (!anything_reads_depth() || (desc().depth == nullptr && !has_prepass)) return;
    if (!has_prepass && desc().target.samples == 1 && !hardware_reads_depth()) {
      use_depth(state_.scene_depth.borrow(desc()), false);
      return;
    }
    const gpu::Texture& merged = view_.resources.texture(device(), SceneDepth::merged_desc(desc().size));
    state_.scene_depth.merge(view_.encoder, desc(), has_prepass ? state_.prepass_depth.view() : nullptr, merged);
    use_depth(merged.view(), true);
  }

  gpu::Bindings prepare_liquid(const Batch& batch) {
    if (!by_compute_) return state_.liquids.prepare_by_hardware(view_, batch);
    return state_.liquids.prepare_by_compute(view_, batch, bin({&batch}, RecordOrder::as_drawn));
  }

  HardwareDraw surface_draw(const Batch& batch) {
    const Material& material = *batch.material;
    const gpu::Bindings bindings = view_.bindings_for(batch, batch.params)
                                       .with(host_pass_bindings_)
                                       .with(state_.tiles.placeholders())
                                       .with(side_bindings(wgsl::BOTH_SIDES));
    if (material.kind == Draw::Kind::liquid)
      return {material.liquid.over_depth.get(), bindings.with(prepare_liquid(batch))};
    const DrawSorter::Ordering ordering = DrawSorter(state_.scratch).order(view_, batch);
    return {material.surface.get(), bindings.with(ordering.bindings), ordering.arguments, ordering.offset};
  }

  HardwareDraw records_draw(const Batches& batches, bool is_sorted) {
    const RecordList records = state_.builder.build(
        view_, batches, is_sorted ? RecordOrder::sorted : RecordOrder::as_drawn, view_.resources.records());
    const bool as_points = uniform_.point_width == 1 && std::ranges::all_of(batches, [](const Batch* batch) {
                             return batch->material->kind == Draw::Kind::point;
                           });
    return {(batches.front()->material->is_opaque ? view_.pipelines.opaque : view_.pipelines.blended).hardware.get(),
            state_.tiles.placeholders().with(host_pass_bindings_).with(records.bindings), records.arguments,
            as_points ? offsetof(wgsl::RecordList, points) : offsetof(wgsl::RecordList, quads),
            as_points ? WGPUPrimitiveTopology_PointList : WGPUPrimitiveTopology_TriangleList};
  }

  gpu::Bindings side_bindings(std::uint32_t side) {
    return {{bind::layer_params,
             view_.context.uniforms.add(wgsl::LayerParams{.side = side, .tests_depth = has_attachment() ? 0U : 1U})}};
  }

  HardwareDraw on_side(HardwareDraw draw, std::uint32_t side, const gpu::Bindings& split = {}) {
    draw.bindings = draw.bindings.with(split).with(side_bindings(side));
    return draw;
  }

  /// The host's pass comes too late to occlude the rest, so these also get a depth prepass if that needs one.
  void draw_opaque_queue() {
    std::vector<HardwareDraw> draws;
    for (const Batch* batch : queues_.opaque_surfaces) draws.push_back(surface_draw(*batch));
    for (const Batches& run : state_.builder.runs_that_fit(by_compute_ ? Batches() : queues_.opaque_records))
      draws.push_back(on_side(records_draw(run, !has_attachment()), wgsl::BOTH_SIDES));
    resolves_opaque_ = !draws.empty() && can_resolve_opaque();
    if (!resolves_opaque_) {
      for (const HardwareDraw& draw : draws) prepared_.draws.push_back(draw.to(view_.host_state(Output::opaque)));
    }
    const bool has_prepass = resolves_opaque_ || (!draws.empty() && anything_reads_depth());
    if (has_prepass) draw_prepass(draws);
    find_depth(has_prepass);
  }

  void draw_prepass(std::span<const HardwareDraw> draws) {
    gpu::RasterState state = view_.host_state(Output::opaque);
    state.depth = prepass_depth_format;
    gpu::TextureDesc target{.name = "opaque particles",
                            .size = desc().size,
                            .usage = WGPUTextureUsage_RenderAttachment,
                            .samples = state.samples};
    if (resolves_opaque_) {
      state_.opaque_color.resize(device(), target);
    } else {
      state.color = WGPUTextureFormat_Undefined;
    }
    target.format = state.depth;
    state_.prepass_depth.resize(device(), target);
    // The depth says which samples were drawn, and clearing the colour would take longer than most effects' meshes.
    const gpu::RenderPass pass(view_.context, view_.encoder,
                               resolves_opaque_ ? gpu::drawing_pass("draw") : gpu::per_pixel_pass("depth"),
                               {.color = resolves_opaque_ ? state_.opaque_color.view() : nullptr,
                                .depth = state_.prepass_depth.view(),
                                .keeps_color = true,
                                .reversed_depth = desc().reversed_depth});
    for (const HardwareDraw& draw : draws) draw.to(state).record(pass);
  }

  /// Their draws for the host's pass, and if the records must be split, the texture that says where.
  struct Surfaces {
    std::vector<gpu::DrawCall> draws;
    gpu::Bindings split;
  };

  Surfaces prepare_transparent_surfaces() {
    const Batches& batches = queues_.transparent_surfaces;
    Surfaces surfaces;
    std::vector<HardwareDraw> draws;
    for (const Batch* batch : batches) draws.push_back(surface_draw(*batch));
    if (queues_.is_split || queues_.surfaces_occlude)
      surfaces.split = {{bind::topmost_surface, find_topmost_surface(draws)}};
    for (const std::uint32_t side :
         queues_.surfaces_occlude ? std::vector{wgsl::BACK_SIDE, wgsl::FRONT_SIDE} : std::vector{wgsl::BOTH_SIDES}) {
      for (std::size_t i = 0; i < draws.size(); ++i) {
        HardwareDraw draw = on_side(draws[i], side, surfaces.split);
        if (batches[i]->material->liquid.over && !has_attachment())
          draw.shader = batches[i]->material->liquid.over.get();
        surfaces.draws.push_back(draw.to(view_.host_state(Output::over)));
      }
    }
    return surfaces;
  }

  const gpu::Texture& new_topmost_surface() {
    return view_.resources.texture(device(),
                                   {.name = "the topmost transparent surface",
                                    .size = desc().size,
                                    .format = WGPUTextureFormat_RGBA32Float,
                                    .usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_StorageBinding});
  }

  /// Each `order` has a pass with its own depth test, which overwrites those of the lower ones.
  const gpu::Texture& find_topmost_surface(std::span<const HardwareDraw> draws) {
    const gpu::RasterState state{.output = Output::surface,
                                 .color = WGPUTextureFormat_RGBA32Float,
                                 .depth = prepass_depth_format,
                                 .reversed_depth = desc().reversed_depth};
    const gpu::Texture& topmost = new_topmost_surface();
    state_.surface_depth.resize(device(), {.name = "transparent surfaces' depth",
                                           .size = desc().size,
                                           .format = state.depth,
                                           .usage = WGPUTextureUsage_RenderAttachment});
    const auto order_of = [&](std::size_t index) { return queues_.transparent_surfaces[index]->material->order; };
    for (std::size_t next = 0; next < draws.size();) {
      const gpu::RenderPass pass(view_.context, view_.encoder, gpu::per_pixel_pass("depth"),
                                 {.color = topmost.view(),
                                  .depth = state_.surface_depth.view(),
                                  .keeps_color = next > 0,
                                  .reversed_depth = desc().reversed_depth});
      for (const std::int32_t order = order_of(next); next < draws.size() && order_of(next) == order; ++next)
        draws[next].to(state).record(pass);
    }
    return topmost;
  }

  /// Records that are sorted or split must all be in one list.
  [[nodiscard]] std::vector<Batches> blended_runs() const {
    if (queues_.records_occlude || queues_.is_split) return {queues_.blended};
    return state_.builder.runs_that_fit(queues_.blended);
  }

  void add_draws(const std::vector<gpu::DrawCall>& draws) {
    prepared_.draws.insert(prepared_.draws.end(), draws.begin(), draws.end());
  }

  void draw_by_hardware() {
    const Surfaces surfaces = prepare_transparent_surfaces();
    std::vector<gpu::DrawCall> in_front;
    for (const Batches& run : blended_runs()) {
      const HardwareDraw draw = records_draw(run, queues_.records_occlude);
      const auto side = [&](std::uint32_t which) {
        return on_side(draw, which, surfaces.split).to(view_.host_state(Output::over));
      };
      prepared_.draws.push_back(side(queues_.is_split ? wgsl::BACK_SIDE : wgsl::BOTH_SIDES));
      if (queues_.is_split) in_front.push_back(side(wgsl::FRONT_SIDE));
    }
    add_draws(surfaces.draws);
    add_draws(in_front);
  }

  WGPUTextureView new_layer() {
    return view_.resources.texture(device(), {.name = "a layer of particles", .size = desc().size}).view();
  }

  void composite(WGPUTextureView layer) {
    prepared_.draws.emplace_back(state_.composite, view_.host_state(Output::composite),
                                 gpu::Bindings{{bind::layer, layer}});
  }

  /// Each step of compute blends over the one before, and the last writes the layer that the host gets.
  void plan_layers(std::size_t steps, bool has_later_draws) {
    steps_left_ = steps;
    if (steps == 0) return;
    prepared_.filled_target =
        desc().empty_target != nullptr && prepared_.draws.empty() && (desc().target.samples == 1 || !has_later_draws);
    last_layer_ = prepared_.filled_target ? state_.borrowed.borrow(device(), desc().empty_target) : new_layer();
    if (!prepared_.filled_target) composite(last_layer_);
  }

  LayerTarget next_layer() {
    if (--steps_left_ == 0) return {last_layer_, under_, state_.splats.take_sums()};
    gpu::Texture& partial = state_.partial_layers.at(steps_left_ % 2);
    partial.resize(device(), {.name = "a layer of particles", .size = desc().size});
    return {partial.view(), std::exchange(under_, partial.view())};
  }

  RecordOrder order_for(const Batches& blended) {
    if (queues_.records_occlude) return RecordOrder::sorted;
    // A splat has one depth test for a pixel, and belongs to no side.
    const bool can_splat = !queues_.is_split && !view_.has_depth_edges && state_.splats.is_suited_to(view_, blended);
    return can_splat ? RecordOrder::none : RecordOrder::as_drawn;
  }

  TileRasteriser::Bins bin(const Batches& batches, RecordOrder order) {
    const RecordList records = state_.builder.build(view_, batches, order, state_.records);
    if (records.has_splats) state_.splats.add_sprites(view_, records);
    return state_.tiles.bin(view_, records,
                            !batches.front()->material->is_opaque && !batches.front()->material->surface);
  }

  void rasterise_opaque_records(bool writes_depth) {
    const TileRasteriser::Bins bins = bin(queues_.opaque_records, RecordOrder::sorted);
    const gpu::Texture& merged = view_.resources.texture(device(), SceneDepth::merged_desc(desc().size));
    state_.tiles.rasterise_opaque(view_, bins, next_layer(), merged);
    use_depth(merged.view(), true);
    if (!writes_depth) return;
    if (!state_.write_depth) state_.write_depth.emplace(device(), "render/raster/write_depth.wgsl");
    prepared_.draws.emplace_back(*state_.write_depth, view_.host_state(Output::depth), view_.bindings);
  }

  void resolve_opaque() {
    if (!state_.resolve_opaque) state_.resolve_opaque.emplace(device(), "render/raster/resolve_opaque.wgsl");
    state_.tiles.run_per_pixel(view_, gpu::per_pixel_pass("resolve"), *state_.resolve_opaque, next_layer(),
                               {{bind::opaque_color, state_.opaque_color},
                                {bind::particles_depth, state_.prepass_depth},
                                {bind::host_depth, state_.scene_depth.borrow(desc())}});
  }

  /// The blended records, with any transparent surfaces between their back and their front.
  void rasterise_around_surfaces(std::span<const Batches> runs) {
    const Surfaces surfaces = prepare_transparent_surfaces();
    add_draws(surfaces.draws);
    for (const Batches& run : runs) {
      const TileRasteriser::Bins bins = bin(run, order_for(run));
      state_.tiles.rasterise(view_, bins, next_layer(), surfaces.split,
                             queues_.is_split ? wgsl::BACK_SIDE : wgsl::BOTH_SIDES);
      if (!queues_.is_split) continue;
      WGPUTextureView in_front = new_layer();
      state_.tiles.rasterise(view_, bins, {in_front}, surfaces.split, wgsl::FRONT_SIDE);
      composite(in_front);
    }
  }

  /// The same around a liquid, which needs no draw in the host's pass.
  void rasterise_around_liquid(const Batch& batch) {
    const Material::Liquid& shaders = batch.material->liquid;
    const gpu::Bindings liquid = prepare_liquid(batch);
    const auto blend_liquid = [&] {
      state_.tiles.run_per_pixel(view_, gpu::per_pixel_pass("liquid"), *shaders.over_layer, next_layer(), liquid);
    };
    if (!queues_.is_split) return blend_liquid();
    const gpu::Texture& topmost = new_topmost_surface();
    gpu::ComputePass(view_.context, view_.encoder, gpu::per_pixel_pass("liquid"))
        .run(*shaders.topmost,
             view_.bindings_for(batch, batch.params)
                 .with(state_.tiles.placeholders())
                 .with(side_bindings(wgsl::BOTH_SIDES))
                 .with(liquid)
                 .with({{bind::surface_target, topmost}}),
             gpu::pixel_workgroups(desc().size));
    const TileRasteriser::Bins bins = bin(queues_.blended, order_for(queues_.blended));
    state_.tiles.rasterise(view_, bins, next_layer(), {{bind::topmost_surface, topmost}}, wgsl::BACK_SIDE);
    blend_liquid();
    state_.tiles.rasterise(view_, bins, next_layer(), {{bind::topmost_surface, topmost}}, wgsl::FRONT_SIDE);
  }

  void draw_by_compute() {
    const std::vector<Batches> runs = blended_runs();
    const bool has_opaque = !queues_.opaque_records.empty();
    const bool has_surfaces = !queues_.transparent_surfaces.empty();
    const bool has_liquid = queues_.liquid != nullptr;
    const bool writes_depth = has_opaque && has_attachment() && (desc().writes_depth || has_surfaces);
    const bool resolves_splats = !queues_.splats.empty() && runs.empty();
    const std::array steps{resolves_opaque_, has_opaque, resolves_splats, has_liquid, has_liquid && queues_.is_split};
    plan_layers(runs.size() + static_cast<std::size_t>(std::ranges::count(steps, true)), has_surfaces || writes_depth);

    if (resolves_opaque_) resolve_opaque();
    if (has_opaque) rasterise_opaque_records(writes_depth);
    if (!queues_.splats.empty()) state_.splats.add_points(view_, queues_.splats);
    if (resolves_splats)
      state_.tiles.run_per_pixel(view_, gpu::per_pixel_pass("resolve"), *view_.pipelines.resolve, next_layer());
    if (has_liquid) {
      rasterise_around_liquid(*queues_.liquid);
    } else {
      rasterise_around_surfaces(runs);
    }
  }

  ViewPass view_;
  RendererState& state_;
  const DrawQueues& queues_;
  bool by_compute_;
  wgsl::View uniform_;
  gpu::Bindings host_pass_bindings_;  ///< As the view's, but never with the host's own depth texture.
  PreparedView prepared_;

  bool resolves_opaque_ = false;  ///< The prepass has their colour too, and the host's pass does not draw them.
  std::size_t steps_left_ = 0;
  WGPUTextureView under_ = nullptr;
  WGPUTextureView last_layer_ = nullptr;
};

}  // namespace

PreparedView record_view(ViewPass view, RendererState& state, const DrawQueues& queues, bool by_compute) {
  return ViewRecorder(std::move(view), state, queues, by_compute).record();
}

}  // namespace mote
