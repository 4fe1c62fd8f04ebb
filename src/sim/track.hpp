#pragma once

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <optional>
#include <utility>

namespace mote {

/// The minmod limiter, per component: the value nearer to zero, or zero where the signs differ.
inline glm::vec4 minmod(const glm::vec4& a, const glm::vec4& b) {
  return glm::clamp(glm::vec4(0), glm::min(a, b), glm::max(a, b));
}

inline glm::mat4 minmod(const glm::mat4& a, const glm::mat4& b) {
  return {minmod(a[0], b[0]), minmod(a[1], b[1]), minmod(a[2], b[2]), minmod(a[3], b[3])};
}

inline glm::vec4 interpolate(const glm::vec4& from, const glm::vec4& to, float t) { return to + (from - to) * (1 - t); }

/// Preserves the axes' lengths, which a plain lerp would shrink under rotation.
inline glm::mat4 interpolate(const glm::mat4& from, const glm::mat4& to, float t) {
  glm::mat4 result = to + (from - to) * (1 - t);
  for (int axis = 0; axis < 3; ++axis) {
    if (from[axis] == to[axis]) continue;
    if (const float length = glm::length(result[axis]); length > 0) {
      result[axis] *= std::lerp(glm::length(from[axis]), glm::length(to[axis]), t) / length;
    }
  }
  return result;
}

/// Resamples a value that the host gives once a frame at the end of each fixed step.
template <class T>
class Track {
public:
  explicit Track(const T& value) { jump(value); }

  /// Sets its value at the end of the next frame.
  void move(const T& value) { target_ = value; }

  void jump(const T& value) {
    target_ = frame_start_ = frame_end_ = step_start_ = step_end_ = value;
    velocity_.reset();
    limited_velocity_ = T(0);
  }

  void jump_to_target() { jump(T(target_)); }

  /// For a periodic value such as an angle: shifts the history by whole periods, so that it takes the shortest path.
  void unwrap(float period) { shift_history(glm::round((target_ - frame_end_) / period) * period); }

  /// A change of coordinates, which is not motion.
  void shift(const T& offset) {
    target_ += offset;
    shift_history(offset);
  }

  void begin_frame(double steps) {
    frame_steps_ = steps;
    frame_start_ = std::exchange(frame_end_, target_);
    const T velocity = (frame_end_ - frame_start_) * static_cast<float>(1 / steps);
    limited_velocity_ = minmod(velocity, velocity_.value_or(velocity));
    velocity_ = velocity;
  }

  /// The last step can end after the frame does, and is then extrapolated. Only velocity that two frames have in common
  /// is used, so that a single jump is not overshot.
  void step_to(double steps_after_frame) {
    step_start_ = step_end_;
    if (steps_after_frame >= 0) {
      step_end_ = frame_end_ + (limited_velocity_ * static_cast<float>(extrapolates ? steps_after_frame : 0));
    } else {
      const double t = std::max(1 + (steps_after_frame / frame_steps_), 0.0);
      step_end_ = interpolate(frame_start_, frame_end_, static_cast<float>(t));
    }
  }

  [[nodiscard]] const T& target() const { return target_; }
  [[nodiscard]] const T& frame_end() const { return frame_end_; }
  [[nodiscard]] const T& step_start() const { return step_start_; }
  [[nodiscard]] const T& step_end() const { return step_end_; }

  bool extrapolates = true;  ///< Otherwise a step that ends after the frame gets the frame's value.

private:
  void shift_history(const T& offset) {
    for (T* past : {&frame_start_, &frame_end_, &step_start_, &step_end_}) *past += offset;
  }

  double frame_steps_ = 1;  ///< The length of the latest frame that advanced the time.
  T target_;
  T frame_start_;
  T frame_end_;
  T step_start_;
  T step_end_;
  std::optional<T> velocity_;  ///< Per step, over the latest frame.
  T limited_velocity_;         ///< The minmod of that and the previous frame's.
};

}  // namespace mote
