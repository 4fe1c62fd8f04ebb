// The viewport's handles, the list of emitters, the asset browser, the timeline and export.
#include "common/effect_file.hpp"
#include "viewer.hpp"

namespace mote::test {
namespace {

using Tools = Viewer;

TEST_F(Tools, AnEmitterIsPickedAndDraggedWhilePaused) {
  view("a.toml --size 400x860 --full-quality --time 0.1");
  click_and_wait(square);
  drag({square.x + 60, square.y}, {square.x + 180, square.y + 30});
  EXPECT_TRUE(shows({square.x + 120 - 14, square.y - 14}, red));
  EXPECT_EQ(save_and_read(), original_with("[100, 100]", "[220, 100]"));
  EXPECT_NEAR(status()["time"], 0.1, 1e-9);
  press("ctrl+z");
  EXPECT_EQ(save_and_read(), original);
}

TEST_F(Tools, EmittersAreMutedDuplicatedRenamedAndSoloed) {
  constexpr int row_height = 23;
  constexpr Point solo{687, first_emitter.y};
  constexpr Point mute{712, first_emitter.y};
  open_square();
  click(mute);
  EXPECT_TRUE(shows(square, background));
  EXPECT_THAT(save_and_read(), HasSubstr("enabled = false"));
  click(mute);
  EXPECT_TRUE(shows(square, red));

  click_and_wait({738, first_emitter.y});
  click({690, first_emitter.y + 33});
  EXPECT_TRUE(reports("alive", 2));
  click({first_emitter.x, first_emitter.y + row_height}, 2);
  wait_until_idle();
  xdotool("type twin");
  press("Return");
  const std::string saved = save_and_read();
  EXPECT_THAT(saved, HasSubstr("name = \"twin\""));
  click(solo);
  EXPECT_TRUE(reports("alive", 1));
  EXPECT_EQ(save_and_read(), saved);
}

TEST_F(Tools, ATextureIsChosenByItsThumbnailOrDroppedOnItsKey) {
  write(aside("far away.png").string(), app::shipped_files().at("sprites/flag.png"));
  open_square();
  click_and_wait(first_emitter);
  move_mouse({450, 600});
  xdotool("click --repeat 30 --delay 10 5");
  wait_until_idle();
  constexpr Point texture{580, 833};
  click_and_wait(texture);
  click({100, 310});
  EXPECT_THAT(save_and_read(), HasSubstr("texture = \"sprites/cells.png\""));
  EXPECT_EQ(read("sprites/cells.png"), app::shipped_files().at("sprites/cells.png"));

  move_mouse({texture.x + 60, texture.y + 4});
  x11().drop(window, "file://" + aside("far%20away.png").string());
  EXPECT_THAT(save_and_read(), HasSubstr("texture = \"assets/far away.png\""));
  EXPECT_EQ(status()["problems"], 0);
}

TEST_F(Tools, BurstsAndCameraKeysAreDraggedOnTheTimeline) {
  write("a.toml", "view.camera.eye = [0, 0, 5]\nemitter.bursts = [{ count = 1 }]\n");
  view("a.toml --size 400x860 --time 0");
  drag({100, 909}, {150, 909});
  press("k");
  wait_until_idle();
  drag({100, 931}, {120, 931});
  const std::string saved = save_and_read();
  EXPECT_THAT(saved, testing::ContainsRegex(R"(count = 1, time = (4\.9|5)[.0-9]* \})"));
  EXPECT_THAT(saved, testing::ContainsRegex(R"(eye = \{ curve = \[\[(1\.9|2)[.0-9]*, \[0, 0, 5\]\]\])"));
}

TEST_F(Tools, AnExportHasUnsavedChangesAndACancelledOneLeavesNothing) {
  view("a.toml --size 400x860 --time 0.1");
  type_red("0.502");
  press("Return");
  wait_until_idle();
  press("ctrl+e");
  wait_until_idle();
  click({215, 577});
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(path("a.png")); }));
  EXPECT_EQ(pixel_at(picture("a.png"), square.x, square.y - bar_height), dark_red);
  ASSERT_TRUE(reports("exporting", false));

  press("ctrl+e");
  wait_until_idle();
  click_and_wait({254, 288});
  click_and_wait({420, 486}, 2);
  xdotool("type 9000");
  press("Return");
  click({215, 676});
  ASSERT_TRUE(eventually([&] { return files().size() > 2; }));
  wait_until_idle();
  click({345, 93});
  EXPECT_TRUE(reports("exporting", false));
  EXPECT_THAT(files(), ElementsAre("a.png", "a.toml"));
}

TEST_F(Tools, ANewEffectStartsFromATemplate) {
  open_square();
  press("ctrl+n");
  wait_until_idle();
  click({120, 410});
  EXPECT_TRUE(reports("effect", "burst.toml"));
}

}  // namespace
}  // namespace mote::test
