// Eased curves, and animated params and views: the CPU against the GPU, and against closed forms.
#include <fmt/ranges.h>

#include <cmath>
#include <limits>
#include <random>

#include "mote/curve.hpp"
#include "mote/player.hpp"
#include "support/canvas.hpp"

namespace mote::test {
namespace {

dvec3 animated_vector(const Vec3& v) { return {v[0], v[1], v[2]}; }

struct Animated : GpuTest {
  /// In each step, a particle takes the value both as a param and by evaluating it.
  void expect_cpu_and_gpu_to_agree(const std::string& value, double tolerance) {
    SCOPED_TRACE(value);
    const InstanceId instance =
        play(fmt::format("steps_per_second = 20\nparams.cpu.default = {0}\n{1}", value,
                         burst(1, fmt::format("lifetime = inf\nattributes = {{ cpu = 'params.cpu', gpu = {0} }}\n"
                                              "update = [{{ type = 'set', cpu = 'params.cpu', gpu = {0} }}]",
                                              value))));
    for (int n = 0; n < 24; ++n) {
      frame(0.05);
      const Particle p = particles().at(0);
      const std::size_t width = engine.info(unwrap(engine.effect_of(instance)))->params.at(0).value.size();
      const std::span<const float> both = p.row.last(2 * width);
      for (std::size_t i = 0; i < width; ++i) ASSERT_NEAR(both[i], both[width + i], tolerance) << "step " << n + 1;
    }
    engine.unload(unwrap(engine.effect_of(instance)));
  }

  void start_player(const std::string& text) {
    effect = unwrap(engine.load({.text = text, .staged = true}));
    unwrap(player.play(spawn(effect)));
    player.settings().adaptive = false;
  }

  HdrImage show(double seconds) {
    submit([&](WGPUCommandEncoder encoder) { unwrap(player.frame(encoder, seconds, view)); });
    return canvas.read();
  }

  void seek(double time, const SeekDesc& desc = {}) {
    unwrap(player.seek(time, desc));
    while (player.seek_target())
      submit([&](WGPUCommandEncoder encoder) { unwrap(player.continue_seek(encoder, view)); });
  }

