// Tests that compare the program's output with references. scripts/update-snapshots renews those.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command_line.hpp"

namespace mote::test {

/// The parameter is the name of an effect file, without its extension.
// NOLINTNEXTLINE(misc-multiple-inheritance): GoogleTest's way to give a fixture a parameter.
class Snapshot : public CommandLine, public ::testing::WithParamInterface<std::string> {
protected:
  /// Of a file under tests/snapshots.
  [[nodiscard]] static std::filesystem::path source(const std::string& name);

  /// The stored reference. When snapshots are being updated, `actual` replaces it first.
  [[nodiscard]] std::string reference(const std::string& name, std::string_view actual) const;

  /// Whether the adapter is the one that references are made on.
  [[nodiscard]] bool is_on_lavapipe() const;
};

/// The names of a folder's effect files, in order and without their extension.
std::vector<std::string> effects_in(const std::filesystem::path& folder);

/// GoogleTest's names cannot have hyphens.
std::string test_name(const ::testing::TestParamInfo<std::string>& info);

}  // namespace mote::test
