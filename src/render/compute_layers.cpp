#include "render/compute_layers.hpp"

#include <algorithm>
#include <array>

#include "render/hardware_draws.hpp"
#include "render/target_shaders.hpp"
#include "render/triangle_runs.hpp"
#include "wgsl/bindings.hpp"

namespace mote {
namespace {

class ComputeLayers {
public:
  explicit ComputeLayers(ViewRecording& recording)
      : recording_(recording), view_(recording.view), state_(recording.state), queues_(recording.queues) {}

  void draw() {
    const std::vector<Batches> runs = recording_.blended_runs();
    std::vector<Batches> opaque_runs = triangle_runs(queues_.opaque_triangles, parts_);
    std::ranges::move(state_.builder.runs_that_fit(queues_.opaque_records), std::back_inserter(opaque_runs));
    transparent_runs_ = triangle_runs(queues_.transparent_triangles, parts_);
    const bool has_surfaces = !queues_.transparent_surfaces.empty();
    const bool writes_depth =
        !opaque_runs.empty() && recording_.has_attachment() && (view_.desc.writes_depth || has_surfaces);
    const bool blurs_opaque = view_.is_blurred() && (recording_.resolves_opaque || !opaque_runs.empty());
    const bool resolves_splats = !queues_.splats.empty() && runs.empty();
    const std::array steps{recording_.resolves_opaque, blurs_opaque, resolves_splats};
    plan_layers(
        opaque_runs.size() + runs.size() + static_cast<std::size_t>(std::ranges::count(steps, true)) + surface_steps(),
        has_surfaces || writes_depth);

    if (recording_.resolves_opaque) resolve_opaque();
    for (std::size_t i = 0; i < opaque_runs.size(); ++i) rasterise_opaque(opaque_runs[i], opaque_runs.size() - 1 - i);
    if (writes_depth) {
      recording_.prepared.draws.emplace_back(write_depth_shader(view_.context),
                                             host_state(view_.desc, gpu::RasterState::Output::depth),
                                             view_.bindings.with(recording_.host_corner));
    }
    if (!queues_.splats.empty()) state_.splats.add_points(view_, queues_.splats);
    if (view_.is_blurred()) blur_opaque(blurs_opaque, !runs.empty() && recording_.uniform.has_depth != 0);
    if (resolves_splats)
      state_.tiles.run_per_pixel(view_, gpu::per_pixel_pass("resolve"), *view_.pipelines.resolve, next_layer());
    if (queues_.liquid != nullptr) {
      rasterise_around_liquid(*queues_.liquid);
    } else if (!queues_.transparent_triangles.empty()) {
      rasterise_around_triangles(runs);
    } else {
      rasterise_around_surfaces(runs);
    }
  }

private:
  WGPUTextureView new_layer() {
    return view_.resources.texture(recording_.device(), {.name = "a layer of particles", .size = view_.desc.size})
        .view();
  }

  /// Adds the draws that blend a new layer into the host's pass.
  LayerTarget composited_layer() {
    const gpu::RasterState raster = host_state(view_.desc, gpu::RasterState::Output::composite);
    const LayerTarget target{.layer = new_layer(), .edge_alphas = view_.has_depth_edges ? new_layer() : nullptr};
    gpu::RasterShader& shader = composite_shader(view_.context, view_.has_depth_edges);
    // Without the host's colour, only a stage distorts, and it does so after the pass.
    const gpu::Bindings bindings =
        target.bindings()
            .with(recording_.host_corner)
            .with(recording_.refracts_scene() ? recording_.refraction : state_.no_refraction())
            .with({{bind::bilinear, recording_.device().bilinear_sampler()}});
    if (!view_.has_depth_edges) {
      recording_.prepared.draws.emplace_back(shader, raster, bindings);
      return target;
    }
    for (const std::uint32_t is_far : {0U, 1U}) {
      const gpu::Bindings params{{bind::layer_params, view_.context.uniforms.add(wgsl::LayerParams{.is_far = is_far})}};
      recording_.prepared.draws.emplace_back(shader, raster, bindings.with(params));
    }
    return target;
  }

  /// Each step of compute blends over the one before, and the last writes the layer that the host gets.
  void plan_layers(std::size_t steps, bool has_later_draws) {
    steps_left_ = steps;
    if (steps == 0) return;
    recording_.prepared.filled_target = view_.desc.empty_target != nullptr && recording_.prepared.draws.empty() &&
                                        !recording_.refracts_scene() &&
                                        (view_.desc.target.samples == 1 || !has_later_draws);
    last_layer_ = recording_.prepared.filled_target ? LayerTarget{view_.desc.empty_target} : composited_layer();
  }

