// `mote render --loop`, on rows of pixels along which points move by a pixel in each frame.
#include <cstddef>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

#include "export_fixture.hpp"

namespace mote::test {
namespace {

using ::testing::Each;
using ::testing::FloatNear;
using ::testing::Gt;
using ::testing::Pointwise;

struct Loop : Export {
  using Row = std::vector<float>;

  static constexpr std::size_t width = 32;

  /// Each of its particles has its own brightness, from 1 to 2.
  static std::string moving_points(std::string_view keys) {
    return fmt::format(
        "[[emitter]]\n{}\nposition = [0.5, 0.5]\nvelocity = [10, 0]\n"
        "draw = {{ type = 'point', color = '1 + f32(p.id % 32u) / 32' }}\n",
        keys);
  }

  void write_effect(std::string_view text) const {
    write("loop.toml", fmt::format("view.camera.type = 'pixels'\n{}", text));
  }

  /// The red of each frame, at ten frames a second.
  [[nodiscard]] std::vector<Row> rows(std::string_view flags, int frames = 10) const {
    mote(fmt::format("render loop.toml -o %d.exr --size {}x1 --fps 10 --duration {} {}", width, frames / 10.0, flags));
    std::vector<Row> all;
    all.reserve(static_cast<std::size_t>(frames));
    for (int frame = 0; frame < frames; ++frame) all.push_back(red_channel(fmt::format("{}.exr", frame)));
    return all;
  }

  static float light_of(const Row& row) { return std::accumulate(row.begin(), row.end(), 0.0F); }

  /// The first `length` pixels move on by one in each frame, and from the last frame to the first.
  static void expect_seamless(const std::vector<Row>& all, std::ptrdiff_t length) {
    for (std::size_t frame = 0; frame < all.size(); ++frame) {
      const Row& next = all[(frame + 1) % all.size()];
      EXPECT_THAT(Row(next.begin() + 1, next.begin() + length),
                  Pointwise(FloatNear(0.01F), Row(all[frame].begin(), all[frame].begin() + length - 1)))
          << frame;
    }
  }

