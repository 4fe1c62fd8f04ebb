#include "editing/completion.hpp"

#include <gmock/gmock.h>

#include <random>

#include "editing/edits.hpp"
#include "parsed_effect.hpp"

namespace mote::editor {
namespace {

using Labels = std::vector<std::string>;

Labels labels_of(const Completion& completion) {
  Labels labels;
  for (const Suggestion& each : completion.suggestions) labels.push_back(each.label);
  return labels;
}

/// The cursor is at the `|`.
Completion completion_at(std::string text) {
  const std::size_t cursor = text.find('|');
  const std::vector<std::string> files{"sprites/puff.png", "rock.obj", "a.wgsl"};
  return complete_effect(text.erase(cursor, 1), cursor, test_schema(), files);
}

Labels offered(const std::string& text) { return labels_of(completion_at(text)); }

/// With the best suggestion taken.
std::string completed(std::string text) {
  const auto [span, suggestions] = completion_at(text);
  return text.erase(text.find('|'), 1).replace(span.begin, span.end - span.begin, suggestions.at(0).written());
}

TEST(Completion, OffersKeysAndHeadersThatFit) {
  EXPECT_EQ(completed("[[emitter]]\nlife|"), "[[emitter]]\nlifetime = ");
  EXPECT_EQ(completed("[[emitter]]\nli|fe = 2"), "[[emitter]]\nlifetime = 2");
  EXPECT_EQ(completed("[[emitter]]\n[emitter.dr|]"), "[[emitter]]\n[emitter.draw]");
  EXPECT_EQ(offered("[[emitter]]\nupdate = [{ |, type = 'drag' }]"), (Labels{"rate", "when"}));
  EXPECT_EQ(offered("[[emitter]]\nupdate = [{ |\n[view]"), Labels{"type"});
  EXPECT_EQ(offered("[params]\nheat = { min = 0, |}"), (Labels{"default", "max"}));
  EXPECT_EQ(offered("[[emitter]] # li|"), Labels{});
}

TEST(Completion, OffersNearMisses) {
  EXPECT_EQ(completed("[emitter.draw]\ncolour|"), "[emitter.draw]\ncolor = ");
  EXPECT_EQ(completed("[emitter]\nupdate = [{ type = 'turbal|' }]"), "[emitter]\nupdate = [{ type = 'turbulence' }]");
  EXPECT_EQ(offered("[emitter]\nupdate = [{ type = 'attract', centre| }]"), Labels{"center"});
  EXPECT_EQ(offered("[emitter.draw]\nzzzz|"), Labels{});
}

TEST(Completion, OffersValuesAndFilesOfTheRightKind) {
  EXPECT_EQ(completed("view.tonemap = fi|"), "view.tonemap = \"filmic\"");
  EXPECT_EQ(completed("emitter.draw.texture = 'sprites/p|x'"), "emitter.draw.texture = 'sprites/puff.png'");
  EXPECT_EQ(completed("emitter.draw.texture = [\"pu|\n"), "emitter.draw.texture = [\"sprites/puff.png\"\n");
  EXPECT_EQ(offered("emitter.draw = { type = 'mesh', file = '|' }"), Labels{"rock.obj"});
  EXPECT_EQ(offered("emitter.draw.lit = |"), (Labels{"true", "false"}));
  EXPECT_EQ(offered("[[emitter]]\nname = 'a'\n[[emitter]]\ntrigger.emitter = '|'"), Labels{"a"});
}

TEST(Completion, KnowsWhatAnExpressionCanRead) {
  const std::string effect = "params.heat = 1\n[[emitter]]\nattributes.fuel = 1\n";
  EXPECT_EQ(offered(effect + "draw.size = '2 * p.f|'"), Labels{"fuel"});
  EXPECT_EQ(offered(effect + "draw.size = { curve = [[0, 'params.|']] }"), Labels{"heat"});
  EXPECT_EQ(completed(effect + "draw.size = 'smooths| + 1'"), effect + "draw.size = 'smoothstep( + 1'");
  EXPECT_EQ(offered(effect + "rate = 'p.|'"), Labels{});
  EXPECT_EQ(offered(effect + "draw.color = '#ab|'"), Labels{});
}

TEST(Completion, EveryNameThatItOffersInAnExpressionLoads) {
  const ParsedEffect effect(R"toml(params = { heat = 1, other = 2 }
view.exposure = 1
[[emitter]]
name = "a"
capacity = 1
attributes.fuel = 1
update = [{ type = "beam" }]
report = { on = "death" }
draw.material = [{ type = "set" }]
[[emitter]]
capacity = 1
trigger = { emitter = "a", on = "death" }
)toml");
  const Path first{"emitter", "0"};
  std::size_t tried = 0;
  for (const Path& path :
       {Path{"params", "other"}, Path{"view", "exposure"}, first / "rate", first / "delay", first / "draw" / "size",
        first / "draw" / "material" / "0" / "glow", first / "report" / "when", Path{"emitter", "1", "lifetime"},
        Path{"emitter", "1", "trigger", "when"}}) {
    std::vector<std::string> names;
    for (const Suggestion& each : complete_expression(effect.outline, path, "", 0).suggestions) {
      const std::string& text = each.written();
      if (!each.continues && !text.ends_with('(')) names.push_back(text);
      if (!each.continues) continue;
      for (const std::string& member : labels_of(complete_expression(effect.outline, path, text, text.size())))
        names.push_back(text + member);
    }
    for (const std::string& name : names) {
      const std::string code = fmt::format("f32(any({0} == {0}))", name);
      const std::string text = set(effect.text, path, toml_string(path.back() == "when" ? code + " > 0" : code));
      EXPECT_EQ(to_string(problems_of(text)), "") << name << " in " << path.back();
    }
    tried += names.size();
  }
  EXPECT_GT(tried, 150);
}

TEST(Completion, KnowsAModulesVariables) {
  const ParsedEffect effect("params.heat = 1\nemitter.attributes.fuel = 1");
  const auto in_module = [&](const std::string& end) {
    const std::string code = "// frobnicate\nfn f(it: Particle, s: Surface, frequency: f32) {\n  var q = it;\n  " + end;
    return labels_of(complete_module(effect.outline, code, code.size()));
  };
  EXPECT_EQ(in_module("q.fu"), Labels{"fuel"});
  EXPECT_EQ(in_module("it.al"), Labels{"alive"});
  EXPECT_EQ(in_module("s.u"), Labels{"uv"});
  EXPECT_EQ(in_module("params."), Labels{"heat"});
  EXPECT_EQ(in_module("fr").at(0), "frequency");
  EXPECT_EQ(in_module("normalise").at(0), "normalize");
  EXPECT_EQ(in_module("// fr"), Labels{});
}

TEST(Completion, AnyUnfinishedTextGivesASpanAroundTheCursor) {
  std::mt19937 random(19);  // NOLINT(cert-msc*, bugprone-random-generator-seed): it must repeat.
  const std::string whole = app::EffectFile::open("fireworks").text;
  constexpr std::string_view punctuation = "[]{}\"'=.,#\\\n";
  for (int trial = 0; trial < 400; ++trial) {
    std::string text = whole.substr(0, 1 + (random() % whole.size()));
    for (int typo = 0; typo < trial % 20; ++typo)
      text[random() % text.size()] = punctuation[random() % punctuation.size()];
    const std::size_t cursor = trial % 3 == 0 ? text.size() : random() % text.size();
    const auto [span, suggestions] = complete_effect(text, cursor, test_schema(), {});
    if (suggestions.empty()) continue;
    ASSERT_TRUE(span.begin <= cursor && cursor <= span.end && span.end <= text.size()) << cursor << " in\n" << text;
  }
  for (const char* opener : {"[", "{a=", "a."}) {
    std::string deep = "a = ";
    for (int level = 0; level < 20'000; ++level) deep += opener;
    EXPECT_EQ(offered(deep + "|"), Labels{});
  }
}

}  // namespace
}  // namespace mote::editor
