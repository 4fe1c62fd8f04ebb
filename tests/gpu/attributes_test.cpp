// The user's attributes, `set` and `when`.
#include "support/host.hpp"

namespace mote::test {
namespace {

using Attributes = GpuTest;

TEST_F(Attributes, ThoseDerivedFromTheIdTakeNoMemory) {
  const EffectId effect =
      load(burst(1, "lifetime = { min = 1, max = 2 }\nattributes = { a = { min = 0, max = 1 }, b = 'vec3f(p.a)' }") +
           burst(1, "attributes = { a = 'time', b = 'p.position' }"));
  EXPECT_EQ(engine.info(effect)->emitters.at(0).state_bytes, 32);
  EXPECT_EQ(engine.info(effect)->emitters.at(1).state_bytes, 48);
}

TEST_F(Attributes, StoredOnesMatchComputedOnesThroughCompaction) {
  const std::string keys = R"(
    lifetime = { min = 0.1, max = 0.5 }
    attributes = { a = { min = 0, max = 1 }, v = { min = 0, max = [1, 1, 1] }, c = { min = 0, max = [1, 2, 3, 4] }, w = "p.v.zyx" }
  )";
  const InstanceId computed = play(stream("5000", keys));
  const InstanceId stored =
      play(stream("5000", keys + "update = [{ type = 'set', a = 0, v = 0, c = 0, w = 0, when = 'p.age > 9' }]"));
  run(1);
  const ParticleSnapshot expected = particles(computed);
  const ParticleSnapshot snapshot = particles(stored);
  ASSERT_EQ(snapshot.size(), expected.size());
  for (const std::string& name : snapshot.at(0).table->columns) {
    std::size_t row = 0;
    EXPECT_LT(max_abs(snapshot, [&](const Particle& p) { return p[name] - expected[row++][name]; }), 1e-6) << name;
  }
}

TEST_F(Attributes, TheyAreSetInOrderAndCanShapeOrRecordTheBirth) {
  play(burst(3, R"toml(
    attributes = { zeta = "f32(p.id) + 1", alpha = "p.zeta * 2", home = "p.position" }
    lifetime = "p.alpha"
    position = ["p.alpha", 0]
    velocity = [0, "p.zeta"])toml"),
       {.world_from_local = translation(0, 0, 5)});
  run(1);
  const Particle p = particles().at(2);
  EXPECT_EQ(p.lifetime, 6);
  EXPECT_TRUE(near(p.position, {6, 3, 5}, 1e-4));
  EXPECT_TRUE(near(p.vector("home"), {6, 0, 5}, 0));
}

TEST_F(Attributes, NamesThatWgslReservesCanBeUsed) {
  play("params = { filter = 2, loop = [1, 2, 3] }" + burst(1, R"toml(
    attributes = { target = "params.loop", self = "params.filter", fn = 3, time = 4, rgb = 5, p = 6, f32 = 7 }
    update = [{ type = "set", target = "p.target * (p.self + p.fn + p.time + p.rgb + p.p + p.f32)" }])toml"));
  EXPECT_TRUE(near(particles().at(0).vector("target"), {27, 54, 81}, 0));
}

TEST_F(Attributes, TheMostThatAreAllowedCanAllBeStored) {
  std::string table = "[[emitter]]\nbursts = [{ count = 300 }]\ndraw = []\n[emitter.attributes]\n";
  for (int i = 0; i < 32; ++i) table += fmt::format("a{0} = 'vec4f(0, 1, 2, 3) + {0} * 4 + f32(p.id) + time'\n", i);
  play(table);
  run(0.1);
  const Particle p = particles().at(299);
  for (std::size_t i = 0; i < 128; ++i) EXPECT_EQ(p.row.last(128)[i], static_cast<float>(299 + i));
}

using Set = GpuTest;

TEST_F(Set, ItsValuesSeeTheParticleAsItWasAndModulesRunInOrder) {
  play(burst(1, R"(
    attributes = { a = 1, b = 2 }
    spawn = [{ type = "set", a = "p.b", b = "p.a" }, { type = "set", a = "p.a * 10" }])"));
  const Particle p = particles().at(0);
  EXPECT_EQ(p["a"], 20);
  EXPECT_EQ(p["b"], 1);
}

TEST_F(Set, ItRunsAfterIntegrationWhereverTheForcesAreListed) {
  play(burst(1, R"(
    attributes = { seen = [0, 0, 0] }
    update = [{ type = "set", seen = "p.position" }, { type = "gravity" }])"));
  run(0.5);
  const Particle p = particles().at(0);
  EXPECT_LT(p.position.y, -1);
  EXPECT_TRUE(near(p.vector("seen"), p.position, 0));
}

TEST_F(Set, ItCanChangeAgeAndLifetime) {
  play(burst(4, R"(
    spawn = [{ type = "set", age = 0.75, when = "p.id == 0u" }]
    update = [
      { type = "set", lifetime = 2, when = "p.id == 1u" },
      { type = "set", age = 0, when = "p.id == 2u && p.age > 0.79" },
    ])"));
  run(0.5);
  EXPECT_EQ(particles().at(0).id, 1);
  run(1);
  const ParticleSnapshot snapshot = particles();
  ASSERT_EQ(snapshot.size(), 2);
  EXPECT_NEAR(snapshot[0].age, 1.5, 1e-5);
  EXPECT_NEAR(snapshot[1].age, 0.7, 1e-5);
}

using When = GpuTest;

TEST_F(When, ItGatesSpawnModulesAndForces) {
  play(burst(2, R"(
    lifetime = 2
    spawn = [{ type = "directional_velocity", direction = [1, 0, 0], when = "p.id == 0u" }]
    update = [
      { type = "gravity", acceleration = [0, 2, 0], when = "p.id == 1u && time > 0.5" },
      { type = "drag", when = false },
    ])"));
  run(1);
  const ParticleSnapshot snapshot = particles();
  EXPECT_TRUE(near(snapshot.at(0).velocity, {1, 0, 0}, 1e-5));
  EXPECT_TRUE(near(snapshot.at(1).velocity, {0, 1, 0}, 1e-5));
}

}  // namespace
}  // namespace mote::test
