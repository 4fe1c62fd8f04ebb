// The forms that a value may take.
#include "support.hpp"

namespace mote::test {
namespace {

using ::testing::DoubleNear;
using Form = Value::Form;

Value velocity(std::string_view value) { return emitter_of(fmt::format("velocity = {}", value)).velocity; }
Value color(std::string_view value) { return emitter_of(fmt::format("draw.color = {}", value)).draws.at(0).color; }
Value size(std::string_view value) { return emitter_of(fmt::format("draw.size = {}", value)).draws.at(0).size; }

Vec3 xyz(const Value& value) {
  const auto [x, y, z, w] = value.numbers;
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
}

TEST(Values, IntegersAndDecimalsAreInterchangeable) {
  EXPECT_EQ(size("2").numbers, size("2.0").numbers);
  EXPECT_EQ(emitter_of("capacity = 1e3").capacity, 1000U);
}

TEST(Values, AVectorMayOmitZOrBeOneNumber) {
  EXPECT_EQ(xyz(velocity("[1, 2.5, 3]")), (Vec3{1, 2.5, 3}));
  EXPECT_EQ(xyz(velocity("[1, 2]")), (Vec3{1, 2, 0}));
  EXPECT_EQ(xyz(velocity("4")), (Vec3{4, 4, 4}));
}

TEST(Values, ColourListsAreLinearAndOpaqueUnlessTheySay) {
  EXPECT_EQ(color("[3, 0.5, 0]").numbers, (Numbers{3, 0.5, 0, 1}));
  EXPECT_EQ(color("[1, 0.5, 0, 0.25]").numbers, (Numbers{1, 0.5, 0, 0.25}));
  EXPECT_EQ(color("0.5").numbers, (Numbers{0.5, 0.5, 0.5, 1}));
}

TEST(Values, HexIsSrgbButItsAlphaIsLinear) {
  EXPECT_THAT(color("'#ff800a80'").numbers,
              ElementsAre(DoubleNear(1, 1e-9), DoubleNear(0.2158605, 1e-6), DoubleNear(0.0030353, 1e-6), 128.0 / 255));
  EXPECT_EQ(color("'#F80'").numbers, color("'#ff8800ff'").numbers);
  EXPECT_EQ(color("'#f804'").numbers, color("'#ff880044'").numbers);
}

TEST(Values, HexIsRawOnlyWhenARawViewIsShown) {
  EffectSource source = source_of("view.tonemap = 'raw'\n[[emitter]]\ndraw.color = '#333'");
  const auto red = [&] { return read_effect(source).emitters[0].draws[0].color.numbers[0]; };
  EXPECT_NEAR(red(), 0.0331048, 1e-6);
  source.staged = true;
  EXPECT_DOUBLE_EQ(red(), 0.2);
}

TEST(Values, RangesOfVectorsArePerComponentAndOfColoursAlongTheLine) {
  const Value range = velocity("{ max = [3, 4], min = [1, 2] }");
  ASSERT_EQ(range.form, Form::range);
  EXPECT_EQ(xyz(range.parts.at(0)), (Vec3{1, 2, 0}));
  EXPECT_EQ(xyz(range.parts.at(1)), (Vec3{3, 4, 0}));
  EXPECT_TRUE(range.per_component);
  EXPECT_FALSE(color("{ min = '#000', max = '#fff' }").per_component);
  EXPECT_TRUE(color("{ min = '#000', max = '#fff', per_channel = true }").per_component);
}

TEST(Values, ACurveRunsOverLifeUnlessItHasABy) {
  const Value curve = size("{ curve = [[0, 5], [0.5, 6], [0.5, 7]] }");
  ASSERT_EQ(curve.form, Form::curve);
  EXPECT_THAT(curve.knots, ElementsAre(0, 0.5, 0.5));
  EXPECT_EQ(curve.parts.at(2).numbers[0], 7);
  EXPECT_THAT(reads_of(curve).attributes, ElementsAre("age", "lifetime"));
  EXPECT_THAT(reads_of(size("{ curve = [[0, 1]], by = 'p.velocity.y' }")).attributes, ElementsAre("velocity"));
}

TEST(Values, FormsNest) {
  const Value product = size("{ curve = [[0, { min = 1, max = 'time' }], [1, 0]], times = { min = 1, max = 2 } }");
  ASSERT_EQ(product.form, Form::product);
  EXPECT_EQ(product.parts.at(0).form, Form::curve);
  EXPECT_EQ(product.parts.at(0).parts.at(0).parts.at(1).form, Form::expression);
  EXPECT_EQ(product.parts.at(1).form, Form::range);

  const Value vector = velocity("['time', { min = 0, max = 1 }]");
  ASSERT_EQ(vector.form, Form::components);
  EXPECT_EQ(vector.parts.at(0).form, Form::expression);
  EXPECT_EQ(vector.parts.at(1).form, Form::range);
  EXPECT_EQ(vector.parts.at(2).numbers[0], 0);
}

TEST(Values, AnAttributeTakesTheTypeOfItsValue) {
  const auto type_of = [](std::string_view value) {
    return emitter_of(fmt::format("attributes.a = {}", value)).attributes.at(0).value.type;
  };
  EXPECT_EQ(type_of("1"), Type::number);
  EXPECT_EQ(type_of("[1, 2]"), Type::vector);
  EXPECT_EQ(type_of("'viewport'"), Type::vector);
  EXPECT_EQ(type_of("'#fff'"), Type::rgb);
  EXPECT_EQ(type_of("[1, 2, 3, 4]"), Type::rgba);
  EXPECT_EQ(type_of("{ min = 0, max = [1, 2] }"), Type::vector);
  EXPECT_EQ(type_of("{ curve = [[0, 1], [1, '#fff8']] }"), Type::rgba);
}

TEST(BadValues, Numbers) {
  expect_emitter_problem("rate = §-1", "at least 0, not -1");
  expect_emitter_problem("rate = §5e9", "at most 4000000000");
  expect_emitter_problem("rate = §inf", "inf has no meaning");
  expect_emitter_problem("lifetime = §nan", "nan has no meaning");
  expect_emitter_problem("lifetime = §-inf", "at least 0");
  expect_emitter_problem("position = [0, §1e300]", "past the limit");
  expect_emitter_problem("bursts = [{ count = §1.5 }]", "whole number");
}

TEST(BadValues, TheWrongKind) {
  expect_emitter_problem("rate = §true", "expected a number, but this is true or false");
  expect_emitter_problem("rate = §1979-05-27", "a date or time");
  expect_emitter_problem("rate = §[1, 2]", "expected a number, but this is a list of 2");
  expect_emitter_problem("position = §[]", "expected a vector, but this is a list of 0");
  expect_emitter_problem("position = §[1, 2, 3, 4]", "a list of 4");
  expect_emitter_problem("position = [1, §[2, 3]]", "expected a number");
  expect_emitter_problem("draw.color = §[1, 2]", "expected a colour");
  expect_emitter_problem("update = [{ type = 'kill', when = §1 }]", "true, false or a condition");
}

TEST(BadValues, Colours) {
  expect_emitter_problem("draw.color = §'#'", "is not a colour");
  expect_emitter_problem("draw.color = §'#12345'", "is not a colour");
  expect_emitter_problem("draw.color = §'#ggg'", "is not a colour");
  expect_emitter_problem("draw.color = [1, §-1, 0]", "at least 0");
  expect_emitter_problem("draw.size = §'#fff'", "expected a number, but this is a colour");
}

TEST(BadValues, Ranges) {
  expect_emitter_problem("lifetime = §{ min = 1 }", "a range needs 'max'");
  expect_emitter_problem("lifetime = { min = 1, §mxa = 2 }", "did you mean 'max'?");
  expect_emitter_problem("lifetime = { min = §3, max = 2 }", "min (3) is more than max (2)");
  expect_emitter_problem("lifetime = { min = 1, max = §inf }", "inf has no meaning");
  expect_emitter_problem("lifetime = { min = 1, max = 2, §per_channel = true }", "unknown key 'per_channel'");
  expect_emitter_problem("lifetime = §{}", "needs 'min' and 'max', or 'curve'");
}

TEST(BadValues, Curves) {
  expect_emitter_problem("draw.size = §{ curv = [[0, 1]] }", "did you mean 'curve'?");
  expect_emitter_problem("draw.size = { curve = §[] }", "from 1 to 256 points");
  expect_emitter_problem("draw.size = { curve = [§0, 1] }", "[position, value]");
  expect_emitter_problem("draw.size = { curve = [[1, 1], §[0, 2]] }", "0 comes after 1");
  expect_emitter_problem("draw.size = { curve = [[§'time', 1]] }", "expected a number");
  expect_emitter_problem("draw.size = { curve = [[0, 1]], by = '§p.velocity' }", "a vector of 3");
  expect_emitter_problem("rate = §{ curve = [[0, 1]] }", "give the curve a 'by'");
}

TEST(BadValues, WhatSizesMemoryMustBeConstant) {
  expect_emitter_problem("capacity = §'100'", "expected a number");
  expect_emitter_problem("capacity = §{ min = 1, max = 2 }", "expected a number");
  expect_emitter_problem("spawn = [{ type = 'grid', counts = §'vec3u(2)' }]", "written out");
  expect_emitter_problem("spawn = [{ type = 'grid', counts = [2, §0] }]", "at least 1");
  expect_emitter_problem("spawn = [{ type = 'grid', counts = [2, §2.5] }]", "whole number");
}

}  // namespace
}  // namespace mote::test