  LayerTarget next_layer() {
    if (--steps_left_ == 0) return {last_layer_.layer, under_, last_layer_.edge_alphas, state_.splats.take_sums()};
    gpu::Texture& partial = state_.partial_layers.at(steps_left_ % 2);
    partial.resize(recording_.device(), {.name = "a layer of particles", .size = view_.desc.size});
    return {partial.view(), std::exchange(under_, partial.view())};
  }

  RecordOrder order_for(const Batches& blended) {
    if (queues_.records_occlude) return RecordOrder::sorted;
    // A splat has one depth test for a pixel, and belongs to no side.
    const bool can_splat = !queues_.is_split && !view_.has_depth_edges && state_.splats.is_suited_to(view_, blended);
    return can_splat ? RecordOrder::none : RecordOrder::as_drawn;
  }

  /// The steps that a liquid or transparent triangles add to those of the records.
  [[nodiscard]] std::size_t surface_steps() const {
    if (queues_.liquid == nullptr && queues_.transparent_triangles.empty()) return 0;
    if (queues_.has_second_surface) return queues_.is_split ? 5 : 3;
    return queues_.is_split ? 2 : std::max<std::size_t>(transparent_runs_.size(), 1);
  }

  void rasterise_opaque(const Batches& run, std::size_t runs_left) {
    const bool are_triangles = run.front()->material->triangles > 0;
    const Bins bins = recording_.bin(run, are_triangles ? RecordOrder::as_drawn : RecordOrder::sorted);
    // Only the last depth must outlast this view.
    const gpu::TextureDesc depth = SceneDepth::merged_desc(view_.desc.size);
    gpu::Texture& partial = state_.partial_depths.at(runs_left % 2);
    if (runs_left > 0) partial.resize(recording_.device(), depth);
    const gpu::Texture& merged = runs_left > 0 ? partial : view_.resources.texture(recording_.device(), depth);
    LayerTarget target = next_layer();
    target.motion = recording_.layer_motion();
    target.keeps_motion = std::exchange(opaque_motion_, target.motion) != nullptr;
    if (are_triangles) {
      state_.tiles.rasterise_triangles(view_, *view_.pipelines.triangles.opaque, bins, target,
                                       {{bind::merged_depth, merged}});
    } else {
      state_.tiles.rasterise_opaque(view_, bins, target, merged);
    }
    recording_.use_depth(merged.view(), true);
  }

  /// Replaces the layer so far by its blurred image. The records after it are hidden by that image's soft outlines.
  void blur_opaque(bool has_layer, bool softens_depth) {
    if (!has_layer && !softens_depth) return;
    const LayerBlur::Source source{std::exchange(under_, nullptr), opaque_motion_, false, softens_depth};
    state_.blur.run(view_.encoder, {view_, state_.tiles}, source, has_layer ? next_layer() : LayerTarget());
    if (softens_depth) soft_view_.emplace(recording_.with_soft_depth(state_.blur.soft_depth()));
  }

  void blend_records(const Bins& bins, const LayerTarget& target, const gpu::Bindings& split, std::uint32_t side) {
    state_.tiles.rasterise(soft_view_ ? *soft_view_ : view_, bins, target, split, side);
  }

  /// A step of transparent surfaces is drawn to `surface_layer`, and then `finish_surface` blurs it over the rest.
  LayerTarget surface_layer() {
    if (!view_.is_blurred()) return next_layer();
    return {.layer = recording_.sharp_layer(), .motion = recording_.layer_motion()};
  }

  void finish_surface() {
    if (!view_.is_blurred()) return;
    state_.blur.run(view_.encoder, {view_, state_.tiles}, {recording_.sharp_layer(), recording_.layer_motion(), true},
                    next_layer());
  }

  void resolve_opaque() {
    state_.tiles.run_per_pixel(view_, gpu::per_pixel_pass("resolve"), resolve_opaque_kernel(view_.context),
                               next_layer(),
                               {{bind::opaque_color, state_.opaque_color},
                                {bind::particles_depth, state_.prepass_depth},
                                {bind::host_depth, state_.scene_depth.borrow(view_.desc)}});
  }

  /// The blended records, with any transparent surfaces between their back and their front.
  void rasterise_around_surfaces(std::span<const Batches> runs) {
    const TransparentSurfaces surfaces = prepare_transparent_surfaces(recording_);
    Bins bins;
    for (const Batches& run : runs) {
      bins = recording_.bin(run, order_for(run));
      blend_records(bins, next_layer(), surfaces.split, surfaces.layers.front().side);
    }
    for (const TransparentSurfaces::Layer& layer : surfaces.layers) {
      if (queues_.is_split && &layer != &surfaces.layers.front())
        blend_records(bins, composited_layer(), surfaces.split, layer.side);
      recording_.add_draws(layer.surfaces);
    }
  }

