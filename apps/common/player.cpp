#include "common/player.hpp"

#include <algorithm>
#include <cmath>

#include "common/interrupt.hpp"

namespace mote::app {
namespace {

constexpr double most_steps_in_a_submit = 32;

// Times this close, in steps or ticks, are the same time written with different rounding.
constexpr double slack = 1e-6;

Engine make_engine(const Gpu& gpu, bool timed) {
  EngineDesc desc = gpu.engine_desc(timed);
  // No time may be dropped, even at one step a second.
  desc.max_frame_seconds = most_steps_in_a_submit + 1;
  return unwrap(Engine::create(desc));
}

}  // namespace

Size PlayOptions::size_in_pixels() const {
  const auto scaled = [&](std::uint32_t side) {
    return static_cast<std::uint32_t>(std::clamp(std::round(side * double{scale}), 1.0, 4294967295.0));
  };
  return {scaled(size.width), scaled(size.height)};
}

void set_params(Engine& engine, EffectId effect, InstanceId instance, const PlayOptions& options) {
  for (const auto& [name, text] : options.params) {
    const Result<std::vector<float>> value = parse_param(text, engine.info(effect)->scene.tonemap == Tonemap::raw);
    const Result<> set = value ? engine.set_param(instance, name, *value) : value.problems();
    if (!set) fail<UsageError>("--set {}: {}", name, set.problems().front().message);
  }
}

Player::Player(Gpu& gpu, const EffectFile& file, PlayOptions options)
    : gpu_(gpu),
      options_(std::move(options)),
      engine_(make_engine(gpu, options_.timed)),
      effect_(unwrap(engine_.load(file.source()))) {
  instance_ = unwrap(engine_.spawn(effect_, {.seed = options_.seed}));
  set_params(engine_, effect_, instance_, options_);
  submit([&](WGPUCommandEncoder encoder) {
    // The stage gives the engine its solids' depth whenever it draws, and the first steps need that too.
    if (info().collides_with_depth) render(encoder, nullptr);
    if (stage_) stage_->clear_trails();
    update(encoder, 0, 0);
  });
}

void Player::submit(const std::function<void(WGPUCommandEncoder)>& record) {
  check_interrupt();
  gpu_.submit(record);
  engine_.submitted();
}

std::optional<Vec3> Player::pointer_at(double time) const {
  const std::vector<PointerKey>& keys = options_.pointer;
  const auto next = std::ranges::upper_bound(keys, time, {}, &PointerKey::time);
  if (next == keys.begin()) return std::nullopt;
  const PointerKey& last = *std::prev(next);
  Vec2 pixel = last.pixel;
  if (next != keys.end()) {
    const auto share = static_cast<float>((time - last.time) / (next->time - last.time));
    pixel = {std::lerp(pixel[0], next->pixel[0], share), std::lerp(pixel[1], next->pixel[1], share)};
  }
  return point_under(info().scene.camera, options_.viewport(), pixel);
}

void Player::update(WGPUCommandEncoder encoder, double time, double step_end) {
  const Inputs inputs{.viewport = options_.viewport(), .pointer = pointer_at(step_end)};
  unwrap(engine_.update(encoder, time - time_, inputs));
  time_ = time;
}

void Player::warm_up(bool draws_trails) {
  const auto is_warm = [&] { return unwrap(engine_.time(instance_)).has_value(); };
  while (!is_warm()) {
    submit([&](WGPUCommandEncoder encoder) {
      if (draws_trails) render(encoder, nullptr);
      if (!is_warm()) update(encoder, 0, 0);
    });
  }
}

void Player::advance_to(double time) {
  warm_up(false);
  // Inputs hold for a whole update, so a moving pointer needs an update for each step.
  const double stride =
      options_.pointer.empty() ? std::min<double>(info().steps_per_submit, most_steps_in_a_submit) : 1;
  const double rate = info().steps_per_second;
  while (time_ < time) {
    const double step_end = (std::floor((time_ * rate) + slack) + stride) / rate;
    const double last_step_end = std::ceil((time * rate) - slack) / rate;
    submit([&](WGPUCommandEncoder encoder) {
      update(encoder, std::min(step_end, time), std::min(step_end, last_step_end));
    });
  }
}

void Player::render(WGPUCommandEncoder encoder, const RenderTarget* target, float share, const RenderTarget* underlay) {
  if (!stage_) stage_ = unwrap(Stage::create(engine_));
  StageFrame frame{.size = options_.size_in_pixels(),
                   .seconds = time_ - std::exchange(time_drawn_, time_),
                   .mode = options_.mode,
                   .pixel_ratio = options_.scale,
                   .transparent = options_.transparent,
                   .straight_alpha = true,
                   .is_sprite = options_.is_sprite,
                   .share = share,
                   .underlay = underlay != nullptr ? underlay->view() : nullptr};
  if (target != nullptr) {
    frame.target = target->view();
    frame.format = target->format();
    frame.linear = target->is_linear();
    frame.is_underlay = target->format() == WGPUTextureFormat_RGBA32Float;
    if (!frame.linear) frame.storage_size = frame.size;
  }
  unwrap(stage_->render(encoder, info().scene, frame));
}

void Player::show(double time, const RenderTarget& picture, float share, const RenderTarget* underlay) {
  warm_up(info().scene.trail.has_value());
  const double ticks = time * trail_ticks_per_second;
  for (; info().scene.trail && static_cast<double>(next_tick_) < ticks - slack; ++next_tick_) {
    advance_to(static_cast<double>(next_tick_) / trail_ticks_per_second);
    submit([&](WGPUCommandEncoder encoder) { render(encoder, nullptr); });
  }
  advance_to(time);
  submit([&](WGPUCommandEncoder encoder) { render(encoder, &picture, share, underlay); });
  next_tick_ = static_cast<std::uint64_t>(ticks + slack) + 1;
}

Pending<Timings> Player::play_timed_frame(double seconds, const RenderTarget* picture) {
  warm_up(picture != nullptr && info().scene.trail);
  Pending<Timings> timings;
  submit([&](WGPUCommandEncoder encoder) {
    update(encoder, time_ + seconds, time_ + seconds);
    if (picture != nullptr) render(encoder, picture);
    timings = engine_.read_timings(encoder);
  });
  return timings;
}

bool Player::may_show(const std::vector<EmitterCounts>& counts) const {
  const double steps = time_ * info().steps_per_second;
  const bool is_between_steps = std::abs(steps - std::round(steps)) > slack;
  return std::ranges::any_of(counts, [&](const EmitterCounts& emitter) {
    return emitter.alive > 0 || (is_between_steps && emitter.just_died > 0) ||
           (info().scene.trail && emitter.spawned > 0);
  });
}

std::vector<EmitterCounts> Player::counts(InstanceId instance) {
  warm_up(false);
  Pending<std::vector<EmitterCounts>> counts;
  submit([&](WGPUCommandEncoder encoder) { counts = engine_.read_counts(encoder, instance); });
  return gpu_.await(counts);
}

Particles Player::particles(std::size_t emitter) {
  warm_up(false);
  Pending<Particles> particles;
  submit([&](WGPUCommandEncoder encoder) { particles = engine_.read_particles(encoder, instance_, emitter); });
  return gpu_.await(particles);
}

}  // namespace mote::app
