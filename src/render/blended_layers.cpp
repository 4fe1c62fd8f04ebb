#include "render/blended_layers.hpp"

#include "render/hardware_draws.hpp"
#include "wgsl/bindings.hpp"

namespace mote {
namespace {

class BlendedLayers {
public:
  BlendedLayers(ViewRecording& recording, const ViewPass& view, LayerStack& stack)
      : recording_(recording), view_(view), stack_(stack), state_(recording.state), queues_(recording.queues) {}

  void draw_around_hardware_surfaces() {
    const TransparentSurfaces surfaces = prepare_transparent_surfaces(recording_);
    const Bins bins = blend_first_records(surfaces.split, surfaces.layers.front().side);
    for (const TransparentSurfaces::Layer& layer : surfaces.layers) {
      if (queues_.is_split && &layer != &surfaces.layers.front())
        state_.tiles.rasterise(view_, bins, stack_.composited(), surfaces.split, layer.side);
      recording_.add_draws(layer.surfaces);
    }
  }

  /// See shaders/render/shading/split.wgsl.
  void draw_around_compute_surfaces() {
    for (const Batch* batch : queues_.liquids) {
      const gpu::TextureDesc desc{"a liquid's motion", view_.desc.size, WGPUTextureFormat_RGBA32Float};
      WGPUTextureView motion = view_.is_blurred() ? view_.resources.texture(recording_.device(), desc).view() : nullptr;
      liquids_.push_back({batch, recording_.prepare_liquid(view_, *batch, motion), motion});
    }
    if (queues_.is_split || queues_.has_second_surface) peel();
    const std::uint32_t first_side = queues_.has_second_surface ? wgsl::BACK_SIDE : wgsl::MIDDLE_SIDE;
    const Bins bins = blend_first_records(split_, queues_.is_split ? first_side : wgsl::ALL_SIDES);
    if (queues_.has_second_surface) {
      blend_surfaces(wgsl::BACK_SIDE);
      blend_surfaces(wgsl::MIDDLE_SIDE);
      if (queues_.is_split) state_.tiles.rasterise(view_, bins, stack_.next(), split_, wgsl::MIDDLE_SIDE);
    }
    blend_surfaces(queues_.has_second_surface ? wgsl::FRONT_SIDE : wgsl::ALL_SIDES);
    if (queues_.is_split) state_.tiles.rasterise(view_, bins, stack_.next(), split_, wgsl::FRONT_SIDE);
  }

private:
  struct Liquid {
    const Batch* batch;
    gpu::Bindings bindings;
    WGPUTextureView motion;
  };

  RecordOrder order_for(const Batches& blended) {
    if (queues_.records_occlude) return RecordOrder::sorted;
    // A splat has one depth test for a pixel, and belongs to no side.
    const bool can_splat = !queues_.is_split && !view_.has_depth_edges && state_.splats.is_suited_to(view_, blended);
    return can_splat ? RecordOrder::none : RecordOrder::as_drawn;
  }

  /// Records that are split are all in one list, whose bins this returns.
  Bins blend_first_records(const gpu::Bindings& split, std::uint32_t side) {
    Bins bins;
    for (const Batches& run : recording_.blended_runs()) {
      bins = recording_.bin(run, order_for(run));
      state_.tiles.rasterise(view_, bins, stack_.next(), split, side);
    }
    return bins;
  }

  /// Triangles that are peeled are all in one list too, which is binned once.
  const Bins& triangle_bins(const Batches& run) {
    if (std::exchange(binned_run_, &run) != &run) triangles_ = recording_.bin_transparent_triangles(run);
    return triangles_;
  }

  /// Replaces `split_` by new textures, and returns the bindings that read the old ones and write those.
  gpu::Bindings next_split() {
    const std::array<WGPUTextureView, 2> old = surfaces_;
    gpu::Bindings bindings = split_;
    for (std::size_t i = 0; i < (queues_.has_second_surface ? 2U : 1U); ++i) {
      surfaces_.at(i) = spare_.at(i) != nullptr ? spare_.at(i) : recording_.new_topmost_surface().view();
      bindings.add(i == 0 ? bind::surface_target : bind::second_surface_target, surfaces_.at(i));
      split_ = split_.with({{i == 0 ? bind::topmost_surface : bind::second_surface, surfaces_.at(i)}});
    }
    spare_ = old;
    return bindings;
  }

