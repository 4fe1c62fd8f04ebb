// The C API: the stage and adaptive quality.
#include <new>

#include "c_api/objects.hpp"

using namespace mote;
using namespace mote::flat;

struct MoteStage {
  MoteEngine* engine;
  Stage stage;
};

struct MoteGovernor {
  Governor governor;
};

MoteStage* mote_stage_create(MoteEngine* engine) {
  return engine->call([&](Engine& e) { return new MoteStage{engine, take(Stage::create(e))}; });
}

void mote_stage_destroy(MoteStage* stage) { delete stage; }
void mote_stage_clear_trails(MoteStage* stage) { stage->stage.clear_trails(); }

bool mote_stage_render(MoteStage* stage, WGPUCommandEncoder encoder, MoteEffect effect, const MoteStageFrame* frame) {
  return stage->engine->call([&](const Engine& e) {
    return done(stage->stage.render(encoder, info_of(e, effect).scene,
                                    {.size = {frame->width, frame->height},
                                     .seconds = frame->seconds,
                                     .target = frame->target,
                                     .format = or_default(frame->format, StageFrame().format),
                                     .pixel_ratio = or_default(frame->pixel_ratio, 1.0F),
                                     .quality = {.drawn = or_default(frame->quality.drawn, 1.0F),
                                                 .resolution = or_default(frame->quality.resolution, 1.0F)},
                                     .transparent = frame->transparent}));
  });
}

bool mote_aim_pointer(MoteEngine* engine, MoteEffect effect, float x, float y, MoteInputs* inputs) {
  return engine->call([&](const Engine& e) {
    const Vec2 viewport = or_default(std::to_array(inputs->viewport), Inputs().viewport);
    std::ranges::copy(point_under(info_of(e, effect).scene.camera, viewport, {x, y}), inputs->pointer);
    return inputs->has_pointer = true;
  });
}

MoteGovernor* mote_governor_create(const MoteGovernorDesc* desc) {
  return new (std::nothrow) MoteGovernor{
      Governor({.target_milliseconds = or_default(desc->target_milliseconds, GovernorDesc().target_milliseconds),
                .adapter = static_cast<AdapterKind>(desc->adapter),
                .particles = desc->particles,
                .size = {desc->width, desc->height}})};
}

void mote_governor_destroy(MoteGovernor* governor) { delete governor; }
void mote_governor_set_target(MoteGovernor* governor, double milliseconds) {
  governor->governor.set_target(milliseconds);
}

void mote_governor_quality(const MoteGovernor* governor, MoteQuality* quality) {
  const auto [simulated, drawn, resolution] = governor->governor.quality();
  *quality = {simulated, drawn, resolution};
}

void mote_governor_watch(MoteGovernor* governor, const MoteReading* timings, double milliseconds, double seconds) {
  const auto* measured = timings != nullptr ? std::get_if<Pending<Timings>>(&timings->pending) : nullptr;
  governor->governor.watch(measured != nullptr ? *measured : Result(Timings{.milliseconds = milliseconds}), seconds);
}
