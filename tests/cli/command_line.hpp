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

#include "mote/effect.hpp"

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
  bool closed_output = false;  ///< Nobody reads standard output.
  std::map<std::string, std::string> environment;
};

using Pixel = std::array<int, 4>;

class CommandLine : public ::testing::Test {
protected:
  void SetUp() override;
  void TearDown() override;

  /// `arguments` are split at blanks outside single quotes. Any ending but an orderly one fails the test.
  [[nodiscard]] Outcome run(const std::string& arguments, const Conditions& conditions = {}) const;

  /// Expects success, and returns standard output.
  std::string mote(const std::string& arguments) const;  // NOLINT(modernize-use-nodiscard): often only files matter.

  /// Expects this status, `words` on standard error, nothing on standard output, and no file made or changed.
  void expect_refusal(const std::string& arguments, int status, const std::string& words,
                      const Conditions& conditions = {}) const;

  [[nodiscard]] std::filesystem::path path(const std::string& name) const { return root_ / "work" / name; }
  void write(const std::string& name, std::string_view bytes) const;
  [[nodiscard]] std::string read(const std::string& name) const;
  [[nodiscard]] Image picture(const std::string& name) const;

  /// Every file in the folder or below it, hidden ones too, in order.
  [[nodiscard]] std::vector<std::string> files() const;

private:
  std::filesystem::path root_;
};

Pixel pixel_at(const Image& image, std::uint32_t x, std::uint32_t y);

/// Without the separators, and without an empty piece after the last one.
std::vector<std::string> split(const std::string& text, char separator);

}  // namespace mote::test
