// The top of the file, its params and its view.
#include "support.hpp"

namespace mote::test {
namespace {

using ::testing::FloatNear;

Effect effect_with(std::string_view keys) { return effect_of(fmt::format("{}\n[[emitter]]", keys)); }

void expect_top_problem(std::string_view marked, std::string_view words) {
  expect_problem(fmt::format("{}\n[[emitter]]", marked), words);
}

TEST(Effect, NeedsOnlyAnEmitter) {
  const Effect effect = effect_with("");
  EXPECT_EQ(effect.seed, 0U);
  EXPECT_EQ(effect.steps_per_second, 60U);
  EXPECT_THAT(effect.params, IsEmpty());
  expect_problem("§", "at least one [[emitter]]");
  expect_problem("§emitter = []", "at least one [[emitter]]");
}

TEST(Effect, ReadsItsSettings) {
  const Effect effect = effect_with("format = 1\nseed = 4294967295\nsteps_per_second = 240");
  EXPECT_EQ(effect.seed, 4294967295U);
  EXPECT_EQ(effect.steps_per_second, 240U);
}

TEST(Effect, RefusesBadSettings) {
  expect_top_problem("seed = §-1", "whole number from 0");
  expect_top_problem("seed = §4294967296", "to 4294967295");
  expect_top_problem("steps_per_second = §0", "from 1 to 10000");
  expect_top_problem("steps_per_second = §nan", "whole number");
  expect_top_problem("§sed = 1", "did you mean 'seed'?");
  expect_top_problem("format = §0", "whole number from 1");
  expect_problem("[[§emitters]]", "did you mean 'emitter'?");
}

TEST(Effect, AHigherFormatIsTheOnlyProblemReported) {
  expect_problem("novelty = 1\nformat = §2\n[[emitter]]\nrate = true", "in format 2");
}

TEST(Params, KeepTheirOrderWidthAndLimits) {
  const std::vector<ParamInfo> params =
      effect_with("[params]\nwind = [0.5, 2]\nheat = { default = 1, min = 0, max = 3 }\ntint = '#f000'").params;
  ASSERT_THAT(names_of(params), ElementsAre("wind", "heat", "tint"));
  EXPECT_THAT(params[0].value, ElementsAre(0.5, 2, 0));
  EXPECT_EQ(params[0].max, infinity);
  EXPECT_THAT(params[1].value, ElementsAre(1));
  EXPECT_EQ(params[1].min, 0);
  EXPECT_EQ(params[1].max, 3);
  EXPECT_THAT(params[2].value, ElementsAre(1, 0, 0, 0));
}

TEST(Params, MustBeWithinTheirLimits) {
  expect_top_problem("params.heat = '§dt'", "can read only time");
  expect_top_problem("params.heat = §true", "expected a number");
  expect_top_problem("params.heat = §{ min = 0, max = 1 }", "a param needs 'default'");
  expect_top_problem("params.heat = { default = §5, max = 3 }", "at most 3");
  expect_top_problem("params.heat = { default = 2, min = 2, max = §1 }", "from 2");
  expect_top_problem("[params]\n§'my heat' = 1", "a name is a letter");
  expect_top_problem("params = §[1]", "expected a table");
}

TEST(Params, ABrokenOneIsNotReportedAgainWhereItIsUsed) {
  expect_problem("params.heat = §true\n[[emitter]]\ndraw.size = 'params.heat'", "expected a number");
}

TEST(ParseParam, TakesNumbersVectorsAndColours) {
  EXPECT_THAT(*parse_param("-2.5"), ElementsAre(-2.5));
  EXPECT_THAT(*parse_param("1,0.5,0"), ElementsAre(1, 0.5, 0));
  EXPECT_THAT(*parse_param("1, 2"), ElementsAre(1, 2));
  EXPECT_THAT(*parse_param("[1, 2, 3, 4]"), ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(*parse_param("#ff8000"), ElementsAre(1, FloatNear(0.21586F, 1e-5F), 0));
  EXPECT_THAT(*parse_param("#ff3300", true), ElementsAre(1, 0.2F, 0));
}

TEST(ParseParam, RefusesAnythingElse) {
  for (const char* text : {"", "hot", "'time'", "nan", "inf", "1e99", "true", "#12", "1,,2", "1,2,3,4,5", "[1", "[]",
                           "{ min = 0, max = 1 }", "1\nother = 2", "1,'time'", "1,{ min = 0 }"}) {
    EXPECT_THAT(to_string(parse_param(text).problems()), HasSubstr("is not a number")) << text;
  }
}

TEST(View, Defaults) {
  const Scene scene = effect_with("[view]").scene;
  EXPECT_EQ(scene.camera.type, Camera::Type::perspective);
  EXPECT_EQ(scene.background, (Vec3{0, 0, 0}));
  EXPECT_EQ(scene.trail, std::nullopt);
  EXPECT_EQ(scene.tonemap, Tonemap::filmic);
  EXPECT_EQ(scene.exposure, 1);
  EXPECT_EQ(scene.bloom, 0);
  EXPECT_THAT(scene.solids, IsEmpty());
}

TEST(View, ReadsItsKeys) {
  const Scene scene =
      effect_with("view = { background = '#f30', trail = 0.25, tonemap = 'raw', exposure = 2, bloom = 0.5 }").scene;
  EXPECT_EQ(scene.background, (Vec3{1, 0.2F, 0}));
  EXPECT_EQ(scene.trail, 0.25F);
  EXPECT_EQ(scene.tonemap, Tonemap::raw);
  EXPECT_EQ(scene.exposure, 2);
  EXPECT_EQ(scene.bloom, 0.5);
  EXPECT_EQ(effect_with("view.tonemap = 'clamp'").scene.tonemap, Tonemap::clamp);
}

TEST(View, HasThreeCameras) {
  const auto camera = [](const std::string& keys) { return effect_with("view.camera = " + keys).scene.camera; };
  EXPECT_EQ(camera("{ type = 'perspective', eye = [1, 2, 3], target = [4, 5], fov = 30 }"),
            (Camera{.eye = {1, 2, 3}, .target = {4, 5, 0}, .fov = 30}));
  EXPECT_EQ(camera("{ type = 'orthographic', height = 8 }"), (Camera{.type = Camera::Type::orthographic, .height = 8}));
  EXPECT_EQ(camera("{ type = 'pixels' }").type, Camera::Type::pixels);
}

TEST(View, HasSolids) {
  const Scene scene = effect_with(R"(view.solids = [
    { type = "plane", point = [0, -1, 0], normal = [1, 0, 0] },
    { type = "box", center = [1, 2, 3], size = [4, 5, 6] },
    { type = "sphere", radius = 2, color = [1, 0, 0] },
  ])")
                          .scene;
  EXPECT_THAT(scene.solids, ElementsAre(Solid{.type = Solid::Type::plane, .center = {0, -1, 0}, .normal = {1, 0, 0}},
                                        Solid{.type = Solid::Type::box, .center = {1, 2, 3}, .size = {4, 5, 6}},
                                        Solid{.type = Solid::Type::sphere, .radius = 2, .color = {1, 0, 0}}));
}

TEST(View, RefusesBadKeys) {
  expect_top_problem("view.tonemap = §'flimic'", "did you mean 'filmic'?");
  expect_top_problem("view.tonemap = §'aces'", "the choices are filmic, clamp, raw");
  expect_top_problem("view.§trails = 0.1", "did you mean 'trail'?");
  expect_top_problem("view.trail = §1.5", "from 0 to 1");
  expect_top_problem("view.exposure = §-1", "from 0");
  expect_top_problem("view.background = §'#0008'", "a colour with alpha");
  expect_top_problem("view.background = '§pointer'", "can read only time and params");
}

TEST(View, RefusesBadCamerasAndSolids) {
  expect_top_problem("view.camera = { type = §'ortho' }", "did you mean 'orthographic'?");
  expect_top_problem("view.camera = { fov = §180 }", "to 179");
  expect_top_problem("view.camera = { type = 'pixels', §fov = 50 }", "unknown key 'fov' in the pixels camera");
  expect_top_problem("view.camera = §{ eye = [1, 1, 1], target = [1, 1, 1] }", "eye is on its target");
  expect_top_problem("view.solids = [§{ radius = 1 }]", "needs 'type'");
  expect_top_problem("view.solids = [{ type = 'box', §radius = 1 }]", "unknown key 'radius' in a box");
  expect_top_problem("view.solids = [§{ type = 'plane', normal = [0, 0, 0] }]", "cannot be zero");
}

}  // namespace
}  // namespace mote::test
