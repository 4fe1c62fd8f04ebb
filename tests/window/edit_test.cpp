#include <csignal>

#include "viewer.hpp"

namespace mote::test {
namespace {

using Edit = Viewer;
using ::testing::ContainsRegex;

TEST_F(Edit, ANumberShowsAtOnceAndSavesAsOneLine) {
  open_square();
  point({300, 500});
  ASSERT_TRUE(shows({300, 500}, red));
  xdotool("mousemove 0 0");
  type_red("0.502");
  press("Return");
  EXPECT_TRUE(shows({300, 500}, dark_red)) << "a restart would have moved it";
  EXPECT_EQ(saved(), changed("default = 1.0", "default = 0.502"));
  press("ctrl+z");
  EXPECT_EQ(saved(), original);
  press("ctrl+y");
  EXPECT_TRUE(shows({300, 500}, dark_red));
}

TEST_F(Edit, SlidersAndCurvesAreDragged) {
  open_square();
  drag(red_slider, {500, red_slider.y});
  EXPECT_TRUE(shows(square, ground));
  drag(first_size_point, {first_size_point.x + 90, first_size_point.y + 25});
  EXPECT_THAT(saved(), ContainsRegex(R"(curve = \[\[0\.5, (19|20)[.0-9]*\], \[1, 10\]\])"));
  press("ctrl+z");
  EXPECT_EQ(saved(), changed("default = 1.0", "default = 0"));
}

TEST_F(Edit, ModulesAndEmittersAreAddedMovedAndRemoved) {
  open_square();
  click(move_drag_down);
  EXPECT_THAT(saved(), ContainsRegex("# second\n  \\{ type = \"drag\", rate = 1 \\},   # first\n"));
  press("ctrl+z");
  click(remove_drag);
  EXPECT_EQ(saved(), changed("  { type = \"drag\", rate = 1 },   # first\n", ""));
  click(add_update);
  settle();
  click(add_wind);
  EXPECT_THAT(saved(), HasSubstr("# second\n  { type = \"wind\""));
  click(add_emitter);
  EXPECT_THAT(saved(), HasSubstr("0, 0]\n\n[[emitter]]\nrate"));
  EXPECT_EQ(status()["problems"], 0);
}

TEST_F(Edit, ClosingOrOpeningAsksFirstEvenInTheMiddleOfTyping) {
  write("b.toml", original);
  open_square();
  type_red("0.502");
  x11().drop(window, "file://" + path("b.toml").string());
  settle();
  press("Escape");
  settle();
  EXPECT_EQ(status()["effect"], "a.toml");
  type_red("0.25");
  x11().ask_to_close(window);
  settle();
  EXPECT_EQ(read("a.toml"), original);
  press("Return");
  expect_exit();
  EXPECT_EQ(read("a.toml"), changed("default = 1.0", "default = 0.25"));
}

TEST_F(Edit, AChangeOnDiskDoesNotReplaceUnsavedWork) {
  open_square();
  type_red("0.502");
  press("Return");
  ASSERT_TRUE(shows(square, dark_red));
  const std::string theirs = changed("#000033", "#003300");
  write("a.toml", theirs);
  settle();
  press("Return");
  EXPECT_EQ(saved(), changed("default = 1.0", "default = 0.502"));
  press("ctrl+z");
  EXPECT_EQ(saved(), theirs);
}

TEST_F(Edit, WorkComesBackAfterTheProgramIsStopped) {
  open_square();
  type_red("0.502");
  settle();
  signal(SIGTERM);
  expect_exit();
  EXPECT_EQ(read("a.toml"), original);
  open_square();
  settle();
  press("Return");
  EXPECT_TRUE(shows(square, dark_red));
}

TEST_F(Edit, WorkComesBackAfterAnEditHangsTheGpu) {
  write("endless.wgsl", endless_module);
  write("a.toml",
        "modules = ['endless.wgsl']\n" +
            changed(R"(type = "drag", rate = 1)", R"(type = "endless", go = "params.red > 0.2 && params.red < 0.3")"));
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
  settle();
  press("Return");
  EXPECT_TRUE(reports("effect", "my-swarm.toml"));
  EXPECT_EQ(mote("check my-swarm.toml"), "my-swarm.toml: ok\n");
}

}  // namespace
}  // namespace mote::test