  /// One whole particle in each of the first `length` pixels, and nothing beyond.
  static void expect_steady(const std::vector<Row>& all, std::ptrdiff_t length) {
    expect_seamless(all, length);
    for (const Row& row : all) {
      EXPECT_THAT(Row(row.begin(), row.begin() + length), Each(FloatNear(1.49F, 0.5F)));
      EXPECT_THAT(Row(row.begin() + length, row.end()), Each(FloatNear(0, 0.01F)));
    }
  }
};

TEST_F(Loop, AOneShotThatIsShorterRendersAsItDoesWithout) {
  write_effect(moving_points("bursts = [{ count = 1 }, { time = 0.3, count = 1 }]\nlifetime = 0.45"));
  for (const std::string flags : {"", "--start 0.2", "--motion-blur 2"}) {
    const std::vector<Row> looped = rows(flags + " --loop");
    EXPECT_GT(light_of(looped[0]), 0.99) << flags;
    EXPECT_EQ(looped, rows(flags)) << flags;
  }
}

TEST_F(Loop, ASteadyEmitterKeepsItsDensityAndWrapsAsOftenAsItsLivesNeed) {
  for (const auto& [top, flags] : {std::pair("", ""), {"", "--start 0.3"}, {"warm_up = 3\n", "--start 4"}}) {
    SCOPED_TRACE(flags);
    write_effect(top + moving_points("rate = 10\nlifetime = 2.45"));
    expect_steady(rows(fmt::format("--loop {}", flags)), 25);
  }
}

TEST_F(Loop, ItNeedNotBeAWholeNumberOfSteps) {
  write_effect("steps_per_second = 3\n" + moving_points("rate = 10\nlifetime = 0.95"));
  // Between steps, rounding decides whether a particle shows at the very instant of its birth.
  expect_steady(rows("--loop --start 0.5001", 7), 10);
}

TEST_F(Loop, ParticlesThatAModuleKillsWrapToo) {
  write_effect(moving_points(
      "rate = 10\nlifetime = inf\ncapacity = 99\nupdate = [{ type = 'kill', when = 'p.position.x > 15' }]"));
  expect_steady(rows("--loop"), 15);
}

TEST_F(Loop, ALongerOneShotRepeatsWhereverTheLoopStarts) {
  write_effect(moving_points("bursts = [{ count = 1 }]\nlifetime = 2.45"));
  const std::vector<Row> from_zero = rows("--loop");
  expect_seamless(from_zero, 25);
  EXPECT_NEAR(light_of(from_zero[0]), 3, 0.01);
  const std::vector<Row> later = rows("--loop --start 0.3");
  for (std::size_t frame = 0; frame < later.size(); ++frame)
    EXPECT_THAT(later[frame], Pointwise(FloatNear(0.01F), from_zero[(frame + 3) % later.size()])) << frame;
}

TEST_F(Loop, ChildrenFollowTheirParents) {
  write_effect(moving_points("rate = 10\nlifetime = 0.8") +
               "[[emitter]]\ntrigger = { emitter = 'emitter0', on = 'death' }\nlifetime = 1.15\nvelocity = [10, 0]\n"
               "draw = { type = 'point', color = '1 + f32(parent.id % 32u) / 32' }");
  expect_steady(rows("--loop --start 2"), 20);
}

TEST_F(Loop, TheChildrenOfAParentThatNeverDiesWrap) {
  write_effect("[[emitter]]\nbursts = [{ count = 1 }]\nlifetime = inf\ndraw = []\n" +
               moving_points("trigger = { emitter = 'emitter0', on = 'life', rate = 10 }\nlifetime = 1.45"));
  expect_steady(rows("--loop --start 2"), 15);
}

TEST_F(Loop, WhatNeverDiesOrMovesStaysAsItIs) {
  for (const char* lifetime : {"inf", "1000", "'1000 + random()'"}) {
    write_effect(fmt::format("[[emitter]]\nbursts = [{{ count = 9 }}]\ncapacity = 9\nlifetime = {}\n"
                             "position = [{{ min = 20, max = 30 }}, 0.5]\ndraw = {{ size = 3, blend = 'alpha' }}\n",
                             lifetime) +
                 moving_points("bursts = [{ count = 1 }]\nlifetime = 0.45"));
    const std::vector<Row> looped = rows("--loop");
    EXPECT_GT(light_of(looped[9]), 1) << lifetime;
    EXPECT_EQ(looped, rows("")) << lifetime;
  }
}

TEST_F(Loop, AFlowOfInteractingParticlesIsCrossFaded) {
  write_effect(moving_points("rate = 10\nlifetime = 0.45\nupdate = [{ type = 'flock', when = false }]"));
  const std::vector<Row> plain = rows("--start 1", 20);
  const std::vector<Row> looped = rows("--start 1 --loop");
  EXPECT_GT(light_of(looped[0]), 5);
  EXPECT_EQ(looped[0], plain[10]);
  EXPECT_EQ(looped[9], plain[9]);
}

TEST_F(Loop, AllAreInOneOrder) {
  // Each covers the whole image, and its red is its age in tenths of a second.
  const auto top_age = [&](std::string_view depth) {
    write_effect(
        fmt::format("[[emitter]]\nrate = 10\nlifetime = 1.55\nvelocity = [0, 0, {}]\n"
                    "draw = {{ shape = 'square', size = 99, blend = 'alpha', color = '10 * p.age' }}",
                    depth));
    Row ages;
    for (const Row& row : rows("--loop")) ages.push_back(row[3]);
    return ages;
  };
  EXPECT_THAT(top_age("1"), Each(FloatNear(15, 0.02F)));
  EXPECT_THAT(top_age("0"), Each(FloatNear(0, 0.02F)));
}

TEST_F(Loop, TrailsAndMotionBlurCrossTheSeam) {
  const std::string still =
      "[[emitter]]\nbursts = [{ count = 1 }]\nlifetime = inf\nposition = [30.5, 0.5]\ndraw.type = 'point'\n";
  write_effect("view.trail = 0.2\n" + moving_points("bursts = [{ time = 0.7, count = 1 }]\nlifetime = 0.6") + still);
  const std::vector<Row> plain = rows("--motion-blur 2", 20);
  const std::vector<Row> looped = rows("--motion-blur 2 --loop");
  EXPECT_THAT(Row(looped[0].begin(), looped[0].begin() + 4), Each(Gt(0.05F)));
  for (std::size_t frame = 0; frame < looped.size(); ++frame) {
    Row expected = plain[frame < 7 ? frame + 10 : frame];
    expected[30] = plain.back()[30];
    EXPECT_THAT(looped[frame], Pointwise(FloatNear(0.01F), expected)) << frame;
  }
}

TEST_F(Loop, ARangeOrAResumedRunWritesWhatAFullOneDoes) {
  write_effect("view.trail = 0.3\n" + moving_points("rate = 37\nlifetime = 1.3") +
               moving_points("bursts = [{ count = 1 }]\nlifetime = inf"));
  const std::string job = "render loop.toml --size 32x2 --fps 7 --loop --motion-blur 2 --transparent --duration ";
  mote(job + "1 -o whole/%d.png");
  // Every frame depends on the loop's length, so none of these may be kept.
  mote(job + "2 -o parts/%d.png --frames 4:7");
  mote(job + "1 -o parts/%d.png --frames 2:4");
  mote(job + "1 -o parts/%d.png --resume");
  for (int frame = 0; frame < 7; ++frame)
    EXPECT_TRUE(read(fmt::format("parts/{}.png", frame)) == read(fmt::format("whole/{}.png", frame))) << frame;
}

TEST_F(Loop, TheViewIsThatOfTheFramesOwnTime) {
  write_effect(
      "view.exposure = '1 + time'\n[[emitter]]\nbursts = [{ count = 1 }]\nlifetime = inf\n"
      "position = [0.5, 0.5]\ndraw.type = 'point'");
  const std::vector<Row> looped = rows("--loop --start 1");
  for (std::size_t frame = 0; frame < looped.size(); ++frame)
    EXPECT_NEAR(looped[frame][0], 2 + (static_cast<double>(frame) / 10), 0.005) << frame;
}

TEST_F(Loop, ASheetLoops) {
  write_effect(moving_points("rate = 10\nlifetime = 0.75"));
  mote("render loop.toml -o a.exr --size 32x1 --sheet 1x4 --duration 0.4 --loop --transparent");
  const Row sheet = red_channel("a.exr");
  std::vector<Row> cells;
  for (auto cell = sheet.begin(); cell != sheet.end(); cell += width) cells.emplace_back(cell, cell + width);
  expect_steady(cells, 8);
}

}  // namespace
}  // namespace mote::test
