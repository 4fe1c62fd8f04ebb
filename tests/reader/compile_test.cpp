// The generated WGSL, and mapping its errors back to the user's file.
#include <bit>
#include <regex>
#include <set>

#include "base/shaders.hpp"
#include "support.hpp"
#include "wgsl/particles.hpp"

namespace mote::test {
namespace {

using ::testing::Contains;

Program program_of(std::string_view text, const Files& files = {}) {
  const Effect effect = effect_of(text, files);
  return compile(effect, effect.emitters.at(0));
}

std::vector<std::uint32_t> first_words(const Program& program) {
  std::vector<std::uint32_t> words;
  std::ranges::transform(program.tunables, std::back_inserter(words), [](const Tunable& t) { return t[0]; });
  return words;
}

// On Direct3D 12 it can be 0 in an indirect dispatch, and a loop that strides by it then never ends.
TEST(Kernels, OnlyThoseThatAreDispatchedDirectlyReadNumWorkgroups) {
  std::set<std::string_view> readers;
  for (const auto& [path, wgsl] : shader_files()) {
    if (wgsl.find("num_workgroups") != std::string_view::npos) readers.insert(path);
  }
  EXPECT_THAT(readers,
              ::testing::ElementsAre("render/cull_instances.wgsl", "render/geometry/blurred_points.wgsl",
                                     "render/geometry/counted_points.wgsl", "render/geometry/expand.wgsl",
                                     "render/geometry/points.wgsl", "render/lighting/cast_shadows.wgsl",
                                     "render/lighting/emit_light.wgsl", "render/lighting/shadow_bounds.wgsl",
                                     "render/raster/list.wgsl", "render/raster/tiles.wgsl", "render/splat/scatter.wgsl",
                                     "render/splat/sprites.wgsl", "sim/schedule.wgsl", "sim/step_small.wgsl"));
}

TEST(Attributes, MayShareANameWithAMemberThatABuiltInModuleReads) {
  for (const char* module : {"mesh", "points"}) {
    expect_good(
        fmt::format("[[emitter]]\nspawn = {{ type = '{}', file = 'mesh.obj' }}\n"
                    "attributes = {{ color = 'shape.color', normal = 'shape.normal' }}",
                    module));
  }
}

/// The ids that distinguish one call site's random values from another's.
std::multiset<std::uint32_t> random_sites(const Program& program) {
  const std::regex site(R"(random\w*_at\(identity_words\((\d+)\)\[(\d)\])");
  const std::string& wgsl = program.step.text();
  std::multiset<std::uint32_t> sites;
  for (std::sregex_iterator match(wgsl.begin(), wgsl.end(), site), end; match != end; ++match)
    sites.insert(program.identity.at(std::stoul(match->str(1))).at(std::stoul(match->str(2))));
  return sites;
}

/// LINE:COLUMN of `piece` in the code, as a shader compiler would give it.
std::string position_of(const Code& code, std::string_view piece) {
  Location position;
  position.advance(code.text().substr(0, code.text().find(piece)));
  return fmt::format("{}:{}", position.line, position.column);
}

std::string headline(const Diagnostic& problem) {
  return fmt::format("{}:{}:{}: {}", problem.file, problem.line, problem.column, problem.message);
}

TEST(Compile, ChangingANumberChangesTheTunablesAndNotTheWgsl) {
  for (const char* keys :
       {"rate = {}", "bursts = [{{ count = {} }}]", "lifetime = {{ min = 1, max = {} }}", "velocity = ['time', {}]",
        "update = [{{ type = 'drag', rate = {} }}]", "spawn = [{{ type = 'grid', counts = [{}, 2] }}]",
        "draw.color = '#{}00'", "draw.size = {{ curve = [[0, 1], [{}, 0]] }}"}) {
    const std::string before = "[[emitter]]\n" + fmt::format(fmt::runtime(keys), 2);
    const std::string after = "[[emitter]]\n" + fmt::format(fmt::runtime(keys), 3);
    EXPECT_TRUE(wgsl_of(effect_of(before)) == wgsl_of(effect_of(after))) << keys;
    EXPECT_NE(program_of(before).tunables, program_of(after).tunables) << keys;
  }
}

TEST(Compile, SeedsCapacitiesAndParamsValuesAreNotInTheWgsl) {
  EXPECT_TRUE(wgsl_of(effect_of("seed = 1\nparams.a = 1\n[[emitter]]\ncapacity = 1")) ==
              wgsl_of(effect_of("seed = 2\nparams.a = 2\n[[emitter]]\ncapacity = 2")));
}

TEST(Compile, CountsStayExactAndInfinityBecomesFinite) {
  const auto words = first_words(program_of("[[emitter]]\nlifetime = inf\nbursts = [{ count = 16_777_217 }]"));
  EXPECT_THAT(words, Contains(16'777'217U));
  EXPECT_THAT(words, Contains(std::bit_cast<std::uint32_t>(wgsl::LARGE_FLOAT)));
}

TEST(Compile, EachRandomValueHasASiteOfItsOwnThatOtherEditsLeaveAlone) {
  const std::string text = "[[emitter]]\nvelocity = ['random() + random()', { min = 0, max = 1 }, 'random_step()']\n";
  const auto sites = random_sites(program_of(text));
  EXPECT_EQ(sites.size(), 4U);
  EXPECT_EQ(std::set(sites.begin(), sites.end()).size(), 4U);
  EXPECT_THAT(random_sites(program_of("\n" + text + "position = 'random()'")), ::testing::IsSupersetOf(sites));
  EXPECT_NE(random_sites(program_of(text + "name = 'other'")), sites);
}

TEST(Compile, ColumnsAreTheFixedOnesAndThenTheUsers) {
  EXPECT_THAT(program_of("[[emitter]]\nattributes = { spin = 1, wind = [1, 2], tint = '#fff' }").columns,
              ElementsAre("x", "y", "z", "vx", "vy", "vz", "age", "lifetime", "spin", "wind.x", "wind.y", "wind.z",
                          "tint.r", "tint.g", "tint.b"));
}

TEST(Compile, NamesThatWgslReservesAreChanged) {
  const Program program = program_of("params.target = 1\n[[emitter]]\nvelocity = 'params.target'");
  EXPECT_THAT(program.step.text(), HasSubstr("params.target_;"));
}

TEST(Explain, NagasParserPointsIntoAnExpression) {
  const Code code = program_of("[[emitter]]\nvelocity = '1 + 02'").step;
  const std::string report = fmt::format(R"(Validation Error

Caused by:
  In wgpuDeviceCreateShaderModule, label = 'an effect's shader'

Shader 'an effect's shader' parsing error: invalid numeric literal format: `02`
   ┌─ wgsl:{}
   │
61 │   let value = 1 + 02;
   │                   ^^ invalid numeric literal
)",
                                         position_of(code, "02"));
  const Diagnostic problem = code.explain(report);
  EXPECT_EQ(headline(problem), "test.toml:2:17: invalid numeric literal format: `02`");
  EXPECT_THAT(problem.excerpt, HasSubstr("velocity = '1 + 02'"));
}

TEST(Explain, NagasValidatorGivesOnlyItsLastCause) {
  const Code code = program_of("[[emitter]]\nvelocity = 'time + dt'").step;
  const std::string report = fmt::format(R"(Shader validation error: Function [7] 'initial_velocity_value' is invalid
   ┌─ an effect's shader:{}
    │
{:3} │   let value = time + dt;
    │               ^^^^^^^^^ naga::ir::Expression [4]
   │
   = Expression [4] is invalid
   = Operation Add can't work with [1] and [3]
)",
                                         position_of(code, "time + dt"), std::stoi(position_of(code, "time + dt")));
  EXPECT_EQ(headline(code.explain(report)), "test.toml:2:13: Operation Add can't work with [1] and [3]");
}

