// The beam module, and strands.
#include <fmt/format.h>

#include <cstddef>
#include <string>
#include <string_view>

#include "support/canvas.hpp"

namespace mote::test {
namespace {

std::string beam_emitter(std::string_view beam, std::string_view keys = "") {
  return fmt::format("[[emitter]]\nupdate = [{{ type = 'beam', {} }}]\n{}\n", beam, keys);
}

struct Beams : GpuTest {
  HdrImage draw() { return Canvas(gpu).draw(*this, DrawMode::compute); }

  static constexpr std::string_view ribbon = "draw = { type = 'ribbon', shape = 'square', size = 2 }";
};

TEST_F(Beams, OneIsAStraightLineThatNeverDies) {
  play(beam_emitter("start = [10, 20], end = [50, 20], nodes = 5", ribbon));
  run(3);
  ASSERT_EQ(particles().size(), 5U);
  for (const Particle& p : particles()) {
    EXPECT_EQ(p.position, dvec3(10 + (10 * p.id), 20, 0));
    EXPECT_EQ(p["along"], p.id / 4.0);
  }
  EXPECT_NEAR(draw().total().r, 80, 0.5);
}

TEST_F(Beams, JitterIsSidewaysLeavesTheEndsAndChangesAtItsFrequency) {
  play(beam_emitter("start = [0.1, 0, 0], end = [2.3, 0, 0], jitter = 0.1, frequency = 5, nodes = 50"));
  const ParticleSnapshot first = particles();
  EXPECT_EQ(first.front().position, dvec3(0.1F, 0, 0));
  EXPECT_EQ(first.back().position, dvec3(2.3F, 0, 0));
  EXPECT_LT(max_abs(first, [](const Particle& p) { return p.position.x - 0.1 - (2.2 * p["along"]); }), 1e-5);
  EXPECT_GT(max_abs(first, column("y")), 0.03);
  // The sum of all levels' amplitudes.
  EXPECT_LT(max_abs(first, column("y")), 0.22 / (1 - 0.6));
  run(0.18);
  EXPECT_EQ(particles().at(20).position, first.at(20).position);
  run(0.02);
  EXPECT_NE(particles().at(20).position, first.at(20).position);
}

TEST_F(Beams, BetweenStepsItsEndsFollowParamsAndTimeExactly) {
  play("steps_per_second = 2\nparams.end = [30, 40, 0]\n" +
       beam_emitter("start = ['10 + 100 * time', 10], end = 'params.end', jitter = 0.1",
                    "draw = { size = 4, color = 'vec3f(f32(p.along == 0), f32(p.along == 1), 0)' }"));
  for (int n = 1; n < 4; ++n) {
    set("end", {30, 40.0F + static_cast<float>(n), 0});
    frame(0.1);
    const HdrImage image = draw();
    EXPECT_TRUE(near(image.centroid(0), {10 + (10 * n), 10, 0}, 0.02));
    EXPECT_TRUE(near(image.centroid(1), {30, 40 + n, 0}, 0.02));
  }
}

TEST_F(Beams, AFrameBetweenStepsShowsOneWholeShape) {
  play(beam_emitter("start = [5, 32], end = [60, 32], jitter = 0.1, frequency = 60", ribbon));
  const HdrImage first = draw();
  frame(0.9 / 60);
  EXPECT_EQ(largest_difference(draw(), first), 0);
  frame(0.1 / 60);
  EXPECT_GT(largest_difference(draw(), first), 0.5);
}

TEST_F(Beams, EachBirthIsAWholeBeamWithItsOwnRandomNumbers) {
  play(beam_emitter("start = 0, end = { min = 1, max = 2 }, nodes = 3", "rate = 10\nlifetime = { min = 5, max = 6 }"));
  run(0.35);
  const ParticleSnapshot all = particles();
  ASSERT_EQ(all.size(), 12U);
  for (std::size_t at = 0; at < all.size(); at += 3) {
    EXPECT_EQ(all[at].age, all[at + 2].age);
    EXPECT_EQ(all[at].lifetime, all[at + 2].lifetime);
    EXPECT_TRUE(near(all[at + 1].position * 2.0, all[at + 2].position, 1e-6));
    EXPECT_NE(all[at + 2].position, all[(at + 5) % all.size()].position);
  }
}

TEST_F(Beams, ItsFirstEventsComeFromItsNodes) {
  for (const char* trigger : {"on = 'birth'", "on = 'life', rate = 1"}) {
    play(beam_emitter("start = [10, 20], end = [50, 20], nodes = 5", "name = 'a'\ndelay = 0.02") +
         fmt::format("[[emitter]]\ncapacity = 9\ntrigger = {{ emitter = 'a', {} }}", trigger));
    run(0.1);
    ASSERT_EQ(particles(latest, 1).size(), 5U);
    for (const Particle& p : particles(latest, 1))
      EXPECT_TRUE(near(p.position, dvec3(10 + (10 * p.id), 20, 0), 1e-4)) << trigger;
  }
}

TEST_F(Beams, ThoseOfSubEmittersAreNeverJoined) {
  play(burst(1, "position = [10, 10]") +
       beam_emitter("start = 'parent.position + p.row', end = 'parent.position + p.row + vec3f(40, 0, 0)'",
                    fmt::format("trigger = {{ emitter = 'emitter0', on = 'birth', count = 2 }}\n"
                                "attributes.row = 'vec3f(0, f32(p.id / 65u) * 40, 0)'\n{}",
                                ribbon)));
  const HdrImage image = draw();
  EXPECT_NEAR(image.total().r, 160, 1);
  EXPECT_EQ(image.total({.y = 12, .width = 64, .height = 36}).r, 0);
}

TEST_F(Beams, OneThatDoesNotFitIsDroppedWhole) {
  play(beam_emitter("nodes = 10", "rate = 0\ncapacity = 2"));
  unwrap(engine.burst(latest, "emitter0", 3));
  run(0.1);
  EXPECT_EQ(counts().alive, 20U);
  EXPECT_EQ(counts().overflowed, 10U);
}

}  // namespace
}  // namespace mote::test
