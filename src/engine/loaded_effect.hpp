#pragma once

#include <optional>
#include <vector>

#include "engine/compiled_effect.hpp"
#include "engine/instance_table.hpp"
#include "render/batch.hpp"

namespace mote {

/// An effect on the GPU: its current version, its instances, and their particles.
class LoadedEffect {
public:
  LoadedEffect(const SharedResources& shared, const Effect& effect);

  void reload(const Effect& effect);

  /// Adopts a version that was pending, if it is ready.
  void finish_reload();

  [[nodiscard]] const EffectInfo& info() const { return compiled_.info; }
  [[nodiscard]] const ModuleCatalogue& modules() const { return compiled_.modules; }
  [[nodiscard]] EffectState state() const;
  [[nodiscard]] Diagnostics problems() const;
  [[nodiscard]] std::uint64_t state_bytes() const;

  /// Returns the new instance's row.
  std::uint32_t spawn(const InstanceDesc& desc);
  InstanceTable& instances() { return instances_; }
  void burst(std::uint32_t row, std::string_view emitter, std::uint32_t count);
  bool is_done(std::uint32_t row);

  /// Whether it has any opaque draws, meshes or sheets.
  [[nodiscard]] bool needs_depth_attachment() const;

  [[nodiscard]] bool shows_trails() const { return compiled_.shows_trails; }
  [[nodiscard]] WarmUpState warm_up_state() const;
  [[nodiscard]] double slots() const;  ///< Of all emitters and instances.

  /// Warm-ups take at least a step, and otherwise no more than `work_budget`, which they reduce.
  void update(WGPUCommandEncoder encoder, const Advance& advance, const Inputs& inputs, const WarmUpGoal& goal,
              double& work_budget);
  void add_batches(WGPUCommandEncoder encoder, std::vector<Batch>& batches);

  Pending<std::vector<EmitterCounts>> read_counts(WGPUCommandEncoder encoder, std::uint32_t row);
  Pending<Particles> read_particles(WGPUCommandEncoder encoder, std::uint32_t row, std::size_t emitter);

private:
  std::vector<Pool> pools_for(const CompiledEffect& compiled);
  void reserve_events_and_solvers(const CompiledEffect& compiled, std::span<const Pool* const> pools,
                                  std::uint32_t instances);
  void adopt(CompiledEffect next);
  void receive_idle_flags();
  void request_idle_flags(WGPUCommandEncoder encoder);
  void flush(WGPUCommandEncoder encoder);
  void run_round(WGPUCommandEncoder encoder);

  SharedResources shared_;
  gpu::Context& context_;
  CompiledEffect compiled_;
  std::unique_ptr<CompiledEffect>
      next_compiled_;  ///< A new version whose shaders are being checked, or have failed late.
  InstanceTable instances_;
  std::vector<Pool> pools_;
  std::vector<EventQueue> event_queues_;               ///< At least one for each emitter; empty unless it is triggered.
  std::vector<Interactions::Buffers> solver_buffers_;  ///< Likewise; empty unless its particles interact.
  bool block_lists_are_stale_ = false;                 ///< Particles have moved to a larger pool since the last step.

  /// Nothing is read back until the host first asks whether an instance is done.
  bool polls_idle_ = false;
  std::optional<Pending<std::vector<bool>>> idle_readback_;
  std::vector<std::uint64_t> requested_epochs_;
};

}  // namespace mote
