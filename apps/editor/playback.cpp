#include "editor/playback.hpp"

#include <chrono>
#include <cmath>

namespace mote::editor {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr double longest_frame = 0.1;  // Of real time; a longer one drops the rest.

/// A crowd cannot be thinned, so on a slow GPU it slows down, where more steps would only make each frame slower.
constexpr double longest_crowd_frame = 0.035;
constexpr auto seeking_per_frame = 60ms;
constexpr double most_steps_in_a_submit = 64;

// Milliseconds. A software adapter aims to stay above 30 frames a second.
constexpr double target_on_gpu = 14;
constexpr double target_on_cpu = 28;

Engine make_engine(const app::Gpu& gpu) {
  EngineDesc desc = gpu.engine_desc(gpu.adapter().has_timestamps);
  desc.max_frame_seconds = most_steps_in_a_submit + 1;
  return app::unwrap(Engine::create(desc));
}

std::uint64_t capacity_of(const EffectInfo& effect) {
  std::uint64_t sum = 0;
  for (const EmitterInfo& emitter : effect.emitters) sum += emitter.capacity;
  return sum;
}

std::vector<float> default_of(const std::vector<ParamInfo>& params, const std::string& name) {
  const auto found = std::ranges::find(params, name, &ParamInfo::name);
  return found != params.end() ? found->value : std::vector<float>();
}

Governor make_governor(const app::Adapter& adapter, const EffectInfo& effect, Size size) {
  GovernorDesc desc{.target_milliseconds = adapter.is_software() ? target_on_cpu : target_on_gpu,
                    .particles = capacity_of(effect),
                    .size = size};
  if (adapter.type != WGPUAdapterType_DiscreteGPU)
    desc.adapter = adapter.is_software() ? AdapterKind::software : AdapterKind::integrated;
  return Governor(desc);
}

}  // namespace

Playback::Playback(app::Gpu& gpu, app::PlayOptions options)
    : gpu_(gpu), options_(std::move(options)), engine_(make_engine(gpu)), stage_(app::unwrap(Stage::create(engine_))) {}

