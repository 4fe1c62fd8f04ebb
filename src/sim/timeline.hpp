#pragma once

#include <cstdint>
#include <glm/matrix.hpp>
#include <limits>
#include <span>
#include <vector>

#include "sim/track.hpp"
#include "wgsl/particles.hpp"

namespace mote {

/// How far one update may advance a prewarm, in steps.
struct WarmUpLimit {
  double max_steps = std::numeric_limits<double>::infinity();
  double steps_left = 0;  ///< It stops this far from the end.
  bool is_shown = false;  ///< Whether it is drawn once it stops there. Otherwise it is hidden until the end.
};

/// One instance's fixed-timestep clock, and its transform over time. The simulation runs up to a step ahead of the time
/// shown, so that every particle alive at that time has been spawned.
class Timeline {
public:
  Timeline(std::uint32_t steps_per_second, double start_time, const glm::mat4& transform,
           std::uint32_t warm_up_steps = 0);

  void restart();
  void restart(std::uint32_t steps_per_second, std::uint32_t warm_up_steps);
  void stop() { is_stopped_ = true; }
  void move(const glm::mat4& transform) { transform_.move(rows_of(transform)); }

  /// Adds this to all its positions, past and to come, and to those of its particles in world space.
  void translate(const glm::vec3& offset);

  /// Where it will be at the end of the next frame.
  [[nodiscard]] glm::mat4 transform() const { return glm::transpose(glm::mat4(transform_.target())); }
  [[nodiscard]] const glm::vec3& storage_origin() const { return storage_origin_; }

  /// The storage origin follows the instance, and also bursts that are far from it.
  void expect_births_at(const glm::vec3& position);

  /// Moves without interpolation. The next inputs are not interpolated either.
  void teleport(const glm::mat4& transform);

  /// Inputs are other values that are interpolated across steps, as the transform is. The first that are given, and any
  /// given during prewarm, take effect at once.
  void move_inputs(std::span<const glm::vec4> values);
  [[nodiscard]] std::span<Track<glm::vec4>> inputs() { return inputs_; }
  [[nodiscard]] std::span<const Track<glm::vec4>> inputs() const { return inputs_; }

  /// Continues any prewarm, and advances the time if that is over. Returns how many steps are due, which must all be
  /// taken before the next call.
  std::uint64_t advance(double seconds, const WarmUpLimit& limit = {});

  /// Takes a step if one is due, and describes the latest step either way. The seed, layers, rate scale and handle
  /// are left for the caller.
  wgsl::Instance next_round();

  /// Excludes the prewarm.
  [[nodiscard]] double time_shown() const;
  [[nodiscard]] double start_time() const { return static_cast<double>(first_step_) / steps_per_second_; }
  /// The shaders' `time` at the end of the latest step, once it has begun.
  [[nodiscard]] double step_time() const {
    return static_cast<double>(first_step_ + steps_taken_ - 1) / steps_per_second_;
  }
  [[nodiscard]] bool is_stopped() const { return is_stopped_; }
  [[nodiscard]] bool has_begun() const { return steps_taken_ > 0; }
  [[nodiscard]] bool is_warm() const { return warm_up_left_ == 0 && steps_taken_ > warm_up_steps_; }
  [[nodiscard]] double warm_up_left() const { return warm_up_left_; }  ///< In steps.

private:
  static glm::mat3x4 rows_of(const glm::mat4& m) {
    return {m[0].x, m[1].x, m[2].x, m[3].x, m[0].y, m[1].y, m[2].y, m[3].y, m[0].z, m[1].z, m[2].z, m[3].z};
  }

  void follow_instance(const glm::vec3& position);

  std::uint32_t steps_per_second_;
  std::uint32_t warm_up_steps_;
  double start_time_;
  std::uint64_t first_step_ = 0;
  std::uint64_t steps_taken_ = 0;
  std::uint64_t steps_due_ = 0;
  double steps_ahead_ = 0;  ///< From the time shown to the end of the last step, once all due steps are taken.
  double warm_up_left_ = 0;
  bool is_hidden_ = false;
  bool is_stopped_ = false;
  bool was_teleported_ = false;
  bool inputs_teleport_ = true;
  glm::vec3 storage_origin_{0};
  glm::vec3 next_storage_origin_{0};
  glm::vec3 instance_origin_{0};  ///< What the storage origin would be without bursts.
  Track<glm::mat3x4> transform_;
  std::vector<Track<glm::vec4>> inputs_;
};

}  // namespace mote
