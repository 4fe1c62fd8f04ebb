// The host's colliders, and the events that go back to it.
#include <set>

#include "support/host.hpp"

namespace mote::test {
namespace {

struct HostWorld : GpuTest {
  static std::string falling(std::uint32_t count, std::string_view collider, std::string_view keys = "") {
    return burst(
        count, fmt::format("position = [0, 3, 0]\nvelocity = [0, -4, 0]\nlifetime = 1.5\n{}\nupdate = [{{ {} }}]", keys,
                           collider));
  }

  static dvec3 vector(const Vec3& v) { return {v[0], v[1], v[2]}; }
  void set_colliders(const std::vector<Collider>& colliders) { unwrap(engine.set_colliders(colliders)); }
};

TEST_F(HostWorld, EachShapeActsAsTheModuleOfItsName) {
  using enum Collider::Type;
  const float half = std::sin(glm::radians(15.0F));
  const Vec4 thirty_about_z{0, 0, half, std::sqrt(1 - (half * half))};
  const std::vector<std::pair<Collider, std::string_view>> cases{
      {{.type = plane, .center = {0, 1, 0}, .normal = {1, 2, 0}},
       "'collide_plane', point = [0, 1, 0], normal = [1, 2, 0]"},
      {{.type = sphere, .center = {0.3F, 0, 0}, .radius = 1}, "'collide_sphere', center = [0.3, 0, 0]"},
      {{.type = box, .rotation = thirty_about_z, .size = {3, 1, 2}},
       "'collide_box', size = [3, 1, 2], rotation = [0, 0, 30]"},
      {{.type = capsule, .rotation = thirty_about_z, .height = 2},
       "'collide_capsule', start = [0.5, -0.8660254], end = [-0.5, 0.8660254]"}};
  const std::string_view spread = "spawn = [{ type = 'disc', radius = 0.4 }]";
  const EffectId effect = load(falling(30, "type = 'collide_world', bounce = 0.5", spread));
  for (const auto& [collider, module] : cases) {
    set_colliders({{.type = sphere, .center = {50, 0, 0}}, collider});
    const InstanceId shared = spawn(effect, {.seed = 1});
    const InstanceId own =
        spawn(load(falling(30, fmt::format("type = {}, bounce = 0.5", module), spread)), {.seed = 1});
    run(1);
    const ParticleSnapshot expected = particles(own);
    ASSERT_GT(mean(expected, column("vy")), -3.5) << module;
    for (const Particle& p : particles(shared))
      EXPECT_TRUE(near(p.position, expected.at(p.id).position, 1e-3)) << module;
  }
}

TEST_F(HostWorld, ALocalEmitterMeetsThemInWorldSpace) {
  set_colliders({{.center = {0, 11, 0}}});
  play(falling(1, "type = 'collide_world'", "space = 'local'"), {.world_from_local = translation(5, 10)});
  run(1);
  EXPECT_TRUE(near(particles().at(0).position, {0, 1, 0}, 1e-4));
}

TEST_F(HostWorld, AFastColliderSweepsParticlesAlongAtAnyFrameRate) {
  for (const int fps : {10, 60, 144}) {
    play(burst(1, "position = [3, 0, 0]\nlifetime = 9\nupdate = [{ type = 'collide_world', bounce = 1 }]"));
    for (int n = 1; n <= fps / 2; ++n) {
      const float x = 100.0F * static_cast<float>(n) / static_cast<float>(fps);
      set_colliders(
          {{.type = Collider::Type::box, .center = {x, 0, 0}, .size = {0.1F, 1, 1}, .velocity = {100, 0, 0}}});
      frame(1.0 / fps);
    }
    set_colliders({});
    const Particle p = particles().at(0);
    EXPECT_NEAR(p.velocity.x, 200, 1e-2) << fps;
    EXPECT_NEAR(p.position.x, 3 + (200 * (0.5 - 0.0295)), 1e-2) << fps;
  }
}

TEST_F(HostWorld, AColliderMovesInTheHostsTimeAtAnyInstanceSpeed) {
  const EffectId effect = load(burst(1, "lifetime = 9\nupdate = [{ type = 'collide_world' }]"));
  for (const double speed : {0.1, 0.25, 2.0}) {
    unwrap(engine.set_speed(spawn(effect), speed));
    for (int n = 1; n <= 60; ++n) {
      const float x = (0.1F * static_cast<float>(n)) - 3;
      set_colliders({{.type = Collider::Type::box, .center = {x, 0, 0}, .size = {0.2F, 2, 2}, .velocity = {6, 0, 0}}});
      frame(1.0 / 60);
    }
    EXPECT_NEAR(particles().at(0).position.x, 3.1, 1e-2) << speed;
  }
}

TEST_F(HostWorld, ABadColliderIsNamed) {
  EXPECT_TRUE(refused(engine.set_colliders(std::vector<Collider>{{}, {.radius = -1}}), "colliders[1].radius"));
  EXPECT_TRUE(refused(engine.set_colliders(std::vector<Collider>{{.rotation = {}}}), "colliders[0].rotation"));
  EXPECT_TRUE(refused(engine.set_colliders(std::vector<Collider>(max_colliders + 1)), "at most 512"));
}

TEST_F(HostWorld, ACollisionAndADeathAreReportedWithTheirPlaceAndSpeed) {
  const EffectId effect = load(burst(1) + falling(1, "type = 'collide_plane', normal = [0, 1, 0], bounce = 0.5",
                                                  "report = [{ on = 'collision' }, { on = 'death' }]"));
  spawn(effect, {.world_from_local = translation(2)});
  run(2);
  gpu.finish();
  const auto [events, dropped] = engine.take_events();
  ASSERT_EQ(events.size(), 2);
  EXPECT_EQ(dropped, 0);
  for (const Event& event : events) {
    EXPECT_EQ(event.effect, effect);
    EXPECT_EQ(event.instance, latest);
    EXPECT_EQ(event.emitter, 1);
    EXPECT_EQ(event.normal, (Vec3{0, 1, 0}));
  }
  EXPECT_EQ(events[0].type, Event::Type::collision);
  EXPECT_TRUE(near(vector(events[0].position), {2, 0, 0}, 1e-4));
  EXPECT_TRUE(near(vector(events[0].velocity), {0, -4, 0}, 1e-4));
  EXPECT_NEAR(events[0].speed, 4, 1e-4);
  EXPECT_EQ(events[1].type, Event::Type::death);
  EXPECT_TRUE(near(vector(events[1].position), {2, 1.5, 0}, 1e-3));
  EXPECT_TRUE(engine.take_events().events.empty());
}

TEST_F(HostWorld, EveryEventArrivesOnceWhenTheHostNeverWaits) {
  std::set<InstanceId> instances;
  for (const int capacity : {500, 600, 9000}) {
    const EffectId effect =
        load(stream("1000", fmt::format("capacity = {}\nduration = 0.5\nlifetime = {{ min = 0.05, max = 0.3 }}\n"
                                        "report = {{ on = 'death', when = 'p.id % 2u == 0u' }}",
                                        capacity)));
    for (int n = 0; n < 3; ++n) instances.insert(spawn(effect, {.destroy_when_done = true}));
  }
  std::multiset<std::pair<InstanceId, std::uint32_t>> seen;
  for (int n = 0; n <= 50; ++n) {
    frame(n % 4 / 70.0);
    if (n == 50) gpu.finish();
    for (const Event& event : engine.take_events().events) seen.emplace(event.instance, event.particle);
  }
  EXPECT_EQ(seen.size(), 9 * 250);
  for (const InstanceId instance : instances) {
    for (std::uint32_t id = 0; id < 500; id += 2) ASSERT_EQ(seen.count({instance, id}), 1);
  }
}

TEST_F(HostWorld, EventsPastTheLimitAreCountedAndAWarmUpReportsNone) {
  EngineDesc desc = gpu.engine_desc();
  desc.max_events = 100;
  Host host(gpu, desc);
  host.play("warm_up = 1" + burst(7, "lifetime = 0.5\nreport = { on = 'death' }") +
            burst(130, "lifetime = 1.1\nreport = { on = 'death' }"));
  host.run_and_wait(10);
  const EventList taken = host.engine.take_events();
  EXPECT_EQ(taken.events.size(), 100);
  EXPECT_EQ(taken.dropped, 30);
  EXPECT_TRUE(std::ranges::is_sorted(taken.events, {}, &Event::particle));
}

TEST_F(HostWorld, AReportThatCannotHappenIsRefused) {
  EXPECT_TRUE(refused(try_load(burst(1, "report = { on = 'collision' }")), "no collider"));
  EXPECT_TRUE(refused(try_load(burst(1, "report = [{ on = 'death' }, { on = 'death' }]")), "reported already"));
}

}  // namespace
}  // namespace mote::test
