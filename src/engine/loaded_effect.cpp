#include "engine/loaded_effect.hpp"

#include <algorithm>
#include <cmath>

#include "effect/fields.hpp"
#include "sim/inspect.hpp"

namespace mote {
namespace {

std::vector<const Pool*> addresses_of(const std::vector<Pool>& pools) {
  std::vector<const Pool*> addresses;
  addresses.reserve(pools.size());
  for (const Pool& pool : pools) addresses.push_back(&pool);
  return addresses;
}

}  // namespace

LoadedEffect::LoadedEffect(gpu::Context& context, const Surroundings& surroundings, const Effect& effect)
    : context_(context),
      surroundings_(surroundings),
      build_(context.device, effect, nullptr),
      pools_(pools_for(build_)) {
  instances_.adopt(context.device, build_.info.params, build_.rules, true);
}

std::vector<Pool> LoadedEffect::pools_for(const Build& build) {
  std::vector<Pool> pools;
  for (const Build::CompiledEmitter& emitter : build.emitters) {
    Pool& pool = pools.emplace_back(context_.device, emitter.demand, emitter.arrays);
    blame(emitter.capacity_where, [&] { pool.reserve(instances_.rows()); });
  }
  return pools;
}

/// Finds the room for events and crowds, and refuses what could not be drawn.
void LoadedEffect::reserve_beside(const Build& build, std::span<const Pool* const> pools, std::uint32_t instances) {
  inboxes_.resize(std::max(inboxes_.size(), pools.size()));
  crowds_.resize(inboxes_.size());
  for (std::size_t i = 0; i < pools.size(); ++i) {
    const Build::CompiledEmitter& emitter = build.emitters[i];
    blame(emitter.capacity_where, [&] {
      if (emitter.needs_one_chunk) pools[i]->check_one_chunk(instances);
      if (emitter.parent)
        inboxes_[i].reserve(context_.device, emitter.events, *pools[*emitter.parent], *pools[i], instances);
      if (const auto& needs = emitter.simulation.crowd_needs)
        crowds_[i].reserve(context_.device, *needs, *pools[i], instances);
    });
  }
}

void LoadedEffect::reload(const Effect& effect) {
  Build next(context_.device, effect, state() == EffectState::ready ? &build_ : nullptr);
  next_build_.reset();
  if (next.is_pending()) {
    next_build_ = std::make_unique<Build>(std::move(next));
  } else {
    adopt(std::move(next));
  }
}

/// All the memory is found before anything changes.
void LoadedEffect::adopt(Build next) {
  if (next.stores_like(build_)) {
    std::vector<std::optional<Pool>> larger;
    for (std::size_t i = 0; i < pools_.size(); ++i) {
      // A capacity that was worked out makes no allowance for those born under the old version.
      Pool::Demand& demand = next.emitters[i].demand;
      if (!next.emitters[i].capacity_is_given)
        demand.capacity = std::max(demand.capacity, build_.emitters[i].demand.capacity);
      larger.push_back(blame(next.emitters[i].capacity_where, [&] { return pools_[i].enlarged_for(demand); }));
    }
    std::vector<const Pool*> pools = addresses_of(pools_);
    for (std::size_t i = 0; i < pools.size(); ++i) {
      if (const std::optional<Pool>& pool = larger[i]) pools[i] = &*pool;
    }
    reserve_beside(next, pools, instances_.rows());
    instances_.adopt(context_.device, next.info.params, next.rules, false);
    for (std::size_t i = 0; i < pools_.size(); ++i) {
      lists_are_stale_ |= larger[i].has_value();
      pools_[i].set_demand(next.emitters[i].demand, std::move(larger[i]));
    }
  } else {
    std::vector<Pool> pools = pools_for(next);
    reserve_beside(next, addresses_of(pools), instances_.rows());
    instances_.adopt(context_.device, next.info.params, next.rules, true);
    pools_ = std::move(pools);
  }
  build_ = std::move(next);
}

EffectState LoadedEffect::state() const {
  if (!build_.problems().empty()) return EffectState::failed;
  return build_.is_pending() ? EffectState::pending : EffectState::ready;
}

Diagnostics LoadedEffect::problems() const { return next_build_ ? next_build_->problems() : build_.problems(); }

std::uint64_t LoadedEffect::state_bytes() const {
  std::uint64_t total = 0;
  for (const Pool& pool : pools_) total += pool.bytes();
  return total;
}

std::uint32_t LoadedEffect::spawn(const InstanceDesc& desc) {
  constexpr std::uint32_t max_instances = 65535;
  if (state() == EffectState::failed) throw Failure(build_.problems());
  const std::uint32_t row = instances_.vacant_row();
  if (row == max_instances) fail("an effect is limited to {} instances", max_instances);
  reserve_beside(build_, addresses_of(pools_), row + 1);
  try {
    for (std::size_t i = 0; i < pools_.size(); ++i) {
      blame(build_.emitters[i].capacity_where, [&] { pools_[i].reserve(row + 1); });
    }
  } catch (const Failure&) {
    for (Pool& pool : pools_) pool.release_beyond(instances_.rows());
    throw;
  }
  instances_.insert(context_.device, row, desc);
  return row;
}

void LoadedEffect::burst(std::uint32_t row, std::string_view emitter, std::uint32_t count) {
  const std::vector<std::string> names = names_of(info().emitters);
  const auto index = static_cast<std::size_t>(std::ranges::find(names, emitter) - names.begin());
  if (index == names.size()) fail("unknown emitter '{}'{}", emitter, suggestion(emitter, names));
  if (build_.emitters[index].parent) fail("'{}' takes all its births from its trigger", emitter);
  for (std::vector family{index}; !family.empty();) {
    const Build::CompiledEmitter& member = build_.emitters[family.back()];
    if (!member.capacity_is_given) {
      fail(member.capacity_where,
           "give this emitter a 'capacity': the one worked out has no room for the host's bursts");
    }
    family.pop_back();
    for (const Simulation::Outlet& outlet : member.simulation.outlets) family.push_back(outlet.child);
  }
  instances_.fire(row, index, count);
}

bool LoadedEffect::is_done(std::uint32_t row) {
  watches_idleness_ = true;
  take_idleness();
  return instances_.at(row).is_done;
}

void LoadedEffect::take_idleness() {
  const Result<std::vector<bool>>* answer = idleness_ ? idleness_->get() : nullptr;
  if (answer == nullptr) return;
  for (std::uint32_t row = 0; *answer && row < std::min((*answer)->size(), asked_epochs_.size()); ++row) {
    if ((**answer)[row]) instances_.mark_done(row, asked_epochs_[row]);
  }
  idleness_.reset();
}

void LoadedEffect::ask_idleness(WGPUCommandEncoder encoder) {
  take_idleness();
  if (idleness_) return;
  asked_epochs_ = instances_.open_epochs();
  if (std::ranges::max(asked_epochs_) > 0) idleness_ = read_idleness(context_, encoder, pools_);
}

bool LoadedEffect::has_solids() const {
  const auto is_solid = [](const Material& m) {
    return m.blend == Draw::Blend::opaque || m.kind == Draw::Kind::mesh || m.kind == Draw::Kind::sheet;
  };
  return std::ranges::any_of(build_.emitters, [&](const Build::CompiledEmitter& emitter) {
    return std::ranges::any_of(emitter.materials, is_solid);
  });
}

WarmUpState LoadedEffect::warm_up_state() const {
  return state() == EffectState::ready ? instances_.warm_up_state() : WarmUpState{};
}

double LoadedEffect::slots() const {
  double slots = 0;
  for (const Pool& pool : pools_) slots += static_cast<double>(pool.instance_slots()) * instances_.rows();
  return slots;
}

void LoadedEffect::settle(WGPUCommandEncoder encoder) {
  for (Pool& pool : pools_) pool.settle(context_.transfers, encoder);
  for (std::size_t i = 0; i < pools_.size(); ++i) {
    // There is room already, but a version that was refused may have left its own shapes.
    if (const std::optional<std::size_t> parent = build_.emitters[i].parent)
      inboxes_[i].reserve(context_.device, build_.emitters[i].events, pools_[*parent], pools_[i], instances_.rows());
    if (const auto& needs = build_.emitters[i].simulation.crowd_needs) {
      crowds_[i].reserve(context_.device, *needs, pools_[i], instances_.rows());
    } else {
      crowds_[i] = {};
    }
  }
}

/// Instances with a step due take it, and the blocks of all are listed.
void LoadedEffect::run_round(WGPUCommandEncoder encoder) {
  instances_.upload_round(context_, encoder);
  for (std::size_t i = 0; i < pools_.size(); ++i) {
    pools_[i].use(instances_.rows());
    inboxes_[i].clear(encoder);
    crowds_[i].clear(encoder);
  }
  gpu::ComputePass pass(context_, encoder, "simulate");
  for (const std::size_t i : build_.order) {
    const Simulation& simulation = build_.emitters[i].simulation;
    simulation.step(pass, surroundings_, instances_.buffer(), pools_[i], inboxes_[i], crowds_[i]);
    for (const Simulation::Outlet& outlet : simulation.outlets)
      simulation.send(pass, outlet, instances_.buffer(), pools_[i], pools_[outlet.child], inboxes_[outlet.child]);
  }
  lists_are_stale_ = false;
}

void LoadedEffect::update(WGPUCommandEncoder encoder, double seconds, const Inputs& inputs, const WarmUpGoal& goal,
                          double& work_left) {
  if (next_build_ && !next_build_->is_pending() && next_build_->problems().empty()) {
    Build next = std::move(*next_build_);
    next_build_.reset();
    adopt(std::move(next));
  }
  if (state() != EffectState::ready || instances_.rows() == 0) return;
  settle(encoder);
  const std::uint32_t warming = instances_.warm_up_state().warming;
  const double step_work = warming > 0 ? build_.step_work(warming) : 1;
  const WarmUpLimit limit{.most = std::max(std::floor(work_left / step_work), 1.0),
                          .kept = goal.seconds_left * info().steps_per_second,
                          .is_shown = goal.is_shown};
  const std::uint64_t rounds = instances_.advance(seconds, inputs, limit);
  if (warming > 0) work_left -= static_cast<double>(rounds) * step_work;
  for (std::uint64_t round = 0; round < rounds; ++round) run_round(encoder);
  if (watches_idleness_ && rounds > 0) ask_idleness(encoder);
}

void LoadedEffect::add_batches(WGPUCommandEncoder encoder, std::vector<Batch>& batches) {
  if (state() != EffectState::ready || instances_.rows() == 0) return;
  settle(encoder);
  if (lists_are_stale_) run_round(encoder);
  instances_.refresh(context_, encoder);
  for (std::size_t i = 0; i < pools_.size(); ++i) {
    const Build::CompiledEmitter& emitter = build_.emitters[i];
    for (const Material& material : emitter.materials) {
      for (const Pool::Chunk& chunk : pools_[i].chunks()) {
        batches.push_back(
            {.material = &material,
             .table = instances_.buffer(),
             .tunables = emitter.simulation.tunables.get(),
             .list = chunk.list.get(),
             .state = chunk.state.get(),
             .blocks = static_cast<std::uint32_t>((chunk.list.size() - sizeof(wgsl::Launch)) / sizeof(wgsl::Block)),
             .instances = instances_.rows(),
             .is_in_birth_order = pools_[i].instance_segments() == 1});
      }
    }
  }
}

Pending<std::vector<EmitterCounts>> LoadedEffect::read_counts(WGPUCommandEncoder encoder, std::uint32_t row) {
  // Until its first step, an instance's memory still holds the last owner's particles.
  if (!instances_.at(row).timeline.has_begun()) return Result(std::vector<EmitterCounts>(pools_.size()));
  settle(encoder);
  return mote::read_counts(context_, encoder, pools_, row);
}

Pending<Particles> LoadedEffect::read_particles(WGPUCommandEncoder encoder, std::uint32_t row, std::size_t emitter) {
  if (emitter >= pools_.size()) fail("there is no emitter {}; the effect has {}", emitter, pools_.size());
  const Simulation& simulation = build_.emitters[emitter].simulation;
  if (!instances_.at(row).timeline.has_begun()) return Result(Particles{.columns = simulation.columns});
  settle(encoder);
  instances_.refresh(context_, encoder);
  return mote::read_particles(context_, encoder, simulation, pools_[emitter], instances_.buffer(), row);
}

}  // namespace mote
