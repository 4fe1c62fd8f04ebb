// Frustum culling, bounds, hiding, layers, sleeping and distance LOD.
#include "support/canvas.hpp"

namespace mote::test {
namespace {

struct Visibility : GpuTest {
  static std::string dot(std::string_view keys = "") {
    return burst(1, fmt::format("lifetime = inf\nposition = [32, 32, 0]\n{}", keys), "size = 10\nshape = 'square'");
  }

  double light(std::uint32_t layers = ~0U) {
    ViewDesc view = canvas.view(DrawMode::compute);
    view.layers = layers;
    return canvas.draw(*this, view).total().r;
  }

  void watch(int frames, const Camera& camera) {
    for (int n = 0; n < frames; ++n) {
      frame(0.05);
      std::ignore = canvas.draw(*this, canvas.view(DrawMode::compute, camera));
    }
  }

  double time() { return unwrap(engine.time(latest)).value_or(-1); }

  Canvas canvas{gpu};
};

/// An engine's only instance is never culled, which gives the reference. The particles are all outside the view, and
/// only their size, pivot or streak reaches into it.
TEST_F(Visibility, CullingChangesNoPixel) {
  texts["wedge.obj"] = "v 3 0 0\nv 0 3 0\nv 0 0 3\nv -3 -3 -3\nf 1 2 3\nf 1 4 2\nf 2 4 3\nf 3 4 1";
  const std::vector<std::pair<std::string_view, std::string_view>> cases{
      {"", "size = { curve = [[0, 1], [0.2, 90], [1, 1]] }"},
      {"", "size = 'params.size * (1.0 + random())'"},
      {"", "size = 80\nsize_unit = 'pixels'"},
      {"", "size = 10\naspect = 8\nrotation = 90"},
      {"", "size = 10\npivot = [-3, 0]"},
      {"velocity = [-100, 0, 0]\nspawn = [{ type = 'set', position = [40, 0, 0] }]", "size = 2\nstretch = 1"},
      {"space = 'local'", "size = 25"},
      {"", "type = 'mesh'\nfile = 'wedge.obj'\nsize = 3\nscale = [4, 1, 1]\nblend = 'add'"}};
  for (const auto& [keys, draw] : cases) {
    const std::string text =
        "params.size = 2" + burst(20, fmt::format("capacity = 9000\nlifetime = 2\n{}", keys), draw);
    Mat4 place = translation(-20, 32);
    if (keys.starts_with("space")) place[5] = 3;
    std::vector<HdrImage> images_seen;
    for (const bool is_culled : {false, true}) {
      const EffectId effect = load(text);
      const InstanceId first = spawn(effect, {.world_from_local = place});
      if (is_culled) spawn(effect, {.world_from_local = translation(1000)});
      run(0.44);
      // With no step after it.
      set(first, "size", {50});
      images_seen.push_back(canvas.draw(*this, DrawMode::compute));
      engine.unload(effect);
    }
    EXPECT_GT(images_seen[0].total().r, 1) << draw;
    EXPECT_EQ(largest_difference(images_seen[0], images_seen[1]), 0) << draw;
  }
}

TEST_F(Visibility, ManyInstancesInAndOutOfViewAreListedInOrder) {
  const EffectId effect =
      load(burst(300, "capacity = 700\nposition = [8, 8, 0]", "size = 2\nshape = 'square'\nopacity = 0.01"));
  for (int n = 0; n < 300; ++n) spawn(effect, {.world_from_local = translation(n % 7 == 3 ? n / 7 : -500, n % 40)});
  frame(0);
  EXPECT_NEAR(light(), 43 * 300 * 4 * 0.01, 1);
}

TEST_F(Visibility, BoundsHoldAllThatIsDrawnAndLittleMore) {
  for (const char* space : {"world", "local"}) {
    play(burst(500, fmt::format("space = '{}'\nlifetime = 1\nspawn = [{{ type = 'box', size = [2, 4, 6] }}]", space),
               "size = 0.2"),
         {.world_from_local = translation(100, -50, 3)});
    EXPECT_FALSE(unwrap(engine.bounds(latest)).has_value());
    run_and_wait(3);
    const Bounds bounds = unwrap(engine.bounds(latest)).value_or(Bounds{});
    EXPECT_TRUE(near(std::bit_cast<glm::vec3>(bounds.min), dvec3(99, -52, 0) - 0.12, 0.05)) << space;
    EXPECT_TRUE(near(std::bit_cast<glm::vec3>(bounds.max), dvec3(101, -48, 6) + 0.12, 0.05)) << space;
    run_and_wait(8, 0.2);
    EXPECT_FALSE(unwrap(engine.bounds(latest)).has_value());
  }
}

TEST_F(Visibility, InteractingParticlesHaveBoundsToo) {
  play(burst(
      50,
      "velocity = [10, 0, 0]\nspawn = [{ type = 'sphere', radius = 0.5 }]\nlifetime = 9\nupdate = [{ type = 'flock' }]",
      "type = 'point'"));
  std::ignore = engine.bounds(latest);
  run_and_wait(20);
  const Bounds bounds = unwrap(engine.bounds(latest)).value_or(Bounds{});
  EXPECT_NEAR(bounds.max[0], max_abs(particles(), column("x")), 1e-4);
}

TEST_F(Visibility, AHiddenInstanceRunsOnAndIsNotDrawn) {
  const EffectId effect = load(dot());
  const InstanceId other = spawn(effect);
  spawn(effect);
  unwrap(engine.set_visible(latest, false));
  run(0.2);
  EXPECT_NEAR(light(), 100, 0.1);
  EXPECT_NEAR(time(), 0.2, 1e-6);
  unwrap(engine.set_visible(latest, true));
  EXPECT_NEAR(light(), 200, 0.2);
  for (const InstanceId each : {other, latest}) unwrap(engine.set_visible(each, false));
  EXPECT_EQ(light(), 0);
}

TEST_F(Visibility, AViewPicksLayers) {
  const EffectId effect = load(dot());
  for (const std::uint32_t layers : {1U, 2U, 3U, 1U << 31U}) spawn(effect, {.layers = layers});
  frame(0);
  EXPECT_NEAR(light(), 400, 0.5);
  EXPECT_NEAR(light(2), 200, 0.5);
  EXPECT_EQ(light(4), 0);
  unwrap(engine.set_layers(latest, 4));
  EXPECT_NEAR(light(4), 100, 0.5);
}

TEST_F(Visibility, AnUnseenInstanceSleepsUntilItsParticlesAreLookedAt) {
  play("sleep_after = 0.5" + stream("100", "velocity = [0, -40, 0]\nlifetime = 0.4", "size = 0.5"),
       {.world_from_local = translation(0, 20)});
  const Camera at_ground{.eye = {0, 0, 5}};
  watch(25, at_ground);
  // It spreads for a lifetime, and its bounds come two frames late.
  EXPECT_NEAR(time(), 0.4 + 0.1 + 0.5, 0.11);
  const double asleep_at = time();
  watch(3, at_ground);
  EXPECT_EQ(time(), asleep_at);
  // The instance's own position is still out of view.
  watch(20, {.eye = {0, 8, 5}, .target = {0, 8, 0}});
  EXPECT_NEAR(time(), asleep_at + 0.95, 1e-6);
}

TEST_F(Visibility, NoneSleepsOnItsWayIntoViewOrBetweenPulsesInIt) {
  for (const std::string& emitter :
       {stream("100", "velocity = [0, -20, 0]\nlifetime = 1.2", "size = 0.5"),
        std::string("[[emitter]]\nbursts = [{ count = 1, interval = 1 }]\nlifetime = 0.2\nposition = [0, -20, 0]")}) {
    play("sleep_after = 0.2\n" + emitter, {.world_from_local = translation(0, 20)});
    watch(40, {.eye = {0, 0, 5}});
    EXPECT_NEAR(time(), 2, 1e-6) << emitter;
  }
}

TEST_F(Visibility, DistanceLodHoldsFromTheFirstStepAndGoesByTheCamerasThatDrawIt) {
  const EffectId effect = load("lod_distance = 10" + burst(400));
  ViewDesc distant = canvas.view(DrawMode::compute, {.eye = {0, 0, 40}});
  ViewDesc close = canvas.view(DrawMode::compute, {.eye = {0, 0, 1}});
  distant.layers = 1;
  close.layers = 2;
  for (const ViewDesc& view : {distant, close}) std::ignore = canvas.draw(*this, view);
  const InstanceId thinned = spawn(effect);
  spawn(effect, {.layers = 3});
  frame(0.05);
  EXPECT_EQ(counts(thinned).spawned, 25);
  EXPECT_EQ(counts(latest).spawned, 400);
}

TEST_F(Visibility, OneThatIsToDestroyItselfNeverSleeps) {
  play("sleep_after = 0" + burst(5, "lifetime = 0.3", "size = 0.5"),
       {.world_from_local = translation(0, 100), .destroy_when_done = true});
  watch(12, {});
  EXPECT_FALSE(engine.exists(latest));
}

TEST_F(Visibility, RatesAndBurstsFallWithTheSquareOfTheDistance) {
  const EffectId effect =
      load("lod_distance = 10" + stream("1600", "bursts = [{ time = 0.3, count = 160 }]\ndelay = 0.1\nduration = 0.5"));
  std::vector<InstanceId> instances;
  for (const double z : {0, -15, -35}) instances.push_back(spawn(effect, {.world_from_local = translation(0, 0, z)}));
  watch(15, {.eye = {0, 0, 5}});
  EXPECT_EQ(counts(instances[0]).spawned, 960);
  EXPECT_EQ(counts(instances[1]).spawned, 240);
  EXPECT_EQ(counts(instances[2]).spawned, 60);
}

}  // namespace
}  // namespace mote::test
