// Neighbour search against brute force, and flocks.
#include <algorithm>
#include <random>

#include "support/host.hpp"

namespace mote::test {
namespace {

constexpr std::string_view census = R"(
//! reach = "radius"
fn census(particle: Particle, radius: f32) -> Particle {
  var p = particle;
  p.met = 0.0;
  p.ids = 0.0;
  p.marks = 0.0;
  p.offsets = vec3f();
  for (var near = neighbours(radius); next_neighbour(&near);) {
    p.met += near.weight;
    p.ids += f32(near.id);
    p.marks += particle_of(near).mark;
    p.offsets += near.offset;
  }
  return p;
})";

struct Neighbours : GpuTest {
  Neighbours() { texts["census.wgsl"] = census; }

  static std::string counting(std::uint32_t count, std::string_view keys, std::string_view radius) {
    return "modules = ['census.wgsl']" +
           burst(count, fmt::format(
                            "attributes = {{ met = 0, ids = 0, marks = 0, offsets = [0, 0, 0], mark = "
                            "'f32(p.id % 7u)', sight = {} }}\n{}\nupdate = [{{ type = 'census', radius = 'p.sight' }}]",
                            radius, keys));
  }

  /// Takes a step, and checks it against the particles as they were before.
  void expect_brute_force(InstanceId instance) {
    const ParticleSnapshot before = particles(instance);
    frame(1.0 / 60);
    const ParticleSnapshot after = particles(instance);
    ASSERT_FALSE(after.empty());
    for (const Particle& p : after) {
      const dvec3 position = std::ranges::lower_bound(before, p.id, {}, &Particle::id)->position;
      const double sight = p["sight"];
      dvec3 sums(0);
      dvec3 offsets(0);
      bool is_borderline = false;
      for (const Particle& other : before) {
        const double apart = glm::distance(other.position, position);
        is_borderline |= std::abs(apart - sight) < 1e-6 * sight;
        if (apart > sight || other.id == p.id) continue;
        sums += dvec3(1, other.id, other.id % 7);
        offsets += other.position - position;
      }
      if (is_borderline) continue;
      ASSERT_EQ(dvec3(p["met"], p["ids"], p["marks"]), sums) << p.id;
      ASSERT_TRUE(near(p.vector("offsets"), offsets, 1e-4 * sight * (sums.x + 1))) << p.id;
    }
    EXPECT_FALSE(counts(instance).was_crowded);
  }
};

TEST_F(Neighbours, MatchBruteForceForAnyDistributionAndPosition) {
  std::mt19937 random(8);  // NOLINT(bugprone-random-generator-seed): the same cases in every run.
  const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
  for (const std::uint32_t count : {1, 2, 63, 257, 900, 1500, 1500}) {
    const double scale = std::pow(10, between(-2, 3));
    const auto side = [&] { return between(0, 1) < 0.25 ? 0 : scale * std::pow(10, between(-0.5, 1.2)); };
    const auto coordinate = [&] { return scale * between(-300, 300); };
    const std::string keys =
        fmt::format("lifetime = inf\nposition = [{}, {}, {}]\nspawn = [{{ type = 'box', size = [{}, {}, {}] }}]",
                    coordinate(), coordinate(), coordinate(), scale * 5, side(), side());
    SCOPED_TRACE(keys);
    const InstanceId instance = play(counting(count, keys, fmt::format("{{ min = {}, max = {} }}", scale / 2, scale)));
    expect_brute_force(instance);
    engine.destroy(instance);
  }
}

TEST_F(Neighbours, AreOnlyLiveParticlesOfTheSameInstance) {
  const EffectId effect = load(counting(
      700, "lifetime = { min = 0.01, max = 0.2 }\nspawn = [{ type = 'sphere' }, { type = 'radial_velocity' }]", "0.4"));
  const std::array instances{spawn(effect), spawn(effect), spawn(effect)};
  run(0.05);
  for (const InstanceId instance : instances) expect_brute_force(instance);
}

TEST_F(Neighbours, AreFoundAcrossSegments) {
  play(counting(70'000, "lifetime = inf\nspawn = [{ type = 'grid', counts = [100, 700] }]", "1.1"));
  frame(1.0 / 60);
  EXPECT_EQ(max_abs(particles(),
                    [](const Particle& p) {
                      const auto inner = [](std::uint32_t at, std::uint32_t side) {
                        return at == 0 || at == side - 1 ? 1 : 2;
                      };
                      return p["met"] - inner(p.id % 100, 100) - inner(p.id / 100, 700);
                    }),
            0);
}

TEST_F(Neighbours, ACellHasNoCapAndADenseOneIsSubsampledAndReported) {
  play(counting(4096, "lifetime = inf", "1"));
  frame(1.0 / 60);
  EXPECT_EQ(max_abs(particles(), [](const Particle& p) { return p["met"] - 4095; }), 0);
  EXPECT_FALSE(counts().was_crowded);
  engine.destroy(latest);

  play(counting(9000, "lifetime = inf", "1"));
  frame(1.0 / 60);
  EXPECT_LE(max_abs(particles(), [](const Particle& p) { return p["met"] - 8999; }), 3);
  EXPECT_TRUE(counts().was_crowded);
}

TEST_F(Neighbours, AModuleMustDeclareItsSearchRadius) {
  texts["census.wgsl"] = census.substr(census.find("fn "));
  EXPECT_TRUE(refused(try_load(counting(1, "", "1")), "reach"));
}

std::string flock(std::string_view keys, std::string_view others = "", std::string_view births = "position = 0") {
  return burst(400, fmt::format("lifetime = inf\n{}\nspawn = [{{ type = 'sphere', radius = 0.6 }}, {{ type = "
                                "'radial_velocity', speed = 1 }}]\nupdate = [{{ type = 'flock', {} }}, {}]",
                                births, keys, others));
}

dvec3 mean_of(const ParticleSnapshot& snapshot, dvec3 Particle::* member) {
  dvec3 sum(0);
  for (const Particle& p : snapshot) sum += p.*member;
  return sum / static_cast<double>(snapshot.size());
}

using Flock = GpuTest;

TEST_F(Flock, AlignmentGivesOneDirectionAtTheirSpeed) {
  play(flock("radius = 2, speed = 1.5, alignment = 6, separation = 0"));
  run(6);
  EXPECT_NEAR(glm::length(mean_of(particles(), &Particle::velocity)), 1.5, 0.05);
}

TEST_F(Flock, CohesionGathersAndSeparationKeepsApart) {
  const auto radius_with = [&](std::string_view keys) {
    play(flock(fmt::format("radius = 1, speed = 0, {}", keys)));
    run(2);
    const ParticleSnapshot snapshot = particles();
    engine.destroy(latest);
    return mean(snapshot, [middle = mean_of(snapshot, &Particle::position)](const Particle& p) {
      return glm::distance(p.position, middle);
    });
  };
  const double neither = radius_with("cohesion = 0, separation = 0");
  EXPECT_LT(radius_with("cohesion = 20, separation = 0"), 0.5 * neither);
  EXPECT_GT(radius_with("cohesion = 0, separation = 10"), 2 * neither);
}

TEST_F(Flock, AvoidsStaticColliders) {
  const auto survivors = [&](double look_ahead) {
    play(flock(fmt::format("speed = 4, look_ahead = {}", look_ahead),
               "{ type = 'collide_sphere', center = [5, 0, 0], radius = 1.5, kill = true }", "velocity = [4, 0, 0]"));
    run(3);
    return counts().alive;
  };
  EXPECT_LT(survivors(0), 300);
  EXPECT_EQ(survivors(0.5), 400);
  EXPECT_GT(mean_of(particles(), &Particle::position).x, 6);
}

TEST_F(Flock, AvoidsMovingColliders) {
  play(flock("speed = 2", "{ type = 'collide_sphere', center = ['6 - 2 * time', 0, 0], kill = true }",
             "velocity = [2, 0, 0]"));
  run(4);
  EXPECT_GT(counts().alive, 390);
}

TEST_F(Flock, ThatIsBornAtOnePointSpreadsOut) {
  play(burst(50, "lifetime = inf\nupdate = [{ type = 'flock' }]"));
  run(1);
  EXPECT_GT(mean(particles(), [](const Particle& p) { return glm::length(p.position); }), 0.2);
}

TEST_F(Flock, TurnsBeforeItsBoundsAndKeepsFlying) {
  play(flock("speed = 2", "{ type = 'bounds', min = -3, max = 3 }"));
  run(5);
  const ParticleSnapshot snapshot = particles();
  EXPECT_LT(max_abs(snapshot,
                    [](const Particle& p) {
                      return std::max({std::abs(p.position.x), std::abs(p.position.y), std::abs(p.position.z)});
                    }),
            3);
  EXPECT_GT(mean(snapshot, [](const Particle& p) { return glm::length(p.velocity); }), 1.4);
}

}  // namespace
}  // namespace mote::test
