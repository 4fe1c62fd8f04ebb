// End-to-end fixture: the viewer on a private X display, driven by mouse and keyboard events.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>

#include "cli/command_line.hpp"
#include "x11.hpp"

namespace mote::test {

using Json = nlohmann::json;

/// In the window's pixels.
struct Point {
  int x = 0;
  int y = 0;
};

class Desktop : public CommandLine {
protected:
  void SetUp() override;
  void TearDown() override;

  /// Runs `mote view ... --json`, and waits for its first report.
  void view(const std::string& arguments);

  /// Waits for the viewer to exit, and expects a clean exit.
  void expect_exit();
  void signal(int number) const;

  /// Polls a condition, with a generous timeout.
  [[nodiscard]] testing::AssertionResult eventually(const std::function<bool()>& condition) const;

  /// The viewer's latest JSON status, and a wait for one of its fields to have a value.
  [[nodiscard]] Json status() const;
  [[nodiscard]] testing::AssertionResult reports(const std::string& field, const Json& value) const;

  /// Waits until all input so far has been acted on and drawn.
  void wait_until_idle() const;

  std::string xdotool(const std::string& arguments) const;  // NOLINT(modernize-use-nodiscard): few commands answer.
  void press(const std::string& keys) const { xdotool("key " + keys); }
  void move_mouse(Point position) const {
    xdotool(fmt::format("mousemove --window {} {} {}", window, position.x, position.y));
  }
  void click(Point position, int times = 1) const;
  void drag(Point from, Point to, int button = 1) const;

  [[nodiscard]] Image screen() const { return x11_->grab(window); }
  [[nodiscard]] testing::AssertionResult shows(Point position, const Pixel& color) const;

  [[nodiscard]] const X11& x11() const { return *x11_; }

  X11::WindowId window = 0;

private:
  [[nodiscard]] std::vector<std::string> reports_so_far() const;

  std::unique_ptr<X11> x11_;
  Conditions conditions_;
  std::vector<pid_t> servers_;
  pid_t viewer_ = 0;
};

}  // namespace mote::test