  void peel() {
    for (const Batches& run : queues_.transparent_triangles)
      state_.tiles.rasterise_triangles(view_, *view_.pipelines.triangles.peel, triangle_bins(run), {}, next_split());
    for (const Liquid& liquid : liquids_) {
      const gpu::Bindings bindings = view_.bindings_for(*liquid.batch)
                                         .with(state_.tiles.placeholders())
                                         .with(recording_.side_bindings(wgsl::ALL_SIDES))
                                         .with(liquid.bindings)
                                         .with(next_split());
      gpu::ComputePass(view_.context, view_.encoder, gpu::per_pixel_pass("liquid"))
          .run(*liquid.batch->material->liquid.topmost, bindings, gpu::pixel_workgroups(view_.desc.size));
    }
    if (!view_.is_blurred() || !queues_.is_split) return;
    next_split();
    for (std::size_t i = 0; i < (queues_.has_second_surface ? 2U : 1U); ++i)
      state_.blur.dilate(view_.encoder, {view_, state_.tiles}, spare_.at(i), surfaces_.at(i));
  }

  /// With a lens, each is drawn sharp, and then blurred over the rest.
  void blend_surfaces(std::uint32_t side) {
    const auto target = [&](WGPUTextureView motion) {
      return view_.is_blurred() ? LayerTarget{.layer = recording_.sharp_layer(), .motion = motion} : stack_.next();
    };
    const auto blur = [&](WGPUTextureView motion) {
      if (!view_.is_blurred()) return;
      const LayerBlur::Source source{
          .layer = recording_.sharp_layer(), .motion = motion, .has_own_depth = true, .is_transparent = true};
      state_.blur.run(view_.encoder, {view_, state_.tiles}, source, stack_.next());
    };
    for (const Liquid& liquid : liquids_) {
      state_.tiles.run_per_pixel(view_, gpu::per_pixel_pass("liquid"), *liquid.batch->material->liquid.over_layer,
                                 target(nullptr), view_.bindings_for(*liquid.batch).with(liquid.bindings).with(split_),
                                 side);
      blur(liquid.motion);
    }
    for (const Batches& run : queues_.transparent_triangles) {
      state_.tiles.rasterise_triangles(view_, *view_.pipelines.triangles.blend, triangle_bins(run),
                                       target(recording_.layer_motion()), split_, side);
      blur(recording_.layer_motion());
    }
  }

  ViewRecording& recording_;
  const ViewPass& view_;
  LayerStack& stack_;
  RendererState& state_;
  const DrawQueues& queues_;

  std::vector<Liquid> liquids_;
  Bins triangles_;
  const Batches* binned_run_ = nullptr;
  std::array<WGPUTextureView, 2> surfaces_{};  ///< The topmost and the second.
  std::array<WGPUTextureView, 2> spare_{};
  gpu::Bindings split_;
};

}  // namespace

std::size_t blended_steps(const ViewRecording& recording) {
  const DrawQueues& queues = recording.queues;
  const std::size_t records = recording.blended_runs().size();
  const std::size_t surfaces = queues.liquids.size() + queues.transparent_triangles.size();
  if (surfaces == 0) return records;
  const std::size_t splits = queues.has_second_surface ? 2 : 1;
  return records + (surfaces * (queues.has_second_surface ? 3 : 1)) + (queues.is_split ? splits : 0);
}

void draw_blended_layers(ViewRecording& recording, const ViewPass& view, LayerStack& stack) {
  BlendedLayers layers(recording, view, stack);
  if (recording.queues.has_compute_surfaces()) {
    layers.draw_around_compute_surfaces();
  } else {
    layers.draw_around_hardware_surfaces();
  }
}

}  // namespace mote
