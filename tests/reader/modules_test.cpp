// Modules that users write, and the built-in ones that have the same form.
#include "support.hpp"

namespace mote::test {
namespace {

const char* const uses_puff = "modules = ['puff.wgsl']\n[[emitter]]\nupdate = [{ type = 'puff' }]";
const char* const plain_puff = "fn puff(p: Particle) -> Particle { return p; }";

Module module_of(std::string_view wgsl) { return read_module(open_source("modules/puff.wgsl", wgsl)); }

void expect_module_problem(const std::string& marked, std::string_view words) {
  SCOPED_TRACE(marked.substr(0, 400));
  expect_problem(uses_puff, words, {{"puff.wgsl", marked}});
}

void expect_declaration_problem(std::string_view marked, std::string_view words) {
  expect_module_problem(fmt::format("{}\nfn puff(p: Particle, size: f32) -> Force {{ return Force(); }}", marked),
                        words);
}

void expect_body_problem(std::string_view marked, std::string_view words) {
  expect_module_problem(fmt::format("fn puff(p: Particle) -> Particle {{\n{}\nreturn p; }}", marked), words);
}

TEST(Modules, ParametersAreKeys) {
  const Module module =
      module_of("fn puff(p: Particle, a: f32, b: u32, c: bool, d: vec3<f32>, e: vec3u, f: vec4f,) -> Particle {}");
  EXPECT_EQ(module.name, "puff");
  EXPECT_THAT(names_of(module.keys), ElementsAre("a", "b", "c", "d", "e", "f"));
  std::vector<Type> types;
  std::ranges::transform(module.keys, std::back_inserter(types), &Module::Key::type);
  EXPECT_THAT(types, ElementsAre(Type::number, Type::count, Type::condition, Type::vector, Type::counts, Type::rgba));
}

TEST(Modules, DeclareHelpDefaultsAndLimits) {
  const Module module = module_of(R"(//! help = "Puffs."
//! keys.size = { default = 2, min = 1, max = 3, help = "Wide." }
fn puff(p: Particle, size: f32, reach: f32) -> Particle {}
//! keys.reach.infinite = true)");
  EXPECT_EQ(module.help, "Puffs.");
  const Module::Key& size = module.keys.at(0);
  EXPECT_EQ(size.help, "Wide.");
  EXPECT_EQ(size.fallback.value_or(Value{}).numbers[0], 2);
  EXPECT_EQ(size.limits.min, 1);
  EXPECT_EQ(size.limits.max, 3);
  EXPECT_FALSE(module.keys.at(1).fallback.has_value());
  EXPECT_TRUE(module.keys.at(1).limits.infinite);
}

TEST(Modules, GoInBothListsUnlessTheySayOrAreForces) {
  const auto lists = [](const std::string& wgsl) {
    const Module module = module_of(wgsl);
    return std::pair(module.in_spawn, module.in_update);
  };
  EXPECT_EQ(lists(plain_puff), std::pair(true, true));
  EXPECT_EQ(lists(fmt::format("//! list = 'spawn'\n{}", plain_puff)), std::pair(true, false));
  EXPECT_EQ(lists(fmt::format("//! list = 'update'\n{}", plain_puff)), std::pair(false, true));
  EXPECT_EQ(lists("fn puff(p: Particle) -> Force {}"), std::pair(false, true));
}

TEST(Modules, KeepTheirHelpersPrivate) {
  const auto with_helper = [](std::string_view name) {
    return fmt::format("fn helper() {{}}\nfn {}(p: Particle) -> Particle {{ helper(); return p; }}", name);
  };
  const std::string wgsl =
      wgsl_of(effect_of("modules = ['a.wgsl', 'b.wgsl']\n[[emitter]]\nupdate = [{ type = 'a' }, { type = 'b' }]",
                        {{"a.wgsl", with_helper("a")}, {"b.wgsl", with_helper("b")}}));
  EXPECT_THAT(wgsl, HasSubstr("fn " + qualified_name("a", "helper")));
  EXPECT_THAT(wgsl, HasSubstr("fn " + qualified_name("b", "helper")));
  EXPECT_THAT(wgsl, Not(HasSubstr("helper()")));
}

TEST(Modules, OverrideBuiltInOnesOfTheSameName) {
  const Effect effect = effect_of("modules = ['my/drag.wgsl']\n[[emitter]]\nupdate = [{ type = 'drag', grip = 1 }]",
                                  {{"my/drag.wgsl", "fn drag(p: Particle, grip: f32) -> Particle { return p; }"}});
  EXPECT_EQ(effect.emitters[0].update.at(0).module->where.source->name, "my/drag.wgsl");
}

TEST(Modules, BuiltInOnesExplainEveryKey) {
  ASSERT_THAT(built_in_modules(), Not(IsEmpty()));
  for (const auto& module : built_in_modules()) {
    EXPECT_NE(module->help, "") << module->name;
    for (const Module::Key& key : module->keys) EXPECT_NE(key.help, "") << module->name << "." << key.name;
  }
}

TEST(BadModules, MustExistAndHaveANameOfTheirOwn) {
  expect_problem("modules = [§'puff.wgsl']\n[[emitter]]\nupdate = [{ type = 'puff' }]", "cannot read 'puff.wgsl'");
  expect_problem("modules = ['puff.wgsl', §'b/puff.wgsl']\n[[emitter]]", "named 'puff' already",
                 {{"puff.wgsl", plain_puff}, {"b/puff.wgsl", plain_puff}});
  expect_problem("modules = [§'set.wgsl']\n[[emitter]]", "named 'set' already",
                 {{"set.wgsl", "fn set(p: Particle) -> Particle { return p; }"}});
}

TEST(BadModules, Signatures) {
  expect_module_problem("§", "there is no 'fn puff'");
  expect_module_problem("§fn pouf(p: Particle) -> Particle { return p; }", "there is no 'fn puff'");
  expect_module_problem("fn §puff() -> Particle {}", "first parameter is the Particle");
  expect_module_problem("fn §puff(p: Particle) -> vec3f {}", "returns a Particle or a Force");
  expect_module_problem("fn §puff(p: Particle) {}", "returns a Particle or a Force");
  expect_module_problem("fn puff(p: Particle, §n: i32) -> Particle {}", "must be f32, u32");
  expect_module_problem("fn puff(p: Particle, §when: bool) -> Particle {}", "has 'when' already");
}

TEST(BadModules, Declarations) {
  expect_declaration_problem("//! §hlep = 'x'", "did you mean 'help'?");
  expect_declaration_problem("// Prose.\n//! keys.§sise = { default = 1 }", "did you mean 'size'?");
  expect_declaration_problem("//! keys.size = { §defualt = 1 }", "did you mean 'default'?");
  expect_declaration_problem("//! keys.size = { default = §-1, min = 0 }", "at least 0");
  expect_declaration_problem("//! keys.size = { default = §'time' }", "written out");
  expect_declaration_problem("//! list = §'spawn'", "only in 'update'");
  expect_declaration_problem("//! Puffs §up.", "expected '='");
}

TEST(BadModules, Searches) {
  expect_body_problem("var near = §neighbours(1.0);", "must name the key that says how far");
  expect_body_problem("var near = §neighbors(1.0);", "did you mean 'neighbours'?");
  expect_body_problem("while §next_neighbor(&near) {}", "did you mean 'next_neighbour'?");
}

TEST(BadModules, PosesOfColliders) {
  const auto expect_pose_problem = [](std::string_view marked, std::string_view words) {
    constexpr std::string_view collider = "fn puff(p: Particle, at: vec3f, size: f32) -> Contact { return Contact(); }";
    expect_module_problem(fmt::format("{}\n{}", marked, collider), words);
  };
  expect_pose_problem("//! anchors = [§'size']", "of type vec3f");
  expect_pose_problem("//! facing = §'at'", "needs 'anchors'");
  expect_pose_problem("//! anchors = ['at']\n//! angles = 'at'\n//! facing = §'at'", "not both");
}

TEST(BadModules, HoldNoGlobalsOrEntryPoints) {
  expect_module_problem(fmt::format("§var<private> n: u32;\n{}", plain_puff), "'var' cannot go here");
  expect_module_problem(fmt::format("§enable f16;\n{}", plain_puff), "'enable' cannot go here");
  expect_module_problem(fmt::format("{}\n§@compute fn main() {{}}", plain_puff), "'@' cannot go here");
  expect_module_problem(fmt::format("§#import \"lib/math.wgsl\"\n{}", plain_puff), "no meaning in WGSL");
}

TEST(BadModules, ArraysAreShortAndOfAPlainLength) {
  for (const char* statement : {"var a: array<f32, §1025>;", "var a: array<array<f32, 64>, §64>;",
                                "var a: array<f32, §1 << 20>;", "const n = 1 << 20; var a: array<f32, §n>;"}) {
    expect_body_problem(statement, "limited to 1024");
  }
  expect_good(
      uses_puff,
      {{"puff.wgsl", "const n = 1024; fn puff(p: Particle) -> Force { var a: array<vec3<f32>, n>; return Force(); }"}});
}

TEST(BadModules, PointersIntoStructsAndArraysAreRefused) {
  for (const char* statement : {"f(§&q.age);", "f(1, §&list[0]);", "let a = §&q.age;", "f(§&(q.age));",
                                "f(§&(*whole).age);", "f(§&q /* apart */ .age);"}) {
    expect_body_problem(statement, "pointer to a member or an element");
  }
  expect_good(uses_puff,
              {{"puff.wgsl", "fn puff(p: Particle) -> Particle { f(&q); n &= (1u & p.id) & p.id; return p; }"}});
}

}  // namespace
}  // namespace mote::test
