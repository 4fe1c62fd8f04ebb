// Interpolation between two steps, and lifetimes and rates over many steps.
#include <cmath>
#include <glm/trigonometric.hpp>

#include "support/canvas.hpp"

namespace mote::test {
namespace {

constexpr std::string_view falling = "lifetime = 0.1\nposition = [{ min = 4, max = 60 }, 2]\nvelocity = [0, 900]\n";

struct Interpolation : GpuTest {
  HdrImage draw() { return Canvas(gpu).draw(*this, DrawMode::automatic); }

  /// Degrees anticlockwise from up, of a shape whose pivot is at the image's centre.
  double angle_drawn() {
    const dvec3 offset = draw().centroid() - dvec3(32, 32, 0);
    return glm::degrees(std::atan2(-offset.x, -offset.y));
  }
};

TEST_F(Interpolation, NothingIsDrawnBehindBounds) {
  for (const double bounce : {0.0, 0.02, 0.5, 1.0, 1.5}) {
    play(stream(
        "6000",
        fmt::format("lifetime = 0.2\nposition = [30, 30]\nvelocity = {{ min = [-2000, -2000], max = [2000, 2000] }}\n"
                    "update = [{{ type = 'gravity', acceleration = [0, 3000] }}, "
                    "{{ type = 'bounds', min = [16.1, 16.1], max = [47.9, 39.9], bounce = {} }}]",
                    bounce),
        "type = 'point'"));
    run(0.5);
    for (int n = 0; n < 5; ++n) {
      frame(0.0043);
      const HdrImage image = draw();
      EXPECT_NEAR(image.total().r, 1200, 1) << bounce;
      EXPECT_EQ(image.total({16, 16, 32, 24}).r, image.total().r) << bounce;
    }
    engine.destroy(latest);
  }
}

TEST_F(Interpolation, ABounceOffBoundsIsDrawnOnItsPath) {
  // It meets one wall at 0.02 s and the other at 0.025 s, both in the second step.
  play(burst(
      1,
      "position = [10, 10]\nvelocity = [1500, 1200]\nupdate = [{ type = 'bounds', min = 0, max = 40, bounce = 0.5 }]",
      "size = 4"));
  const auto folded = [](double free) { return free < 40 ? free : 40 - ((free - 40) / 2); };
  for (int n = 1; n < 20; ++n) {
    frame(0.002);
    EXPECT_TRUE(near(draw().centroid(), {folded(10 + (3 * n)), folded(10 + (2.4 * n)), 0}, 0.05)) << n;
  }
}

TEST_F(Interpolation, WhatAModuleKillsIsDrawnUntilItsConditionHolds) {
  texts["sink.wgsl"] = "fn sink(p: Particle) -> Particle { var q = p; q.alive = p.position.y <= 32.0; return q; }";
  for (const char* module : {"type = 'kill', when = 'p.position.y > 32'", "type = 'sink'",
                             "type = 'set', lifetime = 0, when = 'p.position.y > 32'"}) {
    play("modules = ['sink.wgsl']" +
         stream("6000", fmt::format("{}capacity = 999\nupdate = [{{ {} }}]", falling, module), "type = 'point'"));
    run(0.5);
    for (int n = 0; n < 8; ++n) {
      frame(0.0037);
      const HdrImage image = draw();
      EXPECT_NEAR(image.total().r, 200.5, 0.5) << module;
      EXPECT_EQ(image.total({0, 33, 64, 31}).r, 0) << module;
    }
    engine.destroy(latest);
  }
}

TEST_F(Interpolation, WhatIsKilledAtAWallIsDrawnOnItsWayThere) {
  play(stream("900",
              fmt::format("{}update = [{{ type = 'bounds', min = 0, max = [64, 40] }}, {{ type = 'kill', when = "
                          "'p.position.y >= 40' }}]",
                          falling),
              "type = 'point'"));
  run(0.5);
  for (int n = 0; n < 4; ++n) {
    frame(0.0037);
    const HdrImage image = draw();
    for (std::uint32_t y = 3; y < 64; ++y) ASSERT_EQ(image.total({0, y, 64, 1}).r, y < 40 ? 1 : 0) << y;
  }
}

TEST_F(Interpolation, DeathsAtStepBoundariesAreSpreadOverTheStep) {
  play(stream("600_000",
              "position = { min = [0, 0], max = [64, 64] }\nupdate = [{ type = 'kill', when = 'p.age > 0.02 && "
              "random_step() < 0.5' }]",
              "type = 'point'"));
  run(0.5);
  const double at_a_step = draw().total().r;
  for (int n = 0; n < 4; ++n) {
    frame(0.0037);
    EXPECT_NEAR(draw().total().r / at_a_step, 1, 0.05);
  }
}

TEST_F(Interpolation, WhatIsKilledAtBirthIsNeverDrawn) {
  texts["half.wgsl"] =
      "fn half(p: Particle) -> Particle { var q = p; q.alive = p.alive && p.position.x <= 32.0; return q; }";
  for (const char* list : {"spawn", "update"}) {
    play("modules = ['half.wgsl']" +
         stream("6000", fmt::format("position = {{ min = [0, 0], max = [64, 64] }}\n{} = [{{ type = 'half' }}]", list),
                "type = 'point'"));
    for (int n = 0; n < 6; ++n) {
      frame(0.0037);
      EXPECT_EQ(draw().total({33, 0, 31, 64}).r, 0) << list;
    }
    EXPECT_GT(draw().total().r, 40);
    engine.destroy(latest);
  }
}

TEST_F(Interpolation, SpinIsAnAngularVelocity) {
  texts["bar.obj"] = "v -2 0 0\nv 2 0 0\nv 2 -28 0\nv -2 -28 0\nf 1 2 3 4";
  for (const char* draw_keys :
       {"shape = 'square'\nsize = 2\naspect = 14\npivot = [0, -0.5]\nspin = { curve = [[0, 180], [1, 0]] }",
        "type = 'mesh'\nfile = 'bar.obj'\nspin = [0, 0, '180 * (p.age - 1)']"}) {
    play(burst(1, "position = [32, 32]", draw_keys));
    for (int n = 1; n < 10; ++n) {
      frame(0.107);
      const double time = 0.107 * n;
      EXPECT_NEAR(angle_drawn(), 180 * (time - (time * time / 2)), 0.7) << draw_keys;
    }
    engine.destroy(latest);
  }
}

TEST_F(Interpolation, ASpinThatAParamChangesDoesNotJump) {
  play("params.spin = 60" + burst(1, "position = [32, 32]\nlifetime = inf",
                                  "size = 2\naspect = 14\npivot = [0, -0.5]\nspin = 'params.spin'"));
  run(1);
  set("spin", {-20});
  run(1);
  EXPECT_NEAR(angle_drawn(), 40, 0.2);
}

TEST_F(Interpolation, AMeshSpinsAboutEachAxisInTurn) {
  texts["bar.obj"] = "v -2 0 0\nv 2 0 0\nv 2 -28 0\nv -2 -28 0\nf 1 2 3 4";
  play(burst(1, "position = [32, 32]\nlifetime = inf",
             "type = 'mesh'\nfile = 'bar.obj'\nspin = 'select(vec3f(0, 180, 0), vec3f(0, 0, 90), p.age < 1)'"));
  run(1);
  EXPECT_NEAR(angle_drawn(), -90, 0.5);
  run(1);
  EXPECT_NEAR(angle_drawn(), 90, 0.5);
}

TEST_F(Interpolation, ALifetimeBeyondFloatPrecisionStillEnds) {
  // From 2^24 steps less a few, and from 2^26.
  for (const double age : {279'620.0, 1'118'482.0}) {
    play(burst(1, fmt::format("capacity = 1\nlifetime = {}\nspawn = [{{ type = 'set', age = {} }}]", age + 2, age)));
    run(1.75);
    EXPECT_EQ(counts().alive, 1) << age;
    run(0.5);
    EXPECT_EQ(counts().alive, 0) << age;
  }
}

TEST_F(Interpolation, EventsPastTheLimitAreCountedAsDropped) {
  struct Case {
    std::uint32_t parents;
    std::uint64_t per_step;
    std::uint32_t count;
  };
  for (const auto& [parents, per_step, count] : {Case{1, 10'000, 1}, {3, 5000, 2}, {300, 1U << 22U, 9}}) {
    play(burst(parents) + fmt::format("[[emitter]]\ntrigger = {{ emitter = 'emitter0', on = 'life', rate = '{}.0 + 0 * "
                                      "parent.age', count = {} }}\n"
                                      "lifetime = 0.01\ncapacity = 100_000\ndraw = []",
                                      60 * per_step, count));
    run(0.1);
    const EmitterCounts child = counts(latest, 1);
    EXPECT_EQ(child.spawned + child.overflowed, ((6 * per_step) + 1) * parents * count);
    EXPECT_LE(child.spawned, ((6 * 4096) + 1) * parents * count);
    EXPECT_TRUE(child.had_too_many_events);
    engine.destroy(latest);
  }
}

}  // namespace
}  // namespace mote::test