TEST(Explain, TintPointsIntoAModuleByItsOwnNames) {
  const Code code =
      program_of("modules = 'm.wgsl'\n[[emitter]]\nupdate = [{ type = 'm' }]",
                 {{"m.wgsl", "fn aid(x: u32) {}\nfn m(p: Particle) -> Particle {\n  aid(777);\n  return p;\n}"}})
          .step;
  const std::string report = fmt::format(R"(Error while parsing WGSL: :{0} error: too many arguments in call to '{1}'
  {1}(777);
      ^^^

 - While calling [Device].CreateShaderModule([ShaderModuleDescriptor "an effect's shader"]).
)",
                                         position_of(code, "777"), qualified_name("m", "aid"));
  EXPECT_EQ(headline(code.explain(report)), "m.wgsl:3:7: too many arguments in call to 'aid'");
}

TEST(Explain, AnErrorInGeneratedCodeIsReportedAtTheEmitter) {
  const Code code = program_of("seed = 1\n[[emitter]]\nvelocity = 'time'").step;
  EXPECT_EQ(headline(code.explain("out of memory")), "test.toml:2:1: in an expression or module here: out of memory");
  EXPECT_EQ(headline(code.explain(fmt::format(":{} error: no", position_of(code, "fn main")))), "test.toml:2:1: no");
  EXPECT_EQ(headline(code.explain(":4000000000:1 error: no")), "test.toml:2:1: no");
}

}  // namespace
}  // namespace mote::test
