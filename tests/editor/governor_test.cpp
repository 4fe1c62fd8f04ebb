// Adaptive quality, against a GPU that is only arithmetic.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <optional>
#include <random>

#include "mote/quality.hpp"

namespace mote {
namespace {

constexpr double target = 14;

/// Milliseconds at full quality.
struct Load {
  double simulate = 0;
  double draw = 0;
  double pixels = 0;
  double fixed = 0;  ///< Counted as drawing, though thinning does not lower it.
};

class Model {
public:
  explicit Model(Load first, const GovernorDesc& desc = {.target_milliseconds = target})
      : load(first), governor_(desc) {}

  [[nodiscard]] Quality quality() const { return governor_.quality(); }
  [[nodiscard]] double milliseconds() const { return timings(1).milliseconds; }

  /// Returns how often the quality changed.
  int play(double seconds) {
    int changes = 0;
    for (double played = 0; played < seconds;) {
      const Quality before = quality();
      const double hitch = random_() % 50 == 0 ? hitches : 1;
      const Timings frame = timings(hitch * std::uniform_real_distribution(1 - noise, 1 + noise)(random_));
      const double elapsed = std::clamp(frame.milliseconds / 1000, 1 / refresh_rate, 0.25);
      late_.emplace_back(Pending<Timings>(), ++frames_ % spoiled_every == 0 ? spoiled.value_or(frame) : frame);
      governor_.watch(late_.back().first, elapsed);
      if (late_.size() > 2) {
        late_.front().first.fulfil(late_.front().second);
        late_.pop_front();
      }
      // The thinned are gone at once, but come back only by being born.
      living_ = std::min<double>(quality().simulated, living_ + (quality().simulated * elapsed / life));
      changes += quality() == before ? 0 : 1;
      falls += quality().drawn < before.drawn || quality().resolution < before.resolution ||
                       quality().simulated < before.simulated
                   ? 1
                   : 0;
      played += elapsed;
    }
    return changes;
  }

  Load load;
  int falls = 0;
  double noise = 0;
  double hitches = 1;
  double life = 2;
  double cliff_above = 1;  ///< Drawing a larger share than this costs three times as much.
  double refresh_rate = 60;
  std::optional<Result<Timings>> spoiled;  ///< Reported in place of the true timings.
  int spoiled_every = 1;

private:
  [[nodiscard]] Timings timings(double factor) const {
    const double drawn = std::min<double>(quality().drawn, living_);
    Timings frame{.passes = {{"simulate", load.simulate * living_},
                             {"splat", load.fixed + (load.draw * drawn * (drawn > cliff_above ? 3 : 1))},
                             {"present", load.pixels * std::pow(quality().resolution, 2)}}};
    for (Timings::Pass& pass : frame.passes) frame.milliseconds += pass.milliseconds *= factor;
    return frame;
  }

