#include "common/offline_player.hpp"

#include <algorithm>
#include <cmath>

#include "common/interrupt.hpp"

namespace mote::app {
namespace {

Engine make_engine(const Gpu& gpu, bool timed) {
  EngineDesc desc = gpu.engine_desc(timed);
  // A timed frame may be a whole step, at one step a second.
  desc.max_frame_seconds = 1;
  return unwrap(Engine::create(desc));
}

}  // namespace

OfflinePlayer::OfflinePlayer(Gpu& gpu, const EffectFile& file, PlayOptions options)
    : gpu_(gpu),
      options_(std::move(options)),
      engine_(make_engine(gpu, options_.timed)),
      effect_(unwrap(engine_.load(file.source()))),
      instance_(unwrap(engine_.spawn(effect_, {.seed = options_.seed}))),
      player_(unwrap(Player::create(engine_, {.lazy_stage = true}))) {
  set_params(engine_, effect_, instance_, options_);
  player_.settings().adaptive = false;
  unwrap(player_.play(instance_));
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
  PlayerFrame frame = frame_for(&target);
  frame.picture.share = accumulation.weight;
  frame.picture.underlay = accumulation.earlier != nullptr ? accumulation.earlier->view() : nullptr;
  frame.picture.is_underlay = accumulation.has_later;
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
