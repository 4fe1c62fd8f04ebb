#include "render/layer_stack.hpp"

#include "render/target_shaders.hpp"
#include "wgsl/bindings.hpp"

namespace mote {

LayerStack::LayerStack(ViewRecording& recording, std::size_t steps, bool has_later_draws)
    : recording_(recording), steps_left_(steps) {
  if (steps == 0) return;
  const ViewDesc& desc = recording.desc();
  recording.prepared.filled_target = desc.empty_target != nullptr && recording.prepared.draws.empty() &&
                                     !recording.refracts_scene() && (desc.target.samples == 1 || !has_later_draws);
  last_ = recording.prepared.filled_target ? LayerTarget{desc.empty_target} : composited();
}

LayerTarget LayerStack::next() {
  RendererState& state = recording_.state;
  if (--steps_left_ == 0) return {last_.layer, under_, last_.edge_alphas, state.splats.take_sums()};
  gpu::Texture& partial = state.partial_layers.at(steps_left_ % 2);
  partial.resize(recording_.device(), {.name = "a layer of particles", .size = recording_.desc().size});
  return {partial.view(), std::exchange(under_, partial.view())};
}

LayerTarget LayerStack::composited() {
  const ViewPass& view = recording_.view;
  const auto new_layer = [&] {
    return view.resources.texture(recording_.device(), {.name = "a layer of particles", .size = view.desc.size}).view();
  };
  const gpu::RasterState raster = host_state(view.desc, gpu::RasterState::Output::composite);
  const LayerTarget target{.layer = new_layer(), .edge_alphas = view.has_depth_edges ? new_layer() : nullptr};
  gpu::RasterShader& shader = composite_shader(view.context, view.has_depth_edges);
  // Without the host's colour, only a stage distorts, and it does so after the pass.
  const gpu::Bindings bindings =
      target.bindings()
          .with(recording_.host_corner)
          .with(recording_.refracts_scene() ? recording_.refraction : recording_.state.no_refraction())
          .with({{bind::bilinear, recording_.device().bilinear_sampler()}});
  if (!view.has_depth_edges) {
    recording_.prepared.draws.emplace_back(shader, raster, bindings);
    return target;
  }
  for (const std::uint32_t is_far : {0U, 1U}) {
    const gpu::Bindings params{{bind::layer_params, view.context.uniforms.add(wgsl::LayerParams{.is_far = is_far})}};
    recording_.prepared.draws.emplace_back(shader, raster, bindings.with(params));
  }
  return target;
}

}  // namespace mote
