#include "common/offline_player.hpp"

#include <algorithm>
#include <cmath>

#include "common/interrupt.hpp"

namespace mote::app {

OfflinePlayer::LoadedEffect OfflinePlayer::load(const Gpu& gpu, const EffectFile& file, bool timed) {
  EngineDesc desc = gpu.engine_desc(timed);
  // A timed frame may be a whole step, at one step a second.
  desc.max_frame_seconds = 1;
  Engine engine = unwrap(Engine::create(desc));
  const EffectId effect = unwrap(engine.load(file.source()));
  return {std::move(engine), effect};
}

OfflinePlayer::OfflinePlayer(Gpu& gpu, const EffectFile& file, const PlayOptions& options)
    : OfflinePlayer(gpu, load(gpu, file, options.timed), options) {}

OfflinePlayer::OfflinePlayer(Gpu& gpu, LoadedEffect loaded, PlayOptions options)
    : gpu_(gpu),
      options_(std::move(options)),
      engine_(std::move(loaded.engine)),
      effect_(loaded.effect),
      instance_(unwrap(engine_.spawn(effect_, {.seed = options_.seed.value_or(info().seed)}))),
      player_(unwrap(Player::create(engine_, {.lazy_stage = true}))) {
  set_params(engine_, effect_, instance_, options_);
  if (options_.on_spawn) options_.on_spawn(engine_, instance_);
  player_.settings().adaptive = false;
  unwrap(player_.play(instance_));
}

OfflinePlayer OfflinePlayer::another_instance() const {
  return {gpu_, LoadedEffect{engine_.share(), effect_}, options_};
}

void OfflinePlayer::restart(std::span<const EmitterFilter> filters) {
  for (std::size_t i = 0; i < filters.size(); ++i) unwrap(engine_.set_filter(instance_, i, filters[i]));
  unwrap(player_.restart());
}

void OfflinePlayer::submit(const std::function<void(WGPUCommandEncoder)>& record) {
  check_interrupt();
  gpu_.submit(record);
  engine_.submitted();
}

PlayerFrame OfflinePlayer::frame_for(const RenderTarget* target) const {
  StageFrame picture{.size = options_.size_in_pixels(),
                     .mode = options_.mode,
                     .pixel_ratio = options_.scale,
                     .transparent = options_.transparent,
                     .straight_alpha = true,
                     .is_sprite = options_.is_sprite};
  if (target != nullptr) {
    picture.target = target->view();
    picture.format = target->format();
    picture.linear = target->is_linear();
    if (!picture.linear) picture.storage_size = picture.size;
  }
  return {picture, options_.viewport()};
}

PlayerFrame OfflinePlayer::frame_for(const RenderTarget* target, const Accumulation& accumulation) const {
  PlayerFrame frame = frame_for(target);
  frame.picture.share = accumulation.weight;
  frame.picture.underlay = accumulation.earlier != nullptr ? accumulation.earlier->view() : nullptr;
  frame.picture.is_underlay = accumulation.has_later;
  return frame;
}

void OfflinePlayer::seek(double time, SeekDesc::History history) {
  unwrap(player_.seek(time, {.history = history, .pointer = options_.pointer}));
  for (SeekStatus status = SeekStatus::more; status != SeekStatus::done;) {
    submit([&](WGPUCommandEncoder encoder) { status = unwrap(player_.continue_seek(encoder, frame_for(nullptr))); });
    // Gpu::submit waits whenever the GPU is a few submits behind.
    if (status == SeekStatus::wait) player_.end_seek_batch(0);
  }
}

void OfflinePlayer::show(double time, const RenderTarget& target, const Accumulation& accumulation) {
  seek(time, SeekDesc::History::all);
  const PlayerFrame frame = frame_for(&target, accumulation);
  submit([&](WGPUCommandEncoder encoder) { unwrap(player_.render(encoder, frame)); });
}

Pending<Timings> OfflinePlayer::play_timed_frame(double seconds, const RenderTarget* target) {
  if (!unwrap(engine_.time(instance_))) seek(0, SeekDesc::History::visible);
  PlayerFrame frame = frame_for(target);
  frame.picture.seconds = seconds;
  Pending<Timings> timings;
  submit([&](WGPUCommandEncoder encoder) {
    unwrap(engine_.update(encoder, seconds, {.viewport = options_.viewport()}));
    if (target != nullptr) unwrap(player_.render(encoder, frame));
    timings = engine_.read_timings(encoder);
  });
  return timings;
}

bool OfflinePlayer::may_show(const std::vector<EmitterCounts>& counts) const {
  const double steps = player_.time() * info().steps_per_second;
  const bool is_between_steps = std::abs(steps - std::round(steps)) > 1e-6;
  return std::ranges::any_of(counts, [&](const EmitterCounts& emitter) {
    return emitter.alive > 0 || (is_between_steps && emitter.just_died > 0) ||
           (info().scene.trail && emitter.spawned > 0);
  });
}

std::vector<EmitterCounts> OfflinePlayer::counts(InstanceId instance) {
  Pending<std::vector<EmitterCounts>> counts;
  submit([&](WGPUCommandEncoder encoder) { counts = engine_.read_counts(encoder, instance); });
  return gpu_.await(counts);
}

DrawStats OfflinePlayer::draw_stats() {
  Pending<DrawStats> stats;
  submit([&](WGPUCommandEncoder encoder) { stats = engine_.read_draw_stats(encoder); });
  return gpu_.await(stats);
}

Particles OfflinePlayer::particles(std::size_t emitter) {
  Pending<Particles> particles;
  submit([&](WGPUCommandEncoder encoder) { particles = engine_.read_particles(encoder, instance_, emitter); });
  return gpu_.await(particles);
}

}  // namespace mote::app
