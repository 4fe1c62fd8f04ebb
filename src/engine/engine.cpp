// The public API's edge: it turns failures into results.
#include "mote/engine.hpp"

#include "effect/reader.hpp"
#include "engine/impl.hpp"
#include "engine/validation.hpp"
#include "render/view_uniform.hpp"

namespace mote {
namespace {

constexpr double max_speed = 64;

/// Runs `request`, and turns a failure into a Pending that already holds the error.
template <class Request>
auto attempt_pending(Request&& request) {
  auto result = attempt(std::forward<Request>(request));
  if (result) return *result;
  std::invoke_result_t<Request> failed;
  failed.fulfil(result.problems());
  return failed;
}

}  // namespace

struct CompiledEffect::Impl {
  Engine engine;  ///< First, so that it outlives the version.
  EffectVersion version;

  static EffectVersion take(CompiledEffect& compiled, const Engine& user) {
    if (!compiled.impl_) fail("this compiled effect has been used already");
    if (compiled.impl_->engine.impl_ != user.impl_) fail("this effect was compiled by another engine");
    return std::move(compiled.impl_->version);
  }
};

CompiledEffect::CompiledEffect(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
CompiledEffect::CompiledEffect(CompiledEffect&&) noexcept = default;
CompiledEffect& CompiledEffect::operator=(CompiledEffect&&) noexcept = default;
CompiledEffect::~CompiledEffect() = default;

Result<Engine> Engine::create(const EngineDesc& desc) {
  return attempt([&] {
    check(desc);
    if (desc.shares_with != nullptr && desc.shares_with->context().device != desc.device)
      fail("engines can share only on one device");
    return Engine(std::make_shared<Impl>(desc));
  });
}

Engine::Engine(std::shared_ptr<Impl> impl) : impl_(std::move(impl)) {}
Engine::Engine(Engine&&) noexcept = default;
Engine& Engine::operator=(Engine&&) noexcept = default;
Engine::~Engine() = default;

Engine Engine::share() const { return Engine(impl_); }

gpu::Context& Engine::context() const { return impl_->context; }

const gpu::ViewOutputs& Engine::outputs(ViewId view) const { return impl_->find(view).outputs; }

Result<CompiledEffect> Engine::compile(const EffectSource& source, std::span<const ViewDesc> views) const {
  return attempt([&] {
    return CompiledEffect(std::make_unique<CompiledEffect::Impl>(CompiledEffect::Impl{
        share(), impl_->compile(source, {.threads = gpu::Threads::calling_thread, .views = views})}));
  });
}

Result<EffectId> Engine::load(const EffectSource& source) {
  return attempt([&] { return impl_->add(impl_->compile(source, {})); });
}

Result<EffectId> Engine::load(CompiledEffect compiled) {
  return attempt([&] { return impl_->add(CompiledEffect::Impl::take(compiled, *this)); });
}

Result<> Engine::reload(EffectId effect, const EffectSource& source) {
  return attempt([&] {
    LoadedEffect& found = impl_->find(effect);
    found.reload(impl_->compile(source, {.earlier_storage = found.version().storage()}));
  });
}

Result<> Engine::reload(EffectId effect, CompiledEffect compiled) {
  return attempt([&] { impl_->find(effect).reload(CompiledEffect::Impl::take(compiled, *this)); });
}

Result<> Engine::refresh_texture(WGPUCommandEncoder encoder, WGPUTextureView texture) {
  return attempt([&] {
    require(encoder, "encoder");
    require(texture, "texture");
    impl_->renderer.atlas().refresh(encoder, texture);
  });
}

Result<> Engine::finish_reload(EffectId effect) {
  return attempt([&] { impl_->find(effect).finish_reload(); });
}

void Engine::unload(EffectId effect) {
  const auto found = impl_->effects.find(effect);
  if (found == impl_->effects.end()) return;
  for (const InstanceHandles::Entry& entry : impl_->instances.entries()) {
    if (entry.effect == &found->second) impl_->instances.destroy(entry.id);
  }
  impl_->effects.erase(found);
  impl_->renderer.atlas().trim();
}

EffectState Engine::state(EffectId effect) const {
  return impl_->effects.contains(effect) ? impl_->find(effect).state() : EffectState::failed;
}

Diagnostics Engine::problems(EffectId effect) const {
  const Result<std::optional<Diagnostics>> found =
      attempt([&] { return std::optional(impl_->find(effect).problems()); });
  return found ? found->value_or(Diagnostics{}) : found.problems();
}

const EffectInfo* Engine::info(EffectId effect) const {
  return impl_->effects.contains(effect) ? &impl_->find(effect).info() : nullptr;
}

Schema Engine::schema(EffectId effect) const {
  return impl_->effects.contains(effect) ? schema_with(impl_->find(effect).version().modules) : built_in_schema();
}

Result<InstanceId> Engine::spawn(EffectId effect, const InstanceDesc& desc) {
  return attempt([&] {
    check(desc);
    LoadedEffect& found = impl_->find(effect);
    if (desc.destroy_when_done) found.watch_status();
    return impl_->instances.spawn(effect, found, desc);
  });
}

void Engine::destroy(InstanceId instance) { impl_->instances.destroy(instance); }

bool Engine::exists(InstanceId instance) const { return impl_->instances.find(instance) != nullptr; }

Result<> Engine::restart(InstanceId instance) {
  return attempt([&] {
    const InstanceHandles::Entry& entry = impl_->instances.at(instance);
    entry.effect->instances().restart(entry.index);
  });
}

Result<> Engine::stop(InstanceId instance) {
  return attempt([&] {
    const InstanceHandles::Entry& entry = impl_->instances.at(instance);
    entry.edit().timeline.stop();
    entry.effect->watch_status();
  });
}

Result<bool> Engine::is_done(InstanceId instance) {
  return attempt([&] {
    const InstanceHandles::Entry& entry = impl_->instances.at(instance);
    entry.effect->watch_status();
    impl_->status.receive(impl_->instances);
    return entry.instance().is_done();
  });
}

Result<bool> Engine::is_idle(InstanceId instance) {
  return attempt([&] {
    const InstanceHandles::Entry& entry = impl_->instances.at(instance);
    impl_->status.receive(impl_->instances);
    const Instance& found = entry.instance();
    return !entry.effect->version().shows_moving_scene && (found.is_done() || found.idle.is_idle);
  });
}

Result<std::optional<Bounds>> Engine::bounds(InstanceId instance) {
  return attempt([&]() -> std::optional<Bounds> {
    const InstanceHandles::Entry& entry = impl_->instances.at(instance);
    entry.effect->watch_bounds();
    impl_->status.receive(impl_->instances);
    const Aabb box = entry.effect->bounds(entry.instance());
    if (box.is_empty()) return std::nullopt;
    return Bounds{std::bit_cast<Vec3>(box.low), std::bit_cast<Vec3>(box.high)};
  });
}

Result<> Engine::burst(InstanceId instance, std::string_view emitter, std::uint32_t count, const BurstDesc& desc) {
  return attempt([&] {
    const InstanceHandles::Entry& entry = impl_->instances.at(instance);
    check(desc);
    entry.effect->burst(entry.index, emitter, count, desc);
  });
}

Result<> Engine::set_points(InstanceId instance, std::string_view input, const PointsDesc& desc) {
  return attempt([&] {
    const InstanceHandles::Entry& entry = impl_->instances.at(instance);
    entry.effect->set_input(entry.index, input, desc);
  });
}

Result<> Engine::set_mesh(InstanceId instance, std::string_view input, const MeshDesc& desc) {
  return attempt([&] {
    const InstanceHandles::Entry& entry = impl_->instances.at(instance);
    entry.effect->set_input(entry.index, input, desc);
  });
}

Result<> Engine::set_pose(InstanceId instance, std::string_view input, const PoseDesc& desc) {
  return attempt([&] {
    const InstanceHandles::Entry& entry = impl_->instances.at(instance);
    entry.effect->set_input(entry.index, input, desc);
  });
}

Result<EffectId> Engine::effect_of(InstanceId instance) const {
  return attempt([&] { return impl_->instances.at(instance).effect_id; });
}

std::vector<InstanceId> Engine::instances_of(EffectId effect) const {
  std::vector<InstanceId> found;
  if (!impl_->effects.contains(effect)) return found;
  for (const std::unique_ptr<Instance>& instance : impl_->find(effect).instances().all()) {
    if (instance) found.push_back(instance->id);
  }
  return found;
}

Result<Scene> Engine::scene(InstanceId instance) const {
  return attempt([&] {
    const InstanceHandles::Entry& entry = impl_->instances.at(instance);
    Scene scene = entry.effect->info().scene;
    entry.effect->instances().animate(entry.instance(), scene);
    return scene;
  });
}

Result<Camera> Engine::camera(InstanceId instance, double seconds) const {
  return attempt([&] {
    if (!std::isfinite(seconds)) fail("seconds must be finite, not {}", seconds);
    const InstanceHandles::Entry& entry = impl_->instances.at(instance);
    Camera camera = entry.effect->info().scene.camera;
    entry.effect->instances().animate(entry.instance(), camera, seconds);
    return camera;
  });
}

Result<std::optional<double>> Engine::time(InstanceId instance) const {
  return attempt([&] {
    const Timeline& timeline = impl_->instances.at(instance).instance().timeline;
    return timeline.is_warm() ? std::optional(timeline.time_shown()) : std::nullopt;
  });
}

Result<> Engine::move(InstanceId instance, const Mat4& world_from_local) {
  return attempt([&] {
    check_transform(world_from_local);
    impl_->instances.at(instance).edit().move(to_glm(world_from_local));
  });
}

Result<> Engine::teleport(InstanceId instance, const Mat4& world_from_local) {
  return attempt([&] {
    check_transform(world_from_local);
    impl_->instances.at(instance).edit().teleport(to_glm(world_from_local));
  });
}

Result<> Engine::set_speed(InstanceId instance, double speed) {
  return attempt([&] {
    if (std::isnan(speed) || speed < 0 || speed > max_speed)
      fail("a speed must be from 0 to {}, not {}", max_speed, speed);
    impl_->instances.at(instance).edit().speed = speed;
  });
}

Result<> Engine::set_param(InstanceId instance, std::string_view name, std::span<const float> value) {
  return attempt([&] {
    const InstanceHandles::Entry& entry = impl_->instances.at(instance);
    entry.effect->instances().set_param(entry.index, name, value);
  });
}

Result<> Engine::reset_param(InstanceId instance, std::string_view name) {
  return attempt([&] {
    const InstanceHandles::Entry& entry = impl_->instances.at(instance);
    entry.effect->instances().reset_param(entry.index, name);
  });
}

Result<> Engine::set_visible(InstanceId instance, bool is_visible) {
  return attempt([&] { impl_->instances.at(instance).edit().is_visible = is_visible; });
}

Result<> Engine::set_layers(InstanceId instance, std::uint32_t layers) {
  return attempt([&] { impl_->instances.at(instance).edit().layers = layers; });
}

Result<> Engine::set_filter(InstanceId instance, std::size_t emitter, const EmitterFilter& filter) {
  return attempt([&] {
    std::vector<EmitterInstance>& emitters = impl_->instances.at(instance).edit().emitters;
    if (emitter >= emitters.size()) fail("there is no emitter {}; the effect has {}", emitter, emitters.size());
    if (!(filter.births_from <= filter.births_until))
      fail("births cannot be from {} until {} seconds", filter.births_from, filter.births_until);
    emitters[emitter].filter = filter;
  });
}

Result<> Engine::set_colliders(std::span<const Collider> colliders) {
  return attempt([&] { impl_->colliders.set_shapes(colliders); });
}

Result<> Engine::shift_origin(const Vec3& offset) {
  return attempt([&] {
    check_finite(offset, "the offset");
    const glm::vec3 translation = -to_glm(offset);
    for (auto& [id, effect] : impl_->effects) effect.translate(translation);
    impl_->colliders.translate(translation);
    impl_->events.translate(translation);
    impl_->status.translate(translation);
    impl_->recent_views.translate(translation);
  });
}

EventList Engine::take_events() { return impl_->events.take(); }

Result<> Engine::update(WGPUCommandEncoder encoder, double seconds, const Inputs& inputs) {
  return attempt([&] { impl_->update(encoder, std::min(seconds, impl_->max_frame_seconds), inputs, nullptr); });
}

Result<> Engine::advance(WGPUCommandEncoder encoder, InstanceId instance, double seconds, const Inputs& inputs) {
  return attempt([&] { impl_->update(encoder, seconds, inputs, &impl_->instances.at(instance)); });
}

Result<> Engine::warm_up(WGPUCommandEncoder encoder, const WarmUpGoal& goal) {
  return attempt([&] { impl_->warm_up(encoder, goal); });
}

WarmUpInfo Engine::warm_up_info() const {
  return {impl_->warm_up_seconds_left(), impl_->deferral != Impl::Deferral::none, impl_->work_budget.left > 0};
}

FrameNeeds Engine::needs() const {
  return {.depth_attachment = impl_->any_effect(&LoadedEffect::needs_depth_attachment),
          .collision_depth =
              impl_->any_effect([](const LoadedEffect& effect) { return effect.info().collides_with_depth; })};
}

Result<> Engine::collide_with(WGPUCommandEncoder encoder, const ViewDesc& desc) {
  return attempt([&] {
    require(encoder, "encoder");
    check(desc);
    impl_->renderer.check_textures(desc);
    impl_->colliders.set_depth(encoder, within_viewport(desc), impl_->renderer.scene_depth());
  });
}

Result<ViewId> Engine::prepare(WGPUCommandEncoder encoder, const ViewDesc& desc) {
  return attempt(
      [&] { return impl_->views.emplace(ViewId{++impl_->last_id}, impl_->prepare(encoder, desc)).first->first; });
}

Result<> Engine::draw(WGPURenderPassEncoder pass, ViewId view) {
  return attempt([&] {
    require(pass, "render pass");
    impl_->find(view).record(pass);
  });
}

Result<ViewInfo> Engine::view_info(ViewId view) const {
  return attempt([&] { return ViewInfo{impl_->find(view).filled_target, impl_->find(view).draws.size()}; });
}

void Engine::release(ViewId view) {
  if (const auto entry = impl_->views.extract(view)) impl_->renderer.release(entry.mapped());
}

Pending<DrawStats> Engine::read_draw_stats(WGPUCommandEncoder encoder) {
  return attempt_pending([&] {
    require(encoder, "encoder");
    return impl_->renderer.read_stats(encoder);
  });
}

bool Engine::is_compiling() const { return impl_->context.device.is_compiling(); }

void Engine::submitted() {
  impl_->end_views();
  impl_->work_budget.left = work_per_submit;
  impl_->renderer.submitted();
  impl_->context.submitted();
}

Pending<std::vector<EmitterCounts>> Engine::read_counts(WGPUCommandEncoder encoder, InstanceId instance) {
  return attempt_pending([&] {
    const InstanceHandles::Entry& entry = impl_->instances.at(instance);
    impl_->refresh(encoder);
    return entry.effect->read_counts(impl_->context, encoder, entry.index);
  });
}

Pending<Particles> Engine::read_particles(WGPUCommandEncoder encoder, InstanceId instance, std::size_t emitter) {
  return attempt_pending([&] {
    const InstanceHandles::Entry& entry = impl_->instances.at(instance);
    impl_->refresh(encoder);
    return entry.effect->read_particles(impl_->context, encoder, entry.index, emitter);
  });
}

Pending<Timings> Engine::read_timings(WGPUCommandEncoder encoder) {
  return attempt_pending([&] {
    require(encoder, "encoder");
    return impl_->context.timer.read(encoder, impl_->context.transfers);
  });
}

MemoryUse Engine::memory() const {
  return {.particle_state = impl_->groups.bytes(), .total = impl_->context.device.allocated()};
}

}  // namespace mote
