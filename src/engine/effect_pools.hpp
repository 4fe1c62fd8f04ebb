#pragma once

#include <map>
#include <vector>

#include "engine/instance_assets.hpp"
#include "render/batch.hpp"
#include "sim/readback.hpp"

namespace mote {

/// What the effects of one round of steps write besides their rows.
struct Round {
  wgsl::Inputs inputs;
  std::vector<wgsl::HostBurst> host_bursts;
};

/// A view's batches, and the chunks that they point to.
struct BatchList {
  std::vector<Batch> batches;
  std::map<const Pool::Chunk*, ParticleChunk> chunks;
};

/// Where one effect's particles are: its emitters' places in their groups, and their scratch buffers.
class EffectPools {
public:
  EffectPools(gpu::Context& context, EmitterGroups& groups)
      : context_(context), device_(context.device), groups_(groups) {}

  /// Switches to a version, and gives the instances their rows. `old` is the version whose particles it keeps, or null.
  /// On failure nothing has changed.
  void adopt(EffectVersion& version, const EffectVersion* old, InstanceSet& instances);

  /// On failure nothing has changed.
  std::vector<EmitterInstance> add_instance(const EffectVersion& version, std::uint32_t index);
  void remove_instance(std::uint32_t index, const Instance& instance);

  /// Takes a step of each instance that has one due, as far as the table goes. Returns whether any emitter has work.
  bool write_rows(const EffectVersion& version, InstanceSet& instances, Round& round);

  /// Call before each round's pass.
  void clear_scratch(WGPUCommandEncoder encoder, const EffectVersion& version, std::uint32_t instances);

  /// Steps its groups that have a step due, with all their members.
  void step(const StepPass& step, const EffectVersion& version);

  void add_batches(BatchList& list, const EffectVersion& version, const InstanceSet& instances) const;

  [[nodiscard]] const EmitterGroup& group(std::size_t emitter) const { return *emitters_[emitter].member.group(); }

  /// Null unless the version has inputs or morphs.
  [[nodiscard]] InstanceAssets* instance_assets() const { return instance_assets_.get(); }

private:
  struct PooledEmitter {
    GroupMember member;
    std::vector<std::uint32_t> rows_in_chunks;  ///< Of its own, and not idle, as the table was last written.
  };

  /// Nothing in it lasts from one step to the next.
  struct Scratch {
    EventQueue events;             ///< Empty unless the emitter is triggered.
    Interactions::Buffers solver;  ///< Empty unless its particles interact.
  };

  void reserve_scratch(const EffectVersion& version, std::span<const Pool* const> pools, std::uint32_t instances);
  /// What a row's header says of one emitter alone. It also takes any replacing points as a burst.
  void edit_header(const EffectVersion& version, std::uint32_t index, Instance& instance, std::size_t emitter,
                   wgsl::Instance& header);
  [[nodiscard]] std::vector<const Pool*> pools() const;

  gpu::Context& context_;
  gpu::Device& device_;
  EmitterGroups& groups_;
  std::vector<PooledEmitter> emitters_;
  std::unique_ptr<InstanceAssets> instance_assets_;
  std::vector<Scratch> scratch_;  ///< At least one for each emitter.
};

}  // namespace mote
