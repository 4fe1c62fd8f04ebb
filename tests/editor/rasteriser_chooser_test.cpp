// The live choice of rasteriser, against a GPU that is only arithmetic.
#include "stage/rasteriser_chooser.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace mote {
namespace {

struct Choice : testing::Test {
  /// Timings arrive three frames late. Returns the mean milliseconds of drawing.
  double play(double seconds) {
    double total = 0;
    int frames = 0;
    for (double played = 0; played < seconds; ++frames) {
      chooser.set_overdraw(overdraw);
      const bool is_raster = chooser.mode() == DrawMode::raster;
      raster_frames += is_raster ? 1 : 0;
      const double cost = is_raster ? raster + std::exchange(compiling, 0) : compute;
      const double elapsed = std::max(cost / 1000, 1.0 / 60);
      late.emplace_back(Pending<Timings>(), Timings{{{"simulate", 1, Timings::Category::simulation}}, cost + 1});
      if (!has_timestamps) late.back().second.passes.clear();
      chooser.watch(late.back().first, elapsed, {});
      if (late.size() > 3) {
        late.front().first.fulfil(late.front().second);
        late.pop_front();
      }
      played += elapsed;
      total += cost;
    }
    return total / frames;
  }

  double compute = 6;
  double raster = 2;
  double compiling = 300;
  float overdraw = 20;
  bool has_timestamps = true;
  int raster_frames = 0;
  RasteriserChooser chooser;
  std::deque<std::pair<Pending<Timings>, Timings>> late;
};

TEST_F(Choice, ItFindsTheFasterAndFollowsAChange) {
  play(2);
  EXPECT_LT(play(10), 1.05 * raster);
  raster = 9;
  play(3);
  EXPECT_LT(play(10), 1.05 * compute);
  raster = 3;
  play(20);
  EXPECT_LT(play(10), 1.05 * raster);
}

TEST_F(Choice, AFarSlowerOneIsTriedOnceForEachLoad) {
  raster = 150;
  play(100);
  EXPECT_EQ(raster_frames, 2);
  compute = 20;
  play(100);
  EXPECT_EQ(raster_frames, 4);
}

TEST_F(Choice, ItStaysWithComputeWhereHalfFloatsWouldLoseLight) {
  play(2);
  ASSERT_GT(raster_frames, 10);
  overdraw = 1000;
  EXPECT_EQ(play(30), compute);
}

TEST_F(Choice, ItDoesNotProbeACheapFrame) {
  compute = 0.5;
  play(30);
  EXPECT_EQ(raster_frames, 0);
}

TEST_F(Choice, ItDoesNotProbeWithoutTimestamps) {
  has_timestamps = false;
  play(30);
  EXPECT_EQ(raster_frames, 0);
}

}  // namespace
}  // namespace mote
