#include "sim/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace mote {
namespace {

// In steps. The time shown is rounded to this, so that it does not depend on how frame times added up to it.
constexpr double time_resolution = 1.0 / 65536;

glm::vec3 storage_origin_near(const glm::vec3& position, glm::vec3 origin, float max_distance) {
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(position[axis] - origin[axis]) > max_distance)
      origin[axis] = std::abs(position[axis]) > max_distance ? std::round(position[axis]) : 0;
  }
  return origin;
}

/// For a number from about 0 to 1. Without SSE4.1, std::round is a library call.
double to_time_resolution(double steps) {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings)
  return static_cast<double>(static_cast<std::int64_t>((steps / time_resolution) + 0.5)) * time_resolution;
}

}  // namespace

Timeline::Timeline(std::uint32_t steps_per_second, double start_time, const glm::mat4& transform,
                   std::uint32_t warm_up_steps)
    : steps_per_second_(steps_per_second),
      warm_up_steps_(warm_up_steps),
      start_time_(start_time),
      transform_(rows_of(transform)) {
  restart();
}

void Timeline::restart() {
  first_step_ = static_cast<std::uint64_t>(std::round(start_time_ * steps_per_second_));
  steps_taken_ = steps_due_ = 0;
  steps_ahead_ = -1;
  warm_up_left_ = warm_up_steps_;
  is_stopped_ = was_teleported_ = false;
  storage_origin_ = next_storage_origin_ = instance_origin_ = {};
  transform_.jump_to_target();
}

void Timeline::restart(std::uint32_t steps_per_second, std::uint32_t warm_up_steps) {
  steps_per_second_ = steps_per_second;
  warm_up_steps_ = warm_up_steps;
  restart();
}

double Timeline::time_shown() const {
  const double steps_ahead = std::round(steps_ahead_ / time_resolution) * time_resolution;
  return (static_cast<double>(first_step_ + steps_taken_ + steps_due_) - 1 - warm_up_steps_ - steps_ahead) /
         steps_per_second_;
}

void Timeline::translate(const glm::vec3& offset) {
  glm::mat4 translation(0);
  translation[3] = {offset, 0};
  transform_.shift(rows_of(translation));
  for (glm::vec3* origin : {&storage_origin_, &next_storage_origin_, &instance_origin_}) *origin += offset;
  // Params may be positions too, which the host will set anew.
  inputs_teleport_ = true;
}

void Timeline::expect_births_at(const glm::vec3& position) {
  // Impacts all over a level should not move it back and forth, and within this a float resolves 30 µm.
  constexpr float max_distance = 256;
  follow_instance(transform()[3]);
  next_storage_origin_ = storage_origin_near(position, next_storage_origin_, max_distance);
}

void Timeline::follow_instance(const glm::vec3& position) {
  // Within this a float resolves 4 µm.
  constexpr float max_distance = 32;
  const glm::vec3 origin = storage_origin_near(position, instance_origin_, max_distance);
  if (origin != instance_origin_) next_storage_origin_ = instance_origin_ = origin;
}

void Timeline::teleport(const glm::mat4& transform) {
  transform_.jump(rows_of(transform));
  was_teleported_ = inputs_teleport_ = true;
}

void Timeline::move_inputs(std::span<const glm::vec4> values) {
  if (std::exchange(inputs_teleport_, false) || !is_warm() || values.size() != inputs_.size()) {
    inputs_ = std::vector<Track<glm::vec4>>(values.begin(), values.end());
  }
  for (std::size_t i = 0; i < values.size(); ++i) inputs_[i].move(values[i]);
}

std::uint64_t Timeline::advance(double seconds, const WarmUpLimit& limit) {
  if (warm_up_left_ > 0) {
    // Its clock stands still during prewarm, so a move by the host is a jump and not motion.
    if (has_begun()) transform_.jump_to_target();
    const double warm_up_steps = std::clamp(warm_up_left_ - limit.steps_left, 0.0, limit.max_steps);
    warm_up_left_ -= warm_up_steps;
    steps_ahead_ -= warm_up_steps;
  }
  is_hidden_ = warm_up_left_ > 0 && (!limit.is_shown || std::abs(warm_up_left_ - limit.steps_left) > time_resolution);
  const double steps = warm_up_left_ > 0 ? 0 : seconds * steps_per_second_;
  if (steps >= time_resolution) {
    transform_.begin_frame(steps);
    for (Track<glm::vec4>& input : inputs_) input.begin_frame(steps);
  }
  steps_ahead_ -= steps;
  const double due = std::max(std::ceil(-steps_ahead_ - (time_resolution / 2)), 0.0);
  steps_ahead_ += due;
  steps_due_ = static_cast<std::uint64_t>(due);
  return steps_due_;
}

wgsl::Instance Timeline::next_round() {
  wgsl::Instance row;
  const bool steps = steps_due_ > 0;
  if (steps) {
    row.flags = wgsl::STEPPING | (has_begun() ? 0 : wgsl::STARTING) | (is_stopped_ ? wgsl::STOPPED : 0) |
                (std::exchange(was_teleported_, false) ? wgsl::TELEPORTED : 0);
    ++steps_taken_;
    --steps_due_;
    double after_frame = steps_ahead_ - static_cast<double>(steps_due_);
    if (std::abs(after_frame) < time_resolution / 2) after_frame = 0;
    transform_.step_to(after_frame);
    for (Track<glm::vec4>& input : inputs_) input.step_to(after_frame);
    row.seconds_after_frame = is_warm() ? static_cast<float>(after_frame / steps_per_second_) : 0;
    const glm::mat3x4& end = transform_.step_end();
    follow_instance({end[0].w, end[1].w, end[2].w});
    row.origin_change = std::exchange(storage_origin_, next_storage_origin_) - next_storage_origin_;
  }
  row.world_from_local_before = steps ? transform_.step_start() : transform_.frame_end();
  if (!has_begun()) return row;
  const std::uint64_t step = first_step_ + steps_taken_ - 1;
  row.flags |= wgsl::DRAWABLE | (is_hidden_ ? wgsl::HIDDEN : 0) | (is_warm() ? 0 : wgsl::WARMING);
  row.storage_origin = storage_origin_;
  row.step = static_cast<std::uint32_t>(step);
  row.whole_seconds = static_cast<std::uint32_t>(step / steps_per_second_);
  row.fractional_seconds = static_cast<float>(step % steps_per_second_) / static_cast<float>(steps_per_second_);
  row.steps_ahead = static_cast<float>(to_time_resolution(std::max(steps_ahead_, 0.0)));
  row.world_from_local_after = transform_.step_end();
  return row;
}

}  // namespace mote
