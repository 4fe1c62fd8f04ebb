#include "engine/loaded_effect.hpp"

#include <algorithm>
#include <cmath>

#include "effect/table_reader.hpp"
#include "sim/readback.hpp"

namespace mote {
namespace {

std::vector<const Pool*> addresses_of(const std::vector<Pool>& pools) {
  std::vector<const Pool*> addresses;
  addresses.reserve(pools.size());
  for (const Pool& pool : pools) addresses.push_back(&pool);
  return addresses;
}

}  // namespace

LoadedEffect::LoadedEffect(const SharedResources& shared, const Effect& effect)
    : shared_(shared), context_(shared.context), compiled_(shared, effect), pools_(pools_for(compiled_)) {
  instances_.adopt(context_.device, compiled_.info.params, compiled_.config, true);
}

std::vector<Pool> LoadedEffect::pools_for(const CompiledEffect& compiled) {
  std::vector<Pool> pools;
  for (const CompiledEffect::CompiledEmitter& emitter : compiled.emitters) {
    Pool& pool = pools.emplace_back(context_.device, emitter.requirements, emitter.arrays);
    with_location(emitter.capacity_where, [&] { pool.reserve(instances_.rows()); });
  }
  return pools;
}

/// Allocates event queues and solver buffers. Fails if an emitter that needs a single chunk would not fit in one.
void LoadedEffect::reserve_events_and_solvers(const CompiledEffect& compiled, std::span<const Pool* const> pools,
                                              std::uint32_t instances) {
  event_queues_.resize(std::max(event_queues_.size(), pools.size()));
  solver_buffers_.resize(event_queues_.size());
  for (std::size_t i = 0; i < pools.size(); ++i) {
    const CompiledEffect::CompiledEmitter& emitter = compiled.emitters[i];
    with_location(emitter.capacity_where, [&] {
      if (emitter.needs_one_chunk) pools[i]->check_one_chunk(instances);
      if (emitter.parent)
        event_queues_[i].reserve(context_.device, emitter.events, *pools[*emitter.parent], *pools[i], instances);
      if (const auto& interactions = emitter.simulation.interactions)
        interactions->reserve(context_.device, solver_buffers_[i], *pools[i], instances);
    });
  }
}

void LoadedEffect::reload(const Effect& effect) {
  CompiledEffect next(shared_, effect);
  next_compiled_.reset();
  if (next.is_pending()) {
    next_compiled_ = std::make_unique<CompiledEffect>(std::move(next));
  } else {
    adopt(std::move(next));
  }
}

/// All memory is allocated before anything changes, so a failure leaves the old version running.
void LoadedEffect::adopt(CompiledEffect next) {
  if (next.has_same_layout(compiled_)) {
    std::vector<std::optional<Pool>> larger;
    for (std::size_t i = 0; i < pools_.size(); ++i) {
      // An inferred capacity makes no allowance for particles born under the old version.
      Pool::Requirements& requirements = next.emitters[i].requirements;
      if (!next.emitters[i].capacity_is_given)
        requirements.capacity = std::max(requirements.capacity, compiled_.emitters[i].requirements.capacity);
      larger.push_back(
          with_location(next.emitters[i].capacity_where, [&] { return pools_[i].enlarged_for(requirements); }));
    }
    std::vector<const Pool*> pools = addresses_of(pools_);
    for (std::size_t i = 0; i < pools.size(); ++i) {
      if (const std::optional<Pool>& pool = larger[i]) pools[i] = &*pool;
    }
    reserve_events_and_solvers(next, pools, instances_.rows());
    instances_.adopt(context_.device, next.info.params, next.config, false);
    for (std::size_t i = 0; i < pools_.size(); ++i) {
      block_lists_are_stale_ |= larger[i].has_value();
      pools_[i].set_requirements(next.emitters[i].requirements, std::move(larger[i]));
    }
  } else {
    std::vector<Pool> pools = pools_for(next);
    reserve_events_and_solvers(next, addresses_of(pools), instances_.rows());
    instances_.adopt(context_.device, next.info.params, next.config, true);
    pools_ = std::move(pools);
  }
  next.info.version = compiled_.info.version + 1;
  compiled_ = std::move(next);
}

EffectState LoadedEffect::state() const {
  if (!compiled_.problems().empty()) return EffectState::failed;
  return compiled_.is_pending() ? EffectState::pending : EffectState::ready;
}

Diagnostics LoadedEffect::problems() const {
  return next_compiled_ ? next_compiled_->problems() : compiled_.problems();
}

std::uint64_t LoadedEffect::state_bytes() const {
  std::uint64_t total = 0;
  for (const Pool& pool : pools_) total += pool.bytes();
  return total;
}

std::uint32_t LoadedEffect::spawn(const InstanceDesc& desc) {
  constexpr std::uint32_t max_instances = 65535;
  if (state() == EffectState::failed) throw Failure(compiled_.problems());
  const std::uint32_t row = instances_.first_free_row();
  if (row == max_instances) fail("an effect is limited to {} instances", max_instances);
  reserve_events_and_solvers(compiled_, addresses_of(pools_), row + 1);
  try {
    for (std::size_t i = 0; i < pools_.size(); ++i) {
      with_location(compiled_.emitters[i].capacity_where, [&] { pools_[i].reserve(row + 1); });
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
  if (compiled_.emitters[index].parent) fail("'{}' is a sub-emitter, and spawns only by its trigger", emitter);
  for (std::vector descendants{index}; !descendants.empty();) {
    const CompiledEffect::CompiledEmitter& descendant = compiled_.emitters[descendants.back()];
    if (!descendant.capacity_is_given) {
      fail(descendant.capacity_where,
           "give this emitter a 'capacity': the computed one has no room for the host's bursts");
    }
    descendants.pop_back();
    for (const Simulation::EventOutput& output : descendant.simulation.event_outputs)
      descendants.push_back(output.child);
  }
  instances_.queue_burst(row, index, count);
}

bool LoadedEffect::is_done(std::uint32_t row) {
  polls_idle_ = true;
  receive_idle_flags();
  return instances_.at(row).is_done;
}

void LoadedEffect::receive_idle_flags() {
  const Result<std::vector<bool>>* flags = idle_readback_ ? idle_readback_->get() : nullptr;
  if (flags == nullptr) return;
  for (std::uint32_t row = 0; *flags && row < std::min((*flags)->size(), requested_epochs_.size()); ++row) {
    if ((**flags)[row]) instances_.mark_done(row, requested_epochs_[row]);
  }
  idle_readback_.reset();
}

void LoadedEffect::request_idle_flags(WGPUCommandEncoder encoder) {
  receive_idle_flags();
  if (idle_readback_) return;
  requested_epochs_ = instances_.epochs_to_poll();
  if (std::ranges::max(requested_epochs_) > 0) idle_readback_ = read_idle_flags(context_, encoder, pools_);
}

bool LoadedEffect::needs_depth_attachment() const {
  const auto is_solid = [](const Material& m) {
    return m.is_opaque || m.kind == Draw::Kind::mesh || m.kind == Draw::Kind::sheet;
  };
  return std::ranges::any_of(compiled_.emitters, [&](const CompiledEffect::CompiledEmitter& emitter) {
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

void LoadedEffect::flush(WGPUCommandEncoder encoder) {
  for (Pool& pool : pools_) pool.flush(context_.transfers, encoder);
  for (std::size_t i = 0; i < pools_.size(); ++i) {
    // This allocates nothing, but a rejected reload may have left these buffers configured for its own layout.
    if (const std::optional<std::size_t> parent = compiled_.emitters[i].parent) {
      event_queues_[i].reserve(context_.device, compiled_.emitters[i].events, pools_[*parent], pools_[i],
                               instances_.rows());
    }
    if (const auto& interactions = compiled_.emitters[i].simulation.interactions) {
      interactions->reserve(context_.device, solver_buffers_[i], pools_[i], instances_.rows());
    } else {
      solver_buffers_[i] = {};
    }
  }
}

/// Steps each instance that has a step due, and rebuilds the block lists of all.
void LoadedEffect::run_round(WGPUCommandEncoder encoder) {
  instances_.upload_round(context_, encoder);
  for (std::size_t i = 0; i < pools_.size(); ++i) {
    pools_[i].use(instances_.rows());
    event_queues_[i].clear(encoder);
    if (const auto& interactions = compiled_.emitters[i].simulation.interactions)
      interactions->clear(encoder, solver_buffers_[i]);
  }
  gpu::ComputePass pass(context_, encoder, gpu::simulation_pass("simulate"));
  for (const std::size_t i : compiled_.order) {
    const Simulation& simulation = compiled_.emitters[i].simulation;
    simulation.step(pass, shared_.step, instances_.buffer(), pools_[i], event_queues_[i], solver_buffers_[i]);
    for (const Simulation::EventOutput& output : simulation.event_outputs) {
      simulation.send_events(pass, output, instances_.buffer(), pools_[i], pools_[output.child],
                             event_queues_[output.child]);
    }
  }
  block_lists_are_stale_ = false;
}

void LoadedEffect::finish_reload() {
  if (!next_compiled_ || next_compiled_->is_pending() || !next_compiled_->problems().empty()) return;
  CompiledEffect next = std::move(*next_compiled_);
  next_compiled_.reset();
  adopt(std::move(next));
}

void LoadedEffect::update(WGPUCommandEncoder encoder, const Advance& advance, const Inputs& inputs,
                          const WarmUpGoal& goal, double& work_budget) {
  finish_reload();
  if (state() != EffectState::ready || instances_.rows() == 0) return;
  flush(encoder);
  const std::uint32_t warming = instances_.warm_up_state().warming;
  const double step_work = warming > 0 ? compiled_.step_work(warming) : 1;
  const WarmUpLimit limit{.max_steps = std::max(std::floor(work_budget / step_work), 1.0),
                          .steps_left = goal.seconds_left * info().steps_per_second,
                          .is_shown = goal.is_shown};
  const std::uint64_t rounds = instances_.advance(advance, inputs, limit);
  if (warming > 0) work_budget -= static_cast<double>(rounds) * step_work;
  for (std::uint64_t round = 0; round < rounds; ++round) run_round(encoder);
  if (polls_idle_ && rounds > 0) request_idle_flags(encoder);
}

void LoadedEffect::add_batches(WGPUCommandEncoder encoder, std::vector<Batch>& batches) {
  if (state() != EffectState::ready || instances_.rows() == 0) return;
  flush(encoder);
  if (block_lists_are_stale_) run_round(encoder);
  instances_.refresh(context_, encoder);
  for (std::size_t i = 0; i < pools_.size(); ++i) {
    const CompiledEffect::CompiledEmitter& emitter = compiled_.emitters[i];
    for (const Material& material : emitter.materials) {
      for (const Pool::Chunk& chunk : pools_[i].chunks()) {
        batches.push_back({.material = &material,
                           .pipelines = compiled_.pipelines.get(),
                           .particles = emitter.simulation.bindings(instances_.buffer(), pools_[i], chunk),
                           .block_list = chunk.block_list.get(),
                           .blocks = static_cast<std::uint32_t>((chunk.block_list.size() - sizeof(wgsl::IndirectArgs)) /
                                                                sizeof(wgsl::Block)),
                           .instances = instances_.rows(),
                           .emitter_capacity = std::uint64_t{emitter.requirements.capacity} * instances_.rows(),
                           .is_in_birth_order = pools_[i].instance_segments() == 1});
      }
    }
  }
}

Pending<std::vector<EmitterCounts>> LoadedEffect::read_counts(WGPUCommandEncoder encoder, std::uint32_t row) {
  // Until its first step, an instance's memory still holds the last owner's particles.
  if (!instances_.at(row).timeline.has_begun()) return Result(std::vector<EmitterCounts>(pools_.size()));
  flush(encoder);
  return mote::read_counts(context_, encoder, pools_, row);
}

Pending<Particles> LoadedEffect::read_particles(WGPUCommandEncoder encoder, std::uint32_t row, std::size_t emitter) {
  if (emitter >= pools_.size()) fail("there is no emitter {}; the effect has {}", emitter, pools_.size());
  const Simulation& simulation = compiled_.emitters[emitter].simulation;
  if (!instances_.at(row).timeline.has_begun()) return Result(Particles{.columns = simulation.columns});
  flush(encoder);
  instances_.refresh(context_, encoder);
  return mote::read_particles(context_, encoder, simulation, pools_[emitter], instances_.buffer(), row);
}

}  // namespace mote
