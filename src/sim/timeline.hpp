#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "sim/track.hpp"
#include "wgsl/particles.hpp"

namespace mote {

/// How far an update takes a warm-up. Both numbers are of steps.
struct WarmUpLimit {
  double most = std::numeric_limits<double>::infinity();
  double kept = 0;        ///< It stops this far from the end.
  bool is_shown = false;  ///< Once it is there. Otherwise it is hidden until the end.
};

/// One instance's clock, and its path through the world. The simulation runs up to a step ahead of the time shown, so
/// that whatever is alive at that time has been born.
class Timeline {
public:
  Timeline(std::uint32_t steps_per_second, double start_time, const glm::mat4& place, std::uint32_t warm_up_steps = 0);

  void restart();
  void restart(std::uint32_t steps_per_second, std::uint32_t warm_up_steps);
  void stop() { is_stopped_ = true; }
  void move(const glm::mat4& place) { place_.move(place); }

  /// Its cues arrive at once too.
  void teleport(const glm::mat4& place);

  /// Cues are other values that are followed through the steps as the place is. The first that are given, and any
  /// before it is warm, are not moved to but jumped to.
  void move_inputs(std::span<const glm::vec4> values);
  [[nodiscard]] std::span<Track<glm::vec4>> inputs() { return inputs_; }

  /// Goes on with any warm-up, and lets time pass if that is over. Returns how many steps are due, which must all be
  /// taken before the next call.
  std::uint64_t advance(double seconds, const WarmUpLimit& limit = {});

  /// Takes a step if one is due, and describes the latest step either way. The seed is left for the caller.
  wgsl::Instance next_round();

  /// Without the warm-up.
  [[nodiscard]] double time_shown() const;
  [[nodiscard]] bool has_begun() const { return steps_taken_ > 0; }
  [[nodiscard]] bool is_warm() const { return warm_up_left_ == 0 && steps_taken_ > warm_up_steps_; }
  [[nodiscard]] double warm_up_left() const { return warm_up_left_; }  ///< In steps.

private:
  [[nodiscard]] std::uint64_t first_step() const;

  std::uint32_t steps_per_second_;
  std::uint32_t warm_up_steps_;
  double start_time_;
  std::uint64_t steps_taken_ = 0;
  std::uint64_t steps_due_ = 0;
  double lead_ = 0;  ///< Steps from the time shown to the end of the last step, once all due are taken.
  double warm_up_left_ = 0;
  bool is_hidden_ = false;
  bool is_stopped_ = false;
  bool has_jumped_ = false;
  bool inputs_jump_ = true;
  Track<glm::mat4> place_;
  std::vector<Track<glm::vec4>> inputs_;
};

}  // namespace mote
