// The host's bursts, and instances that destroy themselves.
#include <limits>

#include "support/canvas.hpp"

namespace mote::test {
namespace {

struct HostBurstTest : GpuTest {
  static std::string gun(std::string_view keys = "", std::string_view draw = "", int capacity = 100) {
    return stream("0", fmt::format("name = 'shot'\ncapacity = {}\n{}", capacity, keys), draw);
  }

  static constexpr double step = 1.0 / 60;
};

TEST_F(HostBurstTest, FiresWhereTheInstanceHasJustBeenMoved) {
  play(gun());
  unwrap(engine.move(latest, translation(5)));
  unwrap(engine.burst(latest, "shot", 1));
  unwrap(engine.move(latest, translation(9)));
  unwrap(engine.burst(latest, "shot", 2));
  frame(0.1);
  const ParticleSnapshot seen = particles();
  ASSERT_EQ(seen.size(), 3);
  for (const Particle& p : seen) EXPECT_EQ(p.position.x, p.id == 0 ? 5 : 9);
}

TEST_F(HostBurstTest, ThousandsInAFrameEachKeepTheirPlaceAndVelocity) {
  for (const int capacity : {4000, 100'000}) {
    play(gun("", "", capacity));
    for (int n = 0; n < 2000; ++n) {
      const auto x = static_cast<float>(n);
      unwrap(engine.burst(latest, "shot", 2, {.position = Vec3{x, 1, 2}, .velocity = {0, x, 0}}));
    }
    frame(step);
    const ParticleSnapshot seen = particles();
    ASSERT_EQ(seen.size(), 4000);
    for (const Particle& p : seen) {
      const std::uint32_t n = p.id / 2;
      ASSERT_TRUE(near(p.position, {n, 1 + (n * step), 2}, 1e-4));
    }
  }
}

TEST_F(HostBurstTest, TheEmittersYAxisIsTurnedToTheNormal) {
  for (const char* space : {"world", "local"}) {
    // The instance is scaled by 2, and its y axis is the world's -x.
    const Mat4 place{0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 7, 0, 0, 1};
    play(gun(fmt::format("space = '{}'\nvelocity = [0, 1, 0]\nattributes.n = 'shape.normal'", space)),
         {.world_from_local = place});
    const std::array<dvec3, 4> normals{{{0, 0, 1}, {1, 0, 0}, {-1, 0, 0}, {0.6, -0.8, 0}}};
    for (const dvec3& n : normals) {
      unwrap(engine.burst(latest, "shot", 1,
                          {.position = Vec3{1, 2, 3}, .normal = std::bit_cast<Vec3>(glm::vec3(3.0 * n))}));
    }
    frame(step);
    const bool is_local = space == std::string_view("local");
    const auto direction = [&](const dvec3& v) { return is_local ? 2.0 * dvec3(-v.y, v.x, v.z) : v; };
    const ParticleSnapshot seen = particles();
    ASSERT_EQ(seen.size(), normals.size());
    for (const Particle& p : seen) {
      const dvec3 n = normals.at(p.id);
      EXPECT_TRUE(near(direction(p.velocity), 2.0 * n, 1e-5)) << space;
      EXPECT_TRUE(near(glm::normalize(direction(p.vector("n"))), n, 1e-5)) << space;
      EXPECT_TRUE(near(direction(p.position) + dvec3(is_local ? 7 : 0, 0, 0), dvec3(1, 2, 3) + (2 * step * n), 1e-5))
          << space;
    }
  }
}

TEST_F(HostBurstTest, ADecalLiesOnTheWallThatWasHit) {
  play(gun("", "size = 10\nshape = 'square'\nnormal = 'shape.normal'"));
  unwrap(engine.burst(latest, "shot", 1, {.position = Vec3{16, 32, 0}, .normal = Vec3{0, 0, 1}}));
  unwrap(engine.burst(latest, "shot", 1, {.position = Vec3{48, 32, 0}, .normal = Vec3{0.8F, 0, 0.6F}}));
  frame(step);
  const HdrImage image = Canvas(gpu).draw(*this, DrawMode::compute);
  EXPECT_NEAR(image.total({0, 0, 32, 64}).r, 100, 1);
  EXPECT_NEAR(image.total({32, 0, 32, 64}).r, 60, 1);
}

TEST_F(HostBurstTest, ThosePastTheCapacityAreCounted) {
  play(gun());
  for (int n = 0; n < 500; ++n)
    unwrap(engine.burst(latest, "shot", 1, {.position = Vec3{static_cast<float>(n), 0, 0}}));
  frame(step);
  EXPECT_EQ(counts().overflowed, 400);
  EXPECT_EQ(particles().back().position.x, 99);
}

TEST_F(HostBurstTest, ABadPlaceIsRefused) {
  play(gun());
  const float nan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_TRUE(refused(engine.burst(latest, "shot", 1, {.position = Vec3{nan, 0, 0}}), "position"));
  EXPECT_TRUE(refused(engine.burst(latest, "shot", 1, {.normal = Vec3{}}), "normal is zero"));
  EXPECT_TRUE(refused(engine.burst(latest, "shot", 1, {.velocity = {0, nan, 0}}), "velocity"));
}

TEST_F(HostBurstTest, WakesAnIdleEmitterAndWhatItTriggers) {
  play(gun("lifetime = 0.05") +
       "[[emitter]]\ncapacity = 100\nlifetime = 0.1\ntrigger = { emitter = 'shot', on = 'death', count = 3 }");
  for (std::uint64_t shots = 1; shots <= 3; ++shots) {
    run_and_wait(15);
    ASSERT_TRUE(unwrap(engine.is_done(latest)));
    unwrap(engine.burst(latest, "shot", 1));
    EXPECT_FALSE(unwrap(engine.is_done(latest)));
    run_and_wait(6);
    EXPECT_EQ(counts(latest, 1).alive, 3);
    EXPECT_EQ(counts(latest, 1).spawned, 3 * shots);
  }
}

TEST_F(HostBurstTest, AnInstanceThatIsFiredAndForgottenGoesOnceItsParticlesHave) {
  const EffectId effect = load(burst(10, "lifetime = 0.2\ndelay = 0.1"));
  const InstanceId kept = spawn(effect);
  std::uint64_t memory = 0;
  for (int round = 0; round < 3; ++round) {
    const InstanceId fired = spawn(effect, {.destroy_when_done = true});
    run_and_wait(17);
    ASSERT_TRUE(engine.exists(fired));
    EXPECT_EQ(counts(fired).alive, 10);
    run_and_wait(5);
    EXPECT_FALSE(engine.exists(fired));
    EXPECT_TRUE(refused(engine.stop(fired), "destroyed"));
    if (round == 0) memory = engine.memory().particle_state;
  }
  EXPECT_TRUE(engine.exists(kept));
  EXPECT_EQ(engine.memory().particle_state, memory);
}

}  // namespace
}  // namespace mote::test
