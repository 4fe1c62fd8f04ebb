// A warm-up is spread over submits, is hidden meanwhile, and leaves its trails.
#include "support/stage_fixture.hpp"

namespace mote::test {
namespace {

struct WarmUp : StageTest {
  bool is_warm(InstanceId instance) { return unwrap(engine.time(instance)).has_value(); }

  void stage_effect(const std::string& text) {
    engine.destroy(latest);
    stage.clear_trails();
    const EffectId effect = unwrap(engine.load({.text = text, .staged = true}));
    scene = engine.info(effect)->scene;
    spawn(effect);
  }

  /// Its capacity makes it too much work for one submit, at no cost to the test.
  std::string heavy = stream("100", "capacity = 2_000_000\nposition = [5, 5]\nvelocity = [{ min = 0, max = 50 }, 20]",
                             "type = 'point'");
  std::string comet = "view = { trail = 0.05, tonemap = 'raw', camera.type = 'pixels' }" +
                      burst(1, "lifetime = inf\nposition = [5, 30]\nvelocity = [25, 0]", "size = 4");
};

TEST_F(WarmUp, AHostCanLimitItsStepsInEachUpdate) {
  const std::string text = "warm_up = 0.5" + stream("60");
  play(text);
  EngineDesc desc = gpu.engine_desc();
  desc.max_warm_up_steps = 8;
  Host host(gpu, desc);
  host.spawn(host.load(text));
  for (const std::uint64_t spawned : {9U, 17U, 25U, 31U}) {
    EXPECT_FALSE(unwrap(host.engine.time(host.latest)).has_value());
    host.frame(0);
    EXPECT_EQ(host.counts().spawned, spawned);
  }
  EXPECT_TRUE(same_bits(host.particles(), particles()));
}

TEST_F(WarmUp, ALongOneTakesSeveralSubmitsHiddenAndEndsInTheSameState) {
  play(heavy);
  run(3.5);
  const ParticleSnapshot expected = particles();
  engine.destroy(latest);

  const EffectId effect = load("warm_up = 3" + heavy);
  const std::uint32_t most = engine.info(effect)->steps_per_submit;
  ASSERT_LT(most, 90);
  spawn(effect);
  frame(0);
  for (std::uint32_t submits = 1; !is_warm(latest); ++submits) {
    ASSERT_LT(submits, 9);
    EXPECT_EQ(counts().spawned, 1 + (submits * most * 100 / 60));
    EXPECT_EQ(Canvas(gpu).draw(*this, DrawMode::automatic).total().r, 0);
    frame(0);
  }
  EXPECT_EQ(Canvas(gpu).draw(*this, DrawMode::automatic).total().r, 100);
  run(0.5);
  EXPECT_TRUE(same_bits(particles(), expected));
}

TEST_F(WarmUp, OtherInstancesPlayOnMeanwhile) {
  const InstanceId first = play("warm_up = 3" + heavy);
  while (!is_warm(first)) frame(0);
  const InstanceId second = play("warm_up = 3" + heavy);
  frame(0.05);
  EXPECT_FALSE(is_warm(second));
  EXPECT_NEAR(unwrap(engine.time(first)).value_or(0), 0.05, 1e-6);
  EXPECT_EQ(Canvas(gpu).draw(*this, DrawMode::automatic).total().r, 100);
}

TEST_F(WarmUp, ItLeavesTheTrailsThatPlayingWould) {
  for (const char* rate : {"", "steps_per_second = 25\n", "steps_per_second = 900\n"}) {
    stage_effect(rate + comet);
    show();
    for (int n = 1; n < 120; ++n) render({.size = {64, 64}, .seconds = 1.0 / 60});
    const HdrImage expected = show(1.0 / 60);
    ASSERT_GT(expected.total().r, 40);

    stage_effect(fmt::format("warm_up = 2\n{}{}", rate, comet));
    EXPECT_EQ(largest_difference(show(), expected), 0) << rate;
  }
}

TEST_F(WarmUp, TrailsThatTakeSeveralSubmitsAreHiddenUntilComplete) {
  stage_effect("warm_up = 2\n" + comet);
  const HdrImage expected = show();
  stage_effect("warm_up = 2\n" + comet + "[[emitter]]\ncapacity = 500_000\ndraw = []");
  int submits = 1;
  HdrImage image = show();
  for (; !is_warm(latest); ++submits) {
    ASSERT_LT(submits, 30);
    EXPECT_EQ(image.total().r, 0);
    image = show(0.03);
  }
  EXPECT_GT(submits, 2);
  EXPECT_EQ(largest_difference(image, expected), 0);
}

TEST_F(WarmUp, OneThatNoStageDrawsStillEnds) {
  stage_effect("warm_up = 2\n" + comet);
  frame(0);
  frame(0);
  EXPECT_TRUE(near(particles().at(0).position, {55, 30, 0}, 1e-3));
}

}  // namespace
}  // namespace mote::test
