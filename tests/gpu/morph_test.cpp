// The update module `morph`.
#include <bit>
#include <set>

#include "support/canvas.hpp"
#include "support/models.hpp"

namespace mote::test {
namespace {

using Morph = GpuTest;

constexpr const char* amount_param = "[params]\namount = 0\n";

double travel(const Particle& p) { return glm::distance(p.position, p.vector("start")); }

TEST_F(Morph, AtZeroAParticleIsWhereItWouldHaveBeenEvenAfterMorphing) {
  const auto text = [](std::string_view morph) {
    return amount_param + stream("200", fmt::format(R"(
      lifetime = 3
      spawn = [{{ type = "sphere" }}, {{ type = "radial_velocity" }}]
      update = [{{ type = "gravity" }}, {{ type = "collide_plane", point = [0, -2, 0] }}{}])",
                                                    morph));
  };
  const InstanceId plain = play(text(""));
  play(text(R"(, { type = "morph", to = { type = "ring" }, amount = "params.amount" })"));
  for (const float amount : {0.0F, 1.0F, 0.0F}) {
    set("amount", {amount});
    run(0.5);
  }
  const ParticleSnapshot expected = particles(plain);
  const ParticleSnapshot seen = particles();
  ASSERT_EQ(seen.size(), expected.size());
  for (std::size_t i = 0; i < seen.size(); ++i) {
    ASSERT_TRUE(near(seen[i].position, expected[i].position, 1e-4));
    ASSERT_TRUE(near(seen[i].velocity, expected[i].velocity, 1e-3));
  }
}

TEST_F(Morph, AtOneEveryParticleRestsOnATargetThatIsPlacedAsBirthsAre) {
  play(burst(5000, R"toml(
    lifetime = inf
    position = [0, 1, 0]
    spawn = { type = "box" }
    update = [{ type = "morph", to = { type = "ring", radius = 2 }, amount = "saturate(time)" }, { type = "gravity" }])toml"),
       {.world_from_local = translation(100)});
  run(2);
  const ParticleSnapshot all = particles();
  EXPECT_LT(max_abs(all, [](const Particle& p) { return glm::distance(p.position, {100, 1, 0}) - 2; }), 1e-4);
  EXPECT_EQ(max_abs(all, [](const Particle& p) { return glm::length(p.velocity); }), 0);
  EXPECT_TRUE(
      is_uniform(all, [](const Particle& p) { return std::atan2(p.position.z, p.position.x - 100); }, -3.1416, 3.1416));
}

TEST_F(Morph, PairsNearWithNearInOneTwoAndThreeDimensions) {
  // At random, the means would be 0.33, 0.52 and 0.66.
  for (const auto& [size, limit] : {std::pair{"[1, 0, 0]", 0.01}, {"[1, 0, 1]", 0.04}, {"[1, 1, 1]", 0.11}}) {
    play(burst(20'000, fmt::format(R"(
      attributes = {{ start = "p.position" }}
      spawn = {{ type = "box", size = {0} }}
      update = {{ type = "morph", to = {{ type = "box", size = {0} }}, amount = 1 }})",
                                   size)));
    EXPECT_LT(mean(particles(), travel), limit) << size;
  }
}

