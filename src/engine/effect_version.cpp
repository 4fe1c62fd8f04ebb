#include "engine/effect_version.hpp"

#include <algorithm>

#include "compile/bounds.hpp"
#include "compile/triggers.hpp"
#include "effect/animation.hpp"
#include "effect/capacity.hpp"
#include "render/target_shaders.hpp"
#include "sim/work.hpp"

namespace mote {
namespace {

bool needs_one_chunk(const Draw& draw) { return (draw.is_surface() && draw.occludes()) || draw.is_joined(); }

bool calls_read_depth(const std::vector<ModuleCall>& calls) {
  return std::ranges::any_of(calls, [](const ModuleCall& call) {
    return call.module && (call.module->reads_depth || calls_read_depth(call.target));
  });
}

bool reads_depth(const Emitter& emitter) { return calls_read_depth(emitter.spawn) || calls_read_depth(emitter.update); }

EventQueue::Requirements events_for(const Emitter& emitter, std::uint32_t steps_per_second) {
  if (!emitter.trigger) return {};
  const double per_step = (upper_bound(emitter.trigger->rate).value_or(infinity) / steps_per_second) + 2;
  const double events =
      emitter.trigger->on == Trigger::On::life ? std::min<double>(per_step, wgsl::MAX_EVENTS_PER_PARTICLE) : 1;
  return {emitter.trigger->count, static_cast<std::uint32_t>(events), record_vectors(emitter)};
}

std::uint32_t steps_per_submit_of(const EffectVersion& version) {
  // With every emitter disabled, a step is no work at all.
  constexpr double most = 1e6;
  return static_cast<std::uint32_t>(std::clamp(work_per_submit / version.step_work(1), 1.0, most));
}

}  // namespace

EffectVersion::EffectVersion(const SharedResources& shared, const Effect& effect, const CompileOptions& options)
    : info{.seed = effect.seed,
           .steps_per_second = effect.steps_per_second,
           .params = effect.params,
           .scene = effect.scene,
           .collides_with_depth = std::ranges::any_of(effect.emitters, reads_depth),
           .has_crowds = std::ranges::any_of(effect.emitters, &Emitter::has_interactions),
           .is_staged = effect.is_staged,
           .is_scene_animated = effect.animation && effect.animation->animates_view(),
           .is_trail_animated = effect.animation && effect.animation->has_animated_trail,
           .inputs = effect.inputs,
           .survey_origin = effect.survey_origin,
           .disabled_emitters = effect.disabled_emitters},
      shows_trails(effect.is_staged && effect.scene.trail),
      shows_moving_scene(effect.is_staged && effect.animation && effect.animation->view_reads_clock()),
      may_finish(
          std::ranges::any_of(effect.emitters, [](const Emitter& e) { return !e.trigger && !e.emits_endlessly(); })),
      config{.seed = effect.seed,
             .steps_per_second = effect.steps_per_second,
             .warm_up_steps = effect.warm_up_steps,
             .emitters = effect.emitters.size(),
             .interpolates_inputs = effect.interpolates_inputs(),
             .angle_params = effect.angle_params(),
             .has_local_space = std::ranges::any_of(effect.emitters, &Emitter::is_local),
             .bounds_read_inputs = std::ranges::any_of(effect.emitters, bounds_read_inputs),
             .sleep_after = effect.sleep_after,
             .lod_distance = effect.lod_distance,
             .animation = effect.animation},
      modules(effect.modules),
      order(effect.order),
      raw_colors(effect.raw_colors),
      directory_texels(directory_offset(effect, nullptr)),
      shaders_(shared.context.shaders) {
  Problems problems;
  std::vector<Program> programs;
  for (const Emitter& emitter : effect.emitters) {
    const auto found = options.earlier_storage.find(emitter.name);
    const auto earlier = found != options.earlier_storage.end() ? std::optional(found->second) : std::nullopt;
    problems.collect([&] { programs.push_back(compile(effect, emitter, earlier)); });
  }
  problems.fail_if_any();

  for (std::size_t i = 0; i < programs.size(); ++i) {
    const Emitter& emitter = effect.emitters[i];
    const Program& program = programs[i];
    info.emitters.push_back({emitter.name, emitter.capacity,
                             static_cast<std::uint32_t>(program.arrays * sizeof(glm::vec4)),
                             emitter.trigger ? std::optional(emitter.trigger->parent) : std::nullopt,
                             emitter.has_interactions(), min_lifetime_of(emitter)});
    emitters.push_back(compile_emitter(shared, effect, emitter, program));
  }
  info.steps_per_submit = steps_per_submit_of(*this);
  if (directory_texels > 0) pack_kernel = gpu::ShaderFactory{shaders_, "inputs"}.kernel("inputs/pack.wgsl");
  RenderFeatures features;
  std::vector<const Material*> materials;
  for (const CompiledEmitter& emitter : emitters) {
    for (const Material& material : emitter.materials) {
      features.add(material);
      info.refracts |= material.distorts || material.kind == Draw::Kind::liquid;
      materials.push_back(&material);
    }
  }
  pipelines = shared.renderer.pipelines().make({shaders_, "renderer"}, features);
  info.shaders = shaders_.compile(options.threads);
  if (!shaders_.problems().empty()) throw Failure(shaders_.problems());
  for (const ViewDesc& view : options.views) compile_for_view(shared.context, view, *pipelines, materials);
}

EffectVersion::CompiledEmitter EffectVersion::compile_emitter(const SharedResources& shared, const Effect& effect,
                                                              const Emitter& emitter, const Program& program) {
  const gpu::ShaderFactory shaders{shaders_, emitter.name};
  gpu::Device& device = shared.context.device;
  std::shared_ptr<gpu::Texture> assets = with_location(
      emitter.where, [&] { return shared.asset_textures.get(device, emitter.assets, effect.raw_colors); });
  CompiledEmitter compiled{
      .simulation = Simulation(device, shaders, effect, emitter, program, std::move(assets)),
      .cull_kernel = emitter.draws.empty() ? nullptr : shaders.kernel("render/cull_instances.wgsl", program.culling),
      .capacity = {emitter.capacity, emitter.max_respawns, program.storage == Storage::in_place},
      .capacity_is_given = emitter.capacity_is_given,
      .stored = program.stored,
      .capacity_where = emitter.capacity_where,
      .parent = emitter.trigger ? std::optional(emitter.trigger->parent) : std::nullopt,
      .events = events_for(emitter, effect.steps_per_second),
      .is_local = emitter.is_local,
      .needs_one_chunk = emitter.has_interactions() || std::ranges::any_of(emitter.draws, needs_one_chunk),
      .step_weight = 1 + (0.5 * static_cast<double>(emitter.update.size())),
      .has_instance_assets = emitter.has_instance_assets(),
      .input_mask = emitter.input_mask(),
      .replacing_input = emitter.replacing_input,
      .strand_length = emitter.strand_length,
      .morph_samples = emitter.morph_samples,
      .simulation_hash = emitter.simulation_hash,
      .one_shot_hash = emitter.one_shot_hash,
      .is_one_shot = emitter.is_one_shot};
  for (std::size_t i = 0; i < emitter.draws.size(); ++i) {
    compiled.materials.push_back(make_material(shaders.nested(fmt::format("draw{}", i)), shared.renderer.atlas(),
                                               emitter, emitter.draws[i], program.render_attributes[i],
                                               program.materials[i], effect.raw_colors));
  }
  return compiled;
}

double EffectVersion::step_work(std::uint32_t instances) const {
  double work = 0;
  for (const CompiledEmitter& emitter : emitters)
    work += emitter.simulation.step_work(emitter.step_weight * emitter.capacity.alive * instances);
  return work;
}

bool EffectVersion::can_take_particles_of(const EffectVersion& old) const {
  const auto can_take = [](const CompiledEmitter& next, const CompiledEmitter& previous) {
    const Storage storage = next.simulation.storage;
    return next.stored == previous.stored &&
           (storage == Storage::double_buffered || storage == previous.simulation.storage);
  };
  return std::ranges::equal(info.emitters, old.info.emitters, {}, &EmitterInfo::name, &EmitterInfo::name) &&
         std::ranges::equal(emitters, old.emitters, can_take);
}

void EffectVersion::number_after(const EffectVersion& old) {
  // Versions share the texture of their files if those have the same contents.
  const auto same_simulation = [](const CompiledEmitter& a, const CompiledEmitter& b) {
    return a.simulation_hash == b.simulation_hash && a.simulation.assets == b.simulation.assets;
  };
  const auto same_one_shot = [](const CompiledEmitter& a, const CompiledEmitter& b) {
    return a.one_shot_hash == b.one_shot_hash && (!a.is_one_shot || a.simulation.assets == b.simulation.assets);
  };
  const auto latest = [&](std::uint32_t previous, const auto& is_same) {
    return std::ranges::equal(emitters, old.emitters, is_same) ? previous : info.version;
  };
  info.version = old.info.version + 1;
  info.simulation_version = latest(old.info.simulation_version, same_simulation);
  info.one_shot_version = latest(old.info.one_shot_version, same_one_shot);
}

std::map<std::string, Storage> EffectVersion::storage() const {
  std::map<std::string, Storage> all;
  for (std::size_t i = 0; i < emitters.size(); ++i) all[info.emitters[i].name] = emitters[i].simulation.storage;
  return all;
}

std::optional<Capacities> EffectVersion::capacities_for(std::uint32_t input, std::uint32_t points) const {
  Capacities all;
  bool rises = false;
  for (const CompiledEmitter& emitter : emitters) {
    const bool grows = emitter.replacing_input == input && !emitter.capacity_is_given;
    const double needed = std::min<double>(grows ? 1.0 * points * emitter.strand_length : 0, max_capacity);
    rises |= needed > emitter.capacity.alive;
    all.push_back(std::max(emitter.capacity.alive, static_cast<std::uint32_t>(needed)));
  }
  return rises ? std::optional(all) : std::nullopt;
}

Capacities EffectVersion::exchange_capacities(Capacities capacities) {
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    info.emitters[i].capacity = capacities[i];
    std::swap(emitters[i].capacity.alive, capacities[i]);
  }
  info.steps_per_submit = steps_per_submit_of(*this);
  return capacities;
}

}  // namespace mote
