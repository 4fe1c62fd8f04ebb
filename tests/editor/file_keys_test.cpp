#include "editing/file_keys.hpp"

#include <gmock/gmock.h>

#include "parsed_effect.hpp"

namespace mote::editor {
namespace {

/// The text after the file has been given to it, with the cursor at the `|`. Empty if nothing takes the file.
std::string given(std::string text, const std::string& name) {
  const std::size_t cursor = text.find('|');
  const ParsedEffect effect(text.erase(cursor, 1));
  const std::optional<Field> field = key_for_file(effect.outline, path_at(effect.root, cursor), name);
  return field ? effect.after(set_file_action(effect.outline, *field, name)) : "";
}

TEST(FileKeys, AFileGoesToTheNearestKeyThatTakesIt) {
  EXPECT_EQ(given("|# A.\n[[emitter]]\n", "a.png"), "# A.\n[[emitter]]\ndraw = { texture = \"a.png\" }\n");
  EXPECT_EQ(given("[[emitter]]\n[[emitter]]\n[emitter.draw]\nsize = 1\n\n|", "a.png"),
            "[[emitter]]\n[[emitter]]\n[emitter.draw]\nsize = 1\ntexture = \"a.png\"\n\n");
  EXPECT_EQ(given("emitter.spawn = [{ type = 'image'| }]", "a.png"),
            "emitter.spawn = [{ type = 'image', file = \"a.png\" }]");
  EXPECT_EQ(given("emitter.draw.texture = ['a.png', 'b|.png']", "c.png"),
            "emitter.draw.texture = ['a.png', \"c.png\"]");
  EXPECT_EQ(given("|emitter = {}", "a.obj"), "");
  EXPECT_EQ(given("|# A.\n[[emitter]]\nscenery = true\n[[emitter]]\nscenery = false\n", "a.png"),
            "# A.\n[[emitter]]\nscenery = true\n[[emitter]]\nscenery = false\ndraw = { texture = \"a.png\" }\n");
  EXPECT_EQ(given("modules = ['modules/|paving.wgsl']\nemitter = {}", "modules/crescent.wgsl"),
            "modules = ['modules/paving.wgsl', \"modules/crescent.wgsl\"]\nemitter = {}");
}

TEST(FileKeys, AFlipbooksFramesComeAndGoWithIt) {
  const std::string flipbook = given("emitter.draw = { size = 1| }", "sprites/puff.png");
  EXPECT_EQ(flipbook, "emitter.draw = { size = 1, texture = \"sprites/puff.png\", frames = [3, 3] }");
  EXPECT_EQ(given("|emitter.draw = { texture = 'b.png', frames = [2, 2], frame = 1 }", "a.png"),
            "emitter.draw = { texture = \"a.png\" }");
}

}  // namespace
}  // namespace mote::editor
