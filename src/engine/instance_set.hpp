#pragma once

#include <bitset>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/host_bursts.hpp"
#include "engine/visibility.hpp"
#include "mote/engine.hpp"
#include "sim/timeline.hpp"

namespace mote {

struct AnimatedParam;
struct Animation;

/// The settings that a version of an effect gives its instances, besides its params.
struct InstanceConfig {
  std::uint32_t seed = 0;
  std::uint32_t steps_per_second = 0;
  std::uint32_t warm_up_steps = 0;
  std::size_t emitters = 0;
  bool interpolates_inputs = false;
  std::vector<std::size_t> angle_params;
  bool has_local_space = false;
  bool bounds_read_inputs = false;
  std::optional<float> sleep_after;
  std::optional<float> lod_distance;
  std::shared_ptr<const Animation> animation;
};

/// One emitter of one instance.
struct EmitterInstance {
  std::uint32_t row = 0;  ///< In its group's pool.
  /// It has no particles and none to come, as a readback has shown. It is then neither stepped nor drawn.
  bool is_idle = false;
  bool has_stepped = false;  ///< Since it was last woken, and after any warm-up.
  std::uint32_t wakes = 0;   ///< Counts them, so that an earlier readback is not believed.
  std::optional<EmitterFilter> filter;
  HostBursts bursts;
  Aabb bounds;  ///< In simulation space, as last read back.

  void wake() {
    is_idle = has_stepped = false;
    ++wakes;
  }
};

/// Whether an instance has no particles, and will have none until the host changes something.
struct IdleState {
  bool is_idle = false;       ///< As a readback has shown.
  std::uint32_t changes = 0;  ///< Counts the host's, so that an earlier readback is not believed.
  std::uint32_t steps = 0;    ///< Since the latest.

  void note_change() { *this = {.changes = changes + 1}; }

  /// Inputs are resampled and extrapolated, so a change goes on reaching the GPU for some steps.
  [[nodiscard]] bool has_settled() const { return steps > 4; }
};

struct Instance {
  InstanceId id{};
  Timeline timeline;
  double speed = 1;
  float clock_speed = 1;  ///< In the latest advance, which may have overridden `speed`.
  std::optional<std::uint32_t> explicit_seed;
  std::uint32_t seed_offset = 0;  ///< Added to the file's seed, if there is no explicit one.
  std::uint32_t layers = 0;
  bool is_visible = true;
  bool destroys_when_done = false;
  bool has_stale_bounds = false;  ///< See NO_BOUNDS.
  float rate_scale = 1;
  std::uint32_t starts = 0;  ///< Counts restarts and reloads, so that an earlier readback is not believed.
  std::vector<glm::vec4> params;
  std::bitset<64> is_param_set;   ///< By the host, so that it does not follow its default.
  bool has_stale_params = false;  ///< The animated ones must be evaluated again, even if no step is due.
  std::vector<EmitterInstance> emitters;
  ViewHistory history;
  IdleState idle;

  [[nodiscard]] bool is_done() const;
  void move(const glm::mat4& transform);
  void teleport(const glm::mat4& transform);
  [[nodiscard]] std::uint32_t visible_layers() const { return is_visible ? layers : 0; }
};

struct Advance {
  double seconds = 0;
  std::optional<std::uint32_t> only;   ///< The instance of that index advances whatever its speed, and no other does.
  const RecentViews* views = nullptr;  ///< For distance LOD.
};

struct WarmUpState {
  std::uint32_t warming = 0;  ///< Instances that have some of their warm-up left.
  double seconds_left = 0;    ///< The most among them.
  bool any_is_warm = false;
};

/// The instances of one effect: their clocks, transforms and params. An instance keeps its index for life.
class InstanceSet {
public:
  /// Switches to a version of the effect. An instance keeps the value of a param whose default has not changed.
  void adopt(const std::vector<ParamInfo>& params, const InstanceConfig& config, bool restarts);

  /// The index that the next instance will take.
  [[nodiscard]] std::uint32_t first_free() const;

  void insert(std::uint32_t index, InstanceId id, const InstanceDesc& desc, std::vector<EmitterInstance> emitters);
  void erase(std::uint32_t index);

  [[nodiscard]] const Instance& at(std::uint32_t index) const { return *all_[index]; }
  Instance& edit(std::uint32_t index) {
    is_edited = true;
    return *all_[index];
  }

  /// Up to the last index that is in use. The others are null.
  [[nodiscard]] std::span<const std::unique_ptr<Instance>> all() const { return all_; }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(all_.size()); }

  void set_param(std::uint32_t index, std::string_view name, std::span<const float> value);
  void reset_param(std::uint32_t index, std::string_view name);
  void restart(std::uint32_t index);

  /// These take the scene or the camera at the start to `seconds` after the time that the instance shows.
  void animate(const Instance& instance, Scene& scene) const;
  void animate(const Instance& instance, Camera& camera, double seconds) const;

  /// Advances the clocks, and returns the most steps that are due to any instance.
  std::uint64_t advance(const Advance& advance, const Inputs& inputs, const WarmUpLimit& limit);

  [[nodiscard]] WarmUpState warm_up_state() const;

  /// Takes an instance's next step if one is due, and describes it for the table.
  [[nodiscard]] wgsl::Instance next_round(Instance& instance) const;

  /// Follows the header and the EmitterRow. See InstanceRow in shaders/lib/effect.wgsl.
  static void write_params(const Instance& instance, std::byte* to);

  bool finds_bounds = false;  ///< In the steps to come.
  bool is_edited = false;     ///< The table must be written again before it is next read.

private:
  [[nodiscard]] std::size_t param_index(std::string_view name) const;
  [[nodiscard]] glm::vec4 default_at(const AnimatedParam& param, double time) const;
  [[nodiscard]] std::vector<glm::vec4> params_at(const Instance& instance, double time_shown) const;

  /// Gives the animated params their values for the latest step.
  void animate_params(Instance& instance, bool is_first_step) const;

  void update_swept_inputs(Instance& instance, const Inputs& inputs, bool pointer_jumps) const;

  /// Applies sleep and distance LOD, and returns the speed of its clock.
  [[nodiscard]] double speed_after_lod(Instance& instance, const Advance& advance) const;

  std::vector<ParamInfo> params_;
  InstanceConfig config_;
  std::uint32_t next_seed_offset_ = 0;
  Inputs last_inputs_;
  std::vector<std::unique_ptr<Instance>> all_;
};

/// The low half of an id is its place in the engine's table, and is all that the GPU is told.
inline std::uint32_t handle_of(InstanceId id) { return static_cast<std::uint32_t>(static_cast<std::uint64_t>(id)); }

}  // namespace mote
