// An emitter's keys, its capacity and its draws.
#include "support.hpp"

namespace mote::test {
namespace {

using ::testing::AllOf;
using ::testing::Ge;
using ::testing::Le;

TEST(Emitter, Defaults) {
  const Emitter emitter = emitter_of("");
  EXPECT_EQ(emitter.rate.numbers[0], 0);
  EXPECT_EQ(emitter.lifetime.numbers[0], 1);
  ASSERT_EQ(emitter.draws.size(), 1U);
  EXPECT_EQ(emitter.draws[0].kind, Draw::Kind::billboard);
  EXPECT_EQ(emitter.draws[0].shape, Draw::Shape::soft);
  EXPECT_FALSE(emitter.draws[0].size_in_pixels);
}

TEST(Emitter, NamesAreDistinct) {
  EXPECT_THAT(names_of(effect_of("emitter = [{}, { name = 'sparks' }, {}]").emitters),
              ElementsAre("emitter0", "sparks", "emitter2"));
  expect_problem("emitter = [{ name = 'a' }, { name = §'a' }]", "an emitter named 'a' already");
}

TEST(Emitter, BurstsNeedOnlyACount) {
  const Emitter emitter = emitter_of("bursts = [{ count = 16_777_217 }, { time = 0.5, count = 2 }]");
  ASSERT_EQ(emitter.bursts.size(), 2U);
  EXPECT_EQ(emitter.bursts[0].time.numbers[0], 0);
  EXPECT_EQ(emitter.bursts[0].count.numbers[0], 16'777'217);
  EXPECT_EQ(emitter.bursts[1].time.numbers[0], 0.5);
  expect_emitter_problem("bursts = [§{ time = 1 }]", "a burst needs 'count'");
  expect_emitter_problem("bursts = [{ time = §-1, count = 1 }]", "at least 0");
}

TEST(Emitter, AttributesAreSetInFileOrder) {
  EXPECT_THAT(names_of(emitter_of("attributes = { b = 1, a = 'p.b' }").attributes), ElementsAre("b", "a"));
  expect_emitter_problem("attributes = { a = 'p.§b', b = 1 }", "unknown attribute 'b'");
  expect_emitter_problem("attributes = { §age = 1 }", "a built-in attribute");
  expect_emitter_problem("attributes = { §x = 1 }", "a column of the position");
  expect_emitter_problem("attributes = { §2nd = 1 }", "a name is a letter");
}

TEST(Emitter, UnknownKeysSuggestTheClosest) {
  expect_emitter_problem("§lifetme = 1", "unknown key 'lifetme' in an emitter; did you mean 'lifetime'?");
  expect_emitter_problem("[emitter.draw]\n§colour = 1", "did you mean 'color'?");
  expect_emitter_problem("update = [{ type = 'drag', §rat = 1 }]", "in 'drag'; did you mean 'rate'?");
  expect_emitter_problem("update = [{ type = 'set', §velocty = 1 }]", "did you mean 'velocity'?");
}

TEST(Actions, KeepTheirOrderAndFillInDefaults) {
  const Emitter emitter = emitter_of("update = [{ type = 'kill', when = 'p.age > 1' }, { type = 'attract' }]");
  ASSERT_EQ(emitter.update.size(), 2U);
  EXPECT_EQ(emitter.update[0].module->name, "kill");
  EXPECT_TRUE(emitter.update[0].when.has_value());
  const std::vector<NamedValue>& arguments = emitter.update[1].arguments;
  ASSERT_THAT(names_of(arguments), ElementsAre("center", "strength", "falloff", "radius"));
  EXPECT_EQ(arguments[2].value.numbers[0], 0);
  EXPECT_EQ(arguments[3].value.numbers[0], infinity);
}

TEST(Actions, NeedAKnownModuleInItsOwnList) {
  expect_emitter_problem("update = [{ type = §'gravty' }]", "did you mean 'gravity'?");
  expect_emitter_problem("update = [{ type = §'sphere' }]", "belongs in 'spawn'");
  expect_emitter_problem("spawn = [{ type = §'gravity' }]", "belongs in 'update'");
  expect_emitter_problem("spawn = [§{ radius = 1 }]", "needs 'type'");
  expect_emitter_problem("spawn = [{ type = §1 }]", "expected a string");
  expect_emitter_problem("spawn = [§'sphere']", "a module is a table");
  expect_emitter_problem("update = [§{ type = 'speed_limit' }]", "'speed_limit' needs 'max'");
  expect_emitter_problem("spawn = [{ type = 'sphere', radius = §-1 }]", "at least 0");
  expect_emitter_problem("update = [{ type = 'set', §id = 1 }]", "unknown key 'id'");
}

TEST(Capacity, OfBurstsIsTheirSum) {
  EXPECT_EQ(emitter_of("lifetime = inf\nbursts = [{ count = 10 }, { count = { min = 1, max = 5 } }]").capacity, 15U);
}

TEST(Capacity, OfARateHoldsTheLongestLifeAndLittleMore) {
  const auto about = [](std::uint32_t alive) { return AllOf(Ge(alive), Le(alive + (alive / 50))); };
  EXPECT_THAT(emitter_of("rate = 1000\nlifetime = { min = 1, max = 2 }").capacity, about(2000));
  EXPECT_THAT(emitter_of("rate = 1000\nbursts = [{ count = 500 }]").capacity, about(1500));
  EXPECT_THAT(emitter_of("rate = { curve = [[0, 0], [1, 3000], [2, 0]], by = 'time' }").capacity, about(3000));
  EXPECT_THAT(emitter_of("rate = { min = -4000, max = 1, times = { min = -2, max = 1 } }").capacity, about(8000));
}

TEST(Capacity, IsTakenAsWritten) {
  EXPECT_EQ(emitter_of("rate = 1000\ncapacity = 7").capacity, 7U);
  expect_emitter_problem("capacity = §0", "from 1 to 2000000000");
  expect_emitter_problem("capacity = §3_000_000_000", "from 1 to 2000000000");
}

TEST(Capacity, IsRequiredWhereNothingBoundsTheCount) {
  for (const char* keys :
       {"rate = 'time'", "rate = 1\nlifetime = inf", "rate = 1\nlifetime = '1 + time'", "bursts = [{ count = 'time' }]",
        "bursts = [{ time = 'floor(time)', count = 1 }]", "rate = 1\nupdate = [{ type = 'set', age = 0 }]",
        "rate = 1\nspawn = [{ type = 'set', lifetime = 9 }]"}) {
    expect_problem(fmt::format("§[[emitter]]\n{}", keys), "needs a 'capacity'");
    expect_good(fmt::format("[[emitter]]\ncapacity = 10\n{}", keys));
  }
  expect_problem("§[[emitter]]\nrate = 1e9\nlifetime = 100", "past the limit of 2000000000");
}

TEST(Draws, MayBeSeveralOrNone) {
  EXPECT_THAT(emitter_of("draw = []").draws, IsEmpty());
  const Emitter emitter = emitter_of("draw = [{ type = 'point' }, { shape = 'disc', size_unit = 'pixels' }]");
  ASSERT_EQ(emitter.draws.size(), 2U);
  EXPECT_EQ(emitter.draws[0].kind, Draw::Kind::point);
  EXPECT_EQ(emitter.draws[1].shape, Draw::Shape::disc);
  EXPECT_TRUE(emitter.draws[1].size_in_pixels);
}

TEST(Draws, RefuseBadKeys) {
  expect_emitter_problem("draw.type = §'points'", "did you mean 'point'?");
  expect_emitter_problem("draw.shape = §'disk'", "did you mean 'disc'?");
  expect_emitter_problem("draw.size_unit = §'pixel'", "did you mean 'pixels'?");
  expect_emitter_problem("draw.blend = §'multiply'", "multiply");
  expect_emitter_problem("draw = { type = 'point', §size = 2 }", "one pixel each");
  expect_emitter_problem("draw.§layer = 0", "this draw has none");
  expect_emitter_problem("draw = { texture = ['a.png', 'b.png'], layer = §2 }", "at most 1");
}

TEST(Textures, AreSquareAndPickedAtRandomByDefault) {
  const Draw draw = emitter_of("draw.texture = ['a.png', 'b.png', 'c.png']").draws.at(0);
  EXPECT_EQ(draw.textures.size(), 3U);
  EXPECT_EQ(draw.shape, Draw::Shape::square);
  EXPECT_EQ(draw.layer.form, Value::Form::range);
  EXPECT_EQ(upper_bound(draw.layer), 2);
}

TEST(Textures, AreFetchedOnceFromBesideTheEffect) {
  EffectSource source = source_of("[[emitter]]\ndraw = [{ texture = 'art/a.png' }, { texture = ['art/a.png'] }]");
  source.name = "effects/fire.toml";
  std::vector<std::string> asked;
  source.read_image = [&asked, read = source.read_image](const std::string& path) {
    asked.push_back(path);
    return read(path);
  };
  EXPECT_THAT(problems_in(source), IsEmpty());
  EXPECT_THAT(asked, ElementsAre("effects/art/a.png"));
}

TEST(Textures, ThatCannotBeLoadedAreReportedAtTheirName) {
  expect_emitter_problem("draw.texture = ['a.png', §'b.jpg']", "cannot read 'b.jpg': no such file");
  expect_emitter_problem("draw.texture = §''", "not a file's name");
  expect_emitter_problem(R"(draw.texture = §"a.png\u0000.png")", "not a file's name");
}

TEST(Textures, MalformedOnesFromTheHostAreRefused) {
  EffectSource source = source_of("[[emitter]]\ndraw.texture = 'a.png'");
  const auto report_on = [&](const Result<Image>& result) {
    source.read_image = [&](const std::string&) { return result; };
    return to_string(problems_in(source));
  };
  EXPECT_THAT(report_on(Image{}), HasSubstr("is 0x0"));
  EXPECT_THAT(report_on(Image{.size = {4097, 1}}), HasSubstr("from 1 to 4096"));
  EXPECT_THAT(report_on(Image{.size = {2, 2}, .rgba = {1, 2, 3}}), HasSubstr("3 bytes for 2x2"));
  EXPECT_THAT(report_on(Diagnostics{}), HasSubstr("it was refused"));
  source.read_image = nullptr;
  EXPECT_THAT(to_string(problems_in(source)), HasSubstr("no access to files"));
}

}  // namespace
}  // namespace mote::test
