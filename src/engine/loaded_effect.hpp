#pragma once

#include <optional>
#include <vector>

#include "engine/effect_pools.hpp"
#include "sim/work.hpp"

namespace mote {

/// An effect on the GPU: its current version, its instances, and their particles.
class LoadedEffect {
public:
  LoadedEffect(gpu::Context& context, EmitterGroups& groups, EffectVersion version);

  void reload(EffectVersion next);

  /// Adopts a version that was pending, if it is ready.
  void finish_reload();

  [[nodiscard]] const EffectVersion& version() const { return version_; }
  [[nodiscard]] const EffectInfo& info() const { return version_.info; }
  [[nodiscard]] EffectState state() const;
  [[nodiscard]] Diagnostics problems() const;

  /// Returns the new instance's index.
  std::uint32_t spawn(InstanceId id, const InstanceDesc& desc);
  void destroy(std::uint32_t index);
  InstanceSet& instances() { return instances_; }
  [[nodiscard]] const InstanceSet& instances() const { return instances_; }
  [[nodiscard]] const EffectPools& pools() const { return pools_; }

  void burst(std::uint32_t index, std::string_view emitter, std::uint32_t count, const BurstDesc& desc);
  void set_input(std::uint32_t index, std::string_view name, const PointsDesc& desc);
  void set_input(std::uint32_t index, std::string_view name, const MeshDesc& desc);
  void set_input(std::uint32_t index, std::string_view name, const PoseDesc& desc);
  void translate(const glm::vec3& offset);

  /// In world space, as last read back.
  [[nodiscard]] Aabb bounds(const Instance& instance) const;

  /// Whether it has any opaque draws, meshes or sheets.
  [[nodiscard]] bool needs_depth_attachment() const;
  [[nodiscard]] bool shows_trails() const { return version_.shows_trails; }
  [[nodiscard]] WarmUpState warm_up_state() const;
  [[nodiscard]] double slots() const;  ///< Of all emitters and instances.

  /// Call before `advance`, which then cannot fail.
  void reserve();

  /// Advances the clocks, copies the host's inputs, and returns how many rounds of steps are due. Warm-ups take at
  /// least a step, and otherwise no more than `budget`, which they reduce.
  std::uint64_t advance(WGPUCommandEncoder encoder, const Advance& advance, const Inputs& inputs,
                        const WarmUpGoal& goal, WorkBudget& budget);

  /// Writes its rows for a round, if they differ from the last. Returns whether any emitter has work in it.
  bool begin_round(WGPUCommandEncoder encoder, Round& round);
  void step(const StepPass& step) { pools_.step(step, version_); }

  /// Writes its rows if they have changed since the last round.
  void refresh(Round& round);

  /// Also notes what the view sees, for sleeping and distance LOD.
  void add_batches(BatchList& list, const Frustum& view);

  /// Whether it has stepped since this was last true, and anything depends on its idle flags or bounds.
  bool take_status_request();
  void watch_status() { is_watched_ = true; }
  void watch_bounds() { is_watched_ = instances_.finds_bounds = true; }

  /// An engine's only instance is not worth culling, so it pays nothing for bounds unless they are asked for.
  void allow_culling() { instances_.finds_bounds = true; }

  Pending<std::vector<EmitterCounts>> read_counts(gpu::Context& context, WGPUCommandEncoder encoder,
                                                  std::uint32_t index) const;
  Pending<Particles> read_particles(gpu::Context& context, WGPUCommandEncoder encoder, std::uint32_t index,
                                    std::size_t emitter) const;

private:
  void adopt(EffectVersion next);
  [[nodiscard]] bool is_running() const { return instances_.size() > 0 && state() == EffectState::ready; }

  /// Of the emitter and all that it triggers.
  void check_room_for_bursts(std::size_t emitter) const;
  void wake(Instance& instance, std::size_t emitter) const;

  [[nodiscard]] std::uint32_t input_index(std::string_view name, ModelUse kind) const;
  void wake_for_input(std::uint32_t index, std::uint32_t input);

  EffectVersion version_;
  std::unique_ptr<EffectVersion> next_version_;  ///< Its shaders are being checked, or have failed late.
  InstanceSet instances_;
  EffectPools pools_;
  std::uint64_t rounds_due_ = 0;
  bool table_has_steps_ = false;  ///< They must be cleared before another member of a group takes one.
  bool has_new_status_ = false;
  bool is_watched_ = false;  ///< The host has asked for bounds, or whether an instance is done.
};

}  // namespace mote
