// Files as text: how problems in them are shown, their encodings, and their limits.
#include "support.hpp"

namespace mote::test {
namespace {

std::string as_on_windows(std::string_view text) {
  std::string converted = "\xEF\xBB\xBF";
  for (const char c : text) converted += c == '\n' ? "\r\n" : std::string(1, c);
  return converted;
}

std::string report_on(std::string_view text) { return to_string(problems_in(text)); }
std::string report_on_size(const std::string& value) { return report_on("[[emitter]]\ndraw.size = " + value); }

std::string report_on_module(const std::string& body) {
  return to_string(problems_in("modules = 'm.wgsl'\n[[emitter]]",
                               {{"m.wgsl", "fn m(p: Particle) -> Particle {" + body + "return p; }"}}));
}

TEST(Reports, ShowTheLocationTheLineAndASuggestion) {
  EXPECT_EQ(report_on("[[emitter]]\n  rtae = 5 # a second\n"),
            "test.toml:2:3: unknown key 'rtae' in an emitter; did you mean 'rate'?\n"
            "    rtae = 5 # a second\n"
            "    ^\n");
}

TEST(Reports, HoldEveryProblemInFileOrder) {
  std::vector<std::uint32_t> lines;
  std::ranges::transform(problems_in(R"(sed = 1
[[emitter]]
draw.shape = "round"
update = [{ type = "gravty" },
          { type = "drag", rate = -1 }]
rate = "tiem"
[[emitter]]
lifetime = true
[view]
trail = 2)"),
                         std::back_inserter(lines), &Diagnostic::line);
  EXPECT_THAT(lines, ElementsAre(1, 3, 4, 5, 6, 8, 10));
}

TEST(Reports, StopAtAHundred) { EXPECT_EQ(problems_in("[[emitter]]\n" + repeat("k$ = 1\n", 1000)).size(), 100U); }

TEST(Reports, LocateBrokenToml) {
  expect_emitter_problem("rate §5", "expected '='");
  expect_emitter_problem("rate = 1\nrate = §2", "cannot redefine");
  expect_emitter_problem("name = 'sparks§\nrate = 1", "string");
}

TEST(Reports, CountColumnsInCharacters) { expect_problem("emitter = [{ name = 'é火', rate = §-1 }]", "at least 0"); }

TEST(Reports, ShowOnlyTheNearbyPartOfALongLine) {
  const Diagnostics problems = problems_in("[[emitter]]\nrate =" + repeat(" ", 5000) + "true");
  ASSERT_EQ(problems.size(), 1U);
  const std::string& excerpt = problems[0].excerpt;
  EXPECT_LT(excerpt.size(), 400U);
  EXPECT_EQ(excerpt.find("true"), excerpt.find('^') - excerpt.find('\n') - 1);
}

TEST(Reports, KeepControlCodesFromTheTerminal) {
  for (const char* text : {"[[emitter]]\n\"\\u001b[2J\" = 1", "[[emitter]]\nrate = \x1b[2J"}) {
    EXPECT_THAT(report_on(text), HasSubstr("test.toml:2:"));
    EXPECT_THAT(report_on(text), Not(HasSubstr("\x1b")));
  }
}

TEST(Encoding, CrlfAndAByteOrderMarkChangeNothingInGoodFiles) {
  const std::string_view text = samples().at("everything.toml");
  const std::string module(samples().at("swirl.wgsl"));
  const Effect clean = effect_of(text, {{"swirl.wgsl", module}});
  const Effect windows = effect_of(as_on_windows(text), {{"swirl.wgsl", as_on_windows(module)}});
  std::string wgsl = wgsl_of(windows);
  std::erase(wgsl, '\r');
  EXPECT_TRUE(wgsl == wgsl_of(clean));
  EXPECT_EQ(compile(windows, windows.emitters[0]).tunables, compile(clean, clean.emitters[0]).tunables);
}

TEST(Encoding, CrlfAndAByteOrderMarkChangeNothingInReports) {
  for (const char* text : {"sed = 1\n[[emitter]]\nrate = '''\n  1 +\n  tiem'''\n", "[[emitter]]\nrate =\n"}) {
    EXPECT_NE(report_on(text), "");
    EXPECT_EQ(report_on(as_on_windows(text)), report_on(text));
  }
  const auto report = [](const std::string& wgsl) { return to_string(problems_in("modules = 'm'", {{"m", wgsl}})); };
  for (const char* wgsl : {"//! hlep = ''\n//! lsit = ''\nfn m(p: Particle) -> Force {}\n", "// Why.\nfn m() {\n"}) {
    EXPECT_THAT(report(wgsl), HasSubstr("m:2:"));
    EXPECT_EQ(report(as_on_windows(wgsl)), report(wgsl));
  }
}

TEST(Encoding, WhatIsNotUtf8IsRefused) {
  EXPECT_THAT(report_on("[[emitter]]\nname = 'caf\xE9'"), HasSubstr("test.toml:2:"));
  EXPECT_THAT(report_on(std::string("\xFF\xFE[\0[\0", 6)), HasSubstr("test.toml:1:"));
}

// toml++ 3.3 has undefined behaviour when it asks whether such a letter is a blank.
TEST(Encoding, AnAccentWhereABlankCouldBe) {
  expect_emitter_problem("rate = §é", "go in quotes");
  EXPECT_EQ(emitter_of("name = \"\"\"\\\n  été\"\"\"").name, "été");
}

TEST(Limits, OfAFilesSize) {
  std::string text = "[[emitter]]\n#";
  text.resize(max_text_bytes, '-');
  expect_good(text);
  EXPECT_EQ(report_on(text + "-"), "test.toml: the file is larger than the limit of 1 MiB\n");
  EXPECT_EQ(report_on_module(std::string(max_text_bytes, ' ')), "m.wgsl: the file is larger than the limit of 1 MiB\n");
}

TEST(Limits, OfNestingInToml) {
  constexpr std::size_t deep = 100'000;
  for (const std::string& text :
       {"a = " + repeat("[", deep), "a = " + repeat("{ a = ", deep), repeat("a.", deep) + "a = 1",
        "[" + repeat("'a'.", deep) + "a]", R"(a = ["\"", '\', """"""", )" + repeat("[", deep)}) {
    EXPECT_THAT(report_on(text), HasSubstr("the limit of 32 levels")) << text.substr(0, 40);
  }
  EXPECT_THAT(report_on_module("\n//! a = " + repeat("[", deep) + "\n"), HasSubstr("the limit of 32 levels"));
}

TEST(Limits, OfNestingIgnoreStringsAndComments) {
  const std::string busy = repeat("[{.", 100);
  expect_good(fmt::format("# {0}\n[[emitter]]\nname = \"\\\"{0}\"\n[[emitter]]\nname = '''\n{0}'''", busy));
}

TEST(Limits, AllowValuesToNestAsDeepAsTomlMay) {
  EXPECT_EQ(report_on_size(repeat("{ min = 0, max = 1, times = ", 32) + "1" + repeat(" }", 32)), "");
}

TEST(Limits, OfExpressions) {
  EXPECT_EQ(report_on_size("'" + repeat("(", 24) + "1" + repeat(")", 24) + "'"), "");
  EXPECT_EQ(report_on_size("'1" + repeat("+1", 499) + "'"), "");
  EXPECT_THAT(report_on_size("'" + repeat("(", 20'000) + "'"), HasSubstr("the limit of 24 levels"));
  EXPECT_THAT(report_on_size("'" + repeat("- ", 20'000) + "1'"), HasSubstr("the limit of 24 levels"));
  EXPECT_THAT(report_on_size("'1" + repeat("+1", 20'000) + "'"), HasSubstr("limited to 1000"));
  EXPECT_THAT(report_on_size("'pointer" + repeat(".xyz", 20'000) + "'"), HasSubstr("limited to 1000"));
}

TEST(Limits, OfModules) {
  EXPECT_THAT(report_on_module(repeat("{", 20'000)), HasSubstr("the limit of 24 levels"));
  EXPECT_THAT(report_on_module(repeat("if true {} else ", 200) + "{}"), HasSubstr("limited to 100 'else's"));
  EXPECT_THAT(report_on_module(repeat("n++;", 10'000)), HasSubstr("limited to 20000"));
}

TEST(Limits, OfListsAndTables) {
  struct Case {
    std::string_view form;
    std::string_view entry;
    std::size_t most = 0;
  };
  const std::vector<Case> cases{
      {"emitter = [{}]", "{},", 64},
      {"[[emitter]]\n[params]\n{}", "a$ = 1\n", 64},
      {"view.solids = [{}]\n[[emitter]]", "{ type = 'box' },", 64},
      {"[[emitter]]\n[emitter.attributes]\n{}", "a$ = 1\n", 32},
      {"[[emitter]]\nbursts = [{}]", "{ count = 1 },", 256},
      {"[[emitter]]\nupdate = [{}]", "{ type = 'drag' },", 64},
      {"[[emitter]]\ndraw = [{}]", "{},", 16},
      {"[[emitter]]\ndraw.texture = [{}]", "'$.png',", 64},
  };
  for (const auto& [form, entry, most] : cases) {
    const std::string full = repeat(entry, most);
    const std::string one_more = repeat(entry, most + 1).insert(full.size(), "§");
    expect_good(fmt::format(fmt::runtime(form), full));
    expect_problem(fmt::format(fmt::runtime(form), one_more), fmt::format("limited to {}", most));
  }
}

TEST(Limits, OfAnEmittersNumbers) {
  const std::string draw = "{ size = { curve = [" + repeat("[$, 1],", 256) + "] } },";
  EXPECT_THAT(report_on("[[emitter]]\ndraw = [" + repeat(draw, 9) + "]"), HasSubstr("limited to 4096 numbers"));
}

}  // namespace
}  // namespace mote::test
