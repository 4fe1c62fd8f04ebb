#include "engine/effect_pools.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace mote {
namespace {

using CompiledEmitter = EffectVersion::CompiledEmitter;

/// `old` is that of the particles that it must take over.
PoolGeometry geometry_for(const CompiledEmitter& emitter, const std::optional<PoolGeometry>& old) {
  std::uint32_t slots = emitter.capacity.slots();
  // Dragging a slider raises the capacity in every frame.
  if (old && !emitter.simulation.is_small() && slots > old->slots()) slots += std::min(slots / 4, 1U << 24U);
  PoolGeometry geometry =
      old && slots <= old->slots() ? *old : PoolGeometry::for_slots(slots, old.value_or(PoolGeometry{}));
  geometry.sides = emitter.simulation.storage == Storage::in_place ? 1 : 2;
  if (emitter.simulation.max_members > 1) {
    // Size classes, two to an octave, so that emitters of similar capacities can share a pool.
    const std::uint32_t stride = std::max(std::bit_floor(geometry.segment_blocks) / 2, 1U);
    geometry.segment_blocks = divide_up(geometry.segment_blocks, stride) * stride;
  }
  return geometry;
}

EmitterGroup::Key group_key(const CompiledEmitter& emitter, const std::optional<PoolGeometry>& old) {
  EmitterGroup::Key key{.geometry = geometry_for(emitter, old)};
  const Simulation& simulation = emitter.simulation;
  if (simulation.max_members == 1) return key;
  key.shared = {simulation.step_kernel.get(), simulation.report_kernel.get(), simulation.assets.get()};
  for (const Material& material : emitter.materials) key.shared.push_back(material.expand.get());
  return key;
}

/// An emitter's new place, and each instance's row there.
struct Placement {
  GroupMember member;
  std::vector<std::uint32_t> rows;
};

Placement place(EmitterGroups& groups, const EmitterGroup::Key& key, const CompiledEmitter& emitter,
                const InstanceSet& instances) {
  Placement placement{groups.join(key, emitter.simulation), std::vector<std::uint32_t>(instances.size())};
  // From the last, so that a pool of its own is allocated once.
  for (std::uint32_t index = instances.size(); index-- > 0;) {
    if (instances.all()[index])
      placement.rows[index] = placement.member.group()->add_row(placement.member.index(), index, emitter.capacity);
  }
  return placement;
}

void resize_instances(InstanceSet& instances, std::size_t emitters) {
  for (std::uint32_t index = 0; index < instances.size(); ++index) {
    if (instances.all()[index]) instances.edit(index).emitters.resize(emitters);
  }
}

/// The emitter's particles come along from `old_group`, unless that is null.
void assign_rows(EmitterGroups& groups, const Placement& placement, std::size_t emitter,
                 const std::shared_ptr<EmitterGroup>& old_group, InstanceSet& instances) {
  for (std::uint32_t index = 0; index < instances.size(); ++index) {
    if (!instances.all()[index]) continue;
    const std::uint32_t old_row = std::exchange(instances.edit(index).emitters[emitter].row, placement.rows[index]);
    if (old_group) groups.migrate({old_group, old_row, placement.member.group(), placement.rows[index]});
  }
}

void apply_filter(wgsl::Instance& header, const EmitterFilter& filter, const InstanceConfig& config) {
  // In steps. A birth that is due exactly on a limit must fall after it, however its time is rounded.
  constexpr double margin = 1.0 / 512;
  const auto steps_ago = [&](double time) {
    const double steps = static_cast<double>(header.step) - config.warm_up_steps - (time * config.steps_per_second);
    return static_cast<float>(std::clamp(steps + margin, -1.0, 2.0));
  };
  header.flags |= wgsl::FILTERS_BIRTHS | (filter.is_visible ? 0 : wgsl::HIDDEN);
  header.birth_window = {steps_ago(filter.births_from), steps_ago(filter.births_until)};
}

void carry_over_capacity(CompiledEmitter& emitter, const CompiledEmitter* old) {
  // An inferred capacity makes no allowance for particles born under the old version.
  if (old != nullptr && !emitter.capacity_is_given)
    emitter.capacity.alive = std::max(emitter.capacity.alive, old->capacity.alive);
  emitter.peak_slots = std::max(emitter.capacity.slots(), old != nullptr ? old->peak_slots : 0);
}

}  // namespace

std::vector<const Pool*> EffectPools::pools() const {
  std::vector<const Pool*> all(emitters_.size());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = &group(i).pool();
  return all;
}

/// Fails if an emitter that needs a single chunk would not fit in one.
void EffectPools::reserve_scratch(const EffectVersion& version, std::span<const Pool* const> pools,
                                  std::uint32_t instances) {
  scratch_.resize(std::max(scratch_.size(), pools.size()));
  for (std::size_t i = 0; i < pools.size(); ++i) {
    const CompiledEmitter& emitter = version.emitters[i];
    with_location(emitter.capacity_where, [&] {
      if (emitter.needs_one_chunk) pools[i]->check_one_chunk(instances);
      if (emitter.parent)
        scratch_[i].events.reserve(device_, emitter.events, *pools[*emitter.parent], *pools[i], instances);
      if (const auto& interactions = emitter.simulation.interactions)
        interactions->reserve(device_, scratch_[i].solver, *pools[i], instances);
    });
  }
}

