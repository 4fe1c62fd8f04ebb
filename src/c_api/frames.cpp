// The C API: updating, drawing and reading back.
#include "c_api/objects.hpp"

using namespace mote;
using namespace mote::c_api;

namespace {

MoteAnswer answer_of(MoteReading& reading, const std::vector<EmitterCounts>& emitters) {
  for (const EmitterCounts& c : emitters) {
    reading.counts.push_back({c.alive, c.spawned, c.overflowed, c.invalid, c.was_crowded, c.was_softened,
                              c.had_too_many_events, c.just_died});
  }
  return {.emitter_count = reading.counts.size(), .emitters = reading.counts.data()};
}

MoteAnswer answer_of(MoteReading& reading, const Particles& particles) {
  for (const std::string& name : particles.columns) reading.columns.push_back({name.c_str()});
  return {.column_count = reading.columns.size(),
          .columns = reading.columns.data(),
          .id_count = particles.ids.size(),
          .ids = particles.ids.data(),
          .value_count = particles.values.size(),
          .values = particles.values.data()};
}

MoteAnswer answer_of(MoteReading& reading, const Timings& timings) {
  for (const Timings::Pass& pass : timings.passes)
    reading.passes.push_back({pass.name.c_str(), pass.milliseconds, static_cast<MotePassCategory>(pass.category)});
  return {.milliseconds = timings.milliseconds, .pass_count = reading.passes.size(), .passes = reading.passes.data()};
}

MoteAnswer answer_of(MoteReading& /*reading*/, const DrawStats& stats) {
  return {.draw_stats = {stats.dropped_fraction, stats.overdraw}};
}

Inputs inputs_of(const MoteInputs& inputs) {
  return {.viewport = or_default(std::to_array(inputs.viewport), Inputs().viewport),
          .pointer = inputs.has_pointer ? std::optional(std::to_array(inputs.pointer)) : std::nullopt,
          .simulated_share = or_default(inputs.simulated_share, 1.0F)};
}

}  // namespace

static_assert(MOTE_MAX_LIGHTS == max_lights);

std::vector<Light> mote::c_api::lights_of(const MoteLight* lights, std::size_t count) {
  if (count > 0 && lights == nullptr) fail("light_count is {}, but lights is null", count);
  std::vector<Light> result;
  for (const MoteLight& light : std::span(lights, count)) {
    if (static_cast<unsigned>(light.type) > MoteLightType_Spot) fail("a light's type is not a MoteLightType");
    result.push_back({static_cast<Light::Type>(light.type), std::to_array(light.position), std::to_array(light.color),
                      or_default(light.range, Light().range),
                      or_default(std::to_array(light.direction), Light().direction), light.angle, light.penumbra});
  }
  return result;
}

Fog mote::c_api::fog_of(const MoteFog& fog) {
  if (static_cast<unsigned>(fog.type) > MoteFogType_Smoothstep) fail("the fog's type is not a MoteFogType");
  if (fog.density == 0 && fog.type != MoteFogType_Smoothstep) return {};
  return {std::to_array(fog.color), fog.density, static_cast<Fog::Type>(fog.type), fog.start, fog.end};
}

ViewDesc mote::c_api::view_of(const MoteViewDesc& desc) {
  const Lighting light{std::to_array(desc.light_direction), std::to_array(desc.light_color),
                       std::to_array(desc.ambient)};
  const auto [x, y, width, height] = desc.viewport;
  const Mat4 earlier = std::to_array(desc.earlier_view_from_world);
  return {
      .view_from_world = or_default(std::to_array(desc.view_from_world), identity),
      .clip_from_view = or_default(std::to_array(desc.clip_from_view), identity),
      .reversed_depth = desc.reversed_depth,
      .size = {desc.width, desc.height},
      .pixel_ratio = or_default(desc.pixel_ratio, 1.0F),
      .target = {or_default(desc.color_format, TargetFormats().color), desc.depth_format, or_default(desc.samples, 1U)},
      .depth = desc.depth,
      .light = light.direction == Vec3{} ? Lighting{} : light,
      .mode = static_cast<DrawMode>(desc.mode),
      .writes_depth = !desc.skips_depth_write,
      .white = or_default(desc.white, 1.0F),
      .drawn_share = or_default(desc.drawn_share, 1.0F),
      .empty_target = desc.empty_target,
      .viewport = desc.has_viewport ? std::optional(Viewport{x, y, {width, height}}) : std::nullopt,
      .layers = desc.has_layers ? desc.layers : ViewDesc().layers,
      .depth_range = desc.has_depth_range ? std::to_array(desc.depth_range) : ViewDesc().depth_range,
      .lights = lights_of(desc.lights, desc.light_count),
      .fog = fog_of(desc.fog),
      .lens = {or_default(desc.lens.focus, Lens().focus), desc.lens.aperture, desc.lens.shutter},
      .earlier_view_from_world = earlier != Mat4{} ? std::optional(earlier) : std::nullopt,
      .color = desc.color,
      .scene_light = desc.scene_light};
}

