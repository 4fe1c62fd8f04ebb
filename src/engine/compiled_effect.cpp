#include "engine/compiled_effect.hpp"

#include <algorithm>

#include "compile/triggers.hpp"
#include "sim/work.hpp"

namespace mote {
namespace {

bool needs_one_chunk(const Draw& draw) { return (draw.is_surface() && draw.occludes()) || draw.is_joined(); }

bool reads_depth(const Emitter& emitter) {
  const auto reads = [](const ModuleCall& action) { return action.module && action.module->reads_depth; };
  return std::ranges::any_of(emitter.spawn, reads) || std::ranges::any_of(emitter.update, reads);
}

EventQueue::Requirements events_for(const Emitter& emitter, std::uint32_t steps_per_second) {
  if (!emitter.trigger) return {};
  const double per_step = (upper_bound(emitter.trigger->rate).value_or(infinity) / steps_per_second) + 2;
  const double events =
      emitter.trigger->on == Trigger::On::life ? std::min<double>(per_step, wgsl::MAX_EVENTS_PER_PARTICLE) : 1;
  return {emitter.trigger->count, static_cast<std::uint32_t>(events), record_vectors(emitter)};
}

}  // namespace

CompiledEffect::CompiledEffect(const SharedResources& shared, const Effect& effect)
    : info{.steps_per_second = effect.steps_per_second,
           .params = effect.params,
           .scene = effect.scene,
           .collides_with_depth = std::ranges::any_of(effect.emitters, reads_depth),
           .has_crowds = std::ranges::any_of(effect.emitters, &Emitter::has_interactions),
           .is_staged = effect.is_staged},
      shows_trails(effect.is_staged && effect.scene.trail),
      config{.seed = effect.seed,
             .steps_per_second = effect.steps_per_second,
             .warm_up_steps = effect.warm_up_steps,
             .emitters = effect.emitters.size(),
             .interpolates_inputs = effect.interpolates_inputs(),
             .angle_params = effect.angle_params(),
             .has_local_space = std::ranges::any_of(effect.emitters, &Emitter::is_local)},
      modules(effect.modules),
      order(effect.order),
      shaders_(shared.context.shaders) {
  Problems problems;
  std::vector<Program> programs;
  for (const Emitter& emitter : effect.emitters)
    problems.collect([&] { programs.push_back(compile(effect, emitter)); });
  problems.fail_if_any();

  for (std::size_t i = 0; i < programs.size(); ++i) {
    const Emitter& emitter = effect.emitters[i];
    const Program& program = programs[i];
    info.emitters.push_back(
        {emitter.name, emitter.capacity, static_cast<std::uint32_t>(program.arrays * sizeof(glm::vec4))});
    emitters.push_back(compile_emitter(shared, effect, emitter, program));
  }
  info.steps_per_submit = static_cast<std::uint32_t>(std::max(work_per_submit / step_work(1), 1.0));
  RenderFeatures features;
  for (const CompiledEmitter& emitter : emitters) {
    for (const Material& material : emitter.materials) features.add(material);
  }
  pipelines = shared.renderer.pipelines().make({shaders_, "renderer"}, features);
  info.shaders = shaders_.compile();
  if (!shaders_.problems().empty()) throw Failure(shaders_.problems());
}

CompiledEffect::CompiledEmitter CompiledEffect::compile_emitter(const SharedResources& shared, const Effect& effect,
                                                                const Emitter& emitter, const Program& program) {
  const gpu::ShaderFactory shaders{shaders_, emitter.name};
  gpu::Device& device = shared.context.device;
  std::shared_ptr<gpu::Texture> assets = with_location(
      emitter.where, [&] { return shared.asset_textures.get(device, emitter.assets, effect.raw_colors); });
  CompiledEmitter compiled{
      .simulation = Simulation(device, shaders, effect, emitter, program, std::move(assets)),
      .requirements = {emitter.capacity, emitter.max_respawns},
      .capacity_is_given = emitter.capacity_is_given,
      .arrays = program.arrays,
      .stored = program.stored,
      .capacity_where = emitter.capacity_where,
      .parent = emitter.trigger ? std::optional(emitter.trigger->parent) : std::nullopt,
      .events = events_for(emitter, effect.steps_per_second),
      .needs_one_chunk = emitter.has_interactions() || std::ranges::any_of(emitter.draws, needs_one_chunk),
      .step_weight = 1 + (0.5 * static_cast<double>(emitter.update.size()))};
  for (std::size_t i = 0; i < emitter.draws.size(); ++i) {
    compiled.materials.push_back(make_material(shaders.nested(fmt::format("draw{}", i)), shared.renderer.atlas(),
                                               emitter, emitter.draws[i], program.render_attributes[i],
                                               effect.raw_colors));
  }
  return compiled;
}

double CompiledEffect::step_work(std::uint32_t instances) const {
  double work = 0;
  for (const CompiledEmitter& emitter : emitters)
    work += emitter.simulation.step_work(emitter.step_weight * emitter.requirements.capacity * instances);
  return work;
}

bool CompiledEffect::has_same_layout(const CompiledEffect& other) const {
  return std::ranges::equal(info.emitters, other.info.emitters, {}, &EmitterInfo::name, &EmitterInfo::name) &&
         std::ranges::equal(emitters, other.emitters, {}, &CompiledEmitter::stored, &CompiledEmitter::stored);
}

}  // namespace mote
