#include "engine/impl.hpp"

#include "effect/reader.hpp"
#include "engine/validation.hpp"
#include "wgsl/bindings.hpp"

namespace mote {
namespace {

// The estimated cost of drawing a view. See sim/work.hpp.
constexpr double dispatches_per_view = 16;
constexpr double work_per_pixel = 4;
constexpr double work_per_drawn_slot = 16;

/// An upper bound on the events that it reports in one step.
double most_reports(const LoadedEffect& effect) {
  double slots = 0;
  for (const EffectVersion::CompiledEmitter& emitter : effect.version().emitters)
    slots += emitter.simulation.report_kernel ? emitter.capacity.slots() : 0;
  return 2 * slots * effect.instances().size();
}

}  // namespace

Engine::Impl::Impl(const EngineDesc& desc)
    : shared(desc.shares_with != nullptr ? desc.shares_with->impl_->shared : std::make_shared<ShareGroup>(desc)),
      context(shared->context),
      max_frame_seconds(desc.max_frame_seconds),
      avoids_idle_workgroups(desc.avoids_idle_workgroups),
      renderer(context, shared->atlas, desc.avoids_idle_workgroups),
      groups(context),
      colliders(context),
      events(context, desc.max_events),
      host_bursts(context.device, "the host's bursts", 256 * sizeof(wgsl::HostBurst), gpu::storage_usage),
      work_budget{.max_steps = static_cast<double>(desc.max_warm_up_steps)} {}

Engine::Impl::~Impl() {
  effects.clear();
  shared->atlas.trim();
}

LoadedEffect& Engine::Impl::find(EffectId id) {
  const auto found = effects.find(id);
  if (found == effects.end()) fail("this effect has been unloaded, or was never loaded");
  return found->second;
}

const PreparedView& Engine::Impl::find(ViewId id) const {
  const auto found = views.find(id);
  if (found == views.end()) fail("this view has expired: it lasts from prepare() to the next update() or submitted()");
  return found->second;
}

EffectVersion Engine::Impl::compile(const EffectSource& source, const CompileOptions& options) {
  // Otherwise an earlier object's error would be reported at a line of this effect.
  context.device.check_late_errors();
  for (const ViewDesc& view : options.views) check(view.target);
  return {{context, shared->asset_textures, renderer}, read_effect(source), options};
}

EffectId Engine::Impl::add(EffectVersion&& version) {
  return effects.try_emplace(EffectId{++last_id}, context, groups, std::move(version)).first->first;
}

void Engine::Impl::end_views() {
  views.clear();
  groups.table.rewind();
}

void Engine::Impl::update(WGPUCommandEncoder encoder, double seconds, const Inputs& given,
                          const InstanceHandles::Entry* only) {
  require(encoder, "encoder");
  if (!std::isfinite(seconds) || seconds < 0) fail("time cannot advance by {} seconds", seconds);
  check(given);
  context.device.check_late_errors();
  end_views();
  inputs = given;
  round.inputs = {.pointer = to_glm(inputs.pointer.value_or(Vec3{})),
                  .pointer_active = inputs.pointer ? 1U : 0U,
                  .viewport = {inputs.viewport[0], inputs.viewport[1]},
                  .simulated_share = inputs.simulated_share};
  status.receive(instances);
  for (const InstanceId id : only == nullptr ? status.take_finished() : std::vector<InstanceId>()) {
    if (const auto* entry = instances.find(id); entry != nullptr && entry->instance().is_done()) instances.destroy(id);
  }
  for (auto& [id, effect] : effects) {
    effect.finish_reload();
    effect.reserve();
    if (instances.size() > 1) effect.allow_culling();
  }

  const bool can_defer = any_effect(&LoadedEffect::shows_trails) && warm_up_seconds_left() > 0;
  const WarmUpGoal goal{.seconds_left = can_defer && deferral != Deferral::deferred ? infinity : 0};
  std::uint64_t rounds = 0;
  if (only != nullptr) {
    rounds = only->effect->advance(encoder, {seconds, only->index}, inputs, goal, work_budget);
  } else {
    const Advance advance{.seconds = seconds, .views = &recent_views};
    for (auto& [id, effect] : effects)
      rounds = std::max(rounds, effect.advance(encoder, advance, inputs, goal, work_budget));
    recent_views.end_frame();
  }
  run_rounds(encoder, rounds);
  deferral = can_defer && warm_up_seconds_left() > 0 ? Deferral::deferred : Deferral::none;
}

void Engine::Impl::warm_up(WGPUCommandEncoder encoder, const WarmUpGoal& goal) {
  require(encoder, "encoder");
  if (!(goal.seconds_left >= 0)) fail("a warm-up cannot have {} seconds left", goal.seconds_left);
  end_views();
  for (auto& [id, effect] : effects) effect.reserve();
  std::uint64_t rounds = 0;
  for (auto& [id, effect] : effects) rounds = std::max(rounds, effect.advance(encoder, {}, inputs, goal, work_budget));
  run_rounds(encoder, rounds);
  deferral = warm_up_seconds_left() > 0 ? Deferral::taken_by_host : Deferral::none;
}

void Engine::Impl::run_rounds(WGPUCommandEncoder encoder, std::uint64_t rounds) {
  groups.flush(encoder);
  double reports = 0;
  std::vector<LoadedEffect*> stepping;
  for (; rounds > 0; --rounds) {
    round.host_bursts.clear();
    stepping.clear();
    const bool had_reports = reports > 0;
    for (auto& [id, effect] : effects) {
      if (!effect.begin_round(encoder, round)) continue;
      stepping.push_back(&effect);
      reports += most_reports(effect);
    }
    if (stepping.empty()) continue;
    if (reports > 0 && !had_reports) events.begin(encoder);
    groups.table.upload(encoder);
    if (const std::span bursts = std::as_bytes(std::span(round.host_bursts)); !bursts.empty()) {
      host_bursts.reserve(context.device, "the host's bursts", std::bit_ceil(bursts.size()));
      context.transfers.upload(encoder, host_bursts.get(), bursts);
    }
    const gpu::Bindings bindings = colliders.bindings(encoder).with({{bind::event_queue, host_bursts},
                                                                     {bind::host_events, events.buffer()},
                                                                     {bind::spatial_hash, context.placeholder}});
    gpu::ComputePass pass(context, encoder, gpu::simulation_pass("simulate"));
    for (LoadedEffect* effect : stepping) effect->step({pass, bindings, avoids_idle_workgroups});
  }
  if (reports > 0) events.request(encoder, reports, instances);
  status.request(context, encoder, effects);
}

void Engine::Impl::refresh(WGPUCommandEncoder encoder) {
  require(encoder, "encoder");
  groups.flush(encoder);
  for (auto& [id, effect] : effects) effect.refresh(round);
  if (views.empty()) {
    groups.table.upload(encoder);
  } else {
    groups.table.upload_to_spare(encoder);
  }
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
  const Size size = desc.viewport ? desc.viewport->size : desc.size;
  if (size.width == 0 || size.height == 0) return {};
  check(desc);
  renderer.check_textures(desc);
  refresh(encoder);
  BatchList list;
  const Frustum frustum(desc);
  recent_views.add(frustum);
  for (auto& [id, effect] : effects) effect.add_batches(list, frustum);
  if (deferral == Deferral::taken_by_host) {
    // The views that a host draws of a warm-up count against its budget.
    work_budget.left -= work_of(dispatches_per_view, work_per_pixel * desc.size.width * desc.size.height);
    for (const auto& [id, effect] : effects) work_budget.left -= work_per_drawn_slot * effect.slots();
  }
  return renderer.prepare(encoder, desc, list.batches);
}

}  // namespace mote