Diagnostics Playback::load(const EffectSource& source) {
  is_drawn_ = false;
  needs_depth_ = true;
  if (effect_) {
    const std::vector<ParamInfo> params = info()->params;
    const Camera files_camera = info()->scene.camera;
    const double before = time();
    const std::uint64_t particles = capacity_of(*info());
    if (const Result<> reloaded = engine_.reload(*effect_, source); !reloaded) return reloaded.problems();
    schema_ = engine_.schema(*effect_);
    std::erase_if(options_.params, [&](const auto& set) {
      return default_of(params, set.first) != default_of(info()->params, set.first);
    });
    if (info()->scene.camera != files_camera) camera = info()->scene.camera;
    if (capacity_of(*info()) > 2 * particles) governor_.reset();
    const bool restarted = !has_begun();
    is_exact_ = restarted;
    // A paused trail is all history, and would hide the change.
    if (restarted || paused) stage_.clear_trails();
    if (sought_ || (restarted && paused)) seek(before);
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
  camera = info()->scene.camera;
  app::set_params(engine_, *effect, instance_, options_);
  return {};
}

void Playback::close() {
  if (effect_) engine_.unload(*effect_);
  effect_.reset();
  schema_ = built_in_schema();
  governor_.reset();
  sought_.reset();
  options_.params.clear();
  options_.seed.reset();
  stage_.clear_trails();
  costs_ = {};
  paused = false;
  is_exact_ = true;
}

double Playback::time_reached() const { return effect_ ? app::unwrap(engine_.time(instance_)).value_or(0) : 0; }

bool Playback::has_begun() const { return effect_ && app::unwrap(engine_.time(instance_)); }

void Playback::restart() {
  if (!effect_) return;
  app::unwrap(engine_.restart(instance_));
  needs_depth_ = true;
  stage_.clear_trails();
  sought_.reset();
  is_exact_ = true;
}

void Playback::seek(double time) {
  if (!effect_) return;
  const double rate = info()->steps_per_second;
  const double step_end = std::floor((std::max(time, 0.0) * rate) + 1e-6) / rate;
  if (!is_exact_ || step_end < time_reached()) restart();
  sought_ = step_end;
}

void Playback::step(int direction) {
  paused = true;
  if (!effect_) return;
  const double rate = info()->steps_per_second;
  // Going on needs no seek, which would undo what the pointer has done.
  stepping_ = direction > 0 && !sought_;
  if (!stepping_) seek((std::ceil((time() * rate) - 1e-4) + direction) / rate);
}

void Playback::reset_camera() {
  if (effect_) camera = info()->scene.camera;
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

void Playback::update(WGPUCommandEncoder encoder, double seconds, const Inputs& inputs) {
  app::unwrap(engine_.update(encoder, seconds, inputs));
  undrawn_seconds_ += seconds;
  if (seconds > 0 || is_exact_) simulated_share_ = inputs.simulated_share;
  if (seconds > 0 && (inputs.pointer || inputs.simulated_share < 1)) is_exact_ = false;
}

void Playback::render(WGPUCommandEncoder encoder, const Screen& screen) {
  Scene scene = effect_ ? info()->scene : Scene{};
  scene.camera = camera;
  if (std::exchange(drawn_camera_, camera) != camera && undrawn_seconds_ == 0) stage_.clear_trails();
  app::unwrap(stage_.render(encoder, scene,
                            {.size = screen.size,
                             .seconds = std::exchange(undrawn_seconds_, 0),
                             .target = screen.target,
                             .format = screen.format,
                             .mode = options_.mode,
                             .corner = screen.corner,
                             .pixel_ratio = screen.pixel_ratio,
                             .quality = quality()}));
}

/// Runs towards the time sought for as long as a frame can spare, with nothing thinned and no pointer. Only the last
/// stretch, which the trails will show, is drawn.
void Playback::pursue(double sought, const Screen& screen) {
  const Clock::time_point deadline = Clock::now() + seeking_per_frame;
  const double drawn_from = sought - trail_seconds(info()->scene);
  Screen unseen = screen;
  unseen.target = nullptr;
  for (double steps = 1; Clock::now() < deadline; steps = std::min(2 * steps, most_steps_in_a_submit)) {
    const double now = time_reached();
    const bool draws = now >= drawn_from - 1e-6 && info()->scene.trail;
    // Trails are drawn at whole ticks, however many submits it takes to reach one.
    const double stop =
        draws ? (std::floor((now * trail_ticks_per_second) + 1e-3) + 1) / trail_ticks_per_second : drawn_from;
    const double most = draws ? info()->steps_per_submit : std::min<double>(steps, info()->steps_per_submit);
    const double stride = std::min(most / info()->steps_per_second, stop - now);
    const double seconds = has_begun() ? std::clamp(sought - now, 0.0, std::max(stride, 1e-4)) : 0;
    submit([&](WGPUCommandEncoder encoder) {
      update(encoder, seconds, {.viewport = viewport_});
      if (draws && (seconds == 0 || now + seconds > std::min(stop, sought) - 1e-9)) render(encoder, unseen);
    });
    if (!draws) stage_.clear_trails();
    gpu_.finish();
    if (has_begun() && seconds >= sought - now) {
      sought_.reset();
      return;
    }
  }
}

void Playback::meet(const Screen& screen) {
  if (std::exchange(viewport_, screen.viewport()) != viewport_ && has_begun()) {
    is_exact_ = false;
    if (sought_) seek(*sought_);
  }
  if (effect_ && std::exchange(needs_depth_, false) && !has_begun() && info()->collides_with_depth) {
    // The stage gives the engine its solids' depth whenever it draws, and the first steps need that too.
    submit(
        [&](WGPUCommandEncoder encoder) { render(encoder, {.size = screen.size, .pixel_ratio = screen.pixel_ratio}); });
    stage_.clear_trails();
  }
}

void Playback::frame(double real_seconds, const Screen& screen, std::optional<Vec2> pointer, double idle_seconds) {
  real_seconds = std::min(real_seconds, effect_ && info()->has_crowds ? longest_crowd_frame : longest_frame);
  meet(screen);
  const bool seeks = sought_.has_value();
  if (sought_) pursue(*sought_, screen);
  if (effect_ && !governor_) governor_ = make_governor(gpu_.adapter(), *info(), screen.size);

  double seconds = paused || seeks ? 0 : real_seconds * speed;
  if (effect_)
    seconds = std::min(seconds, std::max(real_seconds, 1.0 * info()->steps_per_submit / info()->steps_per_second));
  const bool is_warming = !has_begun();
  if (std::exchange(stepping_, false) && effect_ && !seeks) {
    const double rate = info()->steps_per_second;
    seconds = ((std::floor((time() * rate) + 1e-4) + 1) / rate) - time();
  }
  // Live trails are drawn at whatever times the frames came, which a seek must not build on.
  if (seconds > 0 && !paused && effect_ && info()->scene.trail) is_exact_ = false;
  // Stepping from an exact state keeps it exact.
  Inputs inputs{.viewport = viewport_, .simulated_share = paused && is_exact_ ? 1 : quality().simulated};
  if (pointer && !paused) inputs.pointer = point_under(camera, viewport_, *pointer);

  submit([&](WGPUCommandEncoder encoder) {
    update(encoder, seconds, inputs);
    render(encoder, screen);
    if (effect_ && !awaited_counts_) awaited_counts_ = engine_.read_counts(encoder, instance_);
    awaited_timings_.push_back({.measured = engine_.read_timings(encoder)});
    if (governor_ && adaptive && !seeks && !is_warming)
      governor_->watch(awaited_timings_.back().for_governor, real_seconds);
  });
  is_drawn_ = true;
  collect_reports(std::max(real_seconds - idle_seconds, 0.0));
}

bool Playback::is_still(const Screen& screen) const {
  return paused && is_drawn_ && has_begun() && !sought_ && !stepping_ && camera == drawn_camera_ &&
         screen.viewport() == viewport_;
}

void Playback::collect_reports(double busy_seconds) {
  costs_.memory = engine_.memory();
  for (; !awaited_timings_.empty() && awaited_timings_.front().measured.get() != nullptr;
       awaited_timings_.pop_front()) {
    Result<Timings> timings = *awaited_timings_.front().measured.get();
    if (timings) costs_.frames.push_back(*timings);
    if (costs_.frames.size() > remembered_frames) costs_.frames.pop_front();
    // A software adapter shares the processor with the panels and the window system, so their time counts too.
    if (timings && gpu_.adapter().is_software()) timings->milliseconds = 1000 * busy_seconds;
    awaited_timings_.front().for_governor.fulfil(std::move(timings));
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
  const bool was_adaptive = std::exchange(adaptive, false);
  submit([&](WGPUCommandEncoder encoder) {
    render(encoder, {.target = picture.view(), .size = screen.size, .pixel_ratio = screen.pixel_ratio});
  });
  adaptive = was_adaptive;
  return picture.read();
}

Particles Playback::particles(std::size_t emitter) {
  Pending<Particles> answer;
  submit([&](WGPUCommandEncoder encoder) { answer = engine_.read_particles(encoder, instance_, emitter); });
  return gpu_.await(answer);
}

}  // namespace mote::editor
