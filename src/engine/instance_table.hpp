#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "gpu/context.hpp"
#include "mote/engine.hpp"
#include "sim/timeline.hpp"

namespace mote {

/// The settings that a version of an effect gives its instances, besides its params.
struct InstanceConfig {
  std::uint32_t seed = 0;
  std::uint32_t steps_per_second = 0;
  std::uint32_t warm_up_steps = 0;
  std::size_t emitters = 0;
  bool interpolates_inputs = false;
  std::vector<std::size_t> angle_params;
  bool has_local_space = false;
};

struct Instance {
  Timeline timeline;
  double speed = 1;
  std::optional<std::uint32_t> explicit_seed;
  std::uint32_t seed_offset = 0;  ///< Added to the file's seed, if there is no explicit one.
  std::vector<glm::vec4> params;
  std::vector<std::uint32_t> pending_bursts;  ///< The births that the host has asked of each emitter, or empty.

  /// Changes whenever something could revive a finished instance, so that stale readbacks are ignored.
  std::uint64_t epoch = 0;
  bool is_done = false;
};

struct Advance {
  double seconds = 0;
  std::optional<std::uint32_t> only_row;  ///< That instance advances whatever its speed, and no other does.
};

struct WarmUpState {
  std::uint32_t warming = 0;  ///< Instances that have some of their warm-up left.
  double seconds_left = 0;    ///< The most among them.
  bool any_is_warm = false;
};

/// The instances of one effect, and the table of them that shaders read. An instance keeps its row for life.
class InstanceTable {
public:
  /// Switches to a version of the effect. An instance keeps the value of a param whose default has not changed.
  void adopt(gpu::Device& device, const std::vector<ParamInfo>& params, const InstanceConfig& config, bool restart);

  /// The row that the next instance will take.
  [[nodiscard]] std::uint32_t first_free_row() const;
  void insert(gpu::Device& device, std::uint32_t row, const InstanceDesc& desc);
  void erase(std::uint32_t row);

  [[nodiscard]] const Instance& at(std::uint32_t row) const { return *rows_.at(row); }
  Instance& edit(std::uint32_t row);

  void set_param(std::uint32_t row, std::string_view name, std::span<const float> value);
  void restart(std::uint32_t row);
  void queue_burst(std::uint32_t row, std::size_t emitter, std::uint32_t count);

  /// For each row, its instance's epoch if only the GPU's state can say whether it is done, and otherwise 0.
  [[nodiscard]] std::vector<std::uint64_t> epochs_to_poll() const;
  void mark_done(std::uint32_t row, std::uint64_t epoch);

  /// Rows up to the last that is in use.
  [[nodiscard]] std::uint32_t rows() const { return static_cast<std::uint32_t>(rows_.size()); }

  /// Advances the clocks, and returns the most steps that are due to any instance.
  std::uint64_t advance(const Advance& advance, const Inputs& inputs, const WarmUpLimit& limit);

  [[nodiscard]] WarmUpState warm_up_state() const;

  /// Uploads the table for one round, in which each instance that has a step due takes it.
  void upload_round(gpu::Context& context, WGPUCommandEncoder encoder);

  /// Uploads the table if it has changed since the last round.
  void refresh(gpu::Context& context, WGPUCommandEncoder encoder);

  [[nodiscard]] WGPUBuffer buffer() const { return buffer_.get(); }

private:
  void invalidate_done(Instance& instance);
  void update_swept_inputs(Instance& instance, bool pointer_jumps) const;

  std::vector<ParamInfo> params_;
  InstanceConfig config_;
  std::uint64_t last_epoch_ = 0;
  std::uint32_t next_seed_offset_ = 0;
  std::vector<std::unique_ptr<Instance>> rows_;
  std::size_t rows_at_last_step_ = 0;  ///< Block lists can refer to this many rows.
  wgsl::Inputs inputs_;
  std::vector<std::byte> upload_bytes_;
  gpu::Buffer buffer_;
  bool dirty_ = false;
};

}  // namespace mote
