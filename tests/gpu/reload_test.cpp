// Hot reload: a new version of an effect replaces the old while it plays.
#include "support/canvas.hpp"

namespace mote::test {
namespace {

struct Reload : GpuTest {
  Result<> reload(const std::string& text) { return try_reload(effect, text); }

  void start(const std::string& text) {
    effect = load(text);
    spawn(effect);
    frame(0);
  }

  static std::string falling(double gravity) {
    return burst(1, fmt::format("lifetime = 9\nupdate = [{{ type = 'gravity', acceleration = [0, {}, 0] }}]", gravity));
  }

  EffectId effect{};
};

TEST_F(Reload, ANumberActsFromTheNextStep) {
  start(falling(-2));
  run(1);
  unwrap(reload(falling(6)));
  run(0.5);
  EXPECT_TRUE(near(particles().at(0).velocity, {0, 1, 0}, 1e-4));
  EXPECT_NEAR(unwrap(engine.time(latest)).value_or(0), 1.5, 1e-6);
}

TEST_F(Reload, ANewModuleKeepsTheParticles) {
  start(burst(1, "lifetime = 9\nvelocity = [1, 0, 0]"));
  run(1);
  unwrap(reload(falling(-2)));
  run(1);
  EXPECT_TRUE(near(particles().at(0).position, {2, -1, 0}, 1e-4));
}

TEST_F(Reload, ABadVersionChangesNothing) {
  start(falling(-2));
  run(0.5);
  EXPECT_TRUE(refused(reload("[[emitter]]\nrat = 1"), "rate"));
  EXPECT_FALSE(reload(burst(1, "position = 'cross(1.0)'")));
  EXPECT_FALSE(reload(burst(1, "capacity = 2_000_000_000\nlifetime = 9\nsize = 1")));
  run(0.5);
  EXPECT_TRUE(near(particles().at(0).position, {0, -1, 0}, 1e-4));
}

TEST_F(Reload, MeshesPastALoweredCapacityAreDrawnWhileTheyLive) {
  const auto quads = [](int capacity) {
    return burst(20, fmt::format("capacity = {}\nlifetime = 9\nposition = 'vec2f(3 * f32(p.id) + 2, 8)'", capacity),
                 "type = 'mesh'\nmesh = 'quad'\nsize = 2\nlit = false");
  };
  start(quads(20));
  unwrap(reload(quads(2)));
  run(0.1);
  ASSERT_EQ(counts(latest).alive, 20);
  EXPECT_EQ(Canvas(gpu).draw(*this, DrawMode::compute).total().r, 80);
}

TEST_F(Reload, AHigherRateGrowsTheCapacityAndLosesNoParticles) {
  const std::string keys = "lifetime = 2\nvelocity = { min = [0, 0, 0], max = [1, 1, 1] }";
  start(stream("100", keys));
  const InstanceId first = latest;
  spawn(effect);
  run(1);
  const ParticleSnapshot before = particles();
  unwrap(reload(stream("150_000", keys)));
  EXPECT_TRUE(same_bits(particles(), before));
  run(0.5);
  for (const InstanceId instance : {first, latest}) {
    EXPECT_NEAR(static_cast<double>(counts(instance).alive), 75'101, 2);
    EXPECT_EQ(counts(instance).overflowed, 0);
  }
}

TEST_F(Reload, ALowerRateDropsNoBirthsWhileTheOldStillLive) {
  start(stream("10_000", "lifetime = 1"));
  run(1);
  unwrap(reload(stream("100", "lifetime = 1")));
  run(1.5);
  EXPECT_EQ(counts().overflowed, 0);
  EXPECT_NEAR(static_cast<double>(counts().alive), 100, 1);
}

TEST_F(Reload, AChangedLayoutRestarts) {
  start(stream("10"));
  run(0.5);
  const std::string next = stream("10", "attributes = { born = 'time' }") + burst(3);
  unwrap(reload(next));
  run(0.25);
  Host fresh(gpu);
  fresh.play(next);
  fresh.run(0.25);
  EXPECT_TRUE(same_bits(particles(), fresh.particles()));
  EXPECT_EQ(counts(latest, 1).alive, 3);
}

TEST_F(Reload, AParamFollowsTheFileUnlessTheHostSetIt) {
  const auto text = [](int a, int b) {
    return fmt::format("params = {{ a = {}, b = {} }}", a, b) +
           burst(1, "update = [{ type = 'set', position = ['params.a', 'params.b'] }]");
  };
  start(text(1, 2));
  set("a", {7});
  unwrap(reload(text(1, 5)));
  run(0.1);
  EXPECT_TRUE(near(particles().at(0).position, {7, 5, 0}, 0));
}

TEST_F(Reload, RenderAttributesChangeWhilePaused) {
  const auto dot = [](double color) {
    return burst(1, "position = [8.5, 8.5]", fmt::format("type = 'point'\ncolor = {}", color));
  };
  start(dot(0.25));
  unwrap(reload(dot(0.5)));
  EXPECT_TRUE(near_f16(Canvas(gpu).draw(*this, DrawMode::automatic).total(), dvec3(0.5)));
}

TEST_F(Reload, EachInstanceHasASpeedOfItsOwn) {
  start(falling(-2));
  const InstanceId slow = latest;
  spawn(effect);
  unwrap(engine.set_speed(slow, 0.5));
  EXPECT_TRUE(refused(engine.set_speed(slow, -1), "speed"));
  run(1);
  EXPECT_TRUE(near(particles(slow).at(0).velocity, {0, -1, 0}, 1e-4));
  EXPECT_TRUE(near(particles().at(0).velocity, {0, -2, 0}, 1e-4));
}

}  // namespace
}  // namespace mote::test
