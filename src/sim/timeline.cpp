#include "sim/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace mote {
namespace {

// The time shown is rounded to this part of a step, so that it does not depend on how frames added up to it.
constexpr double resolution = 1.0 / 65536;

/// Entry by entry the one nearer to zero, or zero where their signs differ.
glm::mat4 agreed(const glm::mat4& a, const glm::mat4& b) {
  glm::mat4 result;
  for (int column = 0; column < 4; ++column) {
    result[column] = glm::clamp(glm::vec4(0), glm::min(a[column], b[column]), glm::max(a[column], b[column]));
  }
  return result;
}

/// Between two matrices. A plain blend would shrink the axes of one that turns.
glm::mat4 blend(const glm::mat4& from, const glm::mat4& to, float share) {
  glm::mat4 result = to + (from - to) * (1 - share);
  for (int axis = 0; axis < 3; ++axis) {
    if (from[axis] == to[axis]) continue;
    if (const float length = glm::length(result[axis]); length > 0) {
      result[axis] *= std::lerp(glm::length(from[axis]), glm::length(to[axis]), share) / length;
    }
  }
  return result;
}

}  // namespace

Timeline::Timeline(std::uint32_t steps_per_second, double start_time, const glm::mat4& place)
    : steps_per_second_(steps_per_second),
      start_time_(start_time),
      destination_(place),
      frame_start_(place),
      frame_end_(place),
      step_end_(place) {}

void Timeline::restart() {
  steps_taken_ = steps_due_ = 0;
  lead_ = -1;
  teleport(destination_);
}

void Timeline::restart(std::uint32_t steps_per_second) {
  steps_per_second_ = steps_per_second;
  restart();
}

std::uint64_t Timeline::first_step() const {
  return static_cast<std::uint64_t>(std::round(start_time_ * steps_per_second_));
}

double Timeline::time_shown() const {
  const double lead = std::round(lead_ / resolution) * resolution;
  return (static_cast<double>(first_step() + steps_taken_ + steps_due_) - 1 - lead) / steps_per_second_;
}

void Timeline::teleport(const glm::mat4& place) {
  destination_ = frame_start_ = frame_end_ = step_end_ = place;
  velocity_.reset();
  steady_velocity_ = glm::mat4(0);
}

std::uint64_t Timeline::advance(double seconds) {
  const double steps = seconds * speed_ * steps_per_second_;
  if (steps >= resolution) {
    frame_steps_ = steps;
    frame_start_ = std::exchange(frame_end_, destination_);
    const glm::mat4 velocity = (frame_end_ - frame_start_) * static_cast<float>(1 / steps);
    steady_velocity_ = agreed(velocity, velocity_.value_or(velocity));
    velocity_ = velocity;
  }
  lead_ -= steps;
  const double due = std::max(std::ceil(-lead_ - (resolution / 2)), 0.0);
  lead_ += due;
  steps_due_ = static_cast<std::uint64_t>(due);
  return steps_due_;
}

/// The last step can end after the frame does, where the path is not known yet. Only steady motion is carried on into
/// that time, so that a single jerk is not overshot.
glm::mat4 Timeline::place_at(double steps_after_shown) const {
  if (std::abs(steps_after_shown) < resolution / 2) return frame_end_;
  if (steps_after_shown > 0) return frame_end_ + steady_velocity_ * static_cast<float>(steps_after_shown);
  return blend(frame_start_, frame_end_, static_cast<float>(std::max(1 + (steps_after_shown / frame_steps_), 0.0)));
}

wgsl::Instance Timeline::next_round() {
  wgsl::Instance row;
  row.world_from_local_before = glm::mat3x4(glm::transpose(step_end_));
  if (steps_due_ > 0) {
    row.flags = wgsl::STEPPING | (has_begun() ? 0 : wgsl::STARTING);
    ++steps_taken_;
    --steps_due_;
    step_end_ = place_at(lead_ - static_cast<double>(steps_due_));
  }
  if (!has_begun()) return row;
  const std::uint64_t step = first_step() + steps_taken_ - 1;
  row.flags |= wgsl::SHOWN;
  row.step = static_cast<std::uint32_t>(step);
  row.whole_seconds = static_cast<std::uint32_t>(step / steps_per_second_);
  row.part_second = static_cast<float>(step % steps_per_second_) / static_cast<float>(steps_per_second_);
  row.lead = static_cast<float>(std::round(std::max(lead_, 0.0) / resolution) * resolution);
  row.world_from_local_after = glm::mat3x4(glm::transpose(step_end_));
  return row;
}

}  // namespace mote
