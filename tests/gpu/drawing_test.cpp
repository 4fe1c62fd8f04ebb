// Properties common to all draw modes: positions, sizes, colours, textures, and interpolation between steps.

#include "support/canvas.hpp"

namespace mote::test {
namespace {

using Drawing = EveryMode;

constexpr std::string_view small_square = "shape = 'square'\nsize = 4";

TEST_P(Drawing, APointLightsThePixelThatItIsIn) {
  play(burst(6,
             "position = 'array(vec2f(0.1), vec2f(63.9, 0.5), vec2f(10.5, 63.9), vec2f(-0.1, 5), vec2f(64.1, 5), "
             "vec2f(5, 64.1))[p.id]'",
             "type = 'point'\ncolor = [4, 2, 1, 0.5]\nopacity = 0.25"));
  HdrImage expected({64, 64});
  expected.at(0, 0) = expected.at(63, 0) = expected.at(10, 63) = {0.5, 0.25, 0.125};
  EXPECT_EQ(largest_difference(draw(), expected), 0);
}

TEST_P(Drawing, ItAddsToTheHostsColourAndLeavesItsAlpha) {
  play(burst(2, "position = [32, 32]", "shape = 'square'\nsize = 'array(4.0, 40.0)[p.id]'\ncolor = [1, 0.5, 0]"));
  const Canvas canvas(gpu, {.clear = {0.25, 0.25, 0.25, 0.5}});
  const HdrImage image = canvas.draw(*this, GetParam());
  EXPECT_TRUE(near_f16(image.at(32, 32), {2.25, 1.25, 0.25}));
  EXPECT_TRUE(near(image.at(0, 0), dvec3(0.25), 0));
  EXPECT_EQ(canvas.read_alpha(), std::vector(image.pixels.size(), 0.5F));
}

TEST_P(Drawing, ItFillsATargetOfBytesWithOddSides) {
  play(burst(1, "position = [37, 19]", "shape = 'square'\nsize = 4\ncolor = [0.2, 0.4, 7]"));
  const HdrImage image = draw({.size = {37, 19}, .format = WGPUTextureFormat_RGBA8Unorm});
  EXPECT_TRUE(near(image.at(36, 18), {0.2, 0.4, 1}, 1.1 / 255));
  EXPECT_EQ(image.total().b, 4);
}

TEST_P(Drawing, EveryDrawOfEveryEmitterAndEffectAdds) {
  play(R"(
    [[emitter]]
    bursts = [{ count = 1 }]
    position = [8.5, 8.5]
    draw = [{ type = "point", color = [1, 0, 0] }, { shape = "square", size = 3, color = [0, 1, 0] }])" +
       burst(100, "position = [8.5, 8.5]"));
  play(burst(1, "position = [8.5, 8.5]", "shape = 'disc'\nsize = 30\ncolor = [0, 0, 1]"));
  const HdrImage image = draw();
  EXPECT_TRUE(near(image.at(8, 8), {1, 1, 1}, 0.01));
  EXPECT_EQ(image.total().r, 1);
  EXPECT_TRUE(near_f16(image.total().g, 9));
}

TEST_P(Drawing, ASpriteWhoseCentreIsOutsideShowsItsPart) {
  play(burst(4, "position = 'array(vec2f(-1, 32), vec2f(32, -1), vec2f(65, 32), vec2f(32, 65))[p.id]'",
             "shape = 'square'\nsize = 8\ncolor = [1, 0, 0]") +
       burst(1, "position = [-1000, 32]", "shape = 'square'\nsize = 2010\ncolor = [0, 1, 0]"));
  EXPECT_TRUE(near_f16(draw().total(), {4 * 3 * 8, 5 * 64, 0}));
}

TEST_P(Drawing, ParticlesInViewShowWhereverTheirEmitterIs) {
  // Behind the camera, and far to its side. Half of each burst stays there.
  const EffectId effect = load(
      burst(2, "lifetime = 2\nvelocity = '-origin * f32(p.id)'", "shape = 'square'\nsize = 4\nsize_unit = 'pixels'"));
  spawn(effect, {.world_from_local = translation(0, 0, 10)});
  spawn(effect, {.world_from_local = translation(100, 0, 0)});
  run(1);
  const Canvas canvas(gpu);
  const HdrImage image = canvas.draw(*this, canvas.view(GetParam(), Camera{}));
  EXPECT_NEAR(image.total().r, 32, 0.1);
  EXPECT_TRUE(near(image.centroid(), {32, 32, 0}, 0.01));
}

TEST_P(Drawing, NanIsDroppedAndPoisonsNothing) {
  // Each of the grid's first six columns has a NaN in a different value.
  const auto nan_in = [](int column) {
    return fmt::format("select(0.0, bitcast<f32>(0x7fc00000u + u32(params.zero)), p.id % 8u == {}u)", column);
  };
  const std::string keys = fmt::format(R"(
    attributes = {{ spin = "{}" }}
    position = "vec2f(32) + {}"
    spawn = [{{ type = "grid", counts = [8, 8], spacing = 8 }}]
    update = [{{ type = "gravity", acceleration = "{}" }}, {{ type = "bounds", min = -99, max = 99 }}])",
                                       nan_in(0), nan_in(1), nan_in(2));
  const std::string draw_keys = fmt::format("shape = 'square'\nsize = '4 + {}'\ncolor = '1 + {}'\nopacity = '1 + {}'",
                                            nan_in(3), nan_in(4), nan_in(5));
  play("params.zero = 0" + burst(64, keys, draw_keys));
  frame(0.02);
  EXPECT_EQ(counts().invalid, 24);
  EXPECT_EQ(counts().alive, 40);
  const HdrImage image = draw();
  EXPECT_TRUE(near_f16(image.total(), dvec3(16 * 16)));
  EXPECT_TRUE(near_f16(image.total({.x = 48, .width = 16, .height = 64}), dvec3(16 * 16)));
}

