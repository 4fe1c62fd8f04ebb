#include "editor/playback.hpp"

#include <chrono>

#include "common/render_target.hpp"

namespace mote::editor {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr auto seek_budget_per_frame = 60ms;

AdapterKind kind_of(const app::Adapter& adapter) {
  if (adapter.type == WGPUAdapterType_DiscreteGPU) return AdapterKind::discrete;
  return adapter.is_software() ? AdapterKind::software : AdapterKind::integrated;
}

std::vector<float> default_of(const std::vector<ParamInfo>& params, const std::string& name) {
  const auto found = std::ranges::find(params, name, &ParamInfo::name);
  return found != params.end() ? found->value : std::vector<float>();
}

}  // namespace

Playback::Playback(app::Gpu& gpu, app::PlayOptions options)
    : gpu_(gpu),
      options_(std::move(options)),
      engine_(app::unwrap(Engine::create(gpu.engine_desc(gpu.adapter().has_timestamps)))),
      player_(app::unwrap(Player::create(engine_, {.adapter = kind_of(gpu.adapter())}))) {}

Diagnostics Playback::load(const EffectSource& source) {
  if (effect_) {
    const std::vector<ParamInfo> params = info()->params;
    if (const Result<> reloaded = engine_.reload(*effect_, source); !reloaded) return reloaded.problems();
    schema_ = engine_.schema(*effect_);
    std::erase_if(options_.params, [&](const auto& set) {
      return default_of(params, set.first) != default_of(info()->params, set.first);
    });
    return {};
  }
  const Result<EffectId> effect = engine_.load(source);
  const Result<InstanceId> instance = effect ? engine_.spawn(*effect, {.seed = options_.seed}) : effect.problems();
  if (!instance) {
    if (effect) engine_.unload(*effect);
    return instance.problems();
  }
  effect_ = *effect;
  instance_ = *instance;
  schema_ = engine_.schema(*effect);
  app::unwrap(player_.play(instance_));
  app::set_params(engine_, *effect, instance_, options_);
  return {};
}

void Playback::close() {
  player_.close();
  if (effect_) engine_.unload(*effect_);
  effect_.reset();
  schema_ = built_in_schema();
  options_.params.clear();
  options_.seed.reset();
  stats_ = {};
  settings().paused = false;
}

void Playback::restart() {
  if (effect_) app::unwrap(player_.restart());
}

void Playback::seek(double time) {
  if (effect_) app::unwrap(player_.seek(app::last_step_end(*info(), std::max(time, 0.0))));
}

void Playback::step(int direction) {
  settings().paused = true;
  if (effect_) app::unwrap(player_.step(direction > 0));
}

std::vector<std::string> Playback::command_line_flags() const {
  std::vector<std::string> flags{"--adapter=" + gpu_.adapter().name};
  if (options_.seed) flags.push_back(fmt::format("--seed={}", *options_.seed));
  for (const auto& [name, value] : options_.params) flags.push_back(fmt::format("--set={}={}", name, value));
  return flags;
}

Camera Playback::file_camera() const { return effect_ ? app::unwrap(engine_.camera(instance_)) : camera(); }

void Playback::submit(const std::function<void(WGPUCommandEncoder)>& record) {
  // The engine's commands must be submitted even if a later call fails, as it does for an oversized image.
  std::exception_ptr failure;
  gpu_.submit([&](WGPUCommandEncoder encoder) {
    try {
      record(encoder);
    } catch (const app::Error&) {
      failure = std::current_exception();
    }
  });
  engine_.submitted();
  if (failure) std::rethrow_exception(failure);
}

PlayerFrame Playback::frame_for(const Viewport& viewport) const {
  return {.picture = {.size = viewport.size,
                      .target = viewport.target,
                      .format = viewport.format,
                      .mode = options_.mode,
                      .corner = viewport.corner,
                      .pixel_ratio = viewport.pixel_ratio}};
}

/// Advances the seek until this frame's time budget is spent.
void Playback::continue_seek(const Viewport& viewport) {
  const Clock::time_point deadline = Clock::now() + seek_budget_per_frame;
  for (Clock::time_point began = Clock::now(); is_seeking() && began < deadline; began = Clock::now()) {
    for (SeekStatus status = SeekStatus::more; status == SeekStatus::more;) {
      submit([&](WGPUCommandEncoder encoder) {
        status = app::unwrap(player_.continue_seek(encoder, frame_for(viewport)));
      });
    }
    gpu_.finish();
    player_.end_seek_batch(std::chrono::duration<double, std::milli>(Clock::now() - began).count());
  }
}

void Playback::frame(double real_seconds, const Viewport& viewport, std::optional<Vec2> pointer, double idle_seconds) {
  // The frame in which a seek ends shows exactly the target time.
  if (is_seeking()) real_seconds = 0;
  continue_seek(viewport);
  PlayerFrame frame = frame_for(viewport);
  frame.pointer = pointer;
  submit([&](WGPUCommandEncoder encoder) {
    app::unwrap(player_.frame(encoder, real_seconds, frame));
    if (effect_ && !pending_counts_) pending_counts_ = engine_.read_counts(encoder, instance_);
    pending_timings_.push_back({.measured = engine_.read_timings(encoder)});
    player_.watch(pending_timings_.back().for_player);
  });
  collect_reports(std::max(real_seconds - idle_seconds, 0.0));
}

bool Playback::is_still(const Viewport& viewport) const { return player_.is_still(frame_for(viewport)); }

void Playback::collect_reports(double busy_seconds) {
  stats_.memory = engine_.memory();
  for (; !pending_timings_.empty() && pending_timings_.front().measured.get() != nullptr;
       pending_timings_.pop_front()) {
    Result<Timings> timings = *pending_timings_.front().measured.get();
    if (timings) stats_.frames.push_back(*timings);
    if (stats_.frames.size() > timing_history_size) stats_.frames.pop_front();
    // A software adapter shares the CPU with the UI and the window system, so their time counts too.
    if (timings && gpu_.adapter().is_software()) timings->milliseconds = 1000 * busy_seconds;
    pending_timings_.front().for_player.fulfil(std::move(timings));
  }
  const Result<std::vector<EmitterCounts>>* counts = pending_counts_ ? pending_counts_->get() : nullptr;
  if (counts == nullptr) return;
  stats_.counts = {};
  for (const EmitterCounts& emitter : *counts ? **counts : std::vector<EmitterCounts>()) {
    stats_.counts.alive += emitter.alive;
    stats_.counts.spawned += emitter.spawned;
    stats_.counts.overflowed += emitter.overflowed;
    stats_.counts.invalid += emitter.invalid;
    stats_.counts.was_crowded |= emitter.was_crowded;
    stats_.counts.was_softened |= emitter.was_softened;
  }
  pending_counts_.reset();
}

Image Playback::screenshot(const Viewport& viewport) {
  const app::RenderTarget image(gpu_, viewport.size);
  const bool was_adaptive = std::exchange(settings().adaptive, false);
  submit([&](WGPUCommandEncoder encoder) {
    app::unwrap(player_.render(
        encoder, frame_for({.target = image.view(), .size = viewport.size, .pixel_ratio = viewport.pixel_ratio})));
  });
  settings().adaptive = was_adaptive;
  return image.read();
}

Particles Playback::particles(std::size_t emitter) {
  Pending<Particles> readback;
  submit([&](WGPUCommandEncoder encoder) { readback = engine_.read_particles(encoder, instance_, emitter); });
  return gpu_.await(readback);
}

}  // namespace mote::editor
