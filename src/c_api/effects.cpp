// The C API: engines and effects.
#include <algorithm>
#include <new>

#include "c_api/objects.hpp"

using namespace mote;
using namespace mote::c_api;

void MoteEngine::report(Diagnostics found) {
  diagnostics = std::move(found);
  problems.clear();
  wanted.clear();
  for (const Diagnostic& d : diagnostics)
    problems.push_back({d.message.c_str(), d.file.c_str(), d.line, d.column, d.excerpt.c_str()});
  for (const auto& [path, kind, words] : wanted_files) {
    using enum WantedFile::Kind;
    wanted.push_back(
        {path.c_str(), kind == image, kind == mesh, kind == points, kind == text ? words.c_str() : nullptr});
  }
  outcome_text = to_string(diagnostics);
  outcome = {problems.size(), problems.data(), wanted.size(), wanted.data(), outcome_text.c_str()};
}

static_assert(MOTE_VERSION_NUMBER == MOTE_PROJECT_VERSION_NUMBER,
              "mote/c/engine.h and CMakeLists.txt give different versions");

uint32_t mote_version(void) { return MOTE_VERSION_NUMBER; }

MoteEngine* mote_engine_create(const MoteEngineDesc* desc) {
  auto* made = new (std::nothrow) MoteEngine;
  if (made == nullptr) return nullptr;
  made->report({});
  if (desc == nullptr) return made;
  const EngineDesc usual;
  const MoteEngine* other = desc->shares_with;
  Result<Engine> engine =
      Engine::create({.device = desc->device,
                      .max_frame_seconds = or_default(desc->max_frame_seconds, usual.max_frame_seconds),
                      .memory_limit = or_default(desc->memory_limit, usual.memory_limit),
                      .nanoseconds_per_timestamp = desc->nanoseconds_per_timestamp,
                      .avoids_idle_workgroups = desc->avoids_idle_workgroups,
                      .max_events = or_default(desc->max_events, usual.max_events),
                      .max_warm_up_steps = or_default(desc->max_warm_up_steps, usual.max_warm_up_steps),
                      .shares_with = other != nullptr && other->engine ? &*other->engine : nullptr});
  made->report(engine.problems());
  if (engine) made->engine = *std::move(engine);
  return made;
}

MoteEngine* mote_engine_share(const MoteEngine* engine) {
  MoteEngine* made = mote_engine_create(nullptr);
  if (made != nullptr && engine->engine) made->engine = engine->engine->share();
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

MoteCompiledEffect* mote_compile(MoteEngine* engine, const MoteCompileDesc* desc) {
  return engine->call([&](const Engine& e) {
    std::vector<ViewDesc> views(desc->view_count);
    std::ranges::transform(std::span(desc->views, desc->view_count), views.begin(), view_of);
    return new MoteCompiledEffect{value_of(e.compile(source_of(*engine, desc->source), views))};
  });
}

MoteEffect mote_load_compiled(MoteEngine* engine, MoteCompiledEffect* compiled) {
  const std::unique_ptr<MoteCompiledEffect> owner(compiled);
  return engine->call([&](Engine& e) { return static_cast<MoteEffect>(value_of(e.load(std::move(owner->effect)))); });
}

bool mote_reload_compiled(MoteEngine* engine, MoteEffect effect, MoteCompiledEffect* compiled) {
  const std::unique_ptr<MoteCompiledEffect> owner(compiled);
  return engine->call([&](Engine& e) { return done(e.reload(EffectId{effect}, std::move(owner->effect))); });
}

void mote_compiled_destroy(MoteCompiledEffect* compiled) { delete compiled; }

bool mote_refresh_texture(MoteEngine* engine, WGPUCommandEncoder encoder, WGPUTextureView texture) {
  return engine->call([&](Engine& e) { return done(e.refresh_texture(encoder, texture)); });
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
    for (const ParamInfo& p : info.params) {
      engine->params.push_back({p.name.c_str(), p.value.size(), p.value.data(), p.min, p.max, p.is_animated,
                                p.is_simulated, p.needs_restart});
    }
    for (const EmitterInfo& emitter : info.emitters)
      engine->emitters.push_back({emitter.name.c_str(), emitter.capacity, emitter.state_bytes});
    for (const std::string& name : info.disabled_emitters) engine->emitters.push_back({.name = name.c_str()});
    engine->inputs.clear();
    for (const InputInfo& input : info.inputs)
      engine->inputs.push_back({input.name.c_str(), input.kind == ModelUse::mesh});
    engine->info = {info.steps_per_second,
                    engine->params.size(),
                    engine->params.data(),
                    info.emitters.size(),
                    engine->emitters.data(),
                    trail_seconds(info),
                    info.collides_with_depth,
                    info.has_crowds,
                    info.steps_per_submit,
                    info.is_staged,
                    info.version,
                    info.is_scene_animated,
                    engine->inputs.size(),
                    engine->inputs.data(),
                    {info.survey_origin[0], info.survey_origin[1], info.survey_origin[2]},
                    info.refracts,
                    info.disabled_emitters.size(),
                    engine->emitters.data() + info.emitters.size(),
                    info.simulation_version,
                    info.one_shot_version};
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
