// The C API: engines, effects and instances.
#include <algorithm>
#include <new>

#include "c_api/objects.hpp"

using namespace mote;
using namespace mote::c_api;

namespace {

Mat4 matrix_at(const float* numbers) {
  Mat4 matrix{};
  std::copy_n(numbers, matrix.size(), matrix.begin());
  return matrix;
}

}  // namespace

void MoteEngine::report(Diagnostics found) {
  diagnostics = std::move(found);
  problems.clear();
  wanted.clear();
  for (const Diagnostic& d : diagnostics)
    problems.push_back({d.message.c_str(), d.file.c_str(), d.line, d.column, d.excerpt.c_str()});
  for (const auto& [path, is_image] : wanted_paths) wanted.push_back({path.c_str(), is_image});
  outcome_text = to_string(diagnostics);
  outcome = {problems.size(), problems.data(), wanted.size(), wanted.data(), outcome_text.c_str()};
}

static_assert(MOTE_VERSION_NUMBER == MOTE_PROJECT_VERSION_NUMBER, "mote.h and CMakeLists.txt give different versions");

uint32_t mote_version(void) { return MOTE_VERSION_NUMBER; }

MoteEngine* mote_engine_create(const MoteEngineDesc* desc) {
  auto* made = new (std::nothrow) MoteEngine;
  if (made == nullptr) return nullptr;
  made->report({});
  if (desc == nullptr) return made;
  const EngineDesc usual;
  Result<Engine> engine =
      Engine::create({.device = desc->device,
                      .max_frame_seconds = or_default(desc->max_frame_seconds, usual.max_frame_seconds),
                      .memory_limit = or_default(desc->memory_limit, usual.memory_limit),
                      .nanoseconds_per_timestamp = desc->nanoseconds_per_timestamp,
                      .avoids_idle_workgroups = desc->avoids_idle_workgroups});
  made->report(engine.problems());
  if (engine) made->engine = *std::move(engine);
  return made;
}

void mote_engine_destroy(MoteEngine* engine) { delete engine; }
const MoteOutcome* mote_outcome(const MoteEngine* engine) { return &engine->outcome; }
uint64_t mote_memory(const MoteEngine* engine) { return engine->engine ? engine->engine->memory().total : 0; }

uint64_t mote_particle_memory(const MoteEngine* engine) {
  return engine->engine ? engine->engine->memory().particle_state : 0;
}

MoteEffect mote_load(MoteEngine* engine, const MoteSource* source) {
  return engine->call(
      [&](Engine& e) { return static_cast<MoteEffect>(value_of(e.load(source_of(*engine, *source)))); });
}

bool mote_reload(MoteEngine* engine, MoteEffect effect, const MoteSource* source) {
  return engine->call([&](Engine& e) { return done(e.reload(EffectId{effect}, source_of(*engine, *source))); });
}

bool mote_finish_reload(MoteEngine* engine, MoteEffect effect) {
  return engine->call([&](Engine& e) { return done(e.finish_reload(EffectId{effect})); });
}

void mote_unload(MoteEngine* engine, MoteEffect effect) {
  if (engine->engine) engine->engine->unload(EffectId{effect});
}

MoteEffectState mote_state(MoteEngine* engine, MoteEffect effect) {
  Diagnostics late;
  const MoteEffectState state = engine->call([&](const Engine& e) {
    late = e.problems(EffectId{effect});
    constexpr std::array states{MoteEffectState_Pending, MoteEffectState_Ready, MoteEffectState_Failed};
    return states.at(static_cast<std::size_t>(e.state(EffectId{effect})));
  });
  if (!late.empty()) engine->report(std::move(late));
  return state;
}

const MoteEffectInfo* mote_info(MoteEngine* engine, MoteEffect effect) {
  return engine->call([&](const Engine& e) {
    const EffectInfo& info = info_of(e, effect);
    engine->params.clear();
    engine->emitters.clear();
    for (const ParamInfo& p : info.params)
      engine->params.push_back({p.name.c_str(), p.value.size(), p.value.data(), p.min, p.max});
    for (const EmitterInfo& emitter : info.emitters)
      engine->emitters.push_back({emitter.name.c_str(), emitter.capacity, emitter.state_bytes});
    engine->info = {info.steps_per_second,
                    engine->params.size(),
                    engine->params.data(),
                    engine->emitters.size(),
                    engine->emitters.data(),
                    trail_seconds(info.scene),
                    info.collides_with_depth,
                    info.has_crowds,
                    info.steps_per_submit,
                    info.is_staged,
                    info.version};
    return &engine->info;
  });
}

