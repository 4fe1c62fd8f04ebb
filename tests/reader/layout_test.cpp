#include "compile/layout.hpp"

#include <fmt/ranges.h>

#include "support.hpp"

namespace mote::test {
namespace {

/// The attributes in the order of birth: `name@word` if stored, and a bar where position and velocity are set.
std::string layout_of(std::string_view keys) {
  const Emitter emitter = emitter_of(keys);
  const Layout layout = compute_layout(emitter);
  std::vector<std::string> names;
  names.reserve(layout.attributes.size() + 1);
  for (const Layout::Attribute& attribute : layout.attributes) {
    names.push_back(attribute.word ? fmt::format("{}@{}", attribute.name, *attribute.word) : attribute.name);
  }
  names.insert(names.begin() + static_cast<std::ptrdiff_t>(layout.before_motion), "|");
  return fmt::format("{}", fmt::join(names, " "));
}

std::uint32_t arrays_of(std::string_view keys) { return compute_layout(emitter_of(keys)).arrays; }

TEST(Layout, WhatIsDerivedFromTheIdIsNotStored) {
  constexpr std::string_view keys =
      "lifetime = { min = 1, max = 2 }\nattributes = { a = 'random()', b = 'p.a * f32(p.id)', c = 'p.lifetime' }";
  EXPECT_EQ(layout_of(keys), "lifetime a b c |");
  EXPECT_EQ(arrays_of(keys), fixed_arrays);
}

TEST(Layout, WhatIsTimeDependentIsStored) {
  EXPECT_EQ(layout_of("lifetime = 'time'"), "lifetime@0 |");
  EXPECT_EQ(layout_of("attributes = { a = 'random_step()', b = 'p.a', c = 1 }"), "lifetime a@0 b@1 c |");
  EXPECT_EQ(layout_of("attributes = { a = 'p.age' }"), "lifetime a@0 |");
}

TEST(Layout, WhatIsWrittenIsStoredAndSoIsWhatReadIt) {
  EXPECT_EQ(layout_of("attributes = { a = 1, b = 'p.a', c = 1 }\nupdate = [{ type = 'set', a = 2 }]"),
            "lifetime a@0 b@1 c |");
  EXPECT_EQ(layout_of("spawn = [{ type = 'set', lifetime = 2 }]"), "lifetime@0 |");
}

TEST(Layout, AUsersModuleMakesStoredWhatItMayWrite) {
  const auto arrays_under = [](const std::string& function) {
    const Effect effect = effect_of("modules = 'm.wgsl'\n[[emitter]]\nattributes.a = 1\nupdate = [{ type = 'm' }]",
                                    {{"m.wgsl", "fn m(p: Particle) -> " + function}});
    return compute_layout(effect.emitters[0]).arrays - fixed_arrays;
  };
  EXPECT_EQ(arrays_under("Particle { var q = p; q.a += 1; return q; }"), 1U);
  EXPECT_EQ(arrays_under("Particle { return Particle(); }"), 1U);
  EXPECT_EQ(arrays_under("Particle { var q: Particle; return q; }"), 1U);
  EXPECT_EQ(arrays_under("Particle { var q = p; q.position.x = 1; return q; }"), 0U);
  EXPECT_EQ(arrays_under("Force { return Force(vec3f(p.a), 0); }"), 0U);
}

TEST(Layout, WordsArePackedFourToAnArray) {
  EXPECT_EQ(arrays_of("attributes = { a = 'pointer', b = 'time' }"), fixed_arrays + 1);
  EXPECT_EQ(arrays_of("attributes = { a = 'pointer', b = 'pointer' }"), fixed_arrays + 2);
  EXPECT_EQ(layout_of("attributes = { a = 'pointer', b = 'vec4f(time)', c = 'time' }"), "lifetime a@0 b@3 c@7 |");
}

TEST(Layout, EachAttributeIsInitialisedAfterWhatItReads) {
  EXPECT_EQ(layout_of("lifetime = 'p.a'\nattributes.a = 1"), "a lifetime |");
  EXPECT_EQ(layout_of("attributes = { start = 'p.position', b = 1 }\nvelocity = 'p.b'"), "lifetime b | start@0");
  EXPECT_EQ(layout_of("lifetime = 'length(p.velocity)'"), "| lifetime@0");
}

TEST(Layout, CyclesAreRefused) {
  expect_emitter_problem("lifetime = '§p.lifetime'", "'lifetime' depends on itself");
  expect_emitter_problem("lifetime = §{ curve = [[0, 1], [1, 2]] }", "a curve without 'by' reads the lifetime");
  expect_emitter_problem("lifetime = '§p.a'\nattributes.a = 'p.lifetime'", "depends on itself");
  expect_emitter_problem("attributes.a = '§p.position'\nvelocity = 'p.a'", "they depend on it");
  expect_emitter_problem("attributes.a = '§p.position.x'\nspawn = [{ type = 'box', when = 'p.a > 0' }]",
                         "they depend on it");
}

}  // namespace
}  // namespace mote::test