void EffectPools::adopt(EffectVersion& version, const EffectVersion* old, InstanceSet& instances) {
  std::vector<std::optional<Placement>> placements(version.emitters.size());
  std::vector<const Pool*> new_pools;
  for (std::size_t i = 0; i < placements.size(); ++i) {
    CompiledEmitter& emitter = version.emitters[i];
    carry_over_capacity(emitter, old != nullptr ? &old->emitters[i] : nullptr);
    const EmitterGroup::Key key =
        group_key(emitter, old != nullptr ? std::optional(group(i).key().geometry) : std::nullopt);
    if (old == nullptr || key != group(i).key())
      placements[i] = with_location(emitter.capacity_where, [&] { return place(groups_, key, emitter, instances); });
    const std::optional<Placement>& placement = placements[i];
    EmitterGroup& next = *(placement ? placement->member : emitters_[i].member).group();
    next.reserve_table(emitter.simulation);
    new_pools.push_back(&next.pool());
  }
  reserve_scratch(version, new_pools, instances.size());
  if (version.directory_texels == 0) {
    instance_assets_.reset();
  } else if (!instance_assets_) {
    instance_assets_ = std::make_unique<InstanceAssets>(context_);
  }

  resize_instances(instances, placements.size());
  std::vector<PooledEmitter> next;
  for (std::size_t i = 0; i < placements.size(); ++i) {
    std::optional<Placement>& placement = placements[i];
    const std::shared_ptr<EmitterGroup> old_group = old != nullptr ? emitters_[i].member.group() : nullptr;
    if (placement) assign_rows(groups_, *placement, i, old_group, instances);
    const GroupMember& member =
        next.emplace_back(std::move(placement ? placement->member : emitters_[i].member)).member;
    member.group()->set_simulation(member.index(), version.emitters[i].simulation);
    member.group()->instance_assets = version.emitters[i].has_instance_assets ? instance_assets_->heap() : nullptr;
    if (!version.emitters[i].parent) scratch_[i].events = {};
    if (!version.emitters[i].simulation.interactions) scratch_[i].solver = {};
  }
  emitters_ = std::move(next);
  scratch_.resize(emitters_.size());
}

std::vector<EmitterInstance> EffectPools::add_instance(const EffectVersion& version, std::uint32_t index) {
  reserve_scratch(version, pools(), index + 1);
  std::vector<EmitterInstance> added;
  try {
    for (const CompiledEmitter& emitter : version.emitters) {
      const GroupMember& member = emitters_[added.size()].member;
      added.push_back({.row = with_location(emitter.capacity_where, [&] {
                         return member.group()->add_row(member.index(), index, emitter.capacity);
                       })});
    }
  } catch (const Failure&) {
    for (std::size_t i = 0; i < emitters_.size(); ++i) {
      EmitterGroup& its_group = *emitters_[i].member.group();
      if (i < added.size()) its_group.remove_row(added[i].row);
      if (!groups_.is_migrating()) its_group.release_unused();
    }
    throw;
  }
  return added;
}

void EffectPools::remove_instance(std::uint32_t index, const Instance& instance) {
  if (instance_assets_) instance_assets_->remove_instance(index);
  for (std::size_t i = 0; i < emitters_.size(); ++i) emitters_[i].member.group()->remove_row(instance.emitters[i].row);
}

void EffectPools::edit_header(const EffectVersion& version, std::uint32_t index, Instance& instance,
                              std::size_t emitter, wgsl::Instance& header) {
  EmitterInstance& own = instance.emitters[emitter];
  const CompiledEmitter& compiled = version.emitters[emitter];
  if (!own.has_stepped) header.flags |= wgsl::WOKEN;
  if (own.filter) apply_filter(header, *own.filter, version.config);
  if (!compiled.has_instance_assets) return;
  if (const std::uint32_t points = instance_assets_->edit_row(version, index, emitter, header); points > 0)
    own.bursts.add(points, {}, {instance.timeline.transform(), compiled.is_local, compiled.capacity.alive});
}

