// Properties common to all interacting particles, and drawing them as sheets and liquids.
#include "support/canvas.hpp"

namespace mote::test {
namespace {

struct Interacting : WithParam<GpuTest, std::string> {
  /// A grid falls on a sphere, and some of its particles die on the way.
  static std::string effect(std::string_view others = "", std::string_view capacity = "300") {
    return burst(
        300, fmt::format("capacity = {}\nlifetime = {{ min = 0.2, max = 4 }}\nspawn = [{{ type = 'grid', counts = [20, "
                         "1, 15], spacing = 0.05 }}]\n"
                         "update = [{}, {{ type = 'gravity', acceleration = [0, -9, 0] }}, {{ type = 'turbulence' }}, "
                         "{{ type = 'collide_sphere', center = [0, -0.5, 0], radius = 0.3 }}, {}]",
                         capacity, GetParam(), others));
  }
};

TEST_P(Interacting, AreTheSameAtAnyFrameRateAndBesideAnyOthers) {
  const EffectId loaded = load(effect());
  const InstanceId alone = spawn(loaded, {.seed = 1});
  run(0.5, 144);
  const ParticleSnapshot expected = particles(alone);
  engine.destroy(alone);

  spawn(loaded, {.seed = 2});
  run(0.1);
  const InstanceId among = spawn(loaded, {.seed = 1});
  unwrap(engine.set_speed(spawn(loaded), 0.3));
  run(0.5, 7);
  EXPECT_TRUE(same_bits(particles(among), expected));
}

TEST_P(Interacting, ANanDoesNotSpreadToNeighbours) {
  play(effect(
      "{ type = 'gravity', acceleration = 'sqrt(-time)', when = 'p.id % 30u == 7u' }, { type = 'set', lifetime = 9 }"));
  run(0.5);
  EXPECT_EQ(counts().invalid, 10);
  EXPECT_EQ(counts().alive, 290);
}

TEST_P(Interacting, CarryOnThroughAReloadThatEnlargesThem) {
  const EffectId loaded = load(effect());
  spawn(loaded);
  run(0.1);
  const double height = mean(particles(), column("y"));
  unwrap(try_reload(loaded, effect("", "5000")));
  run(0.05);
  EXPECT_EQ(counts().alive, 300);
  EXPECT_LT(mean(particles(), column("y")), height);
}

TEST_P(Interacting, ThatCannotFitInOneBufferAreRefused) {
  EXPECT_TRUE(refused(engine.spawn(load(effect("", "3_000_000"))), "one buffer"));
}

INSTANTIATE_TEST_SUITE_P(
    Kinds, Interacting,
    testing::Values("{ type = 'flock', radius = 0.12 }", "{ type = 'cloth' }", "{ type = 'fluid' }",
                    "{ type = 'fluid', when = 'p.id < 200u' }, { type = 'flock', radius = 0.12 }"));

using Sheets = GpuTest;

std::string sheet(std::string_view draw, std::string_view keys = "") {
  return burst(
      25, fmt::format("position = [32, 32]\nspawn = [{{ type = 'grid', counts = [5, 5], spacing = 8 }}]\n{}", keys),
      fmt::format("type = 'sheet'\n{}", draw));
}

TEST_F(Sheets, CoverTheirGridOnceAndHaveHolesWhereNodesDie) {
  for (const char* blend : {"opaque", "add", "alpha"}) {
    play(sheet(fmt::format("lit = false\nblend = '{}'", blend),
               "update = [{ type = 'kill', when = 'p.id == 12u && time > 0.05' }]"));
    EXPECT_EQ(Canvas(gpu).draw(*this, DrawMode::automatic).total().r, 32 * 32) << blend;
    run(0.1);
    EXPECT_EQ(Canvas(gpu).draw(*this, DrawMode::automatic).total().r, (32 * 32) - (16 * 16)) << blend;
    engine.destroy(latest);
  }
}

TEST_F(Sheets, AreLitOnBothSidesAndTexturedUpright) {
  images["a.png"] = {.size = {1, 2}, .rgba = {255, 0, 0, 255, 0, 0, 255, 255}};
  const Canvas canvas(gpu);
  ViewDesc view = canvas.view(DrawMode::automatic);
  view.light = {.direction = {0, 0.6F, -0.8F}, .color = {1, 1, 1}, .ambient = {0, 0, 0}};
  for (const char* rotated : {"", "update = [{ type = 'set', position = 'vec2f(64 - p.position.x, p.position.y)' }]"}) {
    play(sheet("texture = 'a.png'", rotated));
    const HdrImage image = canvas.draw(*this, view);
    EXPECT_TRUE(near_f16(image.at(30, 18), {0.8, 0, 0}));
    EXPECT_TRUE(near_f16(image.at(30, 46), {0, 0, 0.8}));
    engine.destroy(latest);
  }
}

TEST_F(Sheets, SeparateSheetsAndRopesAreNotJoined) {
  play(burst(8,
             "position = [32, '16 + 32 * f32(p.id / 4u)']\nspawn = [{ type = 'grid', counts = [4, 1], spacing = 8 "
             "}]\nupdate = [{ type = 'cloth' }]",
             "type = 'ribbon'\nsize = 4"));
  const HdrImage image = Canvas(gpu).draw(*this, DrawMode::automatic);
  EXPECT_GT(image.at(32, 48).r, 0.5);
  EXPECT_EQ(image.total({0, 24, 64, 16}), dvec3(0));
}

using Liquid = GpuTest;

std::string pool(int layers, std::string_view draw = "") {
  return burst(
      100 * layers,
      fmt::format("position = [32, 32]\nspawn = [{{ type = 'grid', counts = [10, 10, {}], spacing = 4 }}]", layers),
      fmt::format("type = 'liquid'\nsize = 10\nclarity = 16\n{}", draw));
}

TEST_F(Liquid, IsOneSmoothSurfaceThatHidesMoreWhereItIsDeeper) {
  for (const int layers : {2, 8}) {
    play(pool(layers));
    const Canvas canvas(gpu);
    const HdrImage image = canvas.draw(*this, DrawMode::automatic);
    const std::vector<float> alpha = canvas.read_alpha();
    for (std::uint32_t x = 24; x < 40; ++x) {
      EXPECT_NEAR(alpha[(32 * 64) + x], 1 - std::exp(-4.0 * layers / 16), 0.05) << layers;
      EXPECT_NEAR(image.at(x, 32).b / image.at(32, 32).b, 1, 0.06) << layers;
    }
    EXPECT_EQ(image.total({0, 0, 8, 64}), dvec3(0));
    engine.destroy(latest);
  }
}

TEST_F(Liquid, IsHiddenByTheHostsDepthWhetherOrNotItCanBeRead) {
  play(pool(2));
  for (const CanvasDesc& desc :
       {CanvasDesc{.has_depth = true}, {.has_depth = true, .samples = 4, .reversed_depth = true}}) {
    Canvas canvas(gpu, desc);
    canvas.fill_depth({0, 0, 32, 64}, 0.1F);
    ViewDesc view = canvas.view(DrawMode::automatic);
    for (WGPUTextureView depth : {view.depth, WGPUTextureView{}}) {
      view.depth = depth;
      const HdrImage image = canvas.draw(*this, view);
      EXPECT_EQ(image.total({0, 0, 32, 64}), dvec3(0));
      EXPECT_GT(image.at(36, 32).b, 0.05);
    }
  }
}

}  // namespace
}  // namespace mote::test