TEST_F(Morph, LaterBirthsOfAStreamArePairedByWhereTheyAreBorn) {
  play(stream("60000", R"(
    lifetime = 0.2
    attributes = { start = "p.position" }
    spawn = { type = "box", size = [1, 1, 0] }
    update = { type = "morph", to = { type = "box", size = [1, 1, 0] }, amount = 1 })"));
  run(0.6);
  const ParticleSnapshot all = particles();
  EXPECT_GT(all.front().id, 16384);
  EXPECT_LT(mean(all, travel), 0.04);
  EXPECT_NEAR(fraction(all, [](const Particle& p) { return p.position.x > 0.25; }), 0.25, 0.03);
}

TEST_F(Morph, TakesEachPointOfATargetOnceAndBlendsItsColour) {
  for (int i = 0; i < 999; ++i) {
    const Vec3 position{static_cast<float>(i * 37 % 101), static_cast<float>(i * 53 % 103), static_cast<float>(i % 10)};
    models["a"].positions.push_back(position);
    models["b"].positions.insert(models["b"].positions.begin(), {position[0] + 64, position[1], position[2]});
  }
  models["a"].colors.assign(999, {255, 0, 0, 255});
  models["b"].colors.assign(999, {0, 0, 255, 255});
  play(R"([[emitter]]
    spawn = { type = "points", file = "a" }
    update = { type = "morph", to = { type = "points", file = "b" }, amount = 0.25 }
    draw = { type = "point" })");
  run(0.5);
  const auto start = [&](const Particle& p) { return dvec3(std::bit_cast<glm::vec3>(models["a"].positions.at(p.id))); };
  const ParticleSnapshot morphed = particles();
  std::set<Vec3> goals;
  for (const Particle& p : morphed)
    goals.insert(std::bit_cast<Vec3>(glm::vec3(start(p) + (4.0 * (p.position - start(p))))));
  EXPECT_EQ(goals, std::set(models["b"].positions.begin(), models["b"].positions.end()));
  EXPECT_LT(mean(morphed, [&](const Particle& p) { return glm::distance(p.position, start(p) + dvec3(16, 0, 0)); }), 1);
  const dvec3 light = Canvas(gpu).draw(*this, DrawMode::automatic).total();
  EXPECT_GT(light.b, 0);
  EXPECT_NEAR(light.r / light.b, 3, 0.01);
}

TEST_F(Morph, FewParticlesSpreadOverAllOfALargeCloud) {
  for (int i = 0; i < 10'000; ++i) models["b"].positions.push_back({static_cast<float>(i), 0, 0});
  play(burst(100, R"(update = { type = "morph", to = { type = "points", file = "b" }, amount = 1 })"));
  std::set<double> places;
  for (const Particle& p : particles()) places.insert(p.position.x);
  EXPECT_EQ(places.size(), 100);
  EXPECT_EQ(*places.rbegin(), 9900);
}

TEST_F(Morph, AChainPairsEachTargetWithTheOneBefore) {
  play(amount_param + burst(10'000, R"(
    lifetime = inf
    update = [{ type = "morph", to = { type = "disc" }, amount = 1 },
              { type = "morph", to = { type = "disc" }, amount = "params.amount" }])"));
  const ParticleSnapshot first = particles();
  set("amount", {1});
  run(0.1);
  const double moved =
      mean(particles(), [&](const Particle& p) { return glm::distance(p.position, first.at(p.id).position); });
  EXPECT_GT(moved, 0);
  EXPECT_LT(moved, 0.1);
}

TEST_F(Morph, IsDrawnBetweenStepsAndSeenByEvents) {
  const InstanceId both = play(burst(1, R"(
    name = "parent"
    position = [8.5, 8.5]
    update = { type = "morph", to = { type = "set", position = [48.5, 8.5] }, amount = "time" })",
                                     "size = 4") +
                               R"(
    [[emitter]]
    trigger = { emitter = "parent", on = "death" }
    draw = [])");
  run(0.51);
  EXPECT_NEAR(Canvas(gpu).draw(*this, DrawMode::automatic).centroid().x, 8.5 + (40 * 0.51), 0.03);
  run(0.6);
  EXPECT_TRUE(near(particles(both, 1).at(0).position, {48.5, 8.5, 0}, 1e-3));
}

TEST_F(Morph, WorksInSubEmittersFlocksAndEachOfSeveralInstances) {
  const EffectId effect = load(burst(1, "name = 'parent'\nposition = [5, 0, 0]") + R"(
    [[emitter]]
    trigger = { emitter = "parent", on = "birth", count = 300 }
    spawn = { type = "sphere" }
    update = [{ type = "flock" }, { type = "morph", to = { type = "ring", radius = 3 }, amount = 1 }]
    draw = [])");
  const std::array all{spawn(effect), spawn(effect, {.world_from_local = translation(0, 10)})};
  run(0.5);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const dvec3 center(5, 10 * i, 0);
    EXPECT_LT(
        max_abs(particles(all.at(i), 1), [&](const Particle& p) { return glm::distance(p.position, center) - 3; }),
        1e-4);
  }
}

TEST_F(Morph, BadOnesAreRefused) {
  EXPECT_TRUE(refused(try_load(burst(1, "update = { type = 'morph', amount = 1 }")), "'to'"));
  EXPECT_TRUE(
      refused(try_load(burst(1, "update = { type = 'morph', to = { type = 'gravity' }, amount = 1 }")), "belongs in"));
  EXPECT_TRUE(
      refused(try_load(burst(1, "update = [{ type = 'beam' }, { type = 'morph', to = [], amount = 1 }]")), "strands"));
}

}  // namespace
}  // namespace mote::test
