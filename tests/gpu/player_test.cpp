// The library's player, as a host drives it.
#include "mote/player.hpp"

#include <random>

#include "support/canvas.hpp"

namespace mote::test {
namespace {

struct Playing : GpuTest {
  void start(const std::string& text) {
    engine.unload(effect);
    effect = unwrap(engine.load({.text = text, .staged = true}));
    unwrap(player.play(spawn(effect, {.seed = 1})));
    player.settings().adaptive = false;
  }

  /// Returns the number of submits.
  int finish_seek() {
    int submits = 0;
    for (SeekStatus status = SeekStatus::more; status != SeekStatus::done; ++submits) {
      submit([&](WGPUCommandEncoder encoder) { status = unwrap(player.continue_seek(encoder, view)); });
      if (status == SeekStatus::wait) player.end_seek_batch(0);
    }
    return submits;
  }

  int seek(double time, const SeekDesc& desc = {}) {
    unwrap(player.seek(time, desc));
    return finish_seek();
  }

  auto show(double real_seconds = 0) {
    submit([&](WGPUCommandEncoder encoder) { unwrap(player.frame(encoder, real_seconds, view)); });
    return canvas.read();
  }

  std::string sparks =
      stream("200", "position = [32, 32]\nvelocity = { min = [-20, -20], max = [20, 20] }", "size = 2");
  std::string with_trails = "view = { trail = 0.1, tonemap = 'raw', camera.type = 'pixels' }";
  Canvas canvas{gpu};
  PlayerFrame view{.picture = canvas.stage_frame()};
  Player player = unwrap(Player::create(engine));
  EffectId effect{};
};

TEST_F(Playing, LiveFramesGoToTheHardwareIfItIsFasterAndLosesNoLight) {
  for (const std::uint32_t layers : {50U, 500U}) {
    start("view = { tonemap = 'raw', camera.type = 'pixels' }" +
          burst(layers, "position = [32, 32]", "shape = 'square'\nsize = 8\ncolor = 0.0009765625"));
    player.settings().adaptive = true;
    const double expected = show().at(32, 32).r;
    ASSERT_GT(expected, 0.04);
    // Each frame is said to be faster than the last, so a probe wins.
    for (int n = 0; n < 16; ++n) {
      const double milliseconds = 8 * std::pow(0.9, n);
      EXPECT_TRUE(near_f16(show(0.01).at(32, 32).r, expected));
      player.watch(Result(Timings{{{"draw", milliseconds, Timings::Category::drawing}}, milliseconds}));
    }
    // Only compute counts the overdraw.
    EXPECT_EQ(player.draw_stats().overdraw == 0, layers == 50);
  }
}

TEST_F(Playing, AnyPathOfSeeksEndsInTheSameStateAndImage) {
  std::mt19937 random(5);  // NOLINT(bugprone-random-generator-seed): the same cases in every run.
  for (const char* rate : {"", "steps_per_second = 25\n", "steps_per_second = 250\nwarm_up = 0.1\n"}) {
    const SeekDesc whole{.history = SeekDesc::History::all};
    start(rate + with_trails + sparks);
    seek(0.4321, whole);
    const auto image = show();
    const auto state = particles();
    ASSERT_GT(image.total().r, 10);
    for (int n = 0; n < 4; ++n) {
      seek(std::uniform_real_distribution(0.0, 0.6)(random), whole);
      show();
    }
    seek(0.4321, whole);
    EXPECT_EQ(largest_difference(show(), image), 0) << rate;
    EXPECT_TRUE(same_bits(particles(), state)) << rate;
  }
}

TEST_F(Playing, ASeekGoesOnFromAnExactStateAndOtherwiseStartsAgain) {
  start(sparks);
  seek(10);
  EXPECT_EQ(seek(10.1), 1);
  view.pointer = Vec2{1, 1};
  show(0.02);
  unwrap(player.seek(11));
  EXPECT_EQ(player.time(), 0);
}

TEST_F(Playing, ASeekLeavesOtherInstancesWhereTheyAre) {
  start(sparks);
  const InstanceId own = latest;
  const InstanceId other = spawn(effect);
  frame(0.1);
  unwrap(engine.set_speed(own, 0));
  unwrap(player.restart());
  seek(0.5);
  EXPECT_EQ(counts(own).spawned, 101);
  EXPECT_EQ(counts(other).spawned, 21);
}

TEST_F(Playing, TheFirstStepsHaveTheSolidsToCollideWith) {
  start("view.solids = [{ type = 'plane', normal = [0, 0, 1] }]" +
        burst(1,
              "lifetime = inf\nposition = [0, 0, 0.05]\nvelocity = [0, 0, -6]\nupdate = [{ type = 'collide_depth', "
              "bounce = 1 }]"));
  show(0.05);
  EXPECT_GT(particles().at(0).velocity.z, 5);
  unwrap(player.restart());
  seek(0.05);
  EXPECT_GT(particles().at(0).velocity.z, 5);
}

TEST_F(Playing, ALongFrameDropsTheRestAndInteractingParticlesDropMore) {
  start(sparks);
  player.settings().speed = 4;
  show(5);
  EXPECT_NEAR(player.time(), 0.4, 1e-6);
  start(burst(2, "update = [{ type = 'flock' }]"));
  show(5);
  EXPECT_NEAR(player.time(), 0.14, 1e-6);
}

TEST_F(Playing, AReloadThatRestartsAPausedEffectReturnsToItsTime) {
  start(sparks);
  player.settings().paused = true;
  seek(0.5);
  show();
  EXPECT_TRUE(player.is_still(view));

  const std::string changed = "steps_per_second = 30\nview.camera.fov = 20" + sparks;
  unwrap(engine.reload(effect, {.text = changed, .staged = true}));
  EXPECT_FALSE(player.is_still(view));
  EXPECT_EQ(player.camera().fov, 20);
  ASSERT_EQ(player.seek_target(), 0.5);
  finish_seek();
  EXPECT_EQ(counts().spawned, 101);
}

TEST_F(Playing, WhilePausedAnEditOfTheMotionIsSimulatedAgainButNotOneOfTheLook) {
  const auto with = [](int speed, int size) {
    return fmt::format("params = {{ speed = {}, size = {} }}", speed, size) +
           stream("0", "bursts = [{ count = 1 }]\nupdate = [{ type = 'set', velocity = 'params.speed' }]",
                  "size = 'params.size'");
  };
  start(with(1, 1));
  player.settings().paused = true;
  seek(0.5);
  const double before = particles()[0].position.x;
  unwrap(engine.reload(effect, {.text = with(1, 2), .staged = true}));
  EXPECT_EQ(player.seek_target(), std::nullopt);
  unwrap(engine.reload(effect, {.text = with(3, 2), .staged = true}));
  ASSERT_EQ(player.seek_target(), 0.5);
  finish_seek();
  EXPECT_NEAR(particles()[0].position.x, 3 * before, 1e-4);
  EXPECT_TRUE(engine.info(effect)->params[0].is_simulated);
  EXPECT_FALSE(engine.info(effect)->params[1].is_simulated || engine.info(effect)->params[0].needs_restart);
}

TEST_F(Playing, WhilePlayingOnlyAnEditThatWouldNeverShowRestartsIt) {
  const auto restarts = [&](const std::string& keys, const std::string& edited) {
    const auto text = [](const std::string& own) { return "[emitter]\ncapacity = 50\nlifetime = 9\n" + own; };
    start(text(keys));
    seek(0.5);
    unwrap(engine.reload(effect, {.text = text(edited), .staged = true}));
    show();
    return player.time() < 0.25;
  };
  const std::string once = "bursts = [{ count = 1 }]\n";
  EXPECT_TRUE(restarts(once, "bursts = [{ count = 2 }]"));
  EXPECT_EQ(counts().alive, 2);
  EXPECT_TRUE(restarts(once, once + "position = 1"));
  EXPECT_FALSE(restarts(once + "draw.size = 1", once + "draw.size = 2"));
  EXPECT_FALSE(restarts("rate = 5", "rate = 6\nposition = 1"));
}

TEST_F(Playing, DisabledEmittersAndTheirChildrenAreLeftOut) {
  const auto with = [](bool first, bool last) {
    return fmt::format(R"(emitter = [
  {{ name = "a", enabled = {}, rate = 10, capacity = 99 }},
  {{ name = "b", trigger = {{ emitter = "a", on = "birth" }}, capacity = 99 }},
  {{ name = "c", trigger = {{ emitter = "d", on = "birth", count = 2 }} }},
  {{ name = "d", enabled = {}, bursts = [{{ count = 3 }}] }},
])",
                       first, last);
  };
  start(with(false, true));
  EXPECT_EQ(engine.info(effect)->disabled_emitters, (std::vector<std::string>{"a", "b"}));
  EXPECT_TRUE(engine.burst(latest, "a", 1));
  seek(0.5);
  ASSERT_EQ(engine.info(effect)->emitters.size(), 2);
  EXPECT_EQ(counts().alive, 6);
  EXPECT_GT(show().total().r, 0);

