// Colours, curves, and the timeline's keys.
#include <gmock/gmock.h>

#include "editing/curves.hpp"
#include "editing/saved_camera.hpp"
#include "editing/timeline_keys.hpp"
#include "parsed_effect.hpp"

namespace mote::editor {
namespace {

std::string repicked(const std::string& toml, float intensity, float alpha) {
  const TomlNode node = parse_value(toml);
  PickerColor color = to_picker(color_of(node, false).value_or(Rgba{}), false);
  color.intensity = intensity;
  color.levels[3] = alpha;
  return color_toml(from_picker(color, false), node, false);
}

TEST(Colors, KeepTheirNotationWhereItCanHoldThem) {
  EXPECT_EQ(repicked("'#ff8000'", 1, 1), "\"#ff8000\"");
  EXPECT_EQ(repicked("'#f80'", 1, 0.5F), "\"#ff880080\"");
  EXPECT_EQ(repicked("'#ff800080'", 1, 1), "\"#ff8000ff\"");
  EXPECT_EQ(repicked("'#ff8000'", 10, 1), "[10, 2.159, 0]");
  EXPECT_EQ(repicked("[8, 2, 0]", 2, 0.25F), "[2, 0.5, 0, 0.25]");
  EXPECT_EQ(to_picker({8, 2, 0, 1}, true).intensity, 8);
}

TEST(Curves, PointsStayInOrderAndInRange) {
  const auto with = [](const std::string& points) { return "emitter.draw.size.curve = [" + points + "]"; };
  const ParsedEffect effect(with("[0, 1], [0.5, 2], [1, 0]"));
  const Path path{"emitter", "draw", "size"};
  const Curve curve(effect.outline, {path, effect.outline.key_at(path).value_or(KeyInfo{})});
  EXPECT_EQ(curve.move_point(0, {0.9, -3})(effect.text), with("[0.5, 0], [0.5, 2], [1, 0]"));
  EXPECT_EQ(curve.add_point({0.75, 1.23456})(effect.text), with("[0, 1], [0.5, 2], [0.75, 1.235], [1, 0]"));
  EXPECT_EQ(curve.remove_point(1)(effect.text), with("[0, 1], [1, 0]"));
}

TEST(Curves, ANewStopLeavesAGradientAsItLooks) {
  const ParsedEffect effect("emitter.draw.color.curve = [[0, [0, 0, 4]], [1, [2, 0, 0]]]");
  const Curve curve(effect.outline, {{"emitter", "draw", "color"}, {.kind = KeyInfo::Kind::color}});
  EXPECT_THAT(curve.add_point({0.25})(effect.text), testing::HasSubstr("[0.25, [0.5, 0, 3]]"));
}

TEST(TimelineKeys, BurstsAreWhereTheyFire) {
  const auto with = [](const std::string& time) {
    return "warm_up = 0.5\n[emitter]\ndelay = 1\nduration = 2\nloop = true\nbursts = [{ time = " + time +
           ", count = 5, interval = 0.25, cycles = 2 }]";
  };
  const ParsedEffect effect(with("1"));
  const std::vector<TimelineKey> keys = timeline_keys(effect.outline, 4);
  ASSERT_EQ(keys.size(), 1);
  EXPECT_EQ(keys[0].time, 1.5);
  EXPECT_THAT(keys[0].repeats, testing::ElementsAre(1.75, 3.5, 3.75));
  EXPECT_EQ(move_key(effect.text, keys[0], 0.75), with("0.25"));
  EXPECT_EQ(move_key(effect.text, keys[0], 9), with("1.999"));
  EXPECT_THAT(effect.after(add_burst_action(effect.outline, {"emitter"}, 3)),
              testing::HasSubstr("{ time = 0.5, count = 100 }"));
  EXPECT_FALSE(add_burst_action(effect.outline, {"emitter"}, 0.25).is_enabled());

  const ParsedEffect warmed("warm_up = 1\nemitter.bursts = [{ count = 1, interval = 3 }]");
  const TimelineKey repeat = timeline_keys(warmed.outline, 4).at(0);
  EXPECT_EQ(repeat.time, 2);
  EXPECT_THAT(move_key(warmed.text, repeat, 2.5), testing::HasSubstr("time = 0.5"));
}

TEST(TimelineKeys, CameraKeysAreAddedMovedAndRemovedTogether) {
  const std::string still = "emitter = {}\nwarm_up = 1\nview.camera = { eye = [0, 0, 5], target = [0, 0, 0] }";
  const ParsedEffect keyed(add_camera_key(add_camera_key(still, {}, 0), {.eye = {1, 2, 3}}, 2));
  EXPECT_THAT(keyed.text, testing::HasSubstr("eye = { curve = [[1, [0, 0, 5]], [3, [1, 2, 3]]]"));
  const std::vector<TimelineKey> keys = timeline_keys(keyed.outline, 10);
  ASSERT_EQ(keys.size(), 2);
  EXPECT_EQ(keys[1].time, 2);
  const ParsedEffect moved(move_key(keyed.text, keys[0], 5));
  EXPECT_NEAR(timeline_keys(moved.outline, 10).at(0).time, 1.999, 1e-9);
  EXPECT_EQ(timeline_keys(moved.outline, 10).at(0).paths.size(), 2);
  const ParsedEffect one(keyed.after(remove_key_action(keyed.outline, keys[1], problems_of)));
  EXPECT_EQ(one.after(remove_key_action(one.outline, timeline_keys(one.outline, 10).at(0), problems_of)), still);
}

}  // namespace
}  // namespace mote::editor
