// The real viewer, in a real window on a display of its own, worked by a real mouse and keyboard.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>

#include "cli/command_line.hpp"
#include "x11.hpp"

namespace mote::test {

using Json = nlohmann::json;

/// In the window's pixels.
struct Spot {
  int x = 0;
  int y = 0;
};

class Desktop : public CommandLine {
protected:
  void SetUp() override;
  void TearDown() override;

  /// Runs `mote view ... --json`, and waits for its first report.
  void view(const std::string& arguments);

  /// Waits for the viewer to end, and expects that it ends well.
  void expect_exit();
  void signal(int number) const;

  /// Waits, for far longer than it should take.
  [[nodiscard]] testing::AssertionResult eventually(const std::function<bool()>& holds) const;

  /// The viewer's latest report, and a wait for one of its fields.
  [[nodiscard]] Json status() const;
  [[nodiscard]] testing::AssertionResult reports(const std::string& field, const Json& value) const;

  /// Waits until all input so far has been acted on and drawn.
  void settle() const;

  std::string xdotool(const std::string& arguments) const;  // NOLINT(modernize-use-nodiscard): few commands answer.
  void press(const std::string& keys) const { xdotool("key " + keys); }
  void point(Spot spot) const { xdotool(fmt::format("mousemove --window {} {} {}", window, spot.x, spot.y)); }
  void click(Spot spot, int times = 1) const;
  void drag(Spot from, Spot to, int button = 1) const;

  [[nodiscard]] Image screen() const { return x11_->grab(window); }
  [[nodiscard]] testing::AssertionResult shows(Spot spot, const Pixel& color) const;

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
