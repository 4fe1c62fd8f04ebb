#include "engine/loaded_effect.hpp"

#include <algorithm>
#include <cmath>

#include "effect/table_reader.hpp"

namespace mote {

LoadedEffect::LoadedEffect(gpu::Context& context, EmitterGroups& groups, EffectVersion version)
    : version_(std::move(version)), pools_(context, groups) {
  pools_.adopt(version_, nullptr, instances_);
  if (InstanceAssets* assets = pools_.instance_assets()) assets->adopt(version_);
  instances_.adopt(version_.info.params, version_.config, true);
}

void LoadedEffect::reload(EffectVersion next) {
  next_version_.reset();
  if (next.is_pending()) {
    next_version_ = std::make_unique<EffectVersion>(std::move(next));
  } else {
    adopt(std::move(next));
  }
}

void LoadedEffect::finish_reload() {
  if (!next_version_ || next_version_->is_pending() || !next_version_->problems().empty()) return;
  EffectVersion next = std::move(*next_version_);
  next_version_.reset();
  adopt(std::move(next));
}

/// All memory is allocated before anything changes, so a failure leaves the old version running.
void LoadedEffect::adopt(EffectVersion next) {
  const bool keeps_particles = next.can_take_particles_of(version_);
  for (std::uint32_t i = 0; i < next.info.inputs.size() && pools_.instance_assets() != nullptr; ++i) {
    if (const auto raised = next.capacities_for(i, pools_.instance_assets()->most_points(next.info.inputs[i])))
      next.exchange_capacities(*raised);
  }
  pools_.adopt(next, keeps_particles ? &version_ : nullptr, instances_);
  if (InstanceAssets* assets = pools_.instance_assets()) assets->adopt(next);
  instances_.adopt(next.info.params, next.config, !keeps_particles);
  next.number_after(version_);
  version_ = std::move(next);
}

EffectState LoadedEffect::state() const {
  if (!version_.problems().empty()) return EffectState::failed;
  return version_.is_pending() ? EffectState::pending : EffectState::ready;
}

Diagnostics LoadedEffect::problems() const { return next_version_ ? next_version_->problems() : version_.problems(); }

std::uint32_t LoadedEffect::spawn(InstanceId id, const InstanceDesc& desc) {
  constexpr std::uint32_t max_instances = 65535;
  if (state() == EffectState::failed) throw Failure(version_.problems());
  const std::uint32_t index = instances_.first_free();
  if (index == max_instances) fail("an effect is limited to {} instances", max_instances);
  instances_.insert(index, id, desc, pools_.add_instance(version_, index));
  return index;
}

void LoadedEffect::destroy(std::uint32_t index) {
  pools_.remove_instance(index, instances_.at(index));
  instances_.erase(index);
}

void LoadedEffect::check_room_for_bursts(std::size_t emitter) const {
  const EffectVersion::CompiledEmitter& compiled = version_.emitters[emitter];
  if (!compiled.capacity_is_given)
    fail(compiled.capacity_where, "give this emitter a 'capacity': the computed one has no room for the host's bursts");
  for (const Simulation::EventOutput& output : compiled.simulation.event_outputs) check_room_for_bursts(output.child);
}

void LoadedEffect::wake(Instance& instance, std::size_t emitter) const {
  instance.emitters[emitter].wake();
  instance.idle.note_change();
  for (const Simulation::EventOutput& output : version_.emitters[emitter].simulation.event_outputs)
    wake(instance, output.child);
}

std::uint32_t LoadedEffect::input_index(std::string_view name, ModelUse kind) const {
  const std::vector<InputInfo>& all = info().inputs;
  const auto found = std::ranges::find(all, name, &InputInfo::name);
  if (found == all.end()) fail("unknown input '{}'{}", name, suggestion(name, names_of(all)));
  if (found->kind != kind) fail("the input '{}' takes {}", name, kind == ModelUse::mesh ? "points" : "a mesh");
  return static_cast<std::uint32_t>(found - all.begin());
}

void LoadedEffect::wake_for_input(std::uint32_t index, std::uint32_t input) {
  for (std::size_t i = 0; i < version_.emitters.size(); ++i) {
    if (version_.emitters[i].replacing_input && (version_.emitters[i].input_mask >> input & 1U) != 0)
      wake(instances_.edit(index), i);
  }
}

void LoadedEffect::set_input(std::uint32_t index, std::string_view name, const PointsDesc& desc) {
  const std::uint32_t input = input_index(name, ModelUse::points);
  pools_.instance_assets()->set(version_, index, input, desc);
  if (std::optional<Capacities> raised = version_.capacities_for(input, desc.count)) {
    const Capacities before = version_.exchange_capacities(*raised);
    try {
      pools_.adopt(version_, &version_, instances_);
    } catch (const Failure&) {
      version_.exchange_capacities(before);
      throw;
    }
  }
  wake_for_input(index, input);
}

void LoadedEffect::set_input(std::uint32_t index, std::string_view name, const MeshDesc& desc) {
  const std::uint32_t input = input_index(name, ModelUse::mesh);
  pools_.instance_assets()->set(version_, index, input, desc);
  wake_for_input(index, input);
}

void LoadedEffect::set_input(std::uint32_t index, std::string_view name, const PoseDesc& desc) {
  const std::uint32_t input = input_index(name, ModelUse::mesh);
  pools_.instance_assets()->set(version_, index, input, desc);
}

void LoadedEffect::burst(std::uint32_t index, std::string_view emitter, std::uint32_t count, const BurstDesc& desc) {
  if (std::ranges::count(info().disabled_emitters, emitter) > 0) return;
  const std::vector<EmitterInfo>& all = info().emitters;
  const auto found = static_cast<std::size_t>(std::ranges::find(all, emitter, &EmitterInfo::name) - all.begin());
  if (found == all.size()) fail("unknown emitter '{}'{}", emitter, suggestion(emitter, names_of(all)));
  const EffectVersion::CompiledEmitter& compiled = version_.emitters[found];
  if (compiled.parent) fail("'{}' is a sub-emitter, and spawns only by its trigger", emitter);
  Instance& instance = instances_.edit(index);
  check_room_for_bursts(found);
  wake(instance, found);
  instance.history.wake();
  if (desc.position && !compiled.is_local) instance.timeline.expect_births_at(to_glm(*desc.position));
  instance.emitters[found].bursts.add(count, desc,
                                      {instance.timeline.transform(), compiled.is_local, compiled.capacity.alive});
}

void LoadedEffect::translate(const glm::vec3& offset) {
  for (const std::unique_ptr<Instance>& instance : instances_.all()) {
    if (!instance) continue;
    instance->timeline.translate(offset);
    for (std::size_t i = 0; i < version_.emitters.size(); ++i) {
      if (version_.emitters[i].is_local) continue;
      instance->emitters[i].bursts.translate(offset);
      instance->emitters[i].bounds = instance->emitters[i].bounds.translated(offset);
    }
  }
  instances_.is_edited = true;
}

Aabb LoadedEffect::bounds(const Instance& instance) const {
  Aabb all;
  for (std::size_t i = 0; i < version_.emitters.size(); ++i) {
    const Aabb& own = instance.emitters[i].bounds;
    all.include(version_.emitters[i].is_local ? own.transformed(instance.timeline.transform()) : own);
  }
  return all;
}

bool LoadedEffect::needs_depth_attachment() const {
  const auto is_solid = [](const Material& m) {
    return m.is_opaque || m.kind == Draw::Kind::mesh || m.kind == Draw::Kind::sheet;
  };
  return std::ranges::any_of(version_.emitters, [&](const EffectVersion::CompiledEmitter& emitter) {
    return std::ranges::any_of(emitter.materials, is_solid);
  });
}

WarmUpState LoadedEffect::warm_up_state() const {
  return state() == EffectState::ready ? instances_.warm_up_state() : WarmUpState{};
}

double LoadedEffect::slots() const {
  double slots = 0;
  for (std::size_t i = 0; i < version_.emitters.size(); ++i)
    slots += static_cast<double>(pools_.group(i).pool().instance_slots());
  return slots * instances_.size();
}

void LoadedEffect::reserve() {
  if (InstanceAssets* assets = pools_.instance_assets()) assets->reserve(version_, instances_);
}

std::uint64_t LoadedEffect::advance(WGPUCommandEncoder encoder, const Advance& advance, const Inputs& inputs,
                                    const WarmUpGoal& goal, WorkBudget& budget) {
  if (!is_running()) return 0;
  instances_.finds_bounds |= version_.config.sleep_after.has_value();
  const std::uint32_t warming = instances_.warm_up_state().warming;
  const double step_work = warming > 0 ? version_.step_work(warming) : 1;
  const WarmUpLimit limit{.max_steps = std::clamp(std::floor(budget.left / step_work), 1.0, budget.max_steps),
                          .steps_left = goal.seconds_left * info().steps_per_second,
                          .is_shown = goal.is_shown};
  rounds_due_ = instances_.advance(advance, inputs, limit);
  if (InstanceAssets* assets = pools_.instance_assets()) assets->upload(encoder, version_, instances_, advance.seconds);
  if (warming > 0) budget.left -= static_cast<double>(rounds_due_) * step_work;
  return rounds_due_;
}

bool LoadedEffect::begin_round(WGPUCommandEncoder encoder, Round& round) {
  const bool steps = rounds_due_ > 0;
  if (!is_running() || !(steps || table_has_steps_ || instances_.is_edited)) return false;
  rounds_due_ -= steps ? 1 : 0;
  table_has_steps_ = pools_.write_rows(version_, instances_, round);
  // Only a round with no step has an instance's transform at the time shown.
  instances_.is_edited = steps && version_.config.has_local_space;
  has_new_status_ |= table_has_steps_;
  if (table_has_steps_) pools_.clear_scratch(encoder, version_, instances_.size());
  return table_has_steps_;
}

void LoadedEffect::refresh(Round& round) {
  if (is_running() && std::exchange(instances_.is_edited, false))
    table_has_steps_ = pools_.write_rows(version_, instances_, round);
}

void LoadedEffect::add_batches(BatchList& list, const Frustum& view) {
  if (!is_running()) return;
  const bool can_sleep = version_.config.sleep_after.has_value();
  bool is_any_shown = false;
  for (const std::unique_ptr<Instance>& instance : instances_.all()) {
    if (!instance) continue;
    const bool is_shown = (instance->visible_layers() & view.layers) != 0;
    is_any_shown |= is_shown;
    if (is_shown && !can_sleep) break;
    if (!can_sleep) continue;
    const glm::vec3 position = instance->timeline.transform()[3];
    instance->history.add_view(view, position, bounds(*instance).translated(-position), is_shown);
  }
  if (is_any_shown) pools_.add_batches(list, version_, instances_);
}

bool LoadedEffect::take_status_request() {
  return (is_watched_ || version_.may_finish || version_.config.sleep_after) && std::exchange(has_new_status_, false);
}

Pending<std::vector<EmitterCounts>> LoadedEffect::read_counts(gpu::Context& context, WGPUCommandEncoder encoder,
                                                              std::uint32_t index) const {
  const Instance& instance = instances_.at(index);
  // Until its first step, an instance's memory still holds the last owner's particles.
  if (!instance.timeline.has_begun() || instance.emitters.empty())
    return Result(std::vector<EmitterCounts>(instance.emitters.size()));
  std::vector<PoolRow> rows(instance.emitters.size());
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = {&pools_.group(i), instance.emitters[i].row};
  return mote::read_counts(context, encoder, rows);
}

Pending<Particles> LoadedEffect::read_particles(gpu::Context& context, WGPUCommandEncoder encoder, std::uint32_t index,
                                                std::size_t emitter) const {
  const Instance& instance = instances_.at(index);
  if (emitter >= instance.emitters.size())
    fail("there is no emitter {}; the effect has {}", emitter, instance.emitters.size());
  const Simulation& simulation = version_.emitters[emitter].simulation;
  if (!instance.timeline.has_begun()) return Result(Particles{.columns = simulation.columns});
  return mote::read_particles(context, encoder, simulation, {&pools_.group(emitter), instance.emitters[emitter].row});
}

}  // namespace mote
