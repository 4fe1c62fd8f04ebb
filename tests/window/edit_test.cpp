#include <csignal>

#include "viewer.hpp"

namespace mote::test {
namespace {

using Edit = Viewer;
using ::testing::ContainsRegex;

TEST_F(Edit, ANumberShowsAtOnceAndSavesAsOneLine) {
  open_square();
  move_mouse({300, 500});
  ASSERT_TRUE(shows({300, 500}, red));
  xdotool("mousemove 0 0");
  type_red("0.502");
  press("Return");
  EXPECT_TRUE(shows({300, 500}, dark_red)) << "a restart would have moved it";
  EXPECT_EQ(save_and_read(), original_with("default = 1.0", "default = 0.502"));
  press("ctrl+z");
  EXPECT_EQ(save_and_read(), original);
  press("ctrl+y");
  EXPECT_TRUE(shows({300, 500}, dark_red));
}

TEST_F(Edit, SlidersAndCurvesAreDragged) {
  open_square();
  drag(red_slider, {500, red_slider.y});
  EXPECT_TRUE(shows(square, background));
  click_and_wait(first_emitter);
  drag(first_size_point, {first_size_point.x + 90, first_size_point.y + 25});
  EXPECT_THAT(save_and_read(), ContainsRegex(R"(curve = \[\[0\.5, (19|20)[.0-9]*\], \[1, 10\]\])"));
  press("ctrl+z");
  EXPECT_EQ(save_and_read(), original_with("default = 1.0", "default = 0"));
}

TEST_F(Edit, ModulesAndEmittersAreAddedMovedAndRemoved) {
  open_square();
  click_and_wait(first_emitter);
  click(move_drag_down);
  EXPECT_THAT(save_and_read(), ContainsRegex("# second\n  \\{ type = \"drag\", rate = 1 \\},   # first\n"));
  press("ctrl+z");
  click(remove_drag);
  EXPECT_EQ(save_and_read(), original_with("  { type = \"drag\", rate = 1 },   # first\n", ""));
  click(add_update);
  wait_until_idle();
  xdotool("type wnid");
  press("Return");
  EXPECT_THAT(save_and_read(), HasSubstr("# second\n  { type = \"wind\""));
  click(add_emitter);
  EXPECT_THAT(save_and_read(), HasSubstr("0, 0]\n\n[[emitter]]\nname = \"sparks\"\nrate"));
  EXPECT_EQ(status()["problems"], 0);
}

TEST_F(Edit, ClosingOrOpeningAsksFirstEvenInTheMiddleOfTyping) {
  write("b.toml", original);
  open_square();
  type_red("0.502");
  x11().drop(window, "file://" + path("b.toml").string());
  wait_until_idle();
  press("Escape");
  wait_until_idle();
  EXPECT_EQ(status()["effect"], "a.toml");
  type_red("0.25");
  x11().ask_to_close(window);
  wait_until_idle();
  EXPECT_EQ(read("a.toml"), original);
  press("Return");
  expect_exit();
  EXPECT_EQ(read("a.toml"), original_with("default = 1.0", "default = 0.25"));
}

TEST_F(Edit, AChangeOnDiskDoesNotReplaceUnsavedWork) {
  open_square();
  type_red("0.502");
  press("Return");
  ASSERT_TRUE(shows(square, dark_red));
  const std::string theirs = original_with("#000033", "#003300");
  write("a.toml", theirs);
  wait_until_idle();
  press("Return");
  EXPECT_EQ(save_and_read(), original_with("default = 1.0", "default = 0.502"));
  press("ctrl+z");
  EXPECT_EQ(save_and_read(), theirs);
}

TEST_F(Edit, UnsavedChangesAreRecoveredAfterSigterm) {
  open_square();
  type_red("0.502");
  wait_until_idle();
  signal(SIGTERM);
  expect_exit();
  EXPECT_EQ(read("a.toml"), original);
  open_square();
  wait_until_idle();
  press("Return");
  // The dialog took the key that hides the outlines.
  wait_until_idle();
  press("o");
  EXPECT_TRUE(shows(square, dark_red));
}

TEST_F(Edit, UnsavedChangesAreRecoveredAfterAGpuHang) {
  write("endless.wgsl", endless_module);
  write("a.toml", "modules = ['endless.wgsl']\n" +
                      original_with(R"(type = "drag", rate = 1)",
                                    R"(type = "endless", go = "params.red > 0.2 && params.red < 0.3")"));
  open_square();
  if (read(aside("viewer.err")).find("lavapipe") == std::string::npos) GTEST_SKIP() << "this would hang a real GPU";
  type_red("0.25");
  press("Return");
  ASSERT_TRUE(eventually([&] {
    const Json before = status();
    xdotool("sleep 1.5");
    return status() == before;
  }));
  signal(SIGTERM);
  expect_exit();
  EXPECT_THAT(read(aside("viewer.err")), HasSubstr("unsaved changes will be offered"));
  EXPECT_THAT(read(std::filesystem::directory_iterator(aside("state/mote"))->path()), HasSubstr("default = 0.25"));
}

TEST_F(Edit, AShippedEffectIsSavedAsACopy) {
  view("swarm --size 200x200 --time 0");
  press("ctrl+s");
  wait_until_idle();
  press("Return");
  EXPECT_TRUE(reports("effect", "my-swarm.toml"));
  EXPECT_EQ(mote("check my-swarm.toml"), "my-swarm.toml: ok\n");
}

}  // namespace
}  // namespace mote::test
