// The particles of each scene in scenes/ are, after half a second, as states/ records them.
#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "snapshot.hpp"

namespace mote::test {
namespace {

// Absolute up to 1, and relative above. The first allows for sums in another order; the second for another adapter's
// sin, cos and exp too, whose precision WGSL leaves open.
constexpr double lavapipe_tolerance = 5e-5;
constexpr double portable_tolerance = 1e-3;

/// Of two CSV files. It reports the first value that differs.
::testing::AssertionResult same_particles(const std::string& actual, const std::string& expected, double tolerance) {
  const std::vector<std::string> rows = split(actual, '\n');
  const std::vector<std::string> expected_rows = split(expected, '\n');
  if (rows.size() != expected_rows.size())
    return ::testing::AssertionFailure() << rows.size() << " rows, not " << expected_rows.size();
  if (rows.at(0) != expected_rows.at(0))
    return ::testing::AssertionFailure() << "the columns are " << rows[0] << ", not " << expected_rows[0];

  const std::vector<std::string> columns = split(rows[0], ',');
  for (std::size_t row = 1; row < rows.size(); ++row) {
    const std::vector<std::string> cells = split(rows[row], ',');
    const std::vector<std::string> expected_cells = split(expected_rows[row], ',');
    for (std::size_t column = 0; column < columns.size(); ++column) {
      if (cells.at(column) == expected_cells.at(column)) continue;
      const double wanted = std::stod(expected_cells[column]);
      const double error = std::abs(std::stod(cells[column]) - wanted) / std::max(std::abs(wanted), 1.0);
      if (error <= tolerance) continue;
      return ::testing::AssertionFailure() << fmt::format("particle {} has {} = {}, not {}", expected_cells[0],
                                                          columns[column], cells[column], expected_cells[column]);
    }
  }
  return ::testing::AssertionSuccess();
}

using States = Snapshot;

TEST_P(States, MatchTheReferences) {
  const std::string& scene = GetParam();
  const double tolerance = is_on_lavapipe() ? lavapipe_tolerance : portable_tolerance;
  const std::string simulate = fmt::format("simulate '{}' --time 0.5", source("scenes/" + scene + ".toml").string());
  const std::string counts = mote(simulate);
  const auto emitters = nlohmann::json::parse(counts).at("emitters");
  EXPECT_EQ(emitters, nlohmann::json::parse(reference("states/" + scene + ".json", counts)).at("emitters"));

  for (const nlohmann::json& emitter : emitters) {
    const auto name = emitter.at("name").get<std::string>();
    SCOPED_TRACE(name);
    ASSERT_GT(emitter.at("alive").get<int>(), 0);
    mote(fmt::format("{} --emitter {} -o state.csv", simulate, name));
    const std::string state = read("state.csv");
    EXPECT_TRUE(same_particles(state, reference(fmt::format("states/{}.{}.csv", scene, name), state), tolerance));
  }
}

INSTANTIATE_TEST_SUITE_P(Scenes, States, ::testing::ValuesIn(effects_in(MOTE_SNAPSHOTS "/scenes")), test_name);

TEST(StateComparison, CatchesAllButRounding) {
  const auto matches = [](const std::string& actual) {
    return same_particles(actual, "id,x,lifetime\n7,0.5,inf\n", lavapipe_tolerance);
  };
  EXPECT_TRUE(matches("id,x,lifetime\n7,0.500001,inf\n"));
  for (const char* rows : {"7,0.5001,inf\n", "7,nan,inf\n", "7,0.5,9\n", "8,0.5,inf\n", ""})
    EXPECT_FALSE(matches(std::string("id,x,lifetime\n") + rows)) << rows;
  EXPECT_FALSE(matches("id,y,lifetime\n7,0.5,inf\n"));
}

}  // namespace
}  // namespace mote::test
