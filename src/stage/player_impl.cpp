#include "stage/player_impl.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/failure.hpp"

namespace mote {
namespace {

constexpr double latest_seek_time = 1e9;
constexpr double max_player_speed = 64;

// Of real time; a longer frame drops the rest. Interacting particles cannot be thinned, so on a slow GPU they slow
// down, where more steps would only make each frame slower.
constexpr double max_frame_seconds = 0.1;
constexpr double max_interacting_frame_seconds = 0.035;

// Milliseconds. They leave the host a quarter of a frame at 60 Hz, or on a software adapter at 30 Hz.
constexpr double gpu_frame_budget = 12;
constexpr double cpu_frame_budget = 24;

std::uint64_t total_capacity(const EffectInfo& effect) {
  std::uint64_t sum = 0;
  for (const EmitterInfo& emitter : effect.emitters) sum += emitter.capacity;
  return sum;
}

Vec2 viewport_of(const PlayerFrame& frame) {
  const auto logical = [&](std::uint32_t side) { return static_cast<float>(side) / frame.picture.pixel_ratio; };
  return frame.viewport.value_or(Vec2{logical(frame.picture.size.width), logical(frame.picture.size.height)});
}

PlayerFrame offscreen(const PlayerFrame& frame) {
  return {
      .picture = {.size = frame.picture.size, .mode = frame.picture.mode, .pixel_ratio = frame.picture.pixel_ratio}};
}

}  // namespace

Player::Impl::Impl(Engine engine, const PlayerDesc& desc) : engine_(std::move(engine)), adapter_(desc.adapter) {
  if (!desc.lazy_stage) stage_ = value_of(Stage::create(engine_));
}

const EffectInfo& Player::Impl::required_effect() const {
  if (effect() == nullptr) fail("no effect is loaded");
  return *effect();
}

bool Player::Impl::is_warm() const { return effect() != nullptr && value_of(engine_.time(instance_)).has_value(); }

double Player::Impl::time() const {
  const Result<std::optional<double>> time = engine_.time(instance_);
  return time ? time->value_or(0) : 0;
}

void Player::Impl::clear_trails() {
  if (stage_) stage_->clear_trails();
  is_drawn_ = false;
}

void Player::Impl::reset_state() {
  clear_trails();
  seek_.reset();
  batches = {};
  clock_ = undrawn_seconds_ = idle_seconds_ = 0;
  is_exact_ = needs_depth_ = true;
  is_stepping_ = false;
}

void Player::Impl::play(InstanceId instance) {
  const EffectId effect = value_of(engine_.effect_of(instance));
  const EffectInfo* info = engine_.info(effect);
  if (info == nullptr) throw Failure(engine_.problems(effect));
  value_of(engine_.restart(instance));
  close();
  effect_ = effect;
  instance_ = instance;
  version_ = info->version;
  camera_ = file_camera_ = start_camera_ = info->scene.camera;
}

Camera& Player::Impl::camera() {
  if (!is_scene_animated()) return camera_;
  // It fails only if the host has destroyed the instance, which the next call that can fail will say.
  const Result<Camera> present = engine_.camera(instance_);
  if (present && std::exchange(file_camera_, *present) == camera_) camera_ = file_camera_;
  return camera_;
}

Camera Player::Impl::camera_after(double seconds) const {
  const bool is_animated = is_scene_animated() && camera_ == file_camera_;
  return is_animated ? value_of(engine_.camera(instance_, seconds)) : camera_;
}

/// An edit of the file's camera replaces the host's. That shows at the start, or at the present time.
void Player::Impl::follow_edited_camera(const EffectInfo& info) {
  const Result<Camera> found = engine_.camera(instance_);
  const Camera present = found ? *found : info.scene.camera;
  const bool is_edited = start_camera_ != info.scene.camera || (is_warm() && present != file_camera_);
  if (is_edited || camera_ == file_camera_) camera_ = present;
  file_camera_ = present;
  start_camera_ = info.scene.camera;
}

void Player::Impl::close() {
  effect_ = {};
  instance_ = {};
  governor_.reset();
  chooser_ = {};
  has_drawn_whole_ = false;
  reset_state();
}

void Player::Impl::restart() {
  follow_reload();
  (void)required_effect();
  value_of(engine_.restart(instance_));
  reset_state();
}

/// Whether the edits since `version_` would not show if the particles carried on.
bool Player::Impl::needs_replay(const EffectInfo& info) const {
  const bool has_finished = idle_seconds_ > 0;
  if (settings.paused) return info.simulation_version > version_;
  return has_finished || info.one_shot_version > version_;
}

void Player::Impl::follow_reload() {
  const EffectInfo* info = effect();
  if (info == nullptr && effect_ != EffectId{}) close();
  if (info == nullptr || version_ == info->version) return;
  const bool restarts = !is_warm() || needs_replay(*info);
  version_ = info->version;
  follow_edited_camera(*info);
  std::optional<Seek> resumed = seek_;
  if (!resumed && restarts && settings.paused) resumed.emplace(clock_, SeekDesc{});
  if (resumed || restarts) {
    value_of(engine_.restart(instance_));
    reset_state();
    seek_ = std::move(resumed);
    return;
  }
  is_exact_ = is_drawn_ = false;
  // While paused, trails do not fade, and the old ones would hide the change.
  if (settings.paused) clear_trails();
}

/// Takes in what the steps and the first guess at quality depend on.
void Player::Impl::follow_frame(const PlayerFrame& frame) {
  follow_reload();
  const EffectInfo* info = effect();
  if (std::exchange(viewport_, viewport_of(frame)) != viewport_ && is_warm()) {
    is_exact_ = false;
    if (const std::optional<Seek> again = seek_) seek(again->target(), again->desc());
  }
  if (info == nullptr || (governor_ && total_capacity(*info) <= 2 * governed_particles_)) return;
  governed_particles_ = total_capacity(*info);
  governor_.emplace(GovernorDesc{.adapter = adapter_, .particles = governed_particles_, .size = frame.picture.size});
}

/// The stage gives the engine its solids' depth whenever it draws. False while that is compiling.
bool Player::Impl::capture_collision_depth(WGPUCommandEncoder encoder, const PlayerFrame& frame) {
  const EffectInfo* info = effect();
  if (needs_depth_ && info != nullptr && info->is_staged && info->collides_with_depth) {
    render(encoder, offscreen(frame));
    clear_trails();
    if (engine_.is_compiling()) return false;
  }
  needs_depth_ = false;
  return true;
}

void Player::Impl::advance(WGPUCommandEncoder encoder, double seconds, std::optional<Vec2> pointer, float fraction) {
  Inputs inputs{.viewport = viewport_, .simulated_share = fraction};
  if (pointer) inputs.pointer = point_under(camera_after(seconds), viewport_, *pointer);
  const bool was_warm = is_warm();
  value_of(engine_.advance(encoder, instance_, seconds, inputs));
  if (seconds > 0 || is_exact_) simulated_share = fraction;
  if (seconds > 0 || !was_warm) is_drawn_ = false;
  if (seconds > 0 && fraction < 1) is_exact_ = false;
  undrawn_seconds_ += seconds;
  // A reload is compared with the file's camera at this time.
  camera();
}

void Player::Impl::render(WGPUCommandEncoder encoder, const PlayerFrame& frame) {
  Scene scene = effect() != nullptr ? effect()->scene : Scene{};
  const bool is_animated = is_scene_animated() && engine_.exists(instance_);
  if (is_animated) scene = value_of(engine_.scene(instance_));
  scene.camera = camera();
  StageFrame picture = frame.picture;
  if (is_animated && camera_.shutter > 0 && camera_ == file_camera_)
    picture.earlier_camera = camera_after(-camera_.shutter);
  if (!stage_) stage_ = value_of(Stage::create(engine_));
  picture.seconds += std::exchange(undrawn_seconds_, 0);
  picture.quality = quality();
  // With no time passing, the old trails would never fade from under the new camera.
  if (std::exchange(drawn_camera_, camera_) != camera_ && picture.seconds == 0) stage_->clear_trails();
  value_of(stage_->render(encoder, scene, picture));
  is_drawn_ = !engine_.is_compiling();
}

void Player::Impl::seek(double time, const SeekDesc& desc) {
  if (std::isnan(time) || time < 0 || time > latest_seek_time)
    fail("a time must be from 0 to {} seconds", latest_seek_time);
  follow_reload();
  const double rate = required_effect().steps_per_second;
  if (!is_exact_ || (clock_ - time) * rate > 1e-6) restart();
  seek_.emplace(time, desc);
  batches.start_batch();
}

/// False if pipelines are still compiling, so that the history must start again from this time.
bool Player::Impl::draw_history(WGPUCommandEncoder encoder, const PlayerFrame& frame) {
  render(encoder, offscreen(frame));
  if (!engine_.is_compiling()) return true;
  clear_trails();
  return false;
}

SeekStatus Player::Impl::continue_seek(WGPUCommandEncoder encoder, const PlayerFrame& frame) {
  follow_frame(frame);
  if (!seek_) return SeekStatus::done;
  const Seek& seek = *seek_;
  const EffectInfo& info = required_effect();
  if (!capture_collision_depth(encoder, frame)) return SeekStatus::wait;
  const float fraction = seek.desc().is_thinned ? quality().simulated : 1;
  const bool draws = seek.is_in_history(info, clock_);
  if (!draws && info.scene.trail) clear_trails();

  bool is_batch_full = false;
  if (!is_warm()) {
    // Step 0 gets a submit of its own, since a warm-up may use a submit's whole budget.
    advance(encoder, 0, seek.pointer_at(0), fraction);
    if (draws && !is_warm() && !draw_history(encoder, frame)) return SeekStatus::wait;
    is_batch_full = !is_warm() && batches.add_submit(1);
  } else if (clock_ < seek.target()) {
    const bool is_due = draws && !is_drawn_ && is_whole_periods(clock_, trail_ticks_per_second);
    if (is_due && !draw_history(encoder, frame)) return SeekStatus::wait;
    const Seek::Stride stride = seek.next_stride(info, clock_, batches.steps_left());
    advance(encoder, stride.time - clock_, stride.pointer, fraction);
    clock_ = stride.time;
    is_batch_full = batches.add_submit(stride.steps);
  }
  if (!is_warm() || clock_ < seek.target()) return is_batch_full ? SeekStatus::wait : SeekStatus::more;
  seek_.reset();
  return SeekStatus::done;
}

void Player::Impl::step(bool forwards) {
  settings.paused = true;
  follow_reload();
  const double rate = required_effect().steps_per_second;
  // Going on needs no seek, which would undo what the pointer has done.
  if (forwards && !seek_) {
    is_stepping_ = true;
    return;
  }
  const double step_end = -periods_until(-seek_target().value_or(clock_), rate);
  seek(std::max(step_end + (forwards ? 1 : -1), 0.0) / rate, {});
}

double Player::Impl::frame_seconds(double real_seconds) const {
  const EffectInfo& info = required_effect();
  const double rate = info.steps_per_second;
  if (seek_ || awaits_pipelines_) return 0;
  if (is_stepping_) return ((periods_until(clock_, rate) + 1) / rate) - clock_;
  if (settings.paused) return 0;
  // A high speed must not make a frame too much work for one submit.
  return std::min(real_seconds * settings.speed, std::max(real_seconds, info.steps_per_submit / rate));
}

void Player::Impl::render_live(WGPUCommandEncoder encoder, const PlayerFrame& frame) {
  PlayerFrame live = frame;
  const bool chooses =
      frame.picture.mode == DrawMode::automatic && settings.adaptive && !settings.paused && watched_seconds_ > 0;
  chooser_.set_overdraw(draw_stats.overdraw);
  if (chooses) live.picture.mode = chooser_.mode();
  render(encoder, live);
  is_watched_by_chooser_ = chooses && !engine_.is_compiling();
  read_draw_stats(encoder);
}

void Player::Impl::advance_live(WGPUCommandEncoder encoder, double real_seconds, const EffectInfo& info,
                                const PlayerFrame& frame) {
  real_seconds = std::min(real_seconds, info.has_crowds ? max_interacting_frame_seconds : max_frame_seconds);
  const double seconds = frame_seconds(real_seconds);
  if (!seek_ && is_warm()) watched_seconds_ = real_seconds;
  const std::optional<Vec2> pointer = settings.paused ? std::nullopt : frame.pointer;
  // Live trails are drawn at whatever times the frames came, which a seek must not build on.
  if (seconds > 0 && !settings.paused && (pointer || info.scene.trail)) is_exact_ = false;
  // Stepping from an exact state keeps it exact, and so does a frame in the middle of a seek.
  const bool stays_exact = is_exact_ && (settings.paused || seek_);
  advance(encoder, seconds, seek_ ? std::nullopt : pointer, stays_exact ? 1 : quality().simulated);
  clock_ = is_warm() ? clock_ + seconds : 0;
  is_stepping_ = false;
  idle_seconds_ = value_of(engine_.is_idle(instance_)) ? idle_seconds_ + seconds : 0;
}

void Player::Impl::frame(WGPUCommandEncoder encoder, double real_seconds, const PlayerFrame& frame) {
  if (!(real_seconds >= 0)) fail("time cannot advance by {} seconds", real_seconds);
  if (std::isnan(settings.speed) || settings.speed < 0 || settings.speed > max_player_speed)
    fail("a speed must be from 0 to {}", max_player_speed);
  follow_frame(frame);
  watched_seconds_ = 0;
  if (const EffectInfo* info = effect(); info != nullptr && capture_collision_depth(encoder, frame))
    advance_live(encoder, real_seconds, *info, frame);
  render_live(encoder, frame);
  is_drawn_ &= !needs_depth_ || effect() == nullptr;
  has_drawn_whole_ |= is_drawn_;
  awaits_pipelines_ = !has_drawn_whole_;
}

void Player::Impl::watch(Pending<Timings> timings) {
  if (!governor_ || !settings.adaptive) return;
  const double budget = adapter_ == AdapterKind::software ? cpu_frame_budget : gpu_frame_budget;
  governor_->set_target(budget / std::max(settings.sharers, 1U));
  const bool is_probe = is_watched_by_chooser_ && chooser_.is_probing();
  if (std::exchange(is_watched_by_chooser_, false)) chooser_.watch(timings, watched_seconds_, quality());
  governor_->watch(std::move(timings), is_probe ? 0 : watched_seconds_);
}

void Player::Impl::read_draw_stats(WGPUCommandEncoder encoder) {
  if (awaited_stats_ && awaited_stats_->get() == nullptr) return;
  if (awaited_stats_ && *awaited_stats_->get()) draw_stats = **awaited_stats_->get();
  awaited_stats_ = engine_.read_draw_stats(encoder);
}

bool Player::Impl::is_still(const PlayerFrame& frame) {
  return settings.paused && is_drawn_ && is_warm() && !seek_ && !is_stepping_ && camera() == drawn_camera_ &&
         viewport_of(frame) == viewport_;
}

bool Player::Impl::is_idle() {
  const Result<bool> is_instance_idle = engine_.is_idle(instance_);
  if (!is_instance_idle || !*is_instance_idle || !is_drawn_ || seek_) return false;
  // The time shown is up to a step behind the simulation.
  return idle_seconds_ > (1.0 / effect()->steps_per_second) + trail_seconds(*effect());
}

}  // namespace mote
