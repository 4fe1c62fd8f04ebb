#include "engine/loaded_effect.hpp"

#include <algorithm>

#include "sim/inspect.hpp"

namespace mote {

LoadedEffect::LoadedEffect(gpu::Context& context, const gpu::Kernel& schedule, const Effect& effect)
    : context_(context), schedule_(schedule), build_(context.device, effect, nullptr), pools_(pools_for(build_)) {
  instances_.adopt(context.device, build_.info, build_.seed, true);
}

std::vector<Pool> LoadedEffect::pools_for(const Build& build) {
  std::vector<Pool> pools;
  for (const Build::CompiledEmitter& emitter : build.emitters) {
    Pool& pool = pools.emplace_back(context_.device, emitter.demand, emitter.arrays);
    blame(emitter.capacity_where, [&] { pool.reserve(instances_.rows()); });
  }
  return pools;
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
    instances_.adopt(context_.device, next.info, next.seed, false);
    for (std::size_t i = 0; i < pools_.size(); ++i) {
      lists_are_stale_ |= larger[i].has_value();
      pools_[i].set_demand(next.emitters[i].demand, std::move(larger[i]));
    }
  } else {
    std::vector<Pool> pools = pools_for(next);
    instances_.adopt(context_.device, next.info, next.seed, true);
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

void LoadedEffect::settle(WGPUCommandEncoder encoder) {
  for (Pool& pool : pools_) pool.settle(context_.transfers, encoder);
}

/// Instances with a step due take it, and the blocks of all are listed.
void LoadedEffect::run_round(WGPUCommandEncoder encoder) {
  instances_.upload_round(context_, encoder);
  gpu::ComputePass pass(context_, encoder, "simulate");
  for (std::size_t i = 0; i < pools_.size(); ++i) {
    pools_[i].use(instances_.rows());
    build_.emitters[i].simulation.step(pass, schedule_, instances_.buffer(), pools_[i]);
  }
  lists_are_stale_ = false;
}

void LoadedEffect::update(WGPUCommandEncoder encoder, double seconds, const Inputs& inputs) {
  if (next_build_ && !next_build_->is_pending() && next_build_->problems().empty()) {
    Build next = std::move(*next_build_);
    next_build_.reset();
    adopt(std::move(next));
  }
  if (state() != EffectState::ready || instances_.rows() == 0) return;
  settle(encoder);
  for (std::uint64_t rounds = instances_.advance(seconds, inputs); rounds > 0; --rounds) run_round(encoder);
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
             .blocks = static_cast<std::uint32_t>((chunk.list.size() - sizeof(wgsl::Launch)) / sizeof(wgsl::Block))});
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
