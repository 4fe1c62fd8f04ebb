#pragma once

#include <optional>
#include <vector>

#include "engine/build.hpp"
#include "engine/instance_table.hpp"

namespace mote {

/// An effect on the GPU: its current version, its instances, and their particles.
class LoadedEffect {
public:
  LoadedEffect(gpu::Context& context, const gpu::Kernel& schedule, const Effect& effect);

  void reload(const Effect& effect);

  [[nodiscard]] const EffectInfo& info() const { return build_.info; }
  [[nodiscard]] EffectState state() const;
  [[nodiscard]] Diagnostics problems() const;
  [[nodiscard]] std::uint64_t state_bytes() const;

  /// Returns the new instance's row.
  std::uint32_t spawn(const InstanceDesc& desc);
  InstanceTable& instances() { return instances_; }

  void update(WGPUCommandEncoder encoder, double seconds, const Inputs& inputs);
  void add_batches(WGPUCommandEncoder encoder, std::vector<Batch>& batches);

  Pending<std::vector<EmitterCounts>> read_counts(WGPUCommandEncoder encoder, std::uint32_t row);
  Pending<Particles> read_particles(WGPUCommandEncoder encoder, std::uint32_t row, std::size_t emitter);

private:
  std::vector<Pool> pools_for(const Build& build);
  void adopt(Build next);
  void settle(WGPUCommandEncoder encoder);
  void run_round(WGPUCommandEncoder encoder);

  gpu::Context& context_;
  const gpu::Kernel& schedule_;
  Build build_;
  std::unique_ptr<Build> next_build_;  ///< A new version whose shaders are being checked, or have failed late.
  InstanceTable instances_;
  std::vector<Pool> pools_;
  bool lists_are_stale_ = false;  ///< Particles have moved to a larger pool since the last step.
};

}  // namespace mote
