#include "render/compute_layers.hpp"

#include <algorithm>
#include <array>

#include "render/hardware_draws.hpp"
#include "render/target_shaders.hpp"
#include "wgsl/bindings.hpp"

namespace mote {
namespace {

class ComputeLayers {
public:
  explicit ComputeLayers(ViewRecording& recording)
      : recording_(recording), view_(recording.view), state_(recording.state), queues_(recording.queues) {}

  void draw() {
    const std::vector<Batches> runs = recording_.blended_runs();
    const std::vector<Batches> opaque_runs = state_.builder.runs_that_fit(queues_.opaque_records);
    const bool has_surfaces = !queues_.transparent_surfaces.empty();
    const bool has_liquid = queues_.liquid != nullptr;
    const bool writes_depth =
        !opaque_runs.empty() && recording_.has_attachment() && (view_.desc.writes_depth || has_surfaces);
    const bool resolves_splats = !queues_.splats.empty() && runs.empty();
    const std::array steps{recording_.resolves_opaque, resolves_splats, has_liquid, has_liquid && queues_.is_split};
    plan_layers(opaque_runs.size() + runs.size() + static_cast<std::size_t>(std::ranges::count(steps, true)),
                has_surfaces || writes_depth);

    if (recording_.resolves_opaque) resolve_opaque();
    for (const Batches& run : opaque_runs) rasterise_opaque_records(run, writes_depth);
    if (!queues_.splats.empty()) state_.splats.add_points(view_, queues_.splats);
    if (resolves_splats)
      state_.tiles.run_per_pixel(view_, gpu::per_pixel_pass("resolve"), *view_.pipelines.resolve, next_layer());
    if (has_liquid) {
      rasterise_around_liquid(*queues_.liquid);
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

  void rasterise_opaque_records(const Batches& run, bool writes_depth) {
    const TileRasteriser::Bins bins = recording_.bin(run, RecordOrder::sorted);
    const gpu::Texture& merged = view_.resources.texture(recording_.device(), SceneDepth::merged_desc(view_.desc.size));
    state_.tiles.rasterise_opaque(view_, bins, next_layer(), merged);
    recording_.use_depth(merged.view(), true);
    if (!writes_depth) return;
    recording_.prepared.draws.emplace_back(write_depth_shader(view_.context),
                                           host_state(view_.desc, gpu::RasterState::Output::depth),
                                           view_.bindings.with(recording_.host_corner));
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
    TileRasteriser::Bins bins;
    for (const Batches& run : runs) {
      bins = recording_.bin(run, order_for(run));
      state_.tiles.rasterise(view_, bins, next_layer(), surfaces.split, surfaces.layers.front().side);
    }
    for (const TransparentSurfaces::Layer& layer : surfaces.layers) {
      if (queues_.is_split && &layer != &surfaces.layers.front())
        state_.tiles.rasterise(view_, bins, composited_layer(), surfaces.split, layer.side);
      recording_.add_draws(layer.surfaces);
    }
  }

  /// The same around a liquid, which needs no draw in the host's pass.
  void rasterise_around_liquid(const Batch& batch) {
    const Material::Liquid& shaders = batch.material->liquid;
    const gpu::Bindings liquid = recording_.prepare_liquid(batch);
    const auto blend_liquid = [&] {
      state_.tiles.run_per_pixel(view_, gpu::per_pixel_pass("liquid"), *shaders.over_layer, next_layer(), liquid);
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
    const TileRasteriser::Bins bins = recording_.bin(queues_.blended, order_for(queues_.blended));
    state_.tiles.rasterise(view_, bins, next_layer(), {{bind::topmost_surface, topmost}}, wgsl::MIDDLE_SIDE);
    blend_liquid();
    state_.tiles.rasterise(view_, bins, next_layer(), {{bind::topmost_surface, topmost}}, wgsl::FRONT_SIDE);
  }

  ViewRecording& recording_;
  const ViewPass& view_;
  RendererState& state_;
  const DrawQueues& queues_;

  std::size_t steps_left_ = 0;
  WGPUTextureView under_ = nullptr;
  LayerTarget last_layer_;
};

}  // namespace

void draw_by_compute(ViewRecording& recording) { ComputeLayers(recording).draw(); }

}  // namespace mote
