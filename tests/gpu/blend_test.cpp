// Blend modes: depth sorting, depth writes and soft particles.
#include <algorithm>

#include "support/canvas.hpp"

namespace mote::test {
namespace {

struct Blend : EveryMode {
  /// A square over the middle of the canvas. Greater z is nearer.
  static std::string card(double z, std::string_view draw_keys) {
    return burst(1, fmt::format("position = [32, 32, {}]", z),
                 fmt::format("shape = 'square'\nsize = 10\n{}", draw_keys));
  }

  dvec3 middle(const CanvasDesc& desc = {}) { return draw(desc).at(32, 32); }
};

TEST_P(Blend, HalfRedBeforeHalfBlueWhicheverIsBornFirst) {
  for (const char* type : {"shape = 'square'\nsize = 10", "type = 'point'"}) {
    for (const char* z : {"f32(p.id)", "-f32(p.id)"}) {
      play(burst(2,
                 fmt::format("position = [32.5, 32.5, '{0} - 0.5']\nattributes = {{ near = 'f32({0} == {1})' }}", z,
                             z[0] == '-' ? 0 : 1),
                 fmt::format("blend = 'alpha'\n{}\ncolor = ['p.near', 0, '1 - p.near', 0.5]", type)));
      EXPECT_TRUE(near_f16(middle(), {0.5, 0, 0.25}));
      EXPECT_TRUE(near_f16(middle({.has_depth = true, .samples = 4, .reversed_depth = true}), {0.5, 0, 0.25}));
      engine.destroy(latest);
    }
  }
}

TEST_P(Blend, TheSortRunsAcrossInstances) {
  const EffectId effect =
      load("[params]\ntint = [0, 0, 0]" +
           burst(2, "position = [32, 32, '10 * f32(p.id)']",
                 "blend = 'alpha'\nshape = 'square'\nsize = 9\ncolor = 'params.tint'\nopacity = 0.5"));
  set(spawn(effect, {.world_from_local = translation(0, 0, 5)}), "tint", {1, 0, 0});
  set(spawn(effect), "tint", {0, 0, 1});
  frame(0);
  EXPECT_TRUE(near_f16(middle(), {0.5 + 0.125, 0, 0.25 + 0.0625}));
}

TEST_P(Blend, StillSpritesAtEqualDepthNeverFlicker) {
  play(
      burst(2000,
            "lifetime = 'select(9.0, random(), p.id % 2u == 0u)'\nposition = { min = [0, 0], max = [64, 64] "
            "}\ncapacity = 2000",
            "blend = 'alpha'\nsize = 6\nopacity = 'f32(p.id % 2u)'\ncolor = { min = 0, max = 1, per_channel = true }"));
  const HdrImage first = draw();
  ASSERT_GT(first.total().r, 100);
  for (int n = 0; n < (GetParam() == DrawMode::compute ? 100 : 3); ++n) {
    frame(0.01);
    ASSERT_TRUE(draw() == first) << n;
  }
}

TEST_P(Blend, OpaqueDrawsOccludeWhateverTheirOrderInTheFile) {
  play(card(9, "color = [1, 0, 0]") + card(-9, "color = 9") + card(-9, "blend = 'alpha'") +
       card(0, "blend = 'opaque'\ncolor = [0, 0, 1]") + card(-1, "blend = 'opaque'"));
  for (const auto& [samples, reversed] : {std::pair(1U, false), {4U, true}})
    EXPECT_TRUE(near_f16(middle({.has_depth = true, .samples = samples, .reversed_depth = reversed}), {1, 0, 1}));
}

TEST_P(Blend, ACutOutWritesDepthOnlyWhereItIsSolid) {
  images["half.png"] = {{2, 1}, {255, 255, 255, 200, 255, 255, 255, 0}};
  play(card(0, "blend = 'opaque'\ntexture = 'half.png'"));
  const Canvas canvas(gpu, {.has_depth = true});
  const HdrImage image = canvas.draw(*this, GetParam());
  EXPECT_TRUE(near_f16(image.at(28, 32), dvec3(1)));
  EXPECT_TRUE(near_f16(image.at(35, 32), dvec3(0)));
  const std::vector<float> depth = canvas.read_depth();
  EXPECT_EQ(std::pair(depth.at((32 * 64) + 28), depth.at((32 * 64) + 35)), std::pair(0.5F, 1.0F));
}

TEST_P(Blend, SoftParticlesFadeWithTheDistanceToTheScene) {
  for (const char* blend : {"add", "alpha"}) {
    play(card(25, fmt::format("blend = '{}'\nsoftness = 100", blend)));
    for (const auto& [samples, reversed] : {std::pair(1U, false), {4U, true}}) {
      Canvas canvas(gpu, {.has_depth = true, .samples = samples, .reversed_depth = reversed});
      canvas.fill_depth({.width = 32, .height = 64}, 0.5F);
      const HdrImage image = canvas.draw(*this, GetParam());
      EXPECT_NEAR(image.at(30, 32).r, 0.25, 1e-3) << blend;
      EXPECT_NEAR(image.at(34, 32).r, 1, 1e-3) << blend;
    }
    engine.destroy(latest);
  }
}

TEST_P(Blend, SoftParticlesMeasureDistanceInPerspectiveAndFromOpaqueParticles) {
  play(burst(1, "", "shape = 'square'\nsize = 1\nsoftness = 4") +
       burst(1, "position = [0, 0, -3]", "blend = 'opaque'\nsize = 9\ncolor = 0"));
  const Canvas canvas(gpu, {.has_depth = true});
  EXPECT_NEAR(canvas.draw(*this, canvas.view(GetParam(), Camera{})).at(32, 32).r, 0.75, 1e-3);
}

INSTANTIATE_TEST_SUITE_P(Mode, Blend, testing::ValuesIn(all_modes), mode_name);

using Sorted = GpuTest;

TEST_F(Sorted, MeshesOfMoreThanOneBufferAreRefusedAndExistingInstancesContinue) {
  texts["a.obj"] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3";
  const std::string_view draw = "type = 'mesh'\nfile = 'a.obj'\nblend = 'alpha'";
  const EffectId effect = load(burst(1, "capacity = 1_200_000", draw));
  spawn(effect);
  EXPECT_TRUE(refused(engine.spawn(effect), "must fit in one buffer"));
  EXPECT_TRUE(refused(try_reload(effect, burst(1, "capacity = 2_200_000", draw)), "must fit in one buffer"));
  frame(0);
  EXPECT_EQ(counts().alive, 1);
}

}  // namespace
}  // namespace mote::test