  Governor governor_;
  double living_ = quality().simulated;
  std::deque<std::pair<Pending<Timings>, Result<Timings>>> late_;
  int frames_ = 0;
  std::mt19937 random_{1};  // NOLINT(bugprone-random-generator-seed): a failure must be repeatable.
};

TEST(Governor, LeavesALightLoadAloneThroughHitches) {
  Model gpu({.simulate = 2, .draw = 6, .pixels = 3});
  gpu.noise = 0.15;
  gpu.hitches = 20;
  EXPECT_EQ(gpu.play(120), 0);
}

TEST(Governor, LowersWhatCosts) {
  Model drawing({.simulate = 3, .draw = 80, .pixels = 0.1});
  Model pixels({.simulate = 3, .draw = 0.1, .pixels = 50});
  Model simulation({.simulate = 80, .draw = 1, .pixels = 1});
  for (Model* gpu : {&drawing, &pixels, &simulation}) {
    gpu->play(4);
    EXPECT_LE(gpu->milliseconds(), target);
    gpu->play(60);
    EXPECT_GT(gpu->milliseconds(), target / 2);
  }
  EXPECT_EQ(drawing.quality(), (Quality{.drawn = drawing.quality().drawn}));
  EXPECT_EQ(pixels.quality(), (Quality{.resolution = pixels.quality().resolution}));
  EXPECT_EQ(simulation.quality().resolution, 1);
}

TEST(Governor, StartsFromWhatTheAdapterIs) {
  const auto first = [](AdapterKind adapter, std::uint64_t particles) {
    return Governor({.adapter = adapter, .particles = particles, .size = {1920, 1080}}).quality();
  };
  EXPECT_EQ(first(AdapterKind::discrete, 10'000'000), Quality{});
  EXPECT_EQ(first(AdapterKind::integrated, 100'000), Quality{});
  EXPECT_LT(first(AdapterKind::integrated, 10'000'000).drawn, 0.5);
  EXPECT_LT(first(AdapterKind::software, 1'000'000).drawn, 0.1);
  EXPECT_EQ(first(AdapterKind::software, 1000).drawn, 1);
}

TEST(Governor, ThinsNoSmallEffect) {
  Model gpu({.simulate = 1, .draw = 20, .pixels = 20}, {.target_milliseconds = target, .particles = 300});
  gpu.play(5);
  EXPECT_EQ(gpu.quality().drawn, 1);
  EXPECT_LT(gpu.quality().resolution, 0.5);
}

TEST(Governor, QualityReturnsWhenThereIsRoom) {
  Model gpu({.simulate = 100, .draw = 300, .pixels = 40});
  gpu.play(10);
  EXPECT_LE(gpu.milliseconds(), target);
  gpu.load = {.simulate = 1, .draw = 3, .pixels = 1};
  gpu.play(20);
  EXPECT_EQ(gpu.quality(), Quality{});
}

TEST(Governor, ABusyMomentDoesNotKeepQualityDown) {
  Model gpu({.draw = 100, .pixels = 40});
  gpu.play(5);
  gpu.load = {.draw = 3, .pixels = 1};
  while (gpu.play(0.1) == 0) continue;
  gpu.load.fixed = 30;
  while (gpu.play(0.02) == 0) continue;
  gpu.load.fixed = 0;
  gpu.play(40);
  EXPECT_EQ(gpu.quality(), Quality{});
}

TEST(Governor, DoesNotKeepWalkingOffACliff) {
  Model gpu({.draw = 30});
  gpu.cliff_above = 0.26;
  gpu.play(30);
  EXPECT_EQ(gpu.play(300), 0);
  EXPECT_LE(gpu.milliseconds(), target);
}

TEST(Governor, GivesUpNothingForNothing) {
  Model gpu({.simulate = 0.2, .draw = 1, .pixels = 0.2, .fixed = 30});
  gpu.play(30);
  EXPECT_EQ(gpu.play(120), 0);
  EXPECT_GT(gpu.quality().drawn, 0.1);
  EXPECT_EQ(gpu.quality().simulated, 1);
}

TEST(Governor, AnOverloadKeepsDownOnlyWhatCosts) {
  Model pixels({.draw = 0.5, .pixels = 200, .fixed = 30});
  Model drawing({.draw = 8000, .pixels = 0.1, .fixed = 30});
  for (Model* gpu : {&pixels, &drawing}) {
    gpu->play(30);
    EXPECT_EQ(gpu->play(120), 0);
  }
  EXPECT_EQ(pixels.quality(), (Quality{.resolution = 0.25}));
  EXPECT_EQ(drawing.quality(), (Quality{.drawn = 1.0F / 256}));
}

TEST(Governor, ANoisyOverloadComesToRestAndFollowsTheLoadAfterwards) {
  Model gpu({.draw = 1, .pixels = 0.2, .fixed = 30});
  gpu.noise = 0.1;
  gpu.hitches = 5;
  gpu.play(30);
  EXPECT_EQ(gpu.play(120), 0);
  gpu.load = {.draw = 300, .pixels = 40};
  gpu.play(5);
  EXPECT_LE(gpu.milliseconds(), target);
  gpu.load = {.draw = 3, .pixels = 1};
  gpu.play(20);
  EXPECT_EQ(gpu.quality(), Quality{});
}

TEST(Governor, ComesToRestWhenTheTargetCannotBeReached) {
  Model gpu({.simulate = 0.01, .draw = 1, .pixels = 0.2, .fixed = 30});
  gpu.play(30);
  EXPECT_EQ(gpu.play(120), 0);
  EXPECT_EQ(gpu.quality().simulated, 1);
}

TEST(Governor, AnySteadyLoadSettlesOnTargetAndStaysThere) {
  std::mt19937 random(2);  // NOLINT(bugprone-random-generator-seed): a failure must be repeatable.
  const auto up_to = [&](double most) {
    return std::exp(std::uniform_real_distribution(-2.0, std::log(most))(random));
  };
  for (int run = 0; run < 60; ++run) {
    Model gpu({.simulate = up_to(300), .draw = up_to(600), .pixels = up_to(60), .fixed = up_to(3)},
              {.target_milliseconds = target,
               .adapter = static_cast<AdapterKind>(run % 3),
               .particles = static_cast<std::uint64_t>(1e6 + up_to(1e8)),
               .size = {1280, 720}});
    gpu.noise = 0.1;
    gpu.hitches = 5;
    gpu.life = up_to(10);
    SCOPED_TRACE(testing::Message() << "run " << run);
    gpu.play(5);
    EXPECT_LE(gpu.milliseconds(), 1.1 * target);
    gpu.play(55);
    gpu.falls = 0;
    EXPECT_LE(gpu.play(90), 1);
    EXPECT_EQ(gpu.falls, 0);
    EXPECT_LE(gpu.milliseconds(), 1.05 * target);
    EXPECT_TRUE(gpu.quality() == Quality{} || gpu.milliseconds() > target / 2) << gpu.milliseconds();
  }
}

TEST(Governor, TimingsThatNeverComeChangeNothing) {
  Governor governor({});
  for (int frame = 0; frame < 1000; ++frame) governor.watch({}, 0.1);
  EXPECT_EQ(governor.quality(), Quality{});
}

TEST(Governor, SomeFramesOfZerosDoNotHideALoad) {
  Model gpu({.draw = 16});
  gpu.spoiled = Timings{};
  gpu.spoiled_every = 2;
  gpu.play(2);
  EXPECT_LE(gpu.milliseconds(), target);
  EXPECT_EQ(gpu.play(60), 0);
}

TEST(Governor, GoesByTheClockWhileTimingsFailOrAreZero) {
  for (const Result<Timings>& spoiled : {Result<Timings>(Diagnostics(1)), Result(Timings{})}) {
    Model gpu({.simulate = 1, .draw = 3, .pixels = 1});
    gpu.spoiled = spoiled;
    gpu.hitches = 20;
    EXPECT_EQ(gpu.play(20), 0) << "waiting for vsync is no load";

    gpu.load = {.simulate = 10, .draw = 100, .pixels = 20};
    gpu.play(3);
    EXPECT_LT(gpu.milliseconds(), 20);
    gpu.play(120);
    gpu.falls = 0;
    int seconds_late = 0;
    for (int second = 0; second < 120; ++second) {
      gpu.play(1);
      seconds_late += gpu.milliseconds() > 20 ? 1 : 0;
      EXPECT_GT(gpu.milliseconds(), target / 2);
    }
    EXPECT_LE(seconds_late, 2);
    EXPECT_LE(gpu.falls, 2);

    gpu.load = {.simulate = 1, .draw = 3, .pixels = 1};
    gpu.play(300);
    EXPECT_EQ(gpu.quality(), Quality{});
  }
}

TEST(Governor, ByTheClockASlowDisplayDoesNotKeepQualityDown) {
  Model gpu({.simulate = 1, .draw = 3, .pixels = 1});
  gpu.spoiled = Timings{};
  gpu.refresh_rate = 30;
  gpu.play(40);
  EXPECT_EQ(gpu.quality(), Quality{});
  EXPECT_EQ(gpu.play(60), 0);
}

}  // namespace
}  // namespace mote
