// Sub-emitters: how many children spawn, where and when, and what they inherit.
#include <algorithm>
#include <cmath>

#include "support/host.hpp"

namespace mote::test {
namespace {

struct Events : GpuTest {
  /// Children of the first emitter that never die.
  static std::string children(std::string_view trigger, std::string_view keys = "") {
    return fmt::format("\n[[emitter]]\ntrigger = {{ emitter = 'emitter0', {} }}\nlifetime = inf\ndraw = []\n{}\n",
                       trigger, keys);
  }

  ParticleSnapshot child_particles(std::size_t emitter = 1) { return particles(latest, emitter); }

  static constexpr std::string_view falling = R"(
    lifetime = inf
    update = [{{ type = "gravity", acceleration = [0, -10, 0] }}, {{ {} }}]
    {})";
};

TEST_F(Events, AHundredParentsHaveExactlyThreeHundredChildrenAtAnyStepAndFrameRate) {
  for (const auto& [steps, fps] : {std::pair(60, 144), {7, 30}, {240, 10}}) {
    play(fmt::format("steps_per_second = {}", steps) + burst(100, "lifetime = { min = 0, max = 1 }") +
         children("on = 'death', count = 3") + children("on = 'birth', count = 3"));
    run(1.2, fps);
    EXPECT_EQ(counts(latest, 1).spawned, 300) << steps;
    EXPECT_EQ(counts(latest, 2).spawned, 300) << steps;
    engine.destroy(latest);
  }
}

TEST_F(Events, IdleTimeNeitherAddsNorLosesChildren) {
  play("steps_per_second = 10\n[[emitter]]\nbursts = [{ count = 100 }, { time = 11, count = 100 }]\ndraw = []" +
       children("on = 'death', count = 3"));
  run(10.9);
  EXPECT_EQ(counts(latest, 1).spawned, 300);
  run(2);
  EXPECT_EQ(counts(latest, 1).alive, 600);
}

TEST_F(Events, AChildStartsWhereAndWhenItsParentDied) {
  play("steps_per_second = 7" +
       burst(50, "velocity = [10, 0, 0]\nlifetime = '1 + 0.013 * f32(p.id)'\nupdate = [{ type = 'gravity' }]") +
       children("on = 'death'", "position = [0, 0, 2]\nattributes = { at = 'parent.age', was = 'parent.velocity' }"));
  run(2);
  const ParticleSnapshot snapshot = child_particles();
  ASSERT_EQ(snapshot.size(), 50);
  for (const Particle& p : snapshot) {
    const double t = 1 + (0.013 * p.id);
    EXPECT_NEAR(p["at"], t, 1e-5);
    EXPECT_NEAR(p.age, 2 - t, 1e-5);
    EXPECT_TRUE(near(p.position, {10 * t, -9.81 * t * t / 2, 2}, 1e-4));
    EXPECT_TRUE(near(p.vector("was"), {10, -9.81 * t, 0}, 1e-4));
  }
}

TEST_F(Events, ASplashStartsOnTheFloor) {
  for (const char* ending : {"kill = true", "bounce = 0"}) {
    play("steps_per_second = 30" +
         burst(20, fmt::format(falling, fmt::format("type = 'collide_plane', {}", ending),
                               "position = [0, '20 + f32(p.id)', 0]\nvelocity = [1, 0, 0]")) +
         children("on = 'collision', count = 2",
                  "capacity = 99\nattributes = { n = 'event.normal', v = 'parent.velocity' }"));
    run(4);
    const ParticleSnapshot snapshot = child_particles();
    ASSERT_EQ(snapshot.size(), 40) << "sliding is no impact";
    for (const Particle& p : snapshot) {
      const double t = std::sqrt((20 + std::floor(p.id / 2.0)) / 5);
      EXPECT_NEAR(p.position.y, 0, 1e-6);
      EXPECT_NEAR(p.position.x, t, 1e-3);
      EXPECT_NEAR(p.age, 4 - t, 1e-4);
      EXPECT_TRUE(near(p.vector("n"), {0, 1, 0}, 0));
      EXPECT_TRUE(near(p.vector("v"), {1, -10 * t, 0}, 1e-3));
    }
    engine.destroy(latest);
  }
}

TEST_F(Events, EachBounceIsAnImpactAndRestIsNone) {
  play(burst(1, fmt::format(falling, "type = 'collide_plane', bounce = 0.5", "position = [0, 5, 0]")) +
       children("on = 'collision'", "capacity = 99"));
  run(6);
  // The impact speeds are 10, 5, 2.5, 1.25, 0.63 and 0.31. The next is below the speed gained in one step.
  const ParticleSnapshot snapshot = child_particles();
  ASSERT_EQ(snapshot.size(), 6);
  for (const Particle& p : snapshot) EXPECT_NEAR(6 - p.age, 3 - (2 * std::pow(0.5, p.id)), 1e-3);
}

TEST_F(Events, LifeEventsAreEvenlySpacedAtAnyStep) {
  for (const int steps : {9, 60, 1000}) {
    play(fmt::format("steps_per_second = {}\n[[emitter]]\n", steps) +
         "bursts = [{ time = 0.123, count = 1 }]\nvelocity = [5, 0, 0]\ndraw = []" +
         children("on = 'life', rate = 100"));
    run(1.5);
    const ParticleSnapshot snapshot = child_particles();
    ASSERT_EQ(snapshot.size(), 100) << steps;
    EXPECT_LT(max_abs(snapshot, [](const Particle& p) { return p.position.x - (0.05 * p.id); }), 1e-3) << steps;
    EXPECT_EQ(counts(latest, 1).overflowed, 0);
    engine.destroy(latest);
  }
}

TEST_F(Events, TheyFollowABounceWithinAStepAndALifeThatIsCutShort) {
  play("steps_per_second = 10" + burst(1, R"(
    position = [0, 0.5, 0]
    velocity = [0, -10, 0]
    update = [{ type = "collide_plane", bounce = 1 }, { type = "set", lifetime = 0, when = "p.age > 0.25" }])") +
       children("on = 'life', rate = 50", "capacity = 99") + children("on = 'death'"));
  run(1);
  EXPECT_EQ(child_particles().size(), 15);
  EXPECT_LT(max_abs(child_particles(), [](const Particle& p) { return p.position.y - std::abs(0.5 - (0.2 * p.id)); }),
            1e-5);
  EXPECT_NEAR(child_particles(2).at(0).age, 0.7, 1e-6);
}

TEST_F(Events, TheirRateAndConditionReadTheParent) {
  play(burst(4, "attributes = { pace = '10 * f32(p.id)' }") +
       children("on = 'life', rate = 'parent.pace'", "capacity = 999") +
       children("on = 'death', when = 'parent.id > 2u'"));
  run(2);
  EXPECT_EQ(counts(latest, 1).spawned, 10 + 20 + 30);
  EXPECT_EQ(counts(latest, 2).spawned, 1);
}

TEST_F(Events, TheirConditionReadsTheNormal) {
  play(burst(3,
             "position = 2\nvelocity = 'select(vec3f(-9, 0, 0), vec3f(0, -9, 0), p.id == 0u)'\n"
             "update = [{ type = 'collide_plane', kill = true }, { type = 'collide_plane', normal = [1, 0, 0], kill = "
             "true }]") +
       children("on = 'collision', when = 'event.normal.y > 0.5'") +
       children("on = 'death', when = 'event.normal.x > 0.5'"));
  run(0.5);
  EXPECT_EQ(counts(latest, 1).spawned, 1);
  EXPECT_EQ(counts(latest, 2).spawned, 2);
}

TEST_F(Events, TheyChainWithinAStepInAnyOrderOfTheFile) {
  play(R"toml(
    [[emitter]]
    trigger = { emitter = "child", on = "birth", count = 5 }
    update = [{ type = "set", seen = "parent.tint.y + f32(parent.id)" }]
    attributes = { seen = 0 }
    [[emitter]]
    name = "child"
    trigger = { emitter = "root", on = "birth", count = 2 }
    attributes = { tint = "parent.tint" }
    inherit_velocity = 0.5
    [[emitter]]
    name = "root"
    bursts = [{ count = 3 }]
    velocity = [4, 0, 0]
    attributes = { tint = [0, "100 * f32(p.id)", 0] })toml");
  EXPECT_EQ(counts().alive, 30);
  run(0.5);
  for (const Particle& p : particles()) EXPECT_EQ(p["seen"], (100 * (p.id / 10)) + (p.id / 5));
  EXPECT_TRUE(near(child_particles().at(5).position, {1, 0, 0}, 1e-5));
}

TEST_F(Events, ManyParentsInSeveralSegmentsKeepTheirOrderAndRepeatToTheBit) {
  const EffectId effect =
      load(burst(150'000, "lifetime = 0.01\nposition = { min = -1, max = 1 }") +
           children("on = 'death', when = 'parent.id % 3u == 0u'", "attributes = { from = 'f32(parent.id)' }"));
  const InstanceId first = spawn(effect, {.seed = 1});
  spawn(effect, {.seed = 1});
  run(0.05);
  const ParticleSnapshot snapshot = child_particles();
  ASSERT_EQ(snapshot.size(), 50'000);
  EXPECT_EQ(max_abs(snapshot, [](const Particle& p) { return p["from"] - (3.0 * p.id); }), 0);
  EXPECT_TRUE(same_bits(snapshot, particles(first, 1)));
}

TEST_F(Events, InstancesKeepTheirOwnAndAPausedOneHasNone) {
  const EffectId effect = load(burst(3, "lifetime = 9") + children("on = 'life', rate = 60"));
  std::vector<InstanceId> instances;
  instances.reserve(70);
  for (int i = 0; i < 70; ++i) instances.push_back(spawn(effect, {.world_from_local = translation(i)}));
  run(0.5);
  unwrap(engine.set_speed(instances[7], 0));
  run(0.5);
  for (const int i : {0, 7, 8, 69}) {
    const ParticleSnapshot snapshot = particles(instances[i], 1);
    EXPECT_EQ(snapshot.size(), i == 7 ? 93 : 183);
    EXPECT_EQ(max_abs(snapshot, [&](const Particle& p) { return p.position.x - i; }), 0);
  }
}

TEST_F(Events, ChildrenBeyondTheCapacityAreCounted) {
  play(burst(2000) + children("on = 'birth', count = 3", "capacity = 100"));
  EXPECT_EQ(counts(latest, 1).alive, 100);
  EXPECT_EQ(counts(latest, 1).overflowed, 5900);
}

TEST_F(Events, AParentThatIsNotFiniteHasNoneAndThinningSparesParents) {
  inputs.simulated_share = 0.1F;
  play(burst(20'000, "velocity = 'sqrt(f32(p.id % 2u) - 0.5)'\nlifetime = 0.2") + children("on = 'death'"));
  run(0.3);
  EXPECT_EQ(counts(latest, 1).spawned, 10'000);
}

TEST_F(Events, TheyCrossBetweenLocalAndWorldSpace) {
  const Mat4 transform{0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 5, 0, 0, 1};
  play(burst(1, "space = 'local'\nposition = [1, 0, 0]") + children("on = 'birth'") +
           children("on = 'birth'", "space = 'world'"),
       {.world_from_local = transform});
  EXPECT_TRUE(near(child_particles().at(0).position, {1, 0, 0}, 1e-6));
  EXPECT_TRUE(near(child_particles(2).at(0).position, {5, 2, 0}, 1e-6));
  play(burst(1, "position = [1, 0, 0]") + children("on = 'birth'", "space = 'local'"), {.world_from_local = transform});
  EXPECT_TRUE(near(child_particles().at(0).position, {1, 0, 0}, 1e-6));
}

TEST_F(Events, AReloadThatAsksForMoreKeepsTheChildren) {
  const auto text = [](int count) {
    return burst(1, "lifetime = 2") + children(fmt::format("on = 'life', rate = 1, count = {}", count));
  };
  const EffectId effect = load(text(10));
  spawn(effect);
  run(0.5);
  unwrap(try_reload(effect, text(70'000)));
  run(1);
  EXPECT_EQ(counts(latest, 1).alive, 70'010);
}

}  // namespace
}  // namespace mote::test
