#include "mote/engine.hpp"

#include <glm/matrix.hpp>

#include "effect/reader.hpp"
#include "engine/impl.hpp"

namespace mote {
namespace {

constexpr double max_start_time = 1e9;
constexpr double max_speed = 64;
constexpr float max_pixel_ratio = 16;
constexpr float min_fraction = 1e-4F;

// The estimated cost of drawing a view. See sim/work.hpp.
constexpr double dispatches_per_view = 16;
constexpr double work_per_pixel = 4;
constexpr double work_per_drawn_slot = 16;

glm::mat4 checked_matrix(const Mat4& matrix, std::string_view name) {
  if (!all_finite(matrix)) fail("{} holds a number that is not finite", name);
  return to_glm(matrix);
}

void check_fraction(float fraction, std::string_view name) {
  if (std::isnan(fraction) || fraction < min_fraction || fraction > 1)
    fail("{} must be from {} to 1, not {}", name, min_fraction, fraction);
}

void require(const void* handle, std::string_view name) {
  if (handle == nullptr) fail("the {} is null", name);
}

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

Engine::Impl::Impl(const EngineDesc& desc)
    : context(desc.device, desc.memory_limit, desc.nanoseconds_per_timestamp),
      max_frame_seconds(desc.max_frame_seconds),
      step_resources(context),
      renderer(context, desc.avoids_idle_workgroups) {}

LoadedEffect& Engine::Impl::find(EffectId id) {
  const auto found = effects.find(id);
  if (found == effects.end()) fail("this effect has been unloaded, or was never loaded");
  return found->second;
}

Engine::Impl::InstanceRow Engine::Impl::find(InstanceId id) const {
  const auto found = instances.find(id);
  if (found == instances.end()) fail("this instance has been destroyed, or was never spawned");
  return found->second;
}

Timeline& Engine::Impl::timeline(InstanceId id) const {
  const auto [effect, row] = find(id);
  return effect->instances().edit(row).timeline;
}

const PreparedView& Engine::Impl::find(ViewId id) const {
  const auto found = views.find(id);
  if (found == views.end()) fail("this view has expired: it lasts from prepare() to the next update() or submitted()");
  return found->second;
}

void Engine::Impl::update(WGPUCommandEncoder encoder, double seconds, const Inputs& given,
                          std::optional<InstanceRow> only) {
  require(encoder, "encoder");
  if (!std::isfinite(seconds) || seconds < 0) fail("time cannot advance by {} seconds", seconds);
  if (!all_finite(given.viewport) || !all_finite(given.pointer.value_or(Vec3{}))) fail("the inputs must be finite");
  check_fraction(given.simulated_share, "simulated_share");
  context.device.check_late_errors();
  views.clear();
  inputs = given;
  const bool can_defer = any_effect(&LoadedEffect::shows_trails) && warm_up_seconds_left() > 0;
  const WarmUpGoal goal{.seconds_left = can_defer && deferral != Deferral::deferred ? infinity : 0};
  if (only) {
    only->effect->update(encoder, {seconds, only->row}, inputs, goal, work_budget);
  } else {
    for (auto& [id, effect] : effects) effect.update(encoder, {seconds}, inputs, goal, work_budget);
  }
  deferral = can_defer && warm_up_seconds_left() > 0 ? Deferral::deferred : Deferral::none;
}

double Engine::Impl::warm_up_seconds_left() const {
  double longest = 0;
  for (const auto& [id, effect] : effects) {
    const WarmUpState state = effect.warm_up_state();
    if (state.any_is_warm) return 0;
    longest = std::max(longest, state.seconds_left);
  }
  return longest;
}

PreparedView Engine::Impl::prepare(WGPUCommandEncoder encoder, const ViewDesc& desc) {
  require(encoder, "encoder");
  if (desc.size.width == 0 || desc.size.height == 0) return {};
  checked_matrix(desc.view_from_world, "view_from_world");
  checked_matrix(desc.clip_from_view, "clip_from_view");
  check_fraction(desc.drawn_share, "drawn_share");
  if (std::isnan(desc.pixel_ratio) || desc.pixel_ratio <= 0 || desc.pixel_ratio > max_pixel_ratio)
    fail("pixel_ratio must be above 0 and at most {}", max_pixel_ratio);
  if (desc.empty_target != nullptr && desc.target.color != WGPUTextureFormat_RGBA16Float)
    fail("an empty_target must be RGBA16Float");
  if (!(desc.white > 0)) fail("white must be above 0");
  if (desc.target.color == WGPUTextureFormat_Undefined) fail("the target's colour format is undefined");
  if (!all_finite(desc.light.direction) || !all_finite(desc.light.color) || !all_finite(desc.light.ambient))
    fail("the light holds a number that is not finite");
  std::vector<Batch> batches;
  for (auto& [id, effect] : effects) effect.add_batches(encoder, batches);
  if (deferral == Deferral::taken_by_host) {
    // The views that a host draws of a warm-up count against its budget.
    work_budget -= work_of(dispatches_per_view, work_per_pixel * desc.size.width * desc.size.height);
    for (const auto& [id, effect] : effects) work_budget -= work_per_drawn_slot * effect.slots();
  }
  return renderer.prepare(encoder, desc, batches);
}

void Engine::Impl::collide_with(WGPUCommandEncoder encoder, const ViewDesc& desc) {
  require(encoder, "encoder");
  const glm::dmat4 clip_from_world = glm::dmat4(checked_matrix(desc.clip_from_view, "clip_from_view")) *
                                     glm::dmat4(checked_matrix(desc.view_from_world, "view_from_world"));
  wgsl::CollisionView collision_view{.clip_from_world = clip_from_world,
                                     .world_from_clip = glm::inverse(clip_from_world)};
  if (desc.depth != nullptr && desc.size.width > 0 && desc.size.height > 0) {
    // If this fails, steps must still have a texture to bind.
    if (step_resources.collision_depth.size() != desc.size)
      step_resources.collision_depth = gpu::Texture(context.device, SceneDepth::merged_desc(desc.size));
    renderer.scene_depth().merge(encoder, desc, nullptr, step_resources.collision_depth);
    collision_view.depth_sign = desc.reversed_depth ? -1 : 1;
  }
  context.transfers.upload(encoder, step_resources.collision_view.get(), gpu::bytes_of(collision_view));
}

Result<Engine> Engine::create(const EngineDesc& desc) {
  return attempt([&] {
    require(desc.device, "device");
    if (!(desc.max_frame_seconds > 0) || std::isinf(desc.max_frame_seconds))
      fail("max_frame_seconds must be above 0 and finite");
    return Engine(std::make_shared<Impl>(desc));
  });
}

Engine::Engine(std::shared_ptr<Impl> impl) : impl_(std::move(impl)) {}
Engine::Engine(Engine&&) noexcept = default;
Engine& Engine::operator=(Engine&&) noexcept = default;
Engine::~Engine() = default;

Engine Engine::share() const { return Engine(impl_); }

gpu::Context& Engine::context() const { return impl_->context; }

Result<EffectId> Engine::load(const EffectSource& source) {
  return attempt([&] {
    // Otherwise an earlier object's error would be reported at a line of this effect.
    impl_->context.device.check_late_errors();
    LoadedEffect effect({impl_->context, impl_->step_resources, impl_->asset_textures, impl_->renderer},
                        read_effect(source));
    return impl_->effects.emplace(EffectId{++impl_->last_id}, std::move(effect)).first->first;
  });
}

Result<> Engine::reload(EffectId effect, const EffectSource& source) {
  return attempt([&] { impl_->find(effect).reload(read_effect(source)); });
}

Result<> Engine::finish_reload(EffectId effect) {
  return attempt([&] { impl_->find(effect).finish_reload(); });
}

void Engine::unload(EffectId effect) {
  const auto found = impl_->effects.find(effect);
  if (found == impl_->effects.end()) return;
  std::erase_if(impl_->instances, [&](const auto& entry) { return entry.second.effect == &found->second; });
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
  return impl_->effects.contains(effect) ? schema_with(impl_->find(effect).modules()) : built_in_schema();
}

Result<InstanceId> Engine::spawn(EffectId effect, const InstanceDesc& desc) {
  return attempt([&] {
    checked_matrix(desc.world_from_local, "world_from_local");
    if (std::isnan(desc.start_time) || desc.start_time < 0 || desc.start_time > max_start_time) {
      fail("start_time must be from 0 to {} seconds", max_start_time);
    }
    LoadedEffect& found = impl_->find(effect);
    return impl_->instances.emplace(InstanceId{++impl_->last_id}, Impl::InstanceRow{&found, found.spawn(desc)})
        .first->first;
  });
}

void Engine::destroy(InstanceId instance) {
  if (const auto entry = impl_->instances.extract(instance))
    entry.mapped().effect->instances().erase(entry.mapped().row);
}

Result<> Engine::restart(InstanceId instance) {
  return attempt([&] {
    const auto [effect, row] = impl_->find(instance);
    effect->instances().restart(row);
  });
}

Result<> Engine::stop(InstanceId instance) {
  return attempt([&] { impl_->timeline(instance).stop(); });
}

Result<bool> Engine::is_done(InstanceId instance) {
  return attempt([&] {
    const auto [effect, row] = impl_->find(instance);
    return effect->is_done(row);
  });
}

Result<> Engine::burst(InstanceId instance, std::string_view emitter, std::uint32_t count) {
  return attempt([&] {
    const auto [effect, row] = impl_->find(instance);
    effect->burst(row, emitter, count);
  });
}

Result<EffectId> Engine::effect_of(InstanceId instance) const {
  return attempt([&] {
    const LoadedEffect* effect = impl_->find(instance).effect;
    return std::ranges::find(impl_->effects, effect, [](const auto& entry) { return &entry.second; })->first;
  });
}

Result<std::optional<double>> Engine::time(InstanceId instance) const {
  return attempt([&] {
    const auto [effect, row] = impl_->find(instance);
    const Timeline& timeline = effect->instances().at(row).timeline;
    return timeline.is_warm() ? std::optional(timeline.time_shown()) : std::nullopt;
  });
}

Result<> Engine::move(InstanceId instance, const Mat4& world_from_local) {
  return attempt([&] { impl_->timeline(instance).move(checked_matrix(world_from_local, "world_from_local")); });
}

Result<> Engine::teleport(InstanceId instance, const Mat4& world_from_local) {
  return attempt([&] { impl_->timeline(instance).teleport(checked_matrix(world_from_local, "world_from_local")); });
}

Result<> Engine::set_speed(InstanceId instance, double speed) {
  return attempt([&] {
    if (std::isnan(speed) || speed < 0 || speed > max_speed)
      fail("a speed must be from 0 to {}, not {}", max_speed, speed);
    const auto [effect, row] = impl_->find(instance);
    effect->instances().edit(row).speed = speed;
  });
}

Result<> Engine::set_param(InstanceId instance, std::string_view name, std::span<const float> value) {
  return attempt([&] {
    const auto [effect, row] = impl_->find(instance);
    effect->instances().set_param(row, name, value);
  });
}

Result<> Engine::update(WGPUCommandEncoder encoder, double seconds, const Inputs& inputs) {
  return attempt([&] { impl_->update(encoder, std::min(seconds, impl_->max_frame_seconds), inputs, std::nullopt); });
}

Result<> Engine::advance(WGPUCommandEncoder encoder, InstanceId instance, double seconds, const Inputs& inputs) {
  return attempt([&] { impl_->update(encoder, seconds, inputs, impl_->find(instance)); });
}

Result<> Engine::warm_up(WGPUCommandEncoder encoder, const WarmUpGoal& goal) {
  return attempt([&] {
    require(encoder, "encoder");
    if (!(goal.seconds_left >= 0)) fail("a warm-up cannot have {} seconds left", goal.seconds_left);
    impl_->views.clear();
    for (auto& [id, effect] : impl_->effects) effect.update(encoder, {}, impl_->inputs, goal, impl_->work_budget);
    impl_->deferral = impl_->warm_up_seconds_left() > 0 ? Impl::Deferral::taken_by_host : Impl::Deferral::none;
  });
}

WarmUpInfo Engine::warm_up_info() const {
  return {impl_->warm_up_seconds_left(), impl_->deferral != Impl::Deferral::none, impl_->work_budget > 0};
}

FrameNeeds Engine::needs() const {
  return {.depth_attachment = impl_->any_effect(&LoadedEffect::needs_depth_attachment),
          .collision_depth =
              impl_->any_effect([](const LoadedEffect& effect) { return effect.info().collides_with_depth; })};
}

Result<> Engine::collide_with(WGPUCommandEncoder encoder, const ViewDesc& desc) {
  return attempt([&] { impl_->collide_with(encoder, desc); });
}

Result<ViewId> Engine::prepare(WGPUCommandEncoder encoder, const ViewDesc& desc) {
  return attempt(
      [&] { return impl_->views.emplace(ViewId{++impl_->last_id}, impl_->prepare(encoder, desc)).first->first; });
}

Result<> Engine::draw(WGPURenderPassEncoder pass, ViewId view) {
  return attempt([&] {
    require(pass, "render pass");
    for (const gpu::DrawCall& call : impl_->find(view).draws) call.record(pass);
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
  impl_->views.clear();
  impl_->work_budget = work_per_submit;
  impl_->renderer.submitted();
  impl_->context.submitted();
}

Pending<std::vector<EmitterCounts>> Engine::read_counts(WGPUCommandEncoder encoder, InstanceId instance) {
  return attempt_pending([&] {
    require(encoder, "encoder");
    const auto [effect, row] = impl_->find(instance);
    return effect->read_counts(encoder, row);
  });
}

Pending<Particles> Engine::read_particles(WGPUCommandEncoder encoder, InstanceId instance, std::size_t emitter) {
  return attempt_pending([&] {
    require(encoder, "encoder");
    const auto [effect, row] = impl_->find(instance);
    return effect->read_particles(encoder, row, emitter);
  });
}

Pending<Timings> Engine::read_timings(WGPUCommandEncoder encoder) {
  return attempt_pending([&] {
    require(encoder, "encoder");
    return impl_->context.timer.read(encoder, impl_->context.transfers);
  });
}

MemoryUse Engine::memory() const {
  MemoryUse use{.total = impl_->context.device.allocated()};
  for (const auto& [id, effect] : impl_->effects) use.particle_state += effect.state_bytes();
  return use;
}

}  // namespace mote
