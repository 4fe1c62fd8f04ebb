#pragma once

#include <cstdint>
#include <glm/mat4x4.hpp>
#include <optional>

#include "wgsl/particles.hpp"

namespace mote {

/// One instance's clock, and its path through the world. The simulation runs up to a step ahead of the time shown, so
/// that whatever is alive at that time has been born.
class Timeline {
public:
  Timeline(std::uint32_t steps_per_second, double start_time, const glm::mat4& place);

  void restart();
  void restart(std::uint32_t steps_per_second);
  void move(const glm::mat4& place) { destination_ = place; }
  void set_speed(double speed) { speed_ = speed; }
  void teleport(const glm::mat4& place);

  /// Lets time pass, and returns how many steps are due. They must all be taken before the next call.
  std::uint64_t advance(double seconds);

  /// Takes a step if one is due, and describes the latest step either way. The seed is left for the caller.
  wgsl::Instance next_round();

  [[nodiscard]] double time_shown() const;
  [[nodiscard]] bool has_begun() const { return steps_taken_ > 0; }

private:
  [[nodiscard]] std::uint64_t first_step() const;
  [[nodiscard]] glm::mat4 place_at(double steps_after_shown) const;

  std::uint32_t steps_per_second_;
  double start_time_;
  double speed_ = 1;
  std::uint64_t steps_taken_ = 0;
  std::uint64_t steps_due_ = 0;
  double lead_ = -1;        ///< Steps from the time shown to the end of the last step, once all due are taken.
  double frame_steps_ = 0;  ///< The length of the latest frame that had any.

  glm::mat4 destination_;
  glm::mat4 frame_start_;
  glm::mat4 frame_end_;
  glm::mat4 step_end_;
  std::optional<glm::mat4> velocity_;  ///< Per step, over the latest frame.
  glm::mat4 steady_velocity_{0};       ///< As much of that as the frame before had too.
};

}  // namespace mote
