#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <utility>

namespace mote {

/// Applies `operation` to each component of some vectors or matrices. Compilers vectorise this, and not glm's
/// operators, which matters to a host that moves thousands of instances.
template <class Operation, class T, class... More>
T per_component(Operation operation, const T& first, const More&... more) {
  using Components = std::array<float, sizeof(T) / sizeof(float)>;
  auto result = std::bit_cast<Components>(first);
  [&](const auto&... others) {
    for (std::size_t i = 0; i < result.size(); ++i) result[i] = operation(result[i], others[i]...);
  }(std::bit_cast<Components>(more)...);
  return std::bit_cast<T>(result);
}

/// The minmod limiter: the value nearer to zero, or zero where the signs differ.
inline float minmod(float a, float b) { return std::min(std::max(std::min(a, b), 0.0F), std::max(a, b)); }

inline glm::vec4 interpolate(const glm::vec4& from, const glm::vec4& to, float t) { return to + (from - to) * (1 - t); }

/// Of the rows of affine matrices. Preserves the axes' lengths, which a plain lerp would shrink under rotation.
inline glm::mat3x4 interpolate(const glm::mat3x4& from, const glm::mat3x4& to, float t) {
  const auto axis_of = [](const glm::mat3x4& rows, int axis) {
    return glm::vec3(rows[0][axis], rows[1][axis], rows[2][axis]);
  };
  glm::mat3x4 result = per_component([t](float a, float b) { return b + ((a - b) * (1 - t)); }, from, to);
  for (int axis = 0; axis < 3; ++axis) {
    if (axis_of(from, axis) == axis_of(to, axis)) continue;
    const float length = glm::length(axis_of(result, axis));
    const float wanted = std::lerp(glm::length(axis_of(from, axis)), glm::length(axis_of(to, axis)), t);
    for (int row = 0; row < 3 && length > 0; ++row) result[row][axis] *= wanted / length;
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
    target_ = previous_start_ = frame_start_ = frame_end_ = step_start_ = step_end_ = value;
    frame_steps_ = 0;
  }

  void jump_to_target() { jump(T(target_)); }

  /// For a value that is known at every step, and so needs no resampling.
  void set_step(const T& start, const T& end) {
    jump(end);
    step_start_ = start;
  }

  /// For a periodic value such as an angle: shifts the history by whole periods, so that it takes the shortest path.
  void unwrap(float period) { shift_history(glm::round((target_ - frame_end_) / period) * period); }

  /// A change of coordinates, which is not motion.
  void shift(const T& offset) {
    target_ += offset;
    shift_history(offset);
  }

  void begin_frame(double steps) {
    previous_steps_ = std::exchange(frame_steps_, steps);
    previous_start_ = frame_start_;
    frame_start_ = frame_end_;
    frame_end_ = target_;
  }

  /// The last step can end after the frame does, and is then extrapolated. Only velocity that two frames have in common
  /// is used, so that a single jump is not overshot.
  void step_to(double steps_after_frame) {
    step_start_ = step_end_;
    if (frame_steps_ == 0 || steps_after_frame == 0 || (steps_after_frame > 0 && !extrapolates)) {
      step_end_ = frame_end_;
    } else if (steps_after_frame > 0) {
      const bool has_previous = previous_steps_ > 0;
      const auto extrapolate =
          [scale = static_cast<float>(steps_after_frame / frame_steps_),
           previous_scale = static_cast<float>(steps_after_frame / (has_previous ? previous_steps_ : frame_steps_))](
              float end, float start, float previous_end, float previous_start) {
            return end + minmod((end - start) * scale, (previous_end - previous_start) * previous_scale);
          };
      step_end_ = per_component(extrapolate, frame_end_, frame_start_, has_previous ? frame_start_ : frame_end_,
                                has_previous ? previous_start_ : frame_start_);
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
    for (T* past : {&previous_start_, &frame_start_, &frame_end_, &step_start_, &step_end_}) *past += offset;
  }

  /// The lengths of the latest two frames that advanced the time, or 0 where there was none since a jump.
  double frame_steps_ = 0;
  double previous_steps_ = 0;
  T target_;
  T previous_start_;
  T frame_start_;
  T frame_end_;
  T step_start_;
  T step_end_;
};

}  // namespace mote
