// `mote check`, and problems that only the shader compiler finds.
#include "command_line.hpp"

namespace mote::test {
namespace {

using Check = CommandLine;

TEST_F(Check, GoesThroughEveryFileAndEveryProblem) {
  write("bad.toml", "[[emitter]]\nrtae = 5\nlifetime = -1\n");
  write("good.toml", "[[emitter]]");
  const Outcome outcome = run("check bad.toml missing.toml good.toml");
  EXPECT_EQ(outcome.status, bad_input);
  EXPECT_EQ(outcome.out, "good.toml: ok\n");
  EXPECT_THAT(
      split(outcome.err, '\n'),
      ElementsAre("bad.toml:2:1: unknown key 'rtae' in an emitter; did you mean 'rate'?", "  rtae = 5", "  ^",
                  StartsWith("bad.toml:3:12: "), "  lifetime = -1", "             ^", StartsWith("missing.toml: ")));
}

TEST_F(Check, PrintsTheGeneratedShaders) {
  write("a.toml", "[[emitter]]\nvelocity = 'sin(time * 123.0)'");
  const std::string wgsl = mote("check a.toml --wgsl");
  for (const char* piece : {"sin(reduced_angle_f32(time * 123.0))", "@compute", "@vertex"})
    EXPECT_THAT(wgsl, HasSubstr(piece));
}

class BrokenShaders : public CommandLine {
protected:
  /// `helper` is the first line of a module, and `statement` its fourth.
  void write_module(std::string_view helper, std::string_view statement) const {
    write("a.toml", "modules = ['m.wgsl']\n[[emitter]]\nrate = 9\ncapacity = 9\nupdate = [{ type = 'm' }]");
    write("m.wgsl",
          fmt::format("{}\nfn m(p: Particle) -> Particle {{\n  var q = p;\n{}\n  return q;\n}}\n", helper, statement));
  }

  void expect_refused_at(const std::string& location, std::string_view helper, std::string_view statement) const {
    SCOPED_TRACE(statement);
    write_module(helper, statement);
    expect_refusal("simulate a.toml --time 0.1", bad_input, location);
  }
};

TEST_F(BrokenShaders, InAnExpressionAreLocatedByEveryCommand) {
  write("a.toml", "[[emitter]]\nrate = 9\nvelocity = '1 + sin(1.0, 2.0)'");
  for (const char* command : {"check", "simulate -o a.csv", "render -o a.png", "bench --json"}) {
    expect_refusal(fmt::format("{} a.toml", command), bad_input, "a.toml:3:");
  }
}

TEST_F(BrokenShaders, InAnyKeyAreReportedOnceOnTheirLine) {
  for (const char* key : {"rate", "lifetime", "draw.size", "draw.color", "attributes.a"}) {
    write("a.toml", fmt::format("[[emitter]]\ncapacity = 9\n{} = 'time + 1u'", key));
    EXPECT_THAT(split(run("check a.toml").err, '\n'),
                ElementsAre(StartsWith("a.toml:3:"), HasSubstr(key), HasSubstr("^")));
  }
}

TEST_F(BrokenShaders, InAModuleAreLocatedThere) {
  expect_refused_at("m.wgsl:4:9: ", "", "q.age = nothing;");
  expect_refused_at("m.wgsl:4:3: ", "", "q.spin = 1.0;");
  expect_refused_at("m.wgsl:4:", "", "let = 1;");
  expect_refused_at("m.wgsl:4:", "", "q.age = q.position;");
  expect_refused_at("m.wgsl:4:", "", "q.age = f32(1 / 0);");
  expect_refused_at("m.wgsl:1:", "fn again() { again(); }", "again();");
}

TEST_F(BrokenShaders, AfterAccentsAreLocatedByCharacter) {
  expect_refused_at("m.wgsl:4:19: ", "// Déjà vu.", "/* été */ q.age = nothing;");
}

TEST_F(BrokenShaders, PointersThatWouldAbortTheCompilerAreRefused) {
  constexpr std::string_view helper = "fn bump(x: ptr<function, f32>) { *x += 1.0; }";
  expect_refused_at("m.wgsl:4:6: a pointer to a member", helper, "bump(&q.age);");
  expect_refused_at("m.wgsl:4:32: a pointer to a member", helper, "var a = array(1.0f, 2.0); bump(&a[p.id % 2u]);");
  write_module(helper, "var x = 0.0; bump(&x); q.position.x = x;");
  EXPECT_EQ(mote("check a.toml"), "a.toml: ok\n");
}

TEST_F(BrokenShaders, OtherCodeThatWouldAbortOrHangTheCompilerIsRefused) {
  expect_refused_at("m.wgsl:4:", "", "q.age = f32(sign(p.id));");
  expect_refused_at("m.wgsl:4:", "", "var huge: array<f32, 100000000>;");
}

TEST_F(BrokenShaders, BytesThatAreNotUtf8AreRefused) {
  expect_refused_at("m.wgsl:4:", "", "let caf\xE9 = 1.0;");
  expect_refused_at("m.wgsl:1:", "// Saved as Latin-1: caf\xE9.", "");
}

TEST_F(BrokenShaders, ThatMisuseTheStageAreLocated) {
  expect_refused_at("m.wgsl:", "", "discard;");
  expect_refused_at("m.wgsl:", "", "q.age = dpdx(q.age);");
}

TEST_F(Check, TheDeepestAndLongestExpressionsAllowedCompile) {
  std::string longest = "time";
  for (int i = 0; i < 499; ++i) longest += "+dt";
  std::string deepest = "time";
  for (int i = 0; i < 24; ++i) deepest = fmt::format("sin({})", deepest);
  write("a.toml", fmt::format("[[emitter]]\nvelocity = ['{}', '{}']", longest, deepest));
  EXPECT_EQ(mote("check a.toml"), "a.toml: ok\n");
}

TEST_F(Check, CommonMistakesGetAdvice) {
  write("push.wgsl", "fn push(p: Particle) -> Particle {\n  p.alive = false;\n  return p;\n}");
  const std::map<std::string, std::string> advice{
      {"position = 'vec3f(p.id, 0, 0)'", "f32(p.id)"},
      {"position = 'p.age ^ 2'", "pow("},
      {"position = p.id", "in quotes"},
      {"draw = { color = 'red' }", "is not a colour"},
      {"rate = 'time'", "its rate holds an expression"},
      {"update = [{ type = 'bounds', min = [0, 1], max = [1, 0] }]", "'max' must not be below 'min'"},
      {"update = [{ type = 'push' }]", "push.wgsl:2:3"}};
  for (const auto& [keys, words] : advice) {
    write("a.toml", "modules = ['push.wgsl']\n[[emitter]]\n" + keys);
    expect_refusal("check a.toml", bad_input, words);
  }
}

}  // namespace
}  // namespace mote::test
