#include "editor/playback.hpp"

#include <chrono>
#include <cmath>

#include "common/render_target.hpp"

namespace mote::editor {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr auto seeking_per_frame = 60ms;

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
  app::unwrap(player_.play(*effect, instance_));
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
  costs_ = {};
  settings().paused = false;
}

void Playback::restart() {
  if (effect_) app::unwrap(player_.restart());
}

void Playback::seek(double time) {
  if (!effect_) return;
  const double rate = info()->steps_per_second;
  app::unwrap(player_.seek(std::floor((std::max(time, 0.0) * rate) + 1e-6) / rate));
}

void Playback::step(int direction) {
  settings().paused = true;
  if (effect_) app::unwrap(player_.step(direction > 0));
}

void Playback::reset_camera() {
  if (effect_) camera() = info()->scene.camera;
}

void Playback::submit(const std::function<void(WGPUCommandEncoder)>& record) {
  // What the engine has recorded must reach the GPU even if something after it fails, as a picture too large does.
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

PlayerFrame Playback::frame_for(const Screen& screen) const {
  return {.picture = {.size = screen.size,
                      .target = screen.target,
                      .format = screen.format,
                      .mode = options_.mode,
                      .corner = screen.corner,
                      .pixel_ratio = screen.pixel_ratio}};
}

/// For as long as a frame can spare.
void Playback::continue_seek(const Screen& screen) {
  const Clock::time_point deadline = Clock::now() + seeking_per_frame;
  for (Clock::time_point began = Clock::now(); is_seeking() && began < deadline; began = Clock::now()) {
    for (SeekStatus status = SeekStatus::more; status == SeekStatus::more;)
      submit(
          [&](WGPUCommandEncoder encoder) { status = app::unwrap(player_.continue_seek(encoder, frame_for(screen))); });
    gpu_.finish();
    player_.end_seek_batch(std::chrono::duration<double, std::milli>(Clock::now() - began).count());
  }
}

void Playback::frame(double real_seconds, const Screen& screen, std::optional<Vec2> pointer, double idle_seconds) {
  // The frame in which a seek ends shows the time that was sought.
  if (is_seeking()) real_seconds = 0;
  continue_seek(screen);
  PlayerFrame frame = frame_for(screen);
  frame.pointer = pointer;
  submit([&](WGPUCommandEncoder encoder) {
    app::unwrap(player_.frame(encoder, real_seconds, frame));
    if (effect_ && !awaited_counts_) awaited_counts_ = engine_.read_counts(encoder, instance_);
    awaited_timings_.push_back({.measured = engine_.read_timings(encoder)});
    player_.watch(awaited_timings_.back().for_player);
  });
  collect_reports(std::max(real_seconds - idle_seconds, 0.0));
}

bool Playback::is_still(const Screen& screen) const { return player_.is_still(frame_for(screen)); }

void Playback::collect_reports(double busy_seconds) {
  costs_.memory = engine_.memory();
  for (; !awaited_timings_.empty() && awaited_timings_.front().measured.get() != nullptr;
       awaited_timings_.pop_front()) {
    Result<Timings> timings = *awaited_timings_.front().measured.get();
    if (timings) costs_.frames.push_back(*timings);
    if (costs_.frames.size() > remembered_frames) costs_.frames.pop_front();
    // A software adapter shares the processor with the panels and the window system, so their time counts too.
    if (timings && gpu_.adapter().is_software()) timings->milliseconds = 1000 * busy_seconds;
    awaited_timings_.front().for_player.fulfil(std::move(timings));
  }
  const Result<std::vector<EmitterCounts>>* counts = awaited_counts_ ? awaited_counts_->get() : nullptr;
  if (counts == nullptr) return;
  costs_.counts = {};
  for (const EmitterCounts& emitter : *counts ? **counts : std::vector<EmitterCounts>()) {
    costs_.counts.alive += emitter.alive;
    costs_.counts.spawned += emitter.spawned;
    costs_.counts.overflowed += emitter.overflowed;
    costs_.counts.invalid += emitter.invalid;
    costs_.counts.was_crowded |= emitter.was_crowded;
    costs_.counts.was_softened |= emitter.was_softened;
  }
  awaited_counts_.reset();
}

Image Playback::screenshot(const Screen& screen) {
  const app::RenderTarget picture(gpu_, screen.size);
  const bool was_adaptive = std::exchange(settings().adaptive, false);
  submit([&](WGPUCommandEncoder encoder) {
    app::unwrap(player_.render(
        encoder, frame_for({.target = picture.view(), .size = screen.size, .pixel_ratio = screen.pixel_ratio})));
  });
  settings().adaptive = was_adaptive;
  return picture.read();
}

Particles Playback::particles(std::size_t emitter) {
  Pending<Particles> answer;
  submit([&](WGPUCommandEncoder encoder) { answer = engine_.read_particles(encoder, instance_, emitter); });
  return gpu_.await(answer);
}

}  // namespace mote::editor
