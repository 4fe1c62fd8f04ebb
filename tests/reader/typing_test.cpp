// Users' WGSL is validated identically on every platform, with messages that name the mistake.
#include "effect/module_checker.hpp"
#include "support.hpp"

namespace mote::test {
namespace {

using Cases = std::initializer_list<std::pair<const char*, const char*>>;

std::string with_attribute(std::string_view expression) {
  return fmt::format("[[emitter]]\nattributes.a = '{}'", expression);
}

constexpr std::string_view uses_module =
    "modules = 'm.wgsl'\nparams.heat = 1\n[[emitter]]\ncapacity = 1\nattributes.way = [0, 1]\nupdate = { type = 'm' }";

Files module_with(std::string_view statements, std::string_view declarations = "") {
  return {{"m.wgsl", fmt::format("fn m(p: Particle) -> Particle {{\n  var q = p;\n  {}\n  return q;\n}}\n{}",
                                 statements, declarations)}};
}

TEST(Constants, ThatWgslForbidsAreRefusedInExpressionsAndModules) {
  for (const auto& [marked, words] : Cases{
           {"p.id / §0", "divides a whole number by zero"},
           {"p.id % §(1 - 1)", "by zero"},
           {"vec2u(p.id) / §vec2u(1, 0)", "by zero"},
           {"p.id / §u32(0.5)", "by zero"},
           {"p.id / §extractBits(reverseBits(1u), 0, 31)", "by zero"},
           {"i32(p.id) % §(1 + firstLeadingBit(-1))", "by zero"},
           {"1.0 §/ length(vec3f())", "by zero"},
           {"p.id << §32u", "less than 32 bits"},
           {"i32(p.id) >> §40", "less than 32 bits"},
           {"clamp(p.age, §1.0, 0.0)", "low (1) is more than high (0)"},
           {"clamp(p.position, §vec3f(0, 2, 0), vec3f(1))", "low (2)"},
           {"smoothstep(§1.00000001, 1.0, p.age)", "write step(1, x)"},
           {"§pow(-2.0, 2.0)", "no negative base"},
           {"select(1.0, §pow(0, 0), false)", "pow(0, 0) has no finite value"},
           {"§sqrt(1 - PI)", "no finite value"},
           {"§log(0)", "no finite value"},
           {"§acos(2)", "no finite value"},
           {"§exp(100f)", "no finite value"},
           {"normalize(§vec3f())", "no length"},
           {"§length(vec3f(1e30))", "too large for f32"},
           {"mat2x2f(1e30, 0, 0, 1) §* vec2f(1e30, 0)", "too large for f32"},
           {"-2147483648 §/ -1i", "too large for i32"},
           {"p.id + §-1", "u32, which cannot hold -1"},
           {"ldexp(p.age, §129)", "at most 128"},
           {"§extractBits(p.id, 30, 5)", "do not fit in 32"},
           {"quantizeToF16(§1e6)", "half float"},
           {"§bitcast<f32>(0x7f800000u)", "NaN or infinite"},
           {"vec2(dt §< time, time > dt)", "put this comparison in parentheses"},
           {"dt < 1 §and time > 1", "&&"},
           {"p.id & 1 §| 2", "need parentheses"},
       }) {
    expect_problem(with_attribute(marked), words);
    expect_problem(uses_module, words, module_with(fmt::format("let a = {};", marked)));
  }
}

TEST(Constants, ThatWgslAllowsAreKept) {
  for (const char* text : {"p.age / 0",
                           "p.age % 0.0",
                           "p.id << 31u",
                           "1 << p.id",
                           "clamp(p.age, 1.00000001, 1.0)",
                           "pow(-2.0, p.age)",
                           "smoothstep(1.0, 0.0, p.age)",
                           "pow(10.0, 39.0) / 1e30",
                           "pow(0, 2)",
                           "sqrt(-0.0)",
                           "u32(-1.0)",
                           "1e-50f",
                           "true || p.id / 0 > 0",
                           "false && sqrt(-1.0) > 0",
                           "0xffffffffu * 3u",
                           "f32(3000000000)",
                           "p.id / 0x1f",
                           "p.id / insertBits(0u, 1, 31, 1)",
                           "select(0, 1, p.age < 1 && time > 2)",
                           "acos(dot(normalize(vec2f(0, 3)), vec2f(0, 1)))"}) {
    expect_good(with_attribute(text));
    expect_good(uses_module, module_with(fmt::format("let a = {};", text)));
  }
}

TEST(Constants, AreFollowedThroughAModulesNames) {
  expect_problem(uses_module, "by zero",
                 module_with("q.id /= §A[1].y;", "const A = array(B, B); const B = vec2(1, 0);"));
  expect_problem(uses_module, "32 bits", module_with("const n = 16; q.id <<= §2 * n;"));
  expect_good(uses_module, module_with("let n = 0u; q.id /= n; { let A = 2u; q.id /= A; }", "const A = 0;"));
  expect_good(uses_module, module_with("q.age = pow(-2.0, 2.0);", "fn pow(x: f32, y: f32) -> f32 { return x; }"));
}

TEST(Mistakes, InExpressionsAreNamed) {
  for (const auto& [marked, words] : Cases{
           {"§-p.id", "as in -f32(p.id)"},
           {"array(1, 2)[§5]", "an array of 2 has no [5]"},
           {"p.position[§p.age]", "must be a whole number"},
           {"p.id §* 1.5", "as in f32(p.id) * 0.5"},
           {"max(p.position, §0.0)", "vec3f(x) makes a vector"},
           {"sin(§p.id)", "sin() takes decimal numbers, but this is u32"},
           {"sign(§p.id)", "signed numbers"},
           {"§clamp(p.age)", "clamp(x, low, high) takes 3 arguments"},
           {"§atan(1.0, time)", "atan2"},
           {"select(p.age > 1, 1, §2)", "the condition comes last"},
           {"§vec3f(p.position, 1)", "takes 3 components, but this gives it 4"},
           {"noise(§p.age)", "must be vec3f, but this is f32"},
           {"§modf(p.age)", "'.fract'"},
           {"modf(p.age).§frac", "did you mean 'fract'?"},
           {"§lerp(0, 1, p.age)", "write mix("},
           {"p.age §** 2", "pow("},
           {"p.age > 1 §and true", "write &&"},
           {"p.age §= 1", "write '=='"},
           {"p.position.§length()", "length(x)"},
           {"p.§y", "'position.y'"},
           {"§random * 2", "call it"},
           {"§1_000", "no '_'"},
           {"§[0, 1, 0]", "vec3f(x, y, z)"},
       }) {
    expect_problem(with_attribute(marked), words);
  }
}

TEST(Mistakes, InModulesAreNamed) {
  for (const auto& [marked, words] : Cases{
           {"var a = array(1.0, 2.0); q.age = a[§5];", "an array of 2 has no [5]"},
           {"let f = §Force(p.position);", "write Force(acceleration, drag)"},
           {"let f = Force(p.position, §p.position);", "the 'drag' of a Force must be f32"},
           {"q.way = §1.0;", "must be vec3f"},
           {"q.§wya = q.way;", "did you mean 'way'?"},
           {"q.age = params.§haet;", "did you mean 'heat'?"},
           {"q.age = §lifetime;", "'p.lifetime'"},
           {"q.age = §lenght(q.way);", "did you mean 'length'?"},
           {"q.age = §random(0, 1);", "takes no arguments"},
           {"q.age = §emitter_time;", "emitter_time()"},
           {"§p.age = 0;", "var q = p;"},
           {"§float x = 1.0;", "'var x = ...;'"},
           {"const x = §p.age;", "needs 'let'"},
           {"q.age = 1.0§", "needs a ';'"},
           {"if §q.age { }", "must be bool"},
           {"§normalize(q.way);", "nothing here uses it"},
           {"§loop { q.age += 1; }", "never ends"},
           {"§break;", "in no loop"},
           {"§switch q.id { case 1: {} }", "'default'"},
           {"§return;", "needs a value"},
           {"return §q.way;", "must be Particle, but this is vec3f"},
       }) {
    expect_problem(uses_module, words, module_with(marked));
  }
}

TEST(Mistakes, AMissingReturnIsWhereTheFunctionEnds) {
  const auto function = [](std::string_view body) {
    return module_with("", fmt::format("fn f() -> f32 {{ {}}}", body));
  };
  for (const char* body :
       {"§", "if time > 1 { return 1; } §", "loop { if time > 1 { break; } return 1; } §",
        "while time > 1 { return 1; } §", "switch 1 { case 1 { break; } default { return 1; } } §"}) {
    expect_problem(uses_module, "f() can reach its end here without a 'return'", function(body));
  }
  for (const char* body : {"if time > 1 { return 1; } else if time > 0 { return 2; } else { return 3; }",
                           "loop { if time > 1 { return 1; } }", "switch 1 { case 1, default { return 1; } }",
                           "loop { continue; continuing { break if time > 1; } } return 1;"}) {
    expect_good(uses_module, function(body));
  }
}

TEST(Mistakes, InTomlAreNamed) {
  for (const auto& [marked, words] : Cases{
           {"rate = \"5§\nlifetime = 2", "closing quote is missing"},
           {"rate = '5§\nlifetime = 2", "closing quote is missing"},
           {"draw = { type = \"point, size = \"§2\" }", "is a quote missing"},
           {"name = §“a”", "curly"},
           {"draw.color = §#ff0000", "a colour goes in quotes"},
           {"draw.texture = \"C:\\§me.png\"", "write a path with '/'"},
           {"lifetime = §.5", "a digit on each side"},
           {"lifetime = 2§s", "no unit"},
           {"lifetime = 2 §* 3", "expressions go in quotes"},
           {"position = t§ime", "'time' is not a number"},
           {"loop = §True", "small letters"},
           {"position = 0§, 1, 0", "square brackets"},
           {"position = [0 §1 0]", "a ',' or a ']' is missing"},
           {"lifetime = §[1, 2]", "{ min = 1, max = 2 }"},
           {"spawn = [§'sphere']", "{ type = \"sphere\" }"},
           {"draw.color = §'00ff00'", "is not a colour"},
           {"§seed = 1", "at the top of the file"},
           {"§size = 1", "below [emitter.draw]"},
           {"[emitter.draw]\n§rate = 1", "above its next [header]"},
       }) {
    expect_emitter_problem(marked, words);
  }
}

TEST(Typing, FindsNothingWrongWithTheBuiltInModules) {
  const Scope scope{.attributes = {{"position", 3}, {"velocity", 3}, {"age"}, {"lifetime"}, {"id"}}};
  for (const auto& module : built_in_modules()) {
    const auto check = [&] {
      belongs_in(*module, ModuleList::material) ? check_material_module(module->tokens)
                                                : check_module(module->tokens, scope);
    };
    EXPECT_EQ(to_string(attempt(check).problems()), "");
  }
}

TEST(Angles, AreReducedUnlessTheyAreConstant) {
  EXPECT_THAT(wgsl_of(effect_of(with_attribute("cos(sin(27 * time) * viewport,) + tan(1)"))),
              HasSubstr("cos(reduced_angle_vec2f(sin(reduced_angle_f32(27 * time)) * viewport),) + tan(1)"));
  const Files module = module_with("const c = sin(1.0); q.way = tan(particle_of(neighbours_()).way * params.heat);",
                                   "fn neighbours_() -> Neighbour { return Neighbour(); }");
  EXPECT_THAT(wgsl_of(effect_of(uses_module, module)), HasSubstr("sin(1.0); q.way = tan(reduced_angle_vec3f("));
}

}  // namespace
}  // namespace mote::test
