// The C API: adaptive quality and the player.
#include <new>

#include "c_api/objects.hpp"

using namespace mote;
using namespace mote::c_api;

struct MoteGovernor {
  Governor governor;
};

struct MotePlayer {
  template <class Work>
  auto call(Work&& work) {
    return engine->call([&](const Engine&) { return std::forward<Work>(work)(player); });
  }

  MoteEngine* engine;
  Player player;
};

namespace {

MoteQuality quality_to_c(const Quality& quality) { return {quality.simulated, quality.drawn, quality.resolution}; }

PlayerFrame player_frame_of(const MotePlayerFrame& frame) {
  const Vec2 viewport = std::to_array(frame.viewport);
  return {.picture = stage_frame_of(frame.picture),
          .viewport = viewport != Vec2{} ? std::optional(viewport) : std::nullopt,
          .pointer = frame.has_pointer ? std::optional(std::to_array(frame.pointer)) : std::nullopt};
}

}  // namespace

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
  *quality = quality_to_c(governor->governor.quality());
}

void mote_governor_watch(MoteGovernor* governor, const MoteReading* timings, double milliseconds, double seconds) {
  governor->governor.watch(timings_of(timings, milliseconds), seconds);
}

MotePlayer* mote_player_create(MoteEngine* engine, const MotePlayerDesc* desc) {
  return engine->call([&](Engine& e) {
    return new MotePlayer{engine,
                          value_of(Player::create(e, {static_cast<AdapterKind>(desc->adapter), desc->lazy_stage}))};
  });
}

void mote_player_destroy(MotePlayer* player) { delete player; }

bool mote_player_play(MotePlayer* player, MoteInstance instance) {
  return player->call([&](Player& p) { return done(p.play(InstanceId{instance})); });
}

void mote_player_close(MotePlayer* player) { player->player.close(); }

void mote_player_state(const MotePlayer* player, MotePlayerState* state) {
  const Player& p = player->player;
  const std::optional<double> target = p.seek_target();
  const auto [paused, speed, adaptive, sharers] = p.settings();
  *state = {{paused, speed, adaptive, sharers},
            to_c(p.camera()),
            p.time(),
            target.has_value(),
            target.value_or(0),
            quality_to_c(p.quality()),
            p.simulated_share(),
            {p.draw_stats().dropped_fraction, p.draw_stats().overdraw}};
}

void mote_player_configure(MotePlayer* player, const MotePlayerSettings* settings) {
  player->player.settings() = {settings->paused, settings->speed, settings->adaptive, settings->sharers};
}

void mote_player_set_camera(MotePlayer* player, const MoteCamera* camera) {
  player->player.camera() = camera_of(*camera);
}

void mote_player_reset_camera(MotePlayer* player) { player->player.reset_camera(); }

bool mote_player_restart(MotePlayer* player) {
  return player->call([](Player& p) { return done(p.restart()); });
}

bool mote_player_seek(MotePlayer* player, double time, const MoteSeekDesc* desc) {
  return player->call([&](Player& p) {
    using enum SeekDesc::History;
    if (static_cast<unsigned>(desc->history) > MoteSeekHistory_All) fail("'history' is not a MoteSeekHistory");
    SeekDesc seek{.history = std::array{visible, none, all}.at(desc->history), .is_thinned = desc->is_thinned};
    for (const MotePointerKey& key : std::span(desc->pointer, desc->pointer_count))
      seek.pointer.push_back({key.time, std::to_array(key.pixel)});
    return done(p.seek(time, seek));
  });
}

MoteSeekStatus mote_player_continue_seek(MotePlayer* player, WGPUCommandEncoder encoder, const MotePlayerFrame* frame) {
  return player->call([&](Player& p) {
    constexpr std::array statuses{MoteSeekStatus_Done, MoteSeekStatus_More, MoteSeekStatus_Wait};
    return statuses.at(static_cast<std::size_t>(value_of(p.continue_seek(encoder, player_frame_of(*frame)))));
  });
}

void mote_player_end_seek_batch(MotePlayer* player, double milliseconds) {
  player->player.end_seek_batch(milliseconds);
}

bool mote_player_step(MotePlayer* player, bool forwards) {
  return player->call([&](Player& p) { return done(p.step(forwards)); });
}

bool mote_player_frame(MotePlayer* player, WGPUCommandEncoder encoder, double real_seconds,
                       const MotePlayerFrame* frame) {
  return player->call([&](Player& p) { return done(p.frame(encoder, real_seconds, player_frame_of(*frame))); });
}

bool mote_player_render(MotePlayer* player, WGPUCommandEncoder encoder, const MotePlayerFrame* frame) {
  return player->call([&](Player& p) { return done(p.render(encoder, player_frame_of(*frame))); });
}

void mote_player_watch(MotePlayer* player, const MoteReading* timings, double milliseconds) {
  player->player.watch(timings_of(timings, milliseconds));
}

bool mote_player_is_still(const MotePlayer* player, const MotePlayerFrame* frame) {
  return player->player.is_still(player_frame_of(*frame));
}

bool mote_player_is_idle(const MotePlayer* player) { return player->player.is_idle(); }
