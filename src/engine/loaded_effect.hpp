#pragma once

#include <memory>
#include <vector>

#include "draw/batch.hpp"
#include "engine/instance_table.hpp"
#include "sim/simulation.hpp"

namespace mote {

/// An effect on the GPU, with all of its instances.
class LoadedEffect {
public:
  LoadedEffect(gpu::Context& context, const Effect& effect);

  [[nodiscard]] const EffectInfo& info() const { return info_; }
  [[nodiscard]] EffectState state() const;
  [[nodiscard]] const Diagnostics& problems() const { return checks_->problems; }
  [[nodiscard]] std::uint64_t state_bytes() const;

  /// Returns the new instance's row.
  std::uint32_t spawn(const InstanceDesc& desc);
  void destroy(std::uint32_t row);
  Timeline& timeline(std::uint32_t row) { return instances_.edit(row).timeline; }
  void set_param(std::uint32_t row, std::string_view name, std::span<const float> value);

  void update(WGPUCommandEncoder encoder, const gpu::Kernel& schedule, double seconds, const Inputs& inputs);
  void add_batches(WGPUCommandEncoder encoder, std::vector<Batch>& batches);

  Pending<std::vector<EmitterCounts>> read_counts(WGPUCommandEncoder encoder, std::uint32_t row);
  Pending<Particles> read_particles(WGPUCommandEncoder encoder, std::uint32_t row, std::size_t emitter);

private:
  /// WebGPU's verdicts on the shaders, which may come after this object is gone.
  struct Checks {
    int awaited = 0;
    Diagnostics problems;
  };

  /// What is kept of an emitter beside its simulation.
  struct Parts {
    std::vector<Material> materials;
    Location capacity_where;
  };

  template <class GpuShader>
  GpuShader build(const std::string& name, Code code);
  Material build_material(const std::string& name, const Draw& draw, const Code& look, bool raw_colors);
  void settle(WGPUCommandEncoder encoder);

  gpu::Context& context_;
  EffectInfo info_;
  std::uint32_t next_seed_;
  std::shared_ptr<Checks> checks_ = std::make_shared<Checks>();
  InstanceTable instances_;
  std::vector<Simulation> simulations_;
  std::vector<Parts> parts_;
};

}  // namespace mote
