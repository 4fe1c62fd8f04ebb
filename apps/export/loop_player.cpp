#include "export/loop_player.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/error.hpp"

namespace mote::app {
namespace {

/// A time this many ticks short of a tick has reached it.
constexpr double tick_tolerance = 1e-4;

/// Until a trail has faded to 1/1024, within limits on the instances that it takes to draw that far back.
double history_seconds(const EffectInfo& effect, double period) {
  constexpr double max_seconds = 12;
  constexpr double max_periods = 64;
  if (!effect.scene.trail) return 0;
  const double fade = effect.is_trail_animated ? 0 : *effect.scene.trail;
  const double ticks = std::log(1.0 / 1024) / std::log1p(-std::clamp(fade, 1e-6, 1 - 1e-6));
  return std::min({ticks / trail_ticks_per_second, max_seconds, max_periods * period});
}

}  // namespace

LoopPlayer::LoopPlayer(OfflinePlayer& player, LoopSpan span, double lead) : player_(player), span_(span) {
  const Scene& scene = player.info().scene;
  while (histories_.size() < (scene.trail ? 2U : 1U)) histories_.push_back({unwrap(Stage::create(player.engine()))});
  LoopPlan plan = plan_loop(player, span);
  counts_ = std::move(plan.counts);
  player.engine().destroy(player.instance());

  // Before the start, the wrapped instances show the loop's end, from which the first frame gets its trails.
  const double history = history_seconds(player.info(), span.period);
  if (scene.trail) {
    next_tick_ = static_cast<std::int64_t>(std::floor((span.start - lead - history) * trail_ticks_per_second));
    lead = span.start - (static_cast<double>(*next_tick_) / trail_ticks_per_second);
  }
  const auto periods_in = [&](double seconds) {
    return static_cast<int>(std::ceil(std::max(seconds, 0.0) / span.period));
  };
  // At equal depth the later instance is on top, as the younger particle is within one.
  for (int k = plan.end_period + periods_in(lead) - 1; k >= plan.first_period && !plan.wrapped.empty(); --k)
    add_copy(k, Role::wrapped, plan.wrapped);
  has_crossfade_ = !plan.faded.empty();
  // The view needs an instance even if every emitter is disabled.
  if (player.info().emitters.empty()) add_copy(0, Role::wrapped, {});
  if (!has_crossfade_) return;

  // Faded particles need a past for their trails too, which a later period has.
  const int shift = scene.trail ? periods_in(history - span.start) : 0;
  add_copy(shift, Role::fades_in, plan.faded);
  add_copy(shift + 1, Role::fades_out, plan.faded);
  // The view needs an instance at the loop's own time.
  if (shift > 0 && plan.wrapped.empty()) add_copy(0, Role::wrapped, std::vector(plan.faded.size(), no_particles));
}

void LoopPlayer::add_copy(int periods, Role role, std::span<const EmitterFilter> filters) {
  OfflinePlayer& added = copies_.emplace_back(Copy{player_.another_instance(), periods, role}).player;
  added.restart(filters);
  // One at a time, since any instance's advance takes the first steps of all that wait.
  added.advance_to(0);
}

void LoopPlayer::move_copies(double time, bool is_fading) {
  time_ = time;
  for (Copy& copy : copies_) {
    const double own_time = time + (copy.periods * span_.period);
    copy.has_started = (own_time * trail_ticks_per_second) > -tick_tolerance;
    if (is_fading || copy.role != Role::fades_out) copy.player.advance_to(std::max(own_time, 0.0));
  }
}

void LoopPlayer::advance_to(double time, bool is_fading) {
  // Every tick is drawn apart from the frames, so that the history does not depend on which frames are asked for.
  while (next_tick_ && static_cast<double>(*next_tick_) < (time * trail_ticks_per_second) + tick_tolerance) {
    move_copies(static_cast<double>((*next_tick_)++) / trail_ticks_per_second, is_fading);
    const auto periods_early = static_cast<int>(std::ceil(((span_.start - time_) / span_.period) - 1e-9));
    render(false, std::max(periods_early, 0), player_.frame_for(nullptr).picture);
    if (is_fading) render(true, std::max(periods_early, 0), player_.frame_for(nullptr).picture);
  }
  move_copies(next_tick_ ? std::max(time, time_) : time, is_fading);
  // As without a loop, a shutter that opens before time 0 sees the state at 0.
  for (Copy& copy : copies_) copy.has_started |= copy.periods == 0;
}

void LoopPlayer::draw(bool is_past_end, const RenderTarget& target, const OfflinePlayer::Accumulation& accumulation) {
  render(is_past_end, 0, player_.frame_for(&target, accumulation).picture);
}

void LoopPlayer::render(bool is_past_end, int periods, StageFrame frame) {
  Engine& engine = player_.engine();
  const Copy* viewer = &*std::ranges::find(copies_, 0, &Copy::periods);
  for (const Copy& copy : copies_) {
    const bool is_shown = copy.has_started && copy.role != (is_past_end ? Role::fades_in : Role::fades_out);
    unwrap(engine.set_visible(copy.player.instance(), is_shown));
    if (copy.periods > viewer->periods && copy.periods <= periods && copy.role != Role::fades_out) viewer = &copy;
  }
  History& history = is_past_end ? histories_.back() : histories_.front();
  frame.seconds = std::max(time_ - std::exchange(history.time, time_).value_or(time_), 0.0);
  const Scene scene = unwrap(engine.scene(viewer->player.instance()));
  if (player_.info().is_scene_animated && scene.camera.shutter > 0)
    frame.earlier_camera = unwrap(engine.camera(viewer->player.instance(), -scene.camera.shutter));
  player_.submit([&](WGPUCommandEncoder encoder) { unwrap(history.stage.render(encoder, scene, frame)); });
}

}  // namespace mote::app