  Canvas canvas{gpu};
  PlayerFrame view{.picture = canvas.stage_frame()};
  Player player = unwrap(Player::create(engine, {.lazy_stage = true}));
  EffectId effect{};
};

TEST_F(Animated, TheCpuAndTheGpuAgreeOnEveryEase) {
  std::mt19937 random(11);  // NOLINT(bugprone-random-generator-seed): the same cases in every run.
  std::uniform_real_distribution<double> unit;
  for (const char* ease : ease_names) {
    for (const std::size_t width : {1, 3, 4}) {
      std::vector<std::string> points;
      double knot = 0.1;
      for (int i = 0; i < 7; ++i) {
        std::vector<std::string> parts(width);
        for (std::string& part : parts)
          part = fmt::format(fmt::runtime(i == 2 ? "'{:.3f} + time'" : "{:.3f}"), (4 * unit(random)) - 2);
        // Between the steps' times, where rounding cannot put the two on different sides of a jump.
        if (i != 4) knot += 0.05 * std::ceil(5 * unit(random));
        points.push_back(fmt::format(fmt::runtime(width == 1 ? "[{:.3f}, {}]" : "[{:.3f}, [{}]]"), knot - 0.02,
                                     fmt::join(parts, ", ")));
      }
      expect_cpu_and_gpu_to_agree(
          fmt::format("{{ curve = [{}], by = 'time', ease = '{}' }}", fmt::join(points, ", "), ease), 1e-4);
    }
  }
}

TEST_F(Animated, TheCpuAndTheGpuAgreeOnExpressions) {
  expect_cpu_and_gpu_to_agree("'noise(vec3f(7 * time, -3 * time, time - 0.5))'", 1e-4);
  expect_cpu_and_gpu_to_agree("'rotate(vec3f(1, 2, time), vec3f(100, -250, 40) * time)'", 1e-4);
  expect_cpu_and_gpu_to_agree("'vec4f(normalize(vec2f(sin(9 * time), 1)), (-time) % 0.33, smoothstep(0, 1, time))'",
                              1e-3);
  expect_cpu_and_gpu_to_agree("{ curve = [[0, '#f008'], [1, 0.5]], by = 'time * time', times = 'time' }", 1e-4);
}

TEST_F(Animated, AnEaseTakesRangesAndCountsAndOnePoint) {
  play(R"toml([[emitter]]
    capacity = 100
    bursts = [{ count = { curve = [[-1, 0.1], [0, 30], [1, 90]], by = "time", ease = "step" } },
              { count = { curve = [[-1, 0], [1, 41]], by = "time", ease = "smooth" } }]
    draw = []
    [emitter.attributes]
    one = { curve = [[0, 3]], ease = "smooth" }
    half = { curve = [[0, 0], [1, { min = 2, max = 4 }]], by = 0.5, ease = "smooth" })toml");
  EXPECT_EQ(counts().spawned, 50);
  EXPECT_EQ(mean(particles(), column("one")), 3);
  EXPECT_TRUE(is_uniform(particles(), column("half"), 1, 2));
}

TEST_F(Animated, AParamDoesNotDependOnTheFrameRate) {
  const std::string text = "params = { push = 'sin(9 * time)', wall = { curve = [[0, -1], [0.5, 1]] } }\n" +
                           stream("100", R"toml(lifetime = 2
    update = [{ type = "gravity", acceleration = ["params.push", 0, 0] },
              { type = "collide_plane", point = [0, "params.wall", 0] }])toml");
  const EffectId loaded = load(text);
  std::vector<ParticleSnapshot> states;
  for (const double fps : {60.0, 7.0, 144.0}) {
    spawn(loaded, {.seed = 1});
    run(0.45, fps);
    states.push_back(particles());
    engine.destroy(latest);
  }
  EXPECT_GT(states[0].at(0).velocity.y, 3.9) << "the wall is swept, at 4 units a second";
  EXPECT_TRUE(same_bits(states[0], states[1]));
  EXPECT_TRUE(same_bits(states[0], states[2]));
}

TEST_F(Animated, AParamFollowsItsDefaultUnlessTheHostHasSetIt) {
  const auto text = [](std::string_view value) {
    return fmt::format("params.x = {}\nview.exposure = 'params.x'\n", value) +
           burst(1, "lifetime = inf\nattributes.seen = 0\nupdate = [{ type = 'set', seen = 'params.x' }]");
  };
  const auto expect_after_a_frame = [&](double x) {
    frame(0.25);
    EXPECT_NEAR(particles().at(0)["seen"], x, 1e-6);
    EXPECT_NEAR(unwrap(engine.scene(latest)).exposure, x, 1e-6);
  };
  play(text("'4 * time'"));
  expect_after_a_frame(1);
  set("x", {9});
  expect_after_a_frame(9);
  unwrap(engine.reset_param(latest, "x"));
  expect_after_a_frame(3);
  unwrap(try_reload(unwrap(engine.effect_of(latest)), text("'8 * time'")));
  expect_after_a_frame(8);
  unwrap(try_reload(unwrap(engine.effect_of(latest)), text("0")));
  expect_after_a_frame(0);
  EXPECT_TRUE(refused(engine.reset_param(latest, "y"), "unknown param 'y'"));
}

TEST_F(Animated, EachInstanceHasTheSceneOfItsOwnTime) {
  const EffectId loaded = load("view = { bloom = 'time', camera.eye = ['time', 0, 5] }\n" + burst(1));
  const InstanceId first = spawn(loaded);
  const InstanceId late = spawn(loaded, {.start_time = 3});
  EXPECT_EQ(unwrap(engine.scene(late)).bloom, 3);
  frame(0.125);
  EXPECT_EQ(unwrap(engine.scene(first)).bloom, 0.125);
  EXPECT_EQ(unwrap(engine.camera(late, -0.5)).eye[0], 2.625);
  EXPECT_EQ(engine.info(loaded)->scene.bloom, 0);
  EXPECT_EQ(engine.instances_of(loaded), (std::vector{first, late}));
  EXPECT_TRUE(refused(engine.camera(first, std::numeric_limits<double>::infinity()), "finite"));
  engine.destroy(first);
  EXPECT_TRUE(refused(engine.scene(first), "destroyed"));
}

TEST_F(Animated, APlayerShowsThePresentSceneAndItsPointerFollowsTheCamera) {
  start_player(R"toml([view]
    tonemap = "raw"
    background = [0, 0, "time"]
    camera = { type = "orthographic", height = 64, eye = ["40 * time", 0, 5], target = ["40 * time", 0, 0] }
    )toml" + burst(1, "lifetime = inf\nattributes.at = [0, 0, 0]\nupdate = [{ type = 'set', at = 'pointer' }]",
                   "size = 4\ncolor = [1, 0, 0]"));
  seek(0.25, {.pointer = {{0, {32, 32}}}});
  const HdrImage image = show(0);
  EXPECT_NEAR(image.centroid().x, 22, 0.1);
  EXPECT_NEAR(image.at(60, 60).b, 0.25, 0.005);
  EXPECT_TRUE(near(particles().at(0).vector("at"), {10, 0, 0}, 1e-4));
}

