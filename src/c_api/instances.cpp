// The C API: instances, and the host's world.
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

MoteInstance mote_spawn(MoteEngine* engine, MoteEffect effect, const MoteInstanceDesc* desc) {
  return engine->call([&](Engine& e) {
    const std::optional<std::uint32_t> seed = desc->has_seed ? std::optional(desc->seed) : std::nullopt;
    return static_cast<MoteInstance>(value_of(
        e.spawn(EffectId{effect}, {.world_from_local = or_default(std::to_array(desc->world_from_local), identity),
                                   .seed = seed,
                                   .start_time = desc->start_time,
                                   .destroy_when_done = desc->destroy_when_done,
                                   .layers = or_default(desc->layers, InstanceDesc().layers)})));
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

bool mote_is_idle(MoteEngine* engine, MoteInstance instance) {
  return engine->call([&](Engine& e) { return value_of(e.is_idle(InstanceId{instance})); });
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

bool mote_reset_param(MoteEngine* engine, MoteInstance instance, const char* name) {
  return engine->call([&](Engine& e) { return done(e.reset_param(InstanceId{instance}, name)); });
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

bool mote_exists(const MoteEngine* engine, MoteInstance instance) {
  return engine->engine && engine->engine->exists(InstanceId{instance});
}

bool mote_burst_at(MoteEngine* engine, MoteInstance instance, const char* emitter, uint32_t count,
                   const MoteBurstDesc* desc) {
  const BurstDesc burst{.position = desc->has_position ? std::optional(std::to_array(desc->position)) : std::nullopt,
                        .normal = desc->has_normal ? std::optional(std::to_array(desc->normal)) : std::nullopt,
                        .velocity = std::to_array(desc->velocity)};
  return engine->call([&](Engine& e) { return done(e.burst(InstanceId{instance}, emitter, count, burst)); });
}

const MoteBounds* mote_bounds(MoteEngine* engine, MoteInstance instance) {
  return engine->call([&](Engine& e) {
    const std::optional<Bounds> bounds = value_of(e.bounds(InstanceId{instance}));
    const auto [low, high] = bounds.value_or(Bounds{});
    engine->bounds = {!bounds, {low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
    return &engine->bounds;
  });
}

bool mote_set_visible(MoteEngine* engine, MoteInstance instance, bool is_visible) {
  return engine->call([&](Engine& e) { return done(e.set_visible(InstanceId{instance}, is_visible)); });
}

bool mote_set_layers(MoteEngine* engine, MoteInstance instance, uint32_t layers) {
  return engine->call([&](Engine& e) { return done(e.set_layers(InstanceId{instance}, layers)); });
}

bool mote_set_colliders(MoteEngine* engine, const MoteColliders* colliders) {
  return engine->call([&](Engine& e) {
    const Collider usual;
    std::vector<Collider> all;
    for (const MoteCollider& c : std::span(colliders->colliders, colliders->collider_count)) {
      all.push_back({static_cast<Collider::Type>(c.type), std::to_array(c.center),
                     or_default(std::to_array(c.rotation), usual.rotation),
                     or_default(std::to_array(c.normal), usual.normal), std::to_array(c.size), c.radius, c.height,
                     std::to_array(c.velocity), std::to_array(c.angular_velocity)});
    }
    return done(e.set_colliders(all));
  });
}

bool mote_shift_origin(MoteEngine* engine, const float* offset) {
  return engine->call([&](Engine& e) { return done(e.shift_origin({offset[0], offset[1], offset[2]})); });
}

const MoteEvents* mote_take_events(MoteEngine* engine) {
  return engine->call([&](Engine& e) {
    const auto [events, dropped] = e.take_events();
    engine->event_list.clear();
    for (const Event& event : events) {
      MoteEvent& out = engine->event_list.emplace_back(MoteEvent{.effect = static_cast<MoteEffect>(event.effect),
                                                                 .instance = static_cast<MoteInstance>(event.instance),
                                                                 .emitter = event.emitter,
                                                                 .particle = event.particle,
                                                                 .type = static_cast<MoteEventType>(event.type),
                                                                 .speed = event.speed});
      std::ranges::copy(event.position, out.position);
      std::ranges::copy(event.normal, out.normal);
      std::ranges::copy(event.velocity, out.velocity);
    }
    engine->events = {engine->event_list.size(), engine->event_list.data(), dropped};
    return &engine->events;
  });
}
