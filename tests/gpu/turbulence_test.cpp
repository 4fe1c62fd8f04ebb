// The field of the turbulence module.
#include <cmath>

#include "support/host.hpp"

namespace mote::test {
namespace {

/// Particles that are pinned, and record the acceleration there as `felt`.
struct Turbulence : GpuTest {
  static std::string probes(std::string_view keys, std::string_view position = "{ min = [-20, -20, -20], max = 20 }") {
    return "params.start = 0" + stream("0", fmt::format(R"(
      bursts = [{{ time = "params.start", count = 6000 }}]
      capacity = 6000
      lifetime = 2
      position = {}
      attributes = {{ home = "p.position", felt = [0, 0, 0] }}
      update = [
        {{ type = "turbulence", {} }},
        {{ type = "set", felt = "p.velocity / dt", position = "p.home", velocity = 0 }},
      ])",
                                                        position, keys));
  }

  ParticleSnapshot sample_field() {
    frame(1.0 / 60);
    return particles();
  }

  static double root_mean_square(const ParticleSnapshot& snapshot,
                                 const std::function<dvec3(const Particle&)>& vector) {
    return std::sqrt(mean(snapshot, [&](const Particle& p) { return glm::dot(vector(p), vector(p)); }));
  }

  static dvec3 felt(const Particle& p) { return p.vector("felt"); }
};

TEST_F(Turbulence, ItsTypicalAccelerationIsItsStrength) {
  for (const char* keys : {"size = 1", "size = 0.1", "planar = true", "octaves = 4"}) {
    play(probes(fmt::format("strength = 3, {}", keys)));
    const ParticleSnapshot snapshot = sample_field();
    // Further octaves add a little, in quadrature.
    const double octaves_gain = std::string_view(keys).starts_with("octaves") ? std::sqrt(4.0 / 3) : 1;
    EXPECT_NEAR(root_mean_square(snapshot, felt) / octaves_gain, 3, 0.3) << keys;
    for (const char* axis : {"felt.x", "felt.y", "felt.z"}) EXPECT_NEAR(mean(snapshot, column(axis)), 0, 0.15) << keys;
  }
}

TEST_F(Turbulence, ItHasNoDivergence) {
  // Groups of six: either side of a centre, along each axis in turn.
  constexpr std::string_view stencil = R"("""
    fract(f32(p.id / 6u) * vec3f(0.8191725, 0.6710436, 0.5497005)) * 8.0
    + vec3f(vec3u(p.id % 6u / 2u) == vec3u(0u, 1u, 2u)) * (f32(p.id % 2u) - 0.5) * 0.004""")";
  for (const char* keys : {"octaves = 1", "octaves = 3", "planar = true"}) {
    play(probes(keys, stencil));
    const ParticleSnapshot snapshot = sample_field();
    const auto slope = [&](const Particle& p, int axis) {
      const std::size_t low = p.id - (p.id % 6) + (2 * static_cast<std::size_t>(axis));
      return (felt(snapshot.at(low + 1)) - felt(snapshot.at(low)))[axis] /
             (snapshot[low + 1].position - snapshot[low].position)[axis];
    };
    const auto divergence = [&](const Particle& p) { return std::abs(slope(p, 0) + slope(p, 1) + slope(p, 2)); };
    EXPECT_LT(mean(snapshot, divergence),
              0.01 * mean(snapshot, [&](const Particle& p) { return std::abs(slope(p, 0)); }))
        << keys;
  }
}

TEST_F(Turbulence, PlanarEddiesStayInThePlane) {
  play(probes("planar = true"));
  EXPECT_EQ(max_abs(sample_field(), column("felt.z")), 0);
}

TEST_F(Turbulence, ItStandsStillAtASpeedOfZero) {
  play(probes("speed = 0"));
  const ParticleSnapshot before = sample_field();
  run(0.5);
  EXPECT_EQ(root_mean_square(sample_field(), [&](const Particle& p) { return felt(p) - felt(before.at(p.id)); }), 0);
}

TEST_F(Turbulence, ItChangesAsSmoothlyAtALateClock) {
  const EffectId effect = load(probes("speed = 1"));
  const auto roughness = [&](float start) {
    spawn(effect, {.start_time = start});
    set("start", {start});
    // The three steps lie across a whole second.
    run(59.0 / 60);
    const ParticleSnapshot a = sample_field();
    const ParticleSnapshot b = sample_field();
    const auto second_difference = [&](const Particle& p) {
      return felt(a.at(p.id)) - (2.0 * felt(b.at(p.id))) + felt(p);
    };
    return root_mean_square(sample_field(), second_difference);
  };
  const double at_zero = roughness(0);
  EXPECT_GT(at_zero, 0);
  EXPECT_LT(at_zero, 0.02);
  EXPECT_NEAR(roughness(100'000) / at_zero, 1, 0.1);
}

}  // namespace
}  // namespace mote::test
