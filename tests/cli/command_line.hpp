// Runs the real program, in a folder that lasts for one test.
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "support/folder.hpp"

namespace mote::test {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;

inline constexpr int bad_input = 1;
inline constexpr int bad_usage = 2;

struct Outcome {
  int status = -1;
  std::string out;
  std::string err;
};

struct Conditions {
  enum class Stderr : std::uint8_t { kept, closed, unread };

  bool closed_output = false;                      ///< Nobody reads standard output.
  std::map<std::string, std::string> environment;  ///< There is no display unless this names one.
  Stderr messages = Stderr::kept;
};

/// As endless.wgsl, a module that never returns once `go` is set. Lavapipe ends any one loop after 65,535
/// iterations.
inline constexpr std::string_view endless_module = R"(//! keys.go.default = true
fn endless(p: Particle, go: bool) -> Force {
  var x = p.position.x;
  let iterations = select(0u, 60000u, go);
  for (var i = 0u; i < iterations; i++) {
    for (var j = 0u; j < iterations; j++) {
      for (var k = 0u; k < iterations; k++) { x = sin(x) + 1.0; }
    }
  }
  return Force(vec3f(x - p.position.x), 0.0);
})";

using Pixel = std::array<int, 4>;

// NOLINTNEXTLINE(misc-multiple-inheritance): a fixture gives its tests the members of its bases.
class CommandLine : public ::testing::Test, public Folder {
protected:
  /// Leaves it running, with its output going to `aside(log + ".out")` and ".err".
  [[nodiscard]] pid_t start(const std::vector<std::string>& argv, const std::string& log,
                            const Conditions& conditions) const;

  /// A crash or an abort fails the test.
  [[nodiscard]] Outcome run(const std::string& arguments, const Conditions& conditions = {}) const;

  /// Expects success, and returns standard output.
  std::string mote(const std::string& arguments) const;  // NOLINT(modernize-use-nodiscard): often only files matter.

  /// Expects this status, `message` on standard error, nothing on standard output, and no file made or changed.
  void expect_refusal(const std::string& arguments, int status, const std::string& message,
                      const Conditions& conditions = {}) const;
};

Pixel pixel_at(const Image& image, std::uint32_t x, std::uint32_t y);

/// The program and its arguments, which are split at spaces outside single quotes.
std::vector<std::string> command(const std::string& program, const std::string& arguments);

/// Without the separators, and without an empty part after the last one.
std::vector<std::string> split(const std::string& text, char separator);

}  // namespace mote::test
