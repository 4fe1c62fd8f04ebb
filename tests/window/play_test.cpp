#include <algorithm>
#include <ranges>

#include "viewer.hpp"

namespace mote::test {
namespace {

using Play = Viewer;

TEST_F(Play, ThePointerDrivesTheEffectAndTheCameraMoves) {
  open_square();
  ASSERT_TRUE(shows(square, red));
  move_mouse({300, 500});
  EXPECT_TRUE(shows({300, 500}, red));
  press("space");
  EXPECT_TRUE(reports("paused", true));
  drag({300, 500}, {200, 600}, 3);
  EXPECT_TRUE(shows({200, 600}, red));
  press("Home");
  EXPECT_TRUE(shows({300, 500}, red));
  xdotool("click --repeat 6 --delay 10 5");
  EXPECT_TRUE(shows({250, 485}, red));
}

TEST_F(Play, SeekingMatchesTheCommandLineRender) {
  view("trails --size 400x860 --full-quality");
  move_mouse({200, 800});
  click(one_second);
  ASSERT_TRUE(reports("paused", true));
  const double time = status()["time"];
  EXPECT_NEAR(time, 1, 0.5);
  press("F12");
  mote(fmt::format("render trails --size 400x860 --time {} -o rendered.png", time));
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(path("trails-0001.png")); }));
  EXPECT_TRUE(picture("trails-0001.png") == picture("rendered.png"));

  press("Right Right Left");
  wait_until_idle();
  ASSERT_TRUE(reports("paused", true));
  EXPECT_NEAR(status()["time"], time + (1.0 / 60), 1e-9);
  press("r");
  EXPECT_TRUE(reports("time", 0));
}

TEST_F(Play, ResizingMinimisingAndFullScreenLoseNothing) {
  open_square();
  move_mouse({50, 60});
  ASSERT_TRUE(shows({50, 60}, red));
  press("space");
  ASSERT_TRUE(reports("paused", true));
  const Json time = status()["time"];
  for (const char* size : {"1 1", "900 30", "900 500"}) {
    xdotool(fmt::format("windowsize {} {}", window, size));
    wait_until_idle();
  }
  EXPECT_TRUE(reports("viewport", {530, 420}));
  xdotool(fmt::format("windowminimize --sync {0} sleep 0.3 windowactivate --sync {0}", window));
  press("F11 Tab");
  EXPECT_TRUE(reports("viewport", {1600, 1200}));
  press("Tab Escape");
  EXPECT_TRUE(reports("viewport", {530, 420}));
  EXPECT_TRUE(shows({50, 60}, red));
  EXPECT_EQ(status()["time"], time);
}

TEST_F(Play, AHiDpiScreenHasMorePixelsAndTheSameViewport) {
  x11().set_dots_per_inch(192);
  view("a.toml --size 300x200 --full-quality");
  press("o");
  EXPECT_EQ(screen().size, (Size{1340, 560}));
  EXPECT_TRUE(reports("viewport", {300, 200}));
  EXPECT_TRUE(shows({(2 * square.x) + 39, 2 * square.y}, red));
  EXPECT_TRUE(shows({(2 * square.x) + 40, 2 * square.y}, background));
  move_mouse({500, 400});
  EXPECT_TRUE(shows({539, 400}, red));
}

TEST_F(Play, OpensADroppedFileOrOneFromTheGallery) {
  write("two words.toml", original_with("default = 1.0", "default = 0.502"));
  write("notes.txt", "Not an effect.");
  open_square();
  x11().drop(window, "file://" + path("notes.txt").string());
  wait_until_idle();
  EXPECT_EQ(status()["effect"], "a.toml");
  x11().drop(window, "file://" + path("two%20words.toml").string());
  EXPECT_TRUE(shows(square, dark_red));
  press("g");
  wait_until_idle();
  click({441, 510});
  EXPECT_TRUE(reports("effect", "trails.toml"));
}

TEST_F(Play, QualityAdaptsUnlessItIsTurnedOff) {
  write("a.toml", "[[emitter]]\nrate = 200_000\ndraw.type = 'point'");
  view("a.toml --size 300x200");
  if (read(aside("viewer.err")).find("on the CPU") == std::string::npos) GTEST_SKIP() << "a GPU has no need to";
  EXPECT_LT(status()["quality"]["drawn"], 1);
  press("a");
  EXPECT_TRUE(reports("quality", {{"simulated", 1}, {"drawn", 1}, {"resolution", 1}}));
}

TEST_F(Play, APausedFrameIsRenderedAtFullQuality) {
  view("embers --size 640x480 --time 0.2");
  press("o");
  mote("render embers --size 640x480 --time 0.2 -o sharp.png");
  const Image sharp = picture("sharp.png");
  EXPECT_TRUE(eventually([&] {
    const Image seen = screen();
    return std::ranges::all_of(std::views::iota(0U, 640U * 400U), [&](std::uint32_t i) {
      return pixel_at(seen, i % 640, (i / 640) + bar_height) == pixel_at(sharp, i % 640, i / 640);
    });
  }));
}

TEST_F(Play, HotReloadSurvivesABrokenSave) {
  write("a.toml", "modules = ['place.wgsl']\n" + original_with("update = [", "update = [{ type = 'place' },"));
  const auto write_module = [&](const std::string& x) {
    write("place.wgsl", "fn place(p: Particle) -> Particle { var q = p; q.position.x = " + x + "; return q; }");
  };
  write_module("100.0");
  open_square();
  write_module("300.0");
  EXPECT_TRUE(shows({300, square.y}, red));
  write_module("oops");
  EXPECT_TRUE(reports("problems", 1));
  write_module("200.0");
  EXPECT_TRUE(shows({200, square.y}, red));
  write("a.toml", "[[emitter");
  EXPECT_TRUE(reports("problems", 1));
  EXPECT_TRUE(shows({200, square.y}, red));
  write("a.toml", original_with("default = 1.0", "default = 0.502"));
  EXPECT_TRUE(shows({200, square.y}, dark_red));
  EXPECT_TRUE(reports("problems", 0));
}

}  // namespace
}  // namespace mote::test