  gpu::Bindings peel_triangles(const Bins& triangles) {
    if (!queues_.is_split && !queues_.has_second_surface) return {};
    const gpu::Texture& topmost = recording_.new_topmost_surface();
    gpu::Bindings split{{bind::topmost_surface, topmost}, {bind::surface_target, topmost}};
    if (queues_.has_second_surface) {
      const gpu::Texture& second = recording_.new_topmost_surface();
      split = split.with({{bind::second_surface, second}, {bind::second_surface_target, second}});
    }
    state_.tiles.rasterise_triangles(view_, *view_.pipelines.triangles.peel, triangles, {}, split);
    return split;
  }

  /// The same around triangles, which need no draw in the host's pass.
  void rasterise_around_triangles(std::span<const Batches> runs) {
    Bins triangles = recording_.bin_transparent_triangles(transparent_runs_.front());
    const gpu::Bindings split = peel_triangles(triangles);
    const auto blend_triangles = [&](std::uint32_t side) {
      state_.tiles.rasterise_triangles(view_, *view_.pipelines.triangles.blend, triangles, surface_layer(), split,
                                       side);
      finish_surface();
    };
    const std::uint32_t first_side = queues_.has_second_surface ? wgsl::BACK_SIDE : wgsl::MIDDLE_SIDE;
    Bins bins;
    for (const Batches& run : runs) {
      bins = recording_.bin(run, order_for(run));
      blend_records(bins, next_layer(), split, queues_.is_split ? first_side : wgsl::ALL_SIDES);
    }
    if (queues_.has_second_surface) {
      blend_triangles(wgsl::BACK_SIDE);
      blend_triangles(wgsl::MIDDLE_SIDE);
      if (queues_.is_split) blend_records(bins, next_layer(), split, wgsl::MIDDLE_SIDE);
    }
    blend_triangles(queues_.has_second_surface ? wgsl::FRONT_SIDE : wgsl::ALL_SIDES);
    for (const Batches& run : std::span(transparent_runs_).subspan(1)) {
      triangles = recording_.bin_transparent_triangles(run);
      blend_triangles(wgsl::ALL_SIDES);
    }
    if (queues_.is_split) blend_records(bins, next_layer(), split, wgsl::FRONT_SIDE);
  }

  /// And around a liquid.
  void rasterise_around_liquid(const Batch& batch) {
    const Material::Liquid& shaders = batch.material->liquid;
    const gpu::Bindings liquid = recording_.prepare_liquid(batch);
    const auto blend_liquid = [&] {
      state_.tiles.run_per_pixel(view_, gpu::per_pixel_pass("liquid"), *shaders.over_layer, surface_layer(), liquid);
      finish_surface();
    };
    if (!queues_.is_split) {
      blend_liquid();
      return;
    }
    const gpu::Texture& topmost = recording_.new_topmost_surface();
    gpu::ComputePass(view_.context, view_.encoder, gpu::per_pixel_pass("liquid"))
        .run(*shaders.topmost,
             view_.bindings_for(batch)
                 .with(state_.tiles.placeholders())
                 .with(recording_.side_bindings(wgsl::ALL_SIDES))
                 .with(liquid)
                 .with({{bind::surface_target, topmost}}),
             gpu::pixel_workgroups(view_.desc.size));
    const Bins bins = recording_.bin(queues_.blended, order_for(queues_.blended));
    blend_records(bins, next_layer(), {{bind::topmost_surface, topmost}}, wgsl::MIDDLE_SIDE);
    blend_liquid();
    blend_records(bins, next_layer(), {{bind::topmost_surface, topmost}}, wgsl::FRONT_SIDE);
  }

  ViewRecording& recording_;
  const ViewPass& view_;
  RendererState& state_;
  const DrawQueues& queues_;

  std::deque<Batch> parts_;
  std::vector<Batches> transparent_runs_;
  std::size_t steps_left_ = 0;
  WGPUTextureView under_ = nullptr;
  LayerTarget last_layer_;
  WGPUTextureView opaque_motion_ = nullptr;
  std::optional<ViewPass> soft_view_;
};

}  // namespace

void draw_by_compute(ViewRecording& recording) { ComputeLayers(recording).draw(); }

}  // namespace mote