TEST_F(Animated, ASeekLeavesTheTrailsOfAMovingCameraWhateverItsPath) {
  start_player("view = { trail = '0.5 - time', tonemap = 'raw', camera.orbit = 400 }\n" +
               burst(1, "lifetime = inf\nposition = [1.5, 0, 0]", "size = 0.3"));
  const SeekDesc whole{.history = SeekDesc::History::all};
  seek(0.45, whole);
  const HdrImage direct = show(0);
  EXPECT_GT(direct.total({.x = 28, .y = 28, .width = 8, .height = 8}).r, 0.1) << "it has crossed the middle";
  seek(0.1, whole);
  seek(0.45, whole);
  EXPECT_EQ(largest_difference(show(0), direct), 0);
  unwrap(player.restart());
  seek(0.45);
  EXPECT_EQ(largest_difference(show(0), direct), 0);
}

TEST_F(Animated, TheHostsCameraStaysUntilItIsResetOrTheFilesIsEdited) {
  const auto text = [](int orbit, int exposure) {
    return fmt::format("view.camera.orbit = {}\nview.exposure = {}\n", orbit, exposure) + burst(1);
  };
  const auto expect_eye = [&](const dvec3& eye) { EXPECT_TRUE(near(animated_vector(player.camera().eye), eye, 1e-4)); };
  start_player(text(90, 1));
  seek(1);
  expect_eye({5, 0, 0});
  player.camera().eye = {1, 2, 3};
  seek(2);
  unwrap(engine.reload(effect, {.text = text(90, 2), .staged = true}));
  expect_eye({1, 2, 3});
  player.reset_camera();
  expect_eye({0, 0, -5});
  seek(3);
  expect_eye({-5, 0, 0});
  player.camera().eye = {1, 2, 3};
  unwrap(engine.reload(effect, {.text = text(30, 2), .staged = true}));
  expect_eye({5, 0, 0});
}

TEST_F(Animated, AViewsLightsFogAndLensAreValidated) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  const auto expect_refused = [&](const std::function<void(ViewDesc&)>& change, std::string_view words) {
    ViewDesc desc = canvas.view(DrawMode::compute);
    change(desc);
    submit([&](WGPUCommandEncoder encoder) { EXPECT_TRUE(refused(engine.prepare(encoder, desc), words)); });
  };
  const auto expect_light_refused = [&](const Light& light, std::string_view words) {
    expect_refused([&](ViewDesc& desc) { desc.lights = {{}, light}; }, words);
  };
  expect_refused([](ViewDesc& desc) { desc.lights.resize(max_lights + 1); }, "limited to 128 lights");
  expect_light_refused({.position = {nan, 0, 0}}, "lights[1].position");
  expect_light_refused({.color = {-1, 0, 0}}, "lights[1].color");
  expect_light_refused({.range = 0}, "lights[1].range");
  expect_light_refused({.type = Light::Type::spot, .direction = {}}, "lights[1].direction");
  expect_light_refused({.type = Light::Type::spot, .angle = 181}, "lights[1].angle");
  expect_light_refused({.type = Light::Type::spot, .penumbra = nan}, "lights[1].penumbra");
  expect_refused([](ViewDesc& desc) { desc.fog.density = -1; }, "fog.density");
  expect_refused([](ViewDesc& desc) { desc.fog.color[1] = nan; }, "fog.color");
  expect_refused([](ViewDesc& desc) { desc.lens = {.focus = 0, .aperture = 1}; }, "lens.focus");
  expect_refused([](ViewDesc& desc) { desc.lens.aperture = nan; }, "lens.aperture");
  expect_refused([](ViewDesc& desc) { desc.lens.shutter = -1; }, "lens.shutter");
  expect_refused([](ViewDesc& desc) { desc.earlier_view_from_world = Mat4{nan}; }, "earlier_view_from_world");
}

}  // namespace
}  // namespace mote::test