bool mote_shader(MoteEngine* engine, MoteEffect effect, size_t index, MoteShader* shader) {
  return engine->call([&](const Engine& e) {
    const std::vector<Shader>& shaders = info_of(e, effect).shaders;
    if (index < shaders.size()) *shader = {shaders[index].name.c_str(), shaders[index].wgsl.c_str()};
    return index < shaders.size();
  });
}

MoteInstance mote_spawn(MoteEngine* engine, MoteEffect effect, const MoteInstanceDesc* desc) {
  return engine->call([&](Engine& e) {
    const std::optional<std::uint32_t> seed = desc->has_seed ? std::optional(desc->seed) : std::nullopt;
    return static_cast<MoteInstance>(value_of(
        e.spawn(EffectId{effect}, {.world_from_local = or_default(std::to_array(desc->world_from_local), identity),
                                   .seed = seed,
                                   .start_time = desc->start_time})));
  });
}

void mote_destroy(MoteEngine* engine, MoteInstance instance) {
  if (engine->engine) engine->engine->destroy(InstanceId{instance});
}

bool mote_restart(MoteEngine* engine, MoteInstance instance) {
  return engine->call([&](Engine& e) { return done(e.restart(InstanceId{instance})); });
}

bool mote_stop(MoteEngine* engine, MoteInstance instance) {
  return engine->call([&](Engine& e) { return done(e.stop(InstanceId{instance})); });
}

bool mote_is_done(MoteEngine* engine, MoteInstance instance) {
  return engine->call([&](Engine& e) { return value_of(e.is_done(InstanceId{instance})); });
}

bool mote_burst(MoteEngine* engine, MoteInstance instance, const char* emitter, uint32_t count) {
  return engine->call([&](Engine& e) { return done(e.burst(InstanceId{instance}, emitter, count)); });
}

bool mote_move(MoteEngine* engine, MoteInstance instance, const float* world_from_local) {
  return engine->call([&](Engine& e) { return done(e.move(InstanceId{instance}, matrix_at(world_from_local))); });
}

bool mote_teleport(MoteEngine* engine, MoteInstance instance, const float* world_from_local) {
  return engine->call([&](Engine& e) { return done(e.teleport(InstanceId{instance}, matrix_at(world_from_local))); });
}

bool mote_set_speed(MoteEngine* engine, MoteInstance instance, double speed) {
  return engine->call([&](Engine& e) { return done(e.set_speed(InstanceId{instance}, speed)); });
}

bool mote_set_param(MoteEngine* engine, MoteInstance instance, const char* name, const float* value, size_t count) {
  return engine->call([&](Engine& e) { return done(e.set_param(InstanceId{instance}, name, {value, count})); });
}

bool mote_set_param_text(MoteEngine* engine, MoteInstance instance, MoteEffect its_effect, const char* name,
                         const char* text) {
  return engine->call([&](Engine& e) {
    if (value_of(e.effect_of(InstanceId{instance})) != EffectId{its_effect}) fail("this instance is of another effect");
    const EffectInfo& info = info_of(e, its_effect);
    const bool raw = info.is_staged && info.scene.tonemap == Tonemap::raw;
    return done(e.set_param(InstanceId{instance}, name, value_of(parse_param(text, raw))));
  });
}

MoteEffect mote_effect_of(MoteEngine* engine, MoteInstance instance) {
  return engine->call(
      [&](const Engine& e) { return static_cast<MoteEffect>(value_of(e.effect_of(InstanceId{instance}))); });
}

double mote_time(MoteEngine* engine, MoteInstance instance) {
  return engine->call([&](const Engine& e) { return value_of(e.time(InstanceId{instance})); }).value_or(-1);
}
