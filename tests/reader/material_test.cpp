// What the reader and the compiler refuse in a material, and what materials share.
#include "support.hpp"

namespace mote::test {
namespace {

MaterialCode material_of(std::string_view modules) {
  const Effect effect = effect_of(fmt::format("[[emitter]]\ndraw.material = [{}]", modules));
  return compile(effect, effect.emitters[0]).materials[0];
}

TEST(Material, ModulesStayInTheirOwnLists) {
  expect_emitter_problem("update = [{ type = §'erode' }]", "belongs in a draw's 'material'");
  expect_emitter_problem("draw.material = [{ type = §'gravity' }]", "belongs in 'update'");
  expect_emitter_problem("draw.material = [{ type = §'errode' }]", "'erode'");
  expect_emitter_problem("draw = { type = 'point', §material = [{ type = 'erode' }] }", "material");
}

TEST(Material, OnlyAMaterialReadsTheSurface) {
  expect_emitter_problem("draw.size = '§surface.uv.x'", "surface");
  expect_emitter_problem("draw.material = [{ type = 'set', color = 'surface.§colour' }]", "color");
}

TEST(Material, KeysThatNeedOthersSaySo) {
  expect_emitter_problem("draw = { §scattering = 1 }", "lit = true");
  expect_emitter_problem("draw = { §distortion = 1 }", "distort");
  expect_emitter_problem("draw = { §flip_x = true }", "texture");
  expect_emitter_problem("draw = { stretch = 1, §tumble = [1, 0, 0] }", "stretch");
}

TEST(Material, ItsLimitsAreExact) {
  const auto file = [](const std::string& modules) {
    return fmt::format("[[emitter]]\ndraw.material = [{}]", modules);
  };
  const auto message = [&](const std::string& modules) { return problems_in(file(modules)).at(0).message; };
  const char* varying = "{ type = 'set', color = 'vec4f(p.age + $)' },";
  expect_good(file(repeat(varying, 8)));
  EXPECT_THAT(message(repeat(varying, 9)), HasSubstr("32 numbers"));
  expect_good(file(repeat("{ type = 'toon' },", 32)));
  EXPECT_THAT(message(repeat("{ type = 'toon' },", 33)), HasSubstr("32"));
  expect_good(file(repeat("{ type = 'mask', texture = '$.png' },", 16)));
  EXPECT_THAT(message(repeat("{ type = 'mask', texture = '$.png' },", 17)), HasSubstr("16 textures"));
}

TEST(Material, ChangingANumberKeepsItsCode) {
  const MaterialCode first = material_of("{ type = 'erode', amount = 0.25 }");
  EXPECT_EQ(first.id, material_of("{ type = 'erode', amount = 0.75 }").id);
  EXPECT_NE(first.id, material_of("{ type = 'erode', amount = 'p.age' }").id);
  EXPECT_EQ(material_of("{ type = 'fresnel', power = 2 }").varyings, 0);
}

TEST(Scenery, OnlyAStagedEffectHasIt) {
  EffectSource source = source_of(R"(emitter = [{ trigger = { emitter = "logs", on = "death" } },
    { name = "logs", scenery = true }, {}])");
  source.staged = false;
  EXPECT_EQ(read_effect(source).emitters.size(), 1);
  EXPECT_EQ(read_effect(source).emitters[0].name, "emitter2");
  source.staged = true;
  EXPECT_EQ(read_effect(source).emitters.size(), 3);
  source.has_scenery = false;
  EXPECT_EQ(read_effect(source).emitters.size(), 1);
}

}  // namespace
}  // namespace mote::test
