#pragma once

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <optional>
#include <utility>

namespace mote {

/// Entry by entry the one nearer to zero, or zero where their signs differ.
inline glm::vec4 agreed(const glm::vec4& a, const glm::vec4& b) {
  return glm::clamp(glm::vec4(0), glm::min(a, b), glm::max(a, b));
}

inline glm::mat4 agreed(const glm::mat4& a, const glm::mat4& b) {
  return {agreed(a[0], b[0]), agreed(a[1], b[1]), agreed(a[2], b[2]), agreed(a[3], b[3])};
}

inline glm::vec4 blend(const glm::vec4& from, const glm::vec4& to, float share) {
  return to + (from - to) * (1 - share);
}

/// A plain blend would shrink the axes of a matrix that turns.
inline glm::mat4 blend(const glm::mat4& from, const glm::mat4& to, float share) {
  glm::mat4 result = to + (from - to) * (1 - share);
  for (int axis = 0; axis < 3; ++axis) {
    if (from[axis] == to[axis]) continue;
    if (const float length = glm::length(result[axis]); length > 0) {
      result[axis] *= std::lerp(glm::length(from[axis]), glm::length(to[axis]), share) / length;
    }
  }
  return result;
}

/// Something that the host gives once a frame, and that steps need at their own ends.
template <class T>
class Track {
public:
  explicit Track(const T& value) { jump(value); }

  /// Where it will be at the end of the next frame.
  void move(const T& value) { destination_ = value; }

  void jump(const T& value) {
    destination_ = frame_start_ = frame_end_ = step_start_ = step_end_ = value;
    velocity_.reset();
    steady_velocity_ = T(0);
  }

  void arrive() { jump(T(destination_)); }

  /// For something that comes round to where it was in a `period`.
  void take_short_way(float period) {
    const T laps = glm::round((destination_ - frame_end_) / period) * period;
    for (T* past : {&frame_start_, &frame_end_, &step_start_, &step_end_}) *past += laps;
  }

  void begin_frame(double steps) {
    frame_steps_ = steps;
    frame_start_ = std::exchange(frame_end_, destination_);
    const T velocity = (frame_end_ - frame_start_) * static_cast<float>(1 / steps);
    steady_velocity_ = agreed(velocity, velocity_.value_or(velocity));
    velocity_ = velocity;
  }

  /// The last step can end after the frame does, where the path is not known yet. Only steady motion is carried on into
  /// that time, so that a single jerk is not overshot.
  void step_to(double steps_after_frame) {
    step_start_ = step_end_;
    if (steps_after_frame >= 0) {
      step_end_ = frame_end_ + (steady_velocity_ * static_cast<float>(looks_ahead ? steps_after_frame : 0));
    } else {
      const double share = std::max(1 + (steps_after_frame / frame_steps_), 0.0);
      step_end_ = blend(frame_start_, frame_end_, static_cast<float>(share));
    }
  }

  [[nodiscard]] const T& frame_end() const { return frame_end_; }
  [[nodiscard]] const T& step_start() const { return step_start_; }
  [[nodiscard]] const T& step_end() const { return step_end_; }

  bool looks_ahead = true;  ///< Otherwise a step that ends after the frame gets the frame's value.

private:
  double frame_steps_ = 1;  ///< The length of the latest frame that had any.
  T destination_;
  T frame_start_;
  T frame_end_;
  T step_start_;
  T step_end_;
  std::optional<T> velocity_;  ///< Per step, over the latest frame.
  T steady_velocity_;          ///< As much of that as the frame before had too.
};

}  // namespace mote
