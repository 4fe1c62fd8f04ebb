#include "sim/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace mote {
namespace {

// The time shown is rounded to this part of a step, so that it does not depend on how frames added up to it.
constexpr double resolution = 1.0 / 65536;

glm::mat3x4 rows_of(const glm::mat4& place) { return {glm::transpose(place)}; }

}  // namespace

Timeline::Timeline(std::uint32_t steps_per_second, double start_time, const glm::mat4& place,
                   std::uint32_t warm_up_steps)
    : steps_per_second_(steps_per_second), warm_up_steps_(warm_up_steps), start_time_(start_time), place_(place) {
  restart();
}

void Timeline::restart() {
  steps_taken_ = steps_due_ = 0;
  lead_ = -1;
  warm_up_left_ = warm_up_steps_;
  is_stopped_ = has_jumped_ = false;
  place_.arrive();
}

void Timeline::restart(std::uint32_t steps_per_second, std::uint32_t warm_up_steps) {
  steps_per_second_ = steps_per_second;
  warm_up_steps_ = warm_up_steps;
  restart();
}

std::uint64_t Timeline::first_step() const {
  return static_cast<std::uint64_t>(std::round(start_time_ * steps_per_second_));
}

double Timeline::time_shown() const {
  const double lead = std::round(lead_ / resolution) * resolution;
  return (static_cast<double>(first_step() + steps_taken_ + steps_due_) - 1 - warm_up_steps_ - lead) /
         steps_per_second_;
}

void Timeline::teleport(const glm::mat4& place) {
  place_.jump(place);
  has_jumped_ = inputs_jump_ = true;
}

void Timeline::move_inputs(std::span<const glm::vec4> values) {
  if (std::exchange(inputs_jump_, false) || !is_warm() || values.size() != inputs_.size()) {
    inputs_ = std::vector<Track<glm::vec4>>(values.begin(), values.end());
  }
  for (std::size_t i = 0; i < values.size(); ++i) inputs_[i].move(values[i]);
}

std::uint64_t Timeline::advance(double seconds, const WarmUpLimit& limit) {
  if (warm_up_left_ > 0) {
    // Its own clock stands still meanwhile, so it has not travelled to where the host has moved it.
    if (has_begun()) place_.arrive();
    const double warmed = std::clamp(warm_up_left_ - limit.kept, 0.0, limit.most);
    warm_up_left_ -= warmed;
    lead_ -= warmed;
  }
  is_hidden_ = warm_up_left_ > 0 && (!limit.is_shown || std::abs(warm_up_left_ - limit.kept) > resolution);
  const double steps = warm_up_left_ > 0 ? 0 : seconds * steps_per_second_;
  if (steps >= resolution) {
    place_.begin_frame(steps);
    for (Track<glm::vec4>& input : inputs_) input.begin_frame(steps);
  }
  lead_ -= steps;
  const double due = std::max(std::ceil(-lead_ - (resolution / 2)), 0.0);
  lead_ += due;
  steps_due_ = static_cast<std::uint64_t>(due);
  return steps_due_;
}

wgsl::Instance Timeline::next_round() {
  wgsl::Instance row;
  const bool steps = steps_due_ > 0;
  if (steps) {
    row.flags = wgsl::STEPPING | (has_begun() ? 0 : wgsl::STARTING) | (is_stopped_ ? wgsl::STOPPED : 0) |
                (std::exchange(has_jumped_, false) ? wgsl::JUMPED : 0);
    ++steps_taken_;
    --steps_due_;
    double after_frame = lead_ - static_cast<double>(steps_due_);
    if (std::abs(after_frame) < resolution / 2) after_frame = 0;
    place_.step_to(after_frame);
    for (Track<glm::vec4>& input : inputs_) input.step_to(after_frame);
  }
  row.world_from_local_before = rows_of(steps ? place_.step_start() : place_.frame_end());
  if (!has_begun()) return row;
  const std::uint64_t step = first_step() + steps_taken_ - 1;
  row.flags |= wgsl::SHOWN | (is_hidden_ ? wgsl::HIDDEN : 0);
  row.step = static_cast<std::uint32_t>(step);
  row.whole_seconds = static_cast<std::uint32_t>(step / steps_per_second_);
  row.part_second = static_cast<float>(step % steps_per_second_) / static_cast<float>(steps_per_second_);
  row.lead = static_cast<float>(std::round(std::max(lead_, 0.0) / resolution) * resolution);
  row.world_from_local_after = rows_of(place_.step_end());
  return row;
}

}  // namespace mote