TEST_P(Drawing, EachParticleShowsItsOwnLayerTheRightWayUp) {
  Image& corners = images["corners.png"] = solid_image({16, 16}, {0, 0, 0, 255});
  for (std::size_t y = 0; y < 8; ++y) {
    for (std::size_t x = 0; x < 16; ++x) corners.rgba[(((y * 16) + x) * 4) + (x / 8)] = 255;
  }
  images["blue.png"] = solid_image({1, 1}, {0, 0, 255, 255});
  images["veil.png"] = solid_image({5, 3}, {128, 128, 128, 51});
  play("params.size = 12" + burst(3, "position = ['f32(p.id) * 32 - 32', 0]", R"(
    size = "params.size"
    texture = ["corners.png", "blue.png", "veil.png"]
    layer = "p.id")"));
  const Canvas canvas(gpu, {.size = {96, 32}});
  for (const Camera& camera : {pixel_camera, Camera{.type = Camera::Type::orthographic, .height = 32}}) {
    unwrap(engine.teleport(latest, camera == pixel_camera ? translation(48, 16) : identity));
    unwrap(engine.restart(latest));
    frame(0);
    for (const float size : {12.0F, 28.0F}) {
      set("size", {size});
      const HdrImage image = canvas.draw(*this, canvas.view(GetParam(), camera));
      EXPECT_TRUE(near(image.at(12, 12), {1, 0, 0}, 0.01));
      EXPECT_TRUE(near(image.at(19, 12), {0, 1, 0}, 0.01));
      EXPECT_TRUE(near(image.at(12, 19), {0, 0, 0}, 0.01));
      EXPECT_TRUE(near(image.at(48, 16), {0, 0, 1}, 0.01));
      EXPECT_TRUE(near(image.at(80, 16), dvec3(0.2 * linear_from_srgb(128 / 255.0)), 0.001));
    }
  }
}

TEST_P(Drawing, LayersAreUniformlyRandomByDefault) {
  images["r.png"] = solid_image({2, 2}, {255, 0, 0, 255});
  images["g.png"] = solid_image({2, 2}, {0, 255, 0, 255});
  images["b.png"] = solid_image({2, 2}, {0, 0, 255, 255});
  play(burst(4096, "position = [32, 32]\nspawn = [{ type = 'grid', counts = [64, 64] }]",
             "size = 1\ntexture = ['r.png', 'g.png', 'b.png']"));
  EXPECT_TRUE(near(draw().total() / 4096.0, dvec3(1.0 / 3), 0.03));
}

TEST_P(Drawing, ATextureKeepsItsEnergyAsItShrinks) {
  Image& lines = images["lines.png"] = solid_image({64, 64}, {255, 255, 255, 0});
  for (std::size_t texel = 0; texel < lines.rgba.size() / 4; texel += 4) lines.rgba[(texel * 4) + 3] = 255;
  play("params.size = 1" + burst(1, "position = [32.3, 32.6]", "size = 'params.size'\ntexture = 'lines.png'"));
  for (const float size : {0.3F, 1.0F, 3.0F, 7.0F, 16.0F}) {
    set("size", {size});
    EXPECT_NEAR(draw().total().r / (size * size), 0.25, 0.0025) << size;
  }
}

TEST_P(Drawing, MotionIsSmoothAtAnyFrameRate) {
  const EffectId effect = load(burst(1, R"(
    position = [8, 8]
    velocity = [200, 0]
    update = [{ type = "gravity", acceleration = [0, 100] }])",
                                     small_square));
  const Canvas canvas(gpu);
  for (const double fps : {30, 60, 144, 240}) {
    engine.destroy(latest);
    spawn(effect);
    for (int n = 1; n <= fps / 6; ++n) {
      frame(1 / fps);
      const double t = n / fps;
      EXPECT_TRUE(near(canvas.draw(*this, GetParam()).centroid(), {8 + (200 * t), 8 + (50 * t * t), 0}, 0.025))
          << "frame " << n << " at " << fps << " fps";
    }
  }
}

