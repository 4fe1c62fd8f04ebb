// Instances far from the origin, and shifting it.
#include "support/canvas.hpp"

namespace mote::test {
namespace {

struct LargeWorld : GpuTest {
  static constexpr float far_away = 100'000;

  /// From close enough that a pixel is 3 mm, which is less than a float resolves at 100 km.
  HdrImage look_at(const Vec3& focus) {
    ViewDesc view = canvas.view(DrawMode::compute, {.eye = {0, 0, 0.25F}, .fov = 45});
    for (std::size_t axis = 0; axis < 3; ++axis) view.view_from_world.at(12 + axis) -= focus.at(axis);
    return canvas.draw(*this, view);
  }

  Canvas canvas{gpu};
};

TEST_F(LargeWorld, SlowParticlesMoveAndAreDrawnAsAtTheOrigin) {
  for (const char* keys : {"capacity = 500", "capacity = 9000", "capacity = 500\nspace = 'local'"}) {
    const EffectId effect = load(stream("100",
                                        fmt::format("{}\nlifetime = 2\nspawn = [{{ type = 'sphere', radius = 0.01 }}, "
                                                    "{{ type = 'radial_velocity', speed = 0.03 }}]\n"
                                                    "update = [{{ type = 'gravity', acceleration = [0.02, 0, 0] }}]",
                                                    keys),
                                        "size = 0.01\nopacity = 0.3"));
    spawn(effect, {.seed = 3});
    spawn(effect, {.world_from_local = translation(far_away, -far_away, far_away), .seed = 3});
    run(1.49);
    const HdrImage expected = look_at({});
    EXPECT_GT(expected.total().r, 100);
    EXPECT_GT(psnr(look_at({far_away, -far_away, far_away}), expected), 60) << keys;
    engine.unload(effect);
  }
}

TEST_F(LargeWorld, ABurstThatIsFarFromItsInstanceKeepsItsPrecision) {
  play("[[emitter]]\nname = 'shot'\ncapacity = 9\nlifetime = 9");
  frame(0);
  unwrap(engine.shift_origin({far_away, 0, 0}));
  unwrap(engine.burst(latest, "shot", 1, {.position = Vec3{}, .velocity = {0.2F, 0, 0}}));
  run(1);
  EXPECT_NEAR(particles().at(0).position.x, 0.2, 1e-5);
}

TEST_F(LargeWorld, ARowMajorMatrixIsRefused) {
  const EffectId effect = load(burst(1));
  Mat4 row_major = identity;
  row_major[3] = far_away;
  EXPECT_TRUE(refused(engine.spawn(effect, {.world_from_local = row_major}), "column-major"));
  EXPECT_TRUE(refused(engine.move(spawn(effect), row_major), "column-major"));
}

TEST_F(LargeWorld, ParticlesStayPutAsTheirInstanceTravels) {
  play(burst(1,
             "lifetime = inf\nposition = [0.125, 0, 0]\nattributes.home = 'p.position'\nupdate = [{ type = 'spring', "
             "to = 'p.home' }]"));
  for (int n = 1; n <= 20; ++n) {
    unwrap(engine.move(latest, translation(25 * n, -3 * n)));
    frame(0.05);
  }
  EXPECT_TRUE(near(particles().at(0).position, {0.125, 0, 0}, 1e-4));
  EXPECT_TRUE(near(particles().at(0).vector("home"), {0.125, 0, 0}, 1e-4));
}

TEST_F(LargeWorld, ShiftingTheOriginChangesNothingButCoordinates) {
  const std::string text =
      stream(
          "200",
          "name = 'a'\ncapacity = 400\nlifetime = 0.6\ninherit_velocity = 0.5\nattributes.home = 'p.position'\n"
          "spawn = [{ type = 'radial_velocity' }]\nreport = { on = 'death' }\n"
          "update = [{ type = 'spring', to = 'p.home - vec3f(0, 1, 0)' }, { type = 'collide_world', bounce = 0.5 }]") +
      "[[emitter]]\ncapacity = 400\ntrigger = { emitter = 'a', on = 'death' }";
  const dvec3 offset(64, -8, 40);
  Host shifted(gpu);
  for (Host* host : std::initializer_list<Host*>{this, &shifted}) {
    dvec3 origin(0);
    unwrap(host->engine.set_colliders(std::vector<Collider>{{.center = {0, -0.5F, 0}}}));
    host->play(text);
    for (int n = 1; n <= 20; ++n) {
      unwrap(host->engine.move(host->latest, translation((0.125 * n) - origin.x, -origin.y, -origin.z)));
      if (n == 15) unwrap(host->engine.burst(host->latest, "a", 5, {.position = Vec3{1, 2, 3}}));
      if (n == 15 && host == &shifted) {
        origin = offset;
        unwrap(host->engine.shift_origin(std::bit_cast<Vec3>(glm::vec3(offset))));
      }
      host->frame(0.05);
    }
  }
  for (const std::size_t emitter : {0U, 1U}) {
    const ParticleSnapshot expected = particles(latest, emitter);
    const ParticleSnapshot seen = shifted.particles(shifted.latest, emitter);
    ASSERT_GT(expected.size(), 50);
    ASSERT_EQ(seen.size(), expected.size());
    for (std::size_t i = 0; i < seen.size(); ++i)
      ASSERT_TRUE(near(seen[i].position + offset, expected[i].position, 1e-3));
  }
  const std::vector<Event> expected = engine.take_events().events;
  const std::vector<Event> seen = shifted.engine.take_events().events;
  ASSERT_GT(expected.size(), 50);
  ASSERT_EQ(seen.size(), expected.size());
  for (std::size_t i = 0; i < seen.size(); ++i)
    ASSERT_NEAR(seen[i].position[0] + offset.x, expected[i].position[0], 1e-3);
}

TEST_F(LargeWorld, AShiftShowsAtOnceWithNoStep) {
  play(burst(20, "lifetime = 9\nspawn = [{ type = 'sphere', radius = 0.05 }]", "size = 0.01"));
  const HdrImage before = look_at({});
  unwrap(engine.shift_origin({far_away, 0, 0}));
  EXPECT_GT(psnr(look_at({-far_away, 0, 0}), before), 60);
  EXPECT_GT(before.total().r, 10);
}

}  // namespace
}  // namespace mote::test
