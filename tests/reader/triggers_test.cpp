// Triggers, timing, draws and files: what is rejected, where, and what is computed.
#include "compile/triggers.hpp"
#include "compile/layout.hpp"
#include "support.hpp"

namespace mote::test {
namespace {

std::string parent_and_child(std::string_view parent, std::string_view trigger, std::string_view child = "") {
  return fmt::format("[[emitter]]\nname = 'a'\n{}\n[[emitter]]\ntrigger = {{ emitter = 'a', {} }}\n{}", parent, trigger,
                     child);
}

TEST(Triggers, ACycleIsAnErrorThatNamesIt) {
  expect_problem("[[emitter]]\nname = 'a'\ntrigger = { emitter = §'a', on = 'death' }", "'a' is fed by 'a'");
  expect_problem(R"(
    [[emitter]]
    name = "a"
    trigger = { emitter = "b", on = "death" }
    [[emitter]]
    name = "b"
    trigger = { emitter = §"a", on = "birth" })",
                 "cannot form a cycle, but 'b' is fed by 'a', which is fed by 'b'");
}

TEST(Triggers, MistakesAreLocated) {
  expect_problem("[[emitter]]\nname = 'rocket'\n[[emitter]]\ntrigger = { emitter = §'roket', on = 'death' }",
                 "'rocket'?");
  expect_problem(parent_and_child("", "on = §'collision'"), "no collider");
  expect_problem(parent_and_child("", "on = 'death', §rate = 1"), "only a trigger on \"life\"");
  expect_problem(parent_and_child("", "on = 'death', count = §'2'"), "number");
  expect_problem(parent_and_child("", "on = 'death'", "rate = §5"), "spawns only by its");
  expect_problem(parent_and_child("attributes = { tint = 1 }", "on = 'death'", "lifetime = 'parent.§tnit'"), "'tint'?");
  expect_emitter_problem("position = '§parent.position'", "with a 'trigger'");
  expect_problem("[[emitter]]\nname = 'a'\n" + repeat("[[emitter]]\ntrigger = { emitter = 'a', on = 'death' }\n", 8) +
                     "[[emitter]]\ntrigger = §{ emitter = 'a', on = 'death' }",
                 "at most 8");
}

TEST(Triggers, ACapacityFollowsFromTheParents) {
  const auto capacity = [](const std::string& text) { return effect_of(text).emitters.at(1).capacity; };
  EXPECT_EQ(capacity(parent_and_child("bursts = [{ count = 100 }]\nlifetime = 'time'", "on = 'death', count = 3")),
            300);
  EXPECT_NEAR(capacity(parent_and_child("rate = 100", "on = 'birth', count = 3", "lifetime = 2")), 600, 20);
  EXPECT_NEAR(capacity(parent_and_child("bursts = [{ count = 10 }]\nlifetime = inf", "on = 'life', rate = 100")), 1000,
              40);
  EXPECT_NEAR(capacity(parent_and_child("rate = 10\nlifetime = 'time'\ncapacity = 30", "on = 'death'")), 42, 3);
  const auto reason = [](const std::string& text) { return problems_in(text).at(0).message; };
  EXPECT_THAT(reason(parent_and_child("rate = 1\nupdate = [{ type = 'collide_plane' }]", "on = 'collision'")),
              HasSubstr("bounces"));
  EXPECT_THAT(reason(parent_and_child("rate = 'time'\ncapacity = 9", "on = 'birth'")),
              HasSubstr("a's rate holds an expression"));
}

TEST(Triggers, OnlyWhatIsNamedIsCarriedAndOnlyWhatIsReadLaterIsStored) {
  const std::string parent = "attributes = { tint = [1, 1, 1, 1], other = [1, 1, 1, 1] }";
  for (const auto& [keys, vectors, arrays] :
       {std::tuple("", 1, 2), {"velocity = 'parent.tint.xyz'", 2, 2}, {"draw.color = 'parent.tint'", 2, 3}}) {
    const Emitter child = effect_of(parent_and_child(parent, "on = 'death'", keys)).emitters.at(1);
    EXPECT_EQ(record_vectors(child), vectors) << keys;
    EXPECT_EQ(compute_layout(child).arrays, arrays) << keys;
  }
}

TEST(Timing, MistakesAreLocated) {
  expect_emitter_problem("loop = §true", "needs a 'duration'");
  expect_emitter_problem("duration = 1\nbursts = [§{ time = 1, count = 1 }]", "would never fire");
  expect_emitter_problem("bursts = [{ count = 1, §cycles = 2 }]", "needs an 'interval'");
  expect_emitter_problem("bursts = [{ count = 1, interval = §0 }]", "above 0");
  expect_emitter_problem("delay = '§emitter_time'", "depends on this");
  expect_problem("§[[emitter]]\nrate_per_distance = 1", "how far it moves");
  expect_problem("warm_up = §31\n[[emitter]]", "30 s");
}

TEST(Draws, KeysThatWouldDoNothingAreRefused) {
  expect_emitter_problem("draw = { §cutoff = 0.1 }", "opaque");
  expect_emitter_problem("draw = { blend = 'opaque', §softness = 1 }", "other than");
  expect_emitter_problem("draw = { §frames = [1, 1] }", "'texture'");
  expect_emitter_problem("draw = { texture = 'a.png', frames = §[2, 2] }", "too small");
  expect_emitter_problem("draw = { texture = 'a.png', §frame = 2 }", "'frames'");
  expect_emitter_problem("draw = { stretch = 1, §axis = [0, 1, 0] }", "only one");
  expect_emitter_problem("draw = { type = 'point', §rotation = 1 }", "unknown key");
  expect_emitter_problem("draw = §{ type = 'mesh' }", "needs 'file'");
}

TEST(Files, AMissingOrBrokenOneIsReportedWhereItIsReferenced) {
  for (const char* use :
       {"spawn = [{ type = 'mesh', file = §'x' }]", "draw = { type = 'mesh', file = §'x' }",
        "update = [{ type = 'collide_mesh', file = §'x' }]", "update = [{ type = 'vector_field', file = §'x' }]",
        "[view]\nsolids = { type = 'mesh', file = §'x' }"}) {
    const std::string text = std::string("[[emitter]]\n") + use;
    expect_problem(text, "cannot read 'x': no such file");
    expect_problem(text, "cannot read 'x': line 2", {{"x", "\nv 0 zero 0"}});
  }
  expect_emitter_problem("spawn = [{ type = 'image', file = §'x.jpg' }]", "cannot read 'x.jpg'");
}

}  // namespace
}  // namespace mote::test
