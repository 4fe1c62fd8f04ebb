#include "desktop.hpp"

#include <sys/wait.h>

#include <chrono>
#include <csignal>
#include <ranges>
#include <thread>

namespace mote::test {
namespace {

using namespace std::chrono_literals;

int wait_for(pid_t process) {
  int exit_status = 0;
  waitpid(process, &exit_status, 0);
  return exit_status;
}

}  // namespace

void Desktop::SetUp() {
  if (wait_for(start({"sh", "-c", "command -v Xvfb && command -v openbox && command -v xdotool"}, "tools", {})) != 0)
    GTEST_SKIP() << "this needs a display of its own: sudo apt install xvfb openbox xdotool";
  servers_.push_back(start(command("Xvfb", "-displayfd 1 -nolisten tcp -noreset -screen 0 1600x1200x24"), "x", {}));
  ASSERT_TRUE(eventually([&] { return read(aside("x.out")).ends_with('\n'); }));
  const std::string display = ":" + split(read(aside("x.out")), '\n').at(0);
  conditions_.environment = {{"DISPLAY", display}, {"XDG_STATE_HOME", aside("state")}, {"XDG_CONFIG_HOME", aside("")}};
  x11_ = std::make_unique<X11>(display);
  servers_.push_back(start({"openbox", "--startup", "touch " + aside("managed").string()}, "manager", conditions_));
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(aside("managed")); }));
  xdotool("mousemove 0 0");
}

void Desktop::TearDown() {
  if (viewer_ != 0) {
    signal(SIGTERM);
    expect_exit();
  }
  x11_.reset();
  for (const pid_t server : servers_ | std::views::reverse) {
    kill(server, SIGTERM);
    wait_for(server);
  }
}

void Desktop::view(const std::string& arguments) {
  viewer_ = start(command(MOTE_PROGRAM, "view --json " + arguments), "viewer", conditions_);
  if (!eventually([&] { return !reports_so_far().empty(); })) throw std::runtime_error(read(aside("viewer.err")));
  window = std::stoul(xdotool("getactivewindow"));
}

void Desktop::signal(int number) const { kill(viewer_, number); }

void Desktop::expect_exit() {
  int exit_status = 0;
  if (!eventually([&] { return waitpid(viewer_, &exit_status, WNOHANG) != 0; })) {
    signal(SIGKILL);
    exit_status = wait_for(viewer_);
  }
  viewer_ = 0;
  EXPECT_EQ(exit_status, 0) << read(aside("viewer.err"));
  EXPECT_THAT(read(aside("viewer.err")), Not(HasSubstr("WebGPU")));
}

testing::AssertionResult Desktop::eventually(const std::function<bool()>& condition) const {
  for (const auto deadline = std::chrono::steady_clock::now() + 30s; std::chrono::steady_clock::now() < deadline;) {
    if (condition()) return testing::AssertionSuccess();
    std::this_thread::sleep_for(25ms);
  }
  return testing::AssertionFailure() << "it never did; the viewer's last report: " << (window != 0 ? status() : Json());
}

std::vector<std::string> Desktop::reports_so_far() const {
  const std::string all = read(aside("viewer.out"));
  return split(all.substr(0, all.rfind('\n') + 1), '\n');
}

Json Desktop::status() const { return Json::parse(reports_so_far().back()); }

testing::AssertionResult Desktop::reports(const std::string& field, const Json& value) const {
  return eventually([&] { return status().at(field) == value; });
}

void Desktop::wait_until_idle() const {
  // ImGui processes one event of each kind per frame.
  const std::size_t before = reports_so_far().size();
  const int frames = status()["frames"];
  EXPECT_TRUE(eventually([&] { return reports_so_far().size() > before + 1 && status()["frames"] > frames + 15; }));
}

std::string Desktop::xdotool(const std::string& arguments) const {
  EXPECT_EQ(wait_for(start(command("xdotool", arguments), "xdotool", conditions_)), 0) << read(aside("xdotool.err"));
  return read(aside("xdotool.out"));
}

void Desktop::click(Point position, int times) const {
  move_mouse(position);
  xdotool(fmt::format("sleep 0.1 click --repeat {} --delay 20 1", times));
}

void Desktop::drag(Point from, Point to, int button) const {
  move_mouse(from);
  xdotool(fmt::format("sleep 0.1 mousedown {}", button));
  wait_until_idle();
  move_mouse(to);
  wait_until_idle();
  xdotool(fmt::format("mouseup {}", button));
}

testing::AssertionResult Desktop::shows(Point position, const Pixel& color) const {
  Pixel seen{};
  return eventually([&] { return (seen = pixel_at(screen(), position.x, position.y)) == color; })
         << "; the pixel is " << testing::PrintToString(seen);
}

}  // namespace mote::test
