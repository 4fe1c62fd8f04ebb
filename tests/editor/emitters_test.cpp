// Duplicating, muting and renaming.
#include "editing/emitters.hpp"

#include <gmock/gmock.h>

#include "editing/renames.hpp"
#include "parsed_effect.hpp"

namespace mote::editor {
namespace {

constexpr const char* rocket = R"toml(params.heat = 1   # how hot
params.heater = 2
view.exposure = "params.heat"

# The parent.
[[emitter]]
name = "rocket"
rate = 1
attributes = { fuel = "params.heat * params.heater", spare = "p.fuel" }
spawn = [{ type = "text", text = "p.fuel params.heat" }]
update = [{ type = "set", fuel = "p.fuel - dt" }]

[emitter.draw]
size = { curve = [[0, "p.fuel"], [1, 0]], by = "params.heat" }

[[emitter]]
name = "tail"
trigger = { emitter = "rocket", on = "death", when = "p.fuel > parent.fuel" }
attributes.fuel = "parent.fuel"
draw.size = "p.fuel"
)toml";

/// With each of these replaced, in order, from where the last ended.
std::string rocket_with(const std::string& from, const std::string& to, std::initializer_list<const char*> places) {
  std::string text = rocket;
  std::size_t at = 0;
  for (const std::string_view place : places) {
    at = text.find(place, at) + place.find(from);
    text.replace(at, from.size(), to);
  }
  return text;
}

TEST(Rename, AParamChangesInExpressionsButNotInTextOrLongerNames) {
  const ParsedEffect effect(rocket);
  EXPECT_EQ(effect.after(rename_action(effect.outline, {"params", "heat"}, "warmth")),
            rocket_with("heat", "warmth", {"params.heat =", "\"params.heat", "\"params.heat *", "by = \"params.heat"}));
}

TEST(Rename, AnAttributeChangesWhereverItIsThatEmitters) {
  const ParsedEffect effect(rocket);
  EXPECT_EQ(
      effect.after(rename_action(effect.outline, {"emitter", "0", "attributes", "fuel"}, "gas")),
      rocket_with("fuel", "gas",
                  {"{ fuel", "p.fuel", ", fuel =", "p.fuel -", "p.fuel", "p.fuel >", "parent.fuel", "parent.fuel"}));
  EXPECT_EQ(effect.after(rename_action(effect.outline, {"emitter", "1", "attributes", "fuel"}, "gas")),
            rocket_with("fuel", "gas", {"attributes.fuel", "p.fuel"}));
}

TEST(Rename, AnEmitterKeepsItsChildrenAndTakesNoOthersName) {
  const ParsedEffect effect(rocket);
  EXPECT_EQ(effect.after(rename_action(effect.outline, {"emitter", "0"}, "shell")),
            rocket_with("rocket", "shell", {"rocket", "rocket"}));
  EXPECT_FALSE(rename_action(effect.outline, {"emitter", "0"}, "tail").is_enabled());
  for (const char* name : {"heater", "2x", ""})
    EXPECT_FALSE(rename_action(effect.outline, {"params", "heat"}, name).is_enabled());
  EXPECT_THROW(std::ignore = effect.after(rename_action(effect.outline, {"emitter", "0", "attributes", "fuel"}, "age")),
               Failure);
}

TEST(Emitters, ADuplicateHasAllOfTheOriginalAndANewName) {
  for (const std::string text :
       {rocket, "[emitter]\nrate = 1\n[emitter.draw]\nsize = 2", "emitter = { rate = 1, draw.size = 2 }",
        "emitter = [{ rate = 1, draw.size = 2 }, {}]", "[[emitter]]\r\nrate = 1\r\ndraw.size = 2"}) {
    SCOPED_TRACE(text);
    const ParsedEffect before(text);
    const std::vector<Path> emitters = before.outline.elements({"emitter"});
    const Action action = duplicate_action(before.outline, emitters[0]);
    const ParsedEffect after(before.after(action));
    ASSERT_EQ(after.outline.elements({"emitter"}).size(), emitters.size() + 1);
    for (const Path& copy : {Path{"emitter", "0"}, action.added}) {
      EXPECT_EQ(after.outline.toml_of({copy / "draw" / "size"}),
                before.outline.toml_of({emitters[0] / "draw" / "size"}));
      EXPECT_EQ(after.outline.toml_of({copy / "rate"}), "1");
    }
    EXPECT_EQ(after.outline.name_of(action.added), text == rocket ? "rocket2" : "copy");
    EXPECT_EQ(action.added.back(), text.ends_with("{}]") ? "2" : "1") << "a default name must not change";
  }
}

TEST(Emitters, MutingAndUnmutingLeaveTheTextAsItWas) {
  const Path first{"emitter", "0"};
  const ParsedEffect effect(rocket);
  const ParsedEffect muted(effect.after(toggle_mute_action(effect.outline, first)));
  EXPECT_TRUE(is_muted(muted.outline, first));
  EXPECT_EQ(muted.after(toggle_mute_action(muted.outline, first)), rocket);
}

TEST(Emitters, ASoloChildsParentRunsUnseen) {
  const ParsedEffect effect(rocket);
  const ParsedEffect child(with_solo(effect.outline, {"tail"}));
  EXPECT_THAT(problems_of(child.text), testing::IsEmpty());
  EXPECT_FALSE(is_muted(child.outline, {"emitter", "0"}));
  EXPECT_EQ(child.outline.toml_of({{"emitter", "0", "draw"}}), "[]");
  const ParsedEffect parent(with_solo(effect.outline, {"rocket"}));
  EXPECT_TRUE(is_muted(parent.outline, {"emitter", "1"}));
  EXPECT_EQ(with_solo(effect.outline, {}), rocket);
}

TEST(Emitters, EveryShippedOneCanBeDuplicatedAndRenamedWithItsAttributes) {
  for (const std::string name : {"fireworks", "swarm", "lightning"}) {
    const ParsedEffect effect(app::EffectFile::open(name).text);
    for (const Path& emitter : effect.outline.elements({"emitter"})) {
      SCOPED_TRACE(effect.outline.name_of(emitter));
      EXPECT_NE(effect.after(duplicate_action(effect.outline, emitter)), effect.text);
      EXPECT_NE(effect.after(rename_action(effect.outline, emitter, "other")), effect.text);
      if (const TomlNode* attributes = effect.root.find(emitter / "attributes")) {
        const Path path = emitter / "attributes" / attributes->children.at(0).key;
        EXPECT_NE(effect.after(rename_action(effect.outline, path, "other")), effect.text);
      }
    }
  }
}

}  // namespace
}  // namespace mote::editor