TEST_P(Drawing, BirthDeathAndAgeUseTheInterpolatedTime) {
  // One life spans several steps, and the other lies within one.
  play("steps_per_second = 10" + stream("0", R"(
    bursts = [{ time = 0.125, count = 1 }, { time = 0.425, count = 1 }]
    lifetime = "array(0.23, 0.04)[p.id]"
    position = [8, 8])",
                                        "type = 'point'\ncolor = [1, 'p.age', 'time']"));
  const Canvas canvas(gpu);
  for (int n = 1; n <= 60; ++n) {
    frame(0.01);
    const double t = n / 100.0;
    dvec3 expected(0);
    if (t > 0.125 && t < 0.355) expected = {1, t - 0.125, t};
    if (t > 0.425 && t < 0.465) expected = {1, t - 0.425, t};
    EXPECT_TRUE(near(canvas.draw(*this, GetParam()).total(), expected, half_precision)) << "at " << t;
  }
}

TEST_P(Drawing, APausedImageStaysTheSame) {
  play(stream("2000", "position = [32, 32]\nspawn = [{ type = 'radial_velocity', speed = 100 }]",
              "size = { min = 1, max = 20 }\nopacity = '0.1 * random_step()'"));
  frame(0.21);
  const Canvas canvas(gpu);
  const HdrImage first = canvas.draw(*this, GetParam());
  ASSERT_GT(first.total().r, 100);
  for (int n = 0; n < 100; ++n) {
    frame(0);
    ASSERT_EQ(largest_difference(canvas.draw(*this, GetParam()), first), 0) << "frame " << n;
  }
}

TEST_P(Drawing, AImageDoesNotDependOnTheFramesBeforeIt) {
  const EffectId effect = load(stream("5000", R"(
    lifetime = { min = 0.1, max = 0.4 }
    position = [32, 32]
    spawn = [{ type = "radial_velocity", speed = 100 }])",
                                      "size = { min = 0.5, max = 20 }\nopacity = 0.1"));
  const auto render_with = [&](double fps) {
    engine.destroy(latest);
    spawn(effect, {.seed = 1});
    run(0.51, fps);
    return draw();
  };
  const HdrImage expected = render_with(7);
  ASSERT_GT(expected.total().r, 100);
  EXPECT_EQ(largest_difference(render_with(144), expected), 0);
}

INSTANTIATE_TEST_SUITE_P(Mode, Drawing, testing::ValuesIn(all_modes), mode_name);

}  // namespace
}  // namespace mote::test