  player.settings().paused = true;
  unwrap(engine.reload(effect, {.text = with(false, false), .staged = true}));
  finish_seek();
  EXPECT_EQ(show().total().r, 0);
  EXPECT_EQ(player.time(), 0.5);
  Pending<std::vector<EmitterCounts>> none;
  submit([&](WGPUCommandEncoder encoder) { none = engine.read_counts(encoder, latest); });
  EXPECT_TRUE(gpu.await(none).empty());
  unwrap(engine.reload(effect, {.text = with(true, true), .staged = true}));
  finish_seek();
  EXPECT_EQ(counts().alive, 6);
  EXPECT_GT(show().total().r, 0);
}

TEST_F(Playing, BadInputIsRefusedAndAnUnloadedEffectShowsNothing) {
  EXPECT_TRUE(refused(player.seek(1), "no effect"));
  start(with_trails + sparks);
  for (const double time : {-1.0, 1e10, std::nan("")}) EXPECT_TRUE(refused(player.seek(time), "a time must be"));
  submit([&](WGPUCommandEncoder encoder) { EXPECT_TRUE(refused(player.frame(encoder, -1, view), "cannot advance")); });
  ASSERT_GT(show(0.1).total().r, 0);
  engine.unload(effect);
  EXPECT_EQ(show(0.1).total().r, 0);
}

TEST_F(Playing, WithNoInstanceItSaysSo) {
  EXPECT_EQ(player.restart().problems().at(0).message, "no effect is loaded");
  EXPECT_EQ(player.play(InstanceId{999}).problems().at(0).message,
            "this instance has been destroyed, or was never spawned");
}

}  // namespace
}  // namespace mote::test
