#include "sim/timeline.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace mote::test {
namespace {

glm::mat4 at_x(float x) {
  glm::mat4 transform(1);
  transform[3].x = x;
  return transform;
}

float x_of(const glm::mat3x4& rows) { return rows[0].w; }

std::vector<wgsl::Instance> play(Timeline& timeline, double seconds) {
  std::vector<wgsl::Instance> steps;
  for (std::uint64_t due = timeline.advance(seconds); due > 0; --due) steps.push_back(timeline.next_round());
  return steps;
}

TEST(Timeline, StartsWithOneStepThatTakesNoTime) {
  Timeline timeline(60, 0, at_x(0));
  EXPECT_EQ(timeline.next_round().flags, 0U);
  const auto steps = play(timeline, 0);
  ASSERT_EQ(steps.size(), 1U);
  EXPECT_EQ(steps[0].flags, wgsl::DRAWABLE | wgsl::STEPPING | wgsl::STARTING);
  EXPECT_EQ(steps[0].step, 0U);
  EXPECT_EQ(timeline.advance(0), 0U);
  EXPECT_EQ(timeline.next_round().flags, wgsl::DRAWABLE);
}

TEST(Timeline, ReachesTheSameStepAtAnyFrameRate) {
  for (const int fps : {1, 7, 30, 60, 144, 240}) {
    Timeline timeline(60, 0, at_x(0));
    for (int frame = 0; frame < 100 * fps; ++frame) play(timeline, 1.0 / fps);
    EXPECT_EQ(timeline.next_round().step, 6000U) << fps;
    EXPECT_EQ(timeline.next_round().steps_ahead, 0) << fps;
  }
}

TEST(Timeline, RunsAheadOfTheTimeShownByLessThanAStep) {
  Timeline timeline(10, 0, at_x(0));
  play(timeline, 0.125);
  EXPECT_EQ(timeline.next_round().step, 2U);
  EXPECT_EQ(timeline.next_round().steps_ahead, 0.75);
}

TEST(Timeline, KeepsPartsOfASecondAfterAYear) {
  Timeline timeline(60, 31'536'000, at_x(0));
  const wgsl::Instance last = play(timeline, 0.25).back();
  EXPECT_EQ(last.whole_seconds, 31'536'000U);
  EXPECT_EQ(last.fractional_seconds, 0.25);
}

TEST(Timeline, InterpolatesAFramesMoveOverItsSteps) {
  Timeline timeline(40, 0, at_x(0));
  play(timeline, 0);
  timeline.move(at_x(4));
  const auto steps = play(timeline, 0.1);
  ASSERT_EQ(steps.size(), 4U);
  float x = 0;
  for (const wgsl::Instance& step : steps) {
    EXPECT_NEAR(x_of(step.world_from_local_before), x, 1e-5);
    x += 1;
    EXPECT_NEAR(x_of(step.world_from_local_after), x, 1e-5);
  }
}

TEST(Timeline, ATeleportLeavesNoPath) {
  Timeline timeline(40, 0, at_x(0));
  play(timeline, 0.1);
  timeline.teleport(at_x(50));
  const wgsl::Instance first = play(timeline, 0.1).at(0);
  EXPECT_EQ(x_of(first.world_from_local_before), 50);
  EXPECT_EQ(x_of(first.world_from_local_after), 50);
}

TEST(Timeline, RestartsFromItsStartTime) {
  Timeline timeline(60, 2, at_x(0));
  play(timeline, 1.01);
  timeline.restart();
  EXPECT_FALSE(timeline.has_begun());
  const auto steps = play(timeline, 0);
  ASSERT_EQ(steps.size(), 1U);
  EXPECT_EQ(steps[0].step, 120U);
  EXPECT_NE(steps[0].flags & wgsl::STARTING, 0U);
}

}  // namespace
}  // namespace mote::test