Pending<Timings> mote::c_api::timings_of(const MoteReading* reading, double milliseconds) {
  const auto* measured = reading != nullptr ? std::get_if<Pending<Timings>>(&reading->pending) : nullptr;
  return measured != nullptr ? *measured : Result(Timings{.milliseconds = milliseconds});
}

bool mote_update(MoteEngine* engine, WGPUCommandEncoder encoder, double seconds, const MoteInputs* inputs) {
  return engine->call([&](Engine& e) { return done(e.update(encoder, seconds, inputs_of(*inputs))); });
}

bool mote_advance(MoteEngine* engine, WGPUCommandEncoder encoder, MoteInstance instance, double seconds,
                  const MoteInputs* inputs) {
  return engine->call(
      [&](Engine& e) { return done(e.advance(encoder, InstanceId{instance}, seconds, inputs_of(*inputs))); });
}

bool mote_warm_up(MoteEngine* engine, WGPUCommandEncoder encoder, double seconds_left, bool is_shown) {
  return engine->call([&](Engine& e) { return done(e.warm_up(encoder, {seconds_left, is_shown})); });
}

bool mote_warm_up_info(MoteEngine* engine, MoteWarmUpInfo* info) {
  return engine->call([&](const Engine& e) {
    const auto [seconds_left, is_deferred, has_budget] = e.warm_up_info();
    *info = {seconds_left, is_deferred, has_budget};
    return true;
  });
}

bool mote_needs(MoteEngine* engine, MoteFrameNeeds* needs) {
  return engine->call([&](const Engine& e) {
    const auto [depth_attachment, collision_depth] = e.needs();
    *needs = {depth_attachment, collision_depth};
    return true;
  });
}

bool mote_collide_with(MoteEngine* engine, WGPUCommandEncoder encoder, const MoteViewDesc* desc) {
  return engine->call([&](Engine& e) { return done(e.collide_with(encoder, view_of(*desc))); });
}

MoteView mote_prepare(MoteEngine* engine, WGPUCommandEncoder encoder, const MoteViewDesc* desc) {
  return engine->call([&](Engine& e) { return static_cast<MoteView>(value_of(e.prepare(encoder, view_of(*desc)))); });
}

bool mote_draw(MoteEngine* engine, WGPURenderPassEncoder pass, MoteView view) {
  return engine->call([&](Engine& e) { return done(e.draw(pass, ViewId{view})); });
}

bool mote_view_info(MoteEngine* engine, MoteView view, MoteViewInfo* info) {
  return engine->call([&](const Engine& e) {
    const auto [filled_target, draw_calls] = value_of(e.view_info(ViewId{view}));
    *info = {filled_target, static_cast<std::uint32_t>(draw_calls)};
    return true;
  });
}

void mote_release(MoteEngine* engine, MoteView view) {
  if (engine->engine) engine->engine->release(ViewId{view});
}

bool mote_is_compiling(const MoteEngine* engine) { return engine->engine && engine->engine->is_compiling(); }

void mote_submitted(MoteEngine* engine) {
  if (engine->engine) engine->engine->submitted();
}

MoteReading* mote_read_counts(MoteEngine* engine, WGPUCommandEncoder encoder, MoteInstance instance) {
  return engine->call([&](Engine& e) { return new MoteReading{e.read_counts(encoder, InstanceId{instance})}; });
}

MoteReading* mote_read_particles(MoteEngine* engine, WGPUCommandEncoder encoder, MoteInstance instance,
                                 size_t emitter) {
  return engine->call(
      [&](Engine& e) { return new MoteReading{e.read_particles(encoder, InstanceId{instance}, emitter)}; });
}

MoteReading* mote_read_timings(MoteEngine* engine, WGPUCommandEncoder encoder) {
  return engine->call([&](Engine& e) { return new MoteReading{e.read_timings(encoder)}; });
}

MoteReading* mote_read_draw_stats(MoteEngine* engine, WGPUCommandEncoder encoder) {
  return engine->call([&](Engine& e) { return new MoteReading{e.read_draw_stats(encoder)}; });
}

const MoteAnswer* mote_answer(MoteReading* reading) {
  std::visit(
      [&](const auto& pending) {
        const auto* result = pending.get();
        if (result == nullptr || reading->answer) return;
        if (!*result) reading->error = result->problems().front().message;
        reading->answer = *result ? answer_of(*reading, **result) : MoteAnswer{.error = reading->error.c_str()};
      },
      reading->pending);
  std::optional<MoteAnswer>& answer = reading->answer;
  return answer ? &*answer : nullptr;
}

void mote_reading_destroy(MoteReading* reading) { delete reading; }
