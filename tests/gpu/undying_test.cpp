// Particles that never die are updated in place, and those that never move skip their steps.
#include "support/canvas.hpp"

namespace mote::test {
namespace {

using Undying = GpuTest;

std::string bouncing_stream(std::string_view lifetime, std::string_view more = "") {
  return stream("100000", fmt::format(R"(
    capacity = 150000
    lifetime = {}
    attributes = {{ fixed = "time", total = 0 }}
    spawn = {{ type = "sphere" }}
    update = [{{ type = "gravity" }}, {{ type = "collide_plane" }}, {{ type = "set", total = "p.total + dt" }}{}])",
                                      lifetime, more));
}

TEST_F(Undying, TakeUnderHalfTheMemoryAndMoveAsOthersDo) {
  const InstanceId undying = play(bouncing_stream("inf"));
  const std::uint64_t in_place = engine.memory().particle_state;
  play(bouncing_stream("1000"));
  EXPECT_LT(2 * in_place, engine.memory().particle_state - in_place);
  run(1.6);
  const ParticleSnapshot expected = particles();
  const ParticleSnapshot seen = particles(undying);
  ASSERT_EQ(seen.size(), 150'000);
  for (std::size_t i = 0; i < seen.size(); ++i) {
    ASSERT_EQ(seen[i].position, expected[i].position);
    ASSERT_EQ(seen[i]["total"], expected[i]["total"]);
  }
  EXPECT_EQ(counts(undying).overflowed, counts().overflowed);
}

TEST_F(Undying, InvalidOnesAreDroppedOnceAndAReloadCanMakeTheRestMortal) {
  const auto text = [](std::string_view lifetime) {
    return burst(10'000, fmt::format(R"toml(
      lifetime = {}
      position = ["f32(p.id)", 0, 0]
      update = {{ type = "set", velocity = "vec3f(0, sqrt(1 - time * f32(p.id % 2u) * 4), 0)" }})toml",
                                     lifetime));
  };
  const EffectId effect = load(text("inf"));
  spawn(effect);
  run(0.5);
  EXPECT_EQ(counts().alive, 5000);
  EXPECT_EQ(counts().invalid, 5000);
  unwrap(try_reload(effect, text("1")));
  run(0.25);
  const ParticleSnapshot all = particles();
  EXPECT_EQ(all.size(), 5000);
  EXPECT_LT(max_abs(all, [](const Particle& p) { return glm::distance(p.position, {p.id, 0.75, 0}); }), 0.02);
  run(0.5);
  EXPECT_EQ(counts().alive, 0);
}

TEST_F(Undying, AtRestTheyStillAgeForReadingAndDrawing) {
  play(R"toml([[emitter]]
    bursts = [{ time = 0, count = 70000 }, { time = 1, count = 10 }]
    lifetime = inf
    position = ["select(4.5, 8.5, p.id >= 70000u)", 4.5]
    draw = { type = "point", color = "p.age * f32(p.id == 0u || p.id == 69999u || p.id == 70000u)" })toml");
  run(1.51);
  const HdrImage image = Canvas(gpu).draw(*this, DrawMode::automatic);
  EXPECT_NEAR(image.at(4, 4).r, 2 * 1.51, 0.005);
  EXPECT_NEAR(image.at(8, 4).r, 0.51, 0.005);
  EXPECT_LT(max_abs(particles(), [](const Particle& p) { return p.age - (91 / 60.0) + (p.id >= 70'000 ? 1 : 0); }),
            1e-5);
}

TEST_F(Undying, AtRestTheyKeepTheirPlaceAndBoundsAndMoveAgainAfterAReload) {
  const std::string keys = "lifetime = inf\nspawn = { type = 'box', size = [2, 2, 2] }\n";
  const EffectId effect = load(burst(5000, keys));
  spawn(effect);
  run(0.5);
  const ParticleSnapshot before = particles();
  unwrap(engine.teleport(latest, translation(1000)));
  unwrap(engine.bounds(latest));
  run_and_wait(30);
  EXPECT_TRUE(near(particles().at(7).position, before.at(7).position, 1e-4));
  EXPECT_NEAR(unwrap(engine.bounds(latest)).value_or(Bounds{}).max[0], 1, 0.01);
  unwrap(try_reload(effect, burst(5000, keys + "update = { type = 'gravity', acceleration = [0, -2, 0] }")));
  run(1);
  EXPECT_NEAR(particles().at(7).position.y, before.at(7).position.y - 1, 1e-3);
  EXPECT_NEAR(particles().at(7).age, 2, 1e-5);
}

TEST_F(Undying, PointsOfOneColourAddUpAsOthersDo) {
  // Half are on one pixel, and the rest reach past the view. The second colour only seems to differ among them.
  std::vector<HdrImage> pictures;
  for (const char* color : {"{ curve = [[0, [0.01, 0.002, 0]], [1, [0, 0, 1]]] }", "[0.01, 0.002, '0 * p.age']"}) {
    play(burst(1'100'000,
               "lifetime = inf\nposition = 'select(vec2f(9.5), 80 * vec2f(random(), random()), p.id % 2u == 0u)'",
               fmt::format("type = 'point'\ncolor = {}", color)));
    Canvas canvas(gpu, {.has_depth = true});
    canvas.fill_depth({0, 32, 64, 32}, 0);
    for (int i = 0; i < 2; ++i) pictures.push_back(canvas.draw(*this, DrawMode::compute));
    engine.destroy(latest);
  }
  EXPECT_NEAR(pictures[0].at(9, 9).r, 5501, 6);
  EXPECT_EQ(pictures[0], pictures[1]);
  for (std::size_t i = 0; i < pictures[0].pixels.size(); ++i)
    ASSERT_TRUE(near_f16(pictures[0].pixels[i], pictures[2].pixels[i]));
}

TEST_F(Undying, OneVelocityKeepsThemStepping) {
  play(burst(5000, R"toml(
    lifetime = inf
    velocity = ["f32(p.id == 4321u)", 0, 0])toml"));
  run(1);
  EXPECT_NEAR(particles().at(4321).position.x, 1, 1e-5);
}

}  // namespace
}  // namespace mote::test
