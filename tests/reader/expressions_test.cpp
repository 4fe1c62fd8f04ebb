#include "support.hpp"

namespace mote::test {
namespace {

Expression parse(std::string_view text) {
  const Effect effect =
      effect_of(fmt::format("params.heat = 1\nparams.tint = '#0000'\n[[emitter]]\nattributes.a = '{}'", text));
  return effect.emitters.at(0).attributes.at(0).value.expression;
}

void expect_size_problem(std::string_view marked, std::string_view words) {
  expect_problem(fmt::format("params.heat = 1\n[[emitter]]\ndraw.size = '{}'", marked), words);
}

TEST(Expressions, KnowTheWidthOfTheirResult) {
  const std::map<std::string, int> widths{
      {"-1.5e-3 + 0x1p+2 * .5f - PI", 1},
      {"2 * viewport", 2},
      {"pointer - origin", 3},
      {"params.tint", 4},
      {"params.tint.rgb", 3},
      {"(p.position * 2).zyxx", 4},
      {"p.position[1]", 1},
      {"length(p.position)", 1},
      {"mix(vec2(0), viewport, random())", 2},
      {"vec3<f32>(1, 2, 3,)", 3},
      {"mat2x2f(0, 1, -1, 0) * viewport", 2},
      {"array<vec3<f32>, 2>(pointer, origin)[0]", 3},
      {"!pointer_active || (time > 1 && dt < 1) /* why */", 1},
  };
  for (const auto& [text, width] : widths) EXPECT_EQ(parse(text).width, width) << text;
}

TEST(Expressions, KnowWhatTheyRead) {
  EXPECT_THAT(parse("p.position.x * p.age").reads.attributes, ElementsAre("age", "position"));
  for (const char* changing : {"time", "params.heat", "pointer", "viewport", "origin", "random_step()"}) {
    EXPECT_TRUE(parse(changing).reads.is_time_varying) << changing;
  }
  for (const char* fixed : {"1", "TAU * random()", "p.age"}) EXPECT_FALSE(parse(fixed).reads.is_time_varying) << fixed;
}

TEST(BadExpressions, UnknownNamesSuggestTheClosest) {
  expect_size_problem("1 + §tiem", "did you mean 'time'?");
  expect_size_problem("§lenght(p.velocity)", "unknown function 'lenght'; did you mean 'length'?");
  expect_size_problem("p.§lifetiem", "did you mean 'lifetime'?");
  expect_size_problem("p.§vel.x", "did you mean 'velocity'?");
  expect_size_problem("params.§Heat", "did you mean 'heat'?");
  expect_size_problem("§age", "did you mean 'p.age'?");
  expect_size_problem("§heat", "did you mean 'params.heat'?");
}

TEST(BadExpressions, TheEnginesOwnNamesAreNotVisible) {
  expect_size_problem("§tunables[0].x", "unknown name 'tunables'");
  expect_size_problem("§tunable_f32(0)", "unknown function");
}

TEST(BadExpressions, Syntax) {
  expect_size_problem("§", "ends where a value should be");
  expect_size_problem("1 +§", "ends where a value should be");
  expect_size_problem("1 §2", "expected an operator");
  expect_size_problem("1§; return 2", "expected an operator");
  expect_size_problem("1 + §* 2", "expected a value");
  expect_size_problem("sin§(1", "never closed");
  expect_size_problem("(1§]", "closes nothing");
  expect_size_problem("max(1 §2)", "expected ','");
  expect_size_problem("true §? 1 : 2", "no meaning in WGSL");
  expect_size_problem("1 §/* why", "comment never ends");
  expect_size_problem("§random(1, 2)", "takes no arguments");
}

TEST(BadExpressions, OperatorsThatWgslGivesNoPrecedence) {
  for (const char* marked : {"true && true §|| false", "1 * 2 §^ 3", "1 & 2 §| 3", "1 << 2 §+ 3", "1 << 2 §<< 3",
                             "1 < 2 §== true", "1 & 2 §== 0"}) {
    expect_size_problem(marked, "need parentheses");
  }
  for (const char* text : {"1 & 2 & 3", "(1 * 2) ^ 3", "1 << 2 < 3 + 4", "1 + 2 < 3 && 4 >> 1 == 2 && true"}) {
    EXPECT_EQ(parse(text).width, 1) << text;
  }
}

TEST(BadExpressions, Widths) {
  expect_size_problem("§p.position", "expected a number, but this gives a vector of 3");
  expect_size_problem("viewport.§z", "a vector of 2 has no '.z'");
  expect_size_problem("viewport[§2]", "a vector of 2 has no [2]");
  expect_size_problem("p.age.§x", "not a vector");
  expect_size_problem("length(viewport §+ pointer)", "vectors of 2 and 3");
  expect_size_problem("§array(1, 2)", "an array or a matrix");
}

TEST(BadExpressions, RatesAndBurstsHaveNoParticle) {
  expect_emitter_problem("rate = '2 * §p.age'", "cannot read 'p'");
  expect_emitter_problem("bursts = [{ count = '§p.id' }]", "cannot read 'p'");
}

TEST(BadExpressions, AreLocatedInEveryKindOfString) {
  expect_emitter_problem(R"(rate = "1 + §tiem")", "tiem");
  expect_emitter_problem(R"(rate = """1 + §tiem""")", "tiem");
  expect_emitter_problem("rate = '''1 +\n  §tiem'''", "tiem");
  expect_emitter_problem("rate = '''\n  1 +\n  §tiem\n'''", "tiem");
  expect_emitter_problem("rate = '''\n  §tiem'''", "tiem");
  expect_emitter_problem("rate = '/* é */ §tiem'", "tiem");
}

TEST(BadExpressions, AreLocatedPastEscapesAndAccents) {
  expect_emitter_problem("rate = '''/* é */ §tiem'''", "tiem");
  expect_emitter_problem(R"(rate = "1 +\t§tiem")", "tiem");
  expect_emitter_problem("rate = \"\"\"1 + \\\n  2 + \\\n  §tiem\"\"\"", "tiem");
}

}  // namespace
}  // namespace mote::test