bool EffectPools::write_rows(const EffectVersion& version, InstanceSet& instances, Round& round) {
  struct Destination {
    EmitterGroup& group;
    std::byte* table;
    wgsl::EmitterRow row;
  };
  std::vector<Destination> destinations;
  destinations.reserve(emitters_.size());
  for (auto& [member, rows_in_chunks] : emitters_) {
    EmitterGroup& its_group = *member.group();
    const Capacity capacity = version.emitters[destinations.size()].capacity;
    destinations.push_back({its_group,
                            its_group.edit_table().data(),
                            {.member = member.index(),
                             .capacity = capacity.alive,
                             .max_slots = capacity.slots(),
                             .instances = instances.size()}});
    std::memcpy(destinations.back().table, &round.inputs, sizeof(round.inputs));
    rows_in_chunks.assign(its_group.pool().chunks().size(), 0);
  }

  bool has_work = false;
  for (std::uint32_t index = 0; index < instances.size(); ++index) {
    Instance* instance = instances.all()[index].get();
    if (instance == nullptr) continue;
    const wgsl::Instance common = instances.next_round(*instance);
    const bool steps = (common.flags & wgsl::STEPPING) != 0;
    for (std::size_t i = 0; i < destinations.size(); ++i) {
      EmitterInstance& emitter = instance->emitters[i];
      auto [its_group, table, row] = destinations[i];
      std::byte* to = table + its_group.row_offset(emitter.row);
      if (emitter.is_idle) {
        std::memset(to, 0, sizeof(common.flags));
        continue;
      }
      const Pool& pool = its_group.pool();
      row.ordinal = emitters_[i].rows_in_chunks[emitter.row * pool.instance_segments() / pool.chunk_segments()]++;
      wgsl::Instance header = common;
      edit_header(version, index, *instance, i, header);
      const bool is_warm = (header.flags & wgsl::WARMING) == 0;
      if (steps && (is_warm || (header.flags & wgsl::REPLACING) != 0)) emitter.bursts.take(row, round.host_bursts);
      emitter.has_stepped |= steps && is_warm;
      its_group.has_step_due |= steps;
      has_work |= steps;
      std::memcpy(to, &header, sizeof(header));
      std::memcpy(to + sizeof(header), &row, sizeof(row));
      InstanceSet::write_params(*instance, to + sizeof(header) + sizeof(row));
    }
  }
  return has_work;
}

void EffectPools::clear_scratch(WGPUCommandEncoder encoder, const EffectVersion& version, std::uint32_t instances) {
  for (std::size_t i = 0; i < emitters_.size(); ++i) {
    if (!group(i).has_step_due) continue;
    const CompiledEmitter& emitter = version.emitters[i];
    // Reserving allocates nothing here, but a rejected reload may have left the buffers laid out for itself.
    if (emitter.parent) {
      scratch_[i].events.reserve(device_, emitter.events, group(*emitter.parent).pool(), group(i).pool(), instances);
      scratch_[i].events.clear(encoder);
    }
    if (const auto& interactions = emitter.simulation.interactions) {
      interactions->reserve(device_, scratch_[i].solver, group(i).pool(), instances);
      interactions->clear(encoder, scratch_[i].solver);
    }
  }
}

void EffectPools::step(const StepPass& step, const EffectVersion& version) {
  for (const std::size_t i : version.order) {
    EmitterGroup& its_group = *emitters_[i].member.group();
    if (!std::exchange(its_group.has_step_due, false)) continue;
    its_group.has_stale_block_list = false;
    const Simulation& simulation = version.emitters[i].simulation;
    if (simulation.pairing) {
      instance_assets_->build_pairings(
          step.pass, step.bindings.with(its_group.bindings(its_group.pool().chunks().front())), version, i);
    }
    simulation.step(step, its_group, scratch_[i].events, scratch_[i].solver);
    for (const Simulation::EventOutput& output : simulation.event_outputs)
      Simulation::send_events(step, output, its_group, group(output.child).pool(), scratch_[output.child].events);
  }
}

void EffectPools::add_batches(BatchList& list, const EffectVersion& version, const InstanceSet& instances) const {
  for (std::size_t i = 0; i < emitters_.size(); ++i) {
    const CompiledEmitter& emitter = version.emitters[i];
    const auto& [member, rows_in_chunks] = emitters_[i];
    if (std::ranges::all_of(rows_in_chunks, [](std::uint32_t rows) { return rows == 0; })) continue;
    const Pool& pool = group(i).pool();
    const bool is_shared = emitter.simulation.max_members > 1;
    for (const Material& material : emitter.materials) {
      for (std::size_t c = 0; c < std::min(pool.chunks().size(), rows_in_chunks.size()); ++c) {
        if (is_shared && rows_in_chunks[c] == 0) continue;
        const Pool::Chunk& chunk = pool.chunks()[c];
        ParticleChunk& particles = list.chunks[&chunk];
        if (particles.segments == 0) {
          particles = {group(i).bindings(chunk),
                       chunk.block_list.get(),
                       chunk.segments * pool.segment_blocks(),
                       chunk.segments,
                       emitter.simulation.max_members,
                       emitter.cull_kernel.get(),
                       group(i).has_stale_block_list};
        }
        list.batches.push_back({.material = &material,
                                .pipelines = version.pipelines.get(),
                                .chunk = &particles,
                                .member = member.index(),
                                .blocks = is_shared ? rows_in_chunks[c] * pool.segment_blocks() : particles.blocks,
                                .instances = instances.size(),
                                .emitter_capacity = std::uint64_t{emitter.capacity.alive} * instances.size(),
                                .instance_slots = emitter.peak_slots,
                                .has_bounds = instances.finds_bounds,
                                .is_in_birth_order = pool.instance_segments() == 1});
      }
    }
  }
}

}  // namespace mote
