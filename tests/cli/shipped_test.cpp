// The effects and the benchmark that come with mote.
#include <nlohmann/json.hpp>

#include "command_line.hpp"

namespace mote::test {
namespace {

using Json = nlohmann::json;
using Shipped = CommandLine;
using Bench = CommandLine;

// tests/snapshots renders each of them.
TEST_F(Shipped, EveryEffectIsListedAndChecksByName) {
  const std::string info = mote("info");
  const std::string heading = "shipped effects: ";
  std::string list = split(info.substr(info.find(heading) + heading.size()), '\n').at(0);
  std::erase(list, ' ');
  const std::vector<std::string> names = split(list, ',');
  ASSERT_THAT(names, ::testing::IsSupersetOf({"embers", "swarm", "trails"}));

  for (const std::string& name : names) EXPECT_EQ(mote("check " + name), name + ": ok\n");
}

void expect_timings(const Json& timings) {
  EXPECT_GT(timings.at("frame_ms").get<double>(), 0);
  EXPECT_GT(timings.at("passes_ms").at("simulate").get<double>(), 0);
}

TEST_F(Bench, ReportsTheStandardScenesAsJson) {
  const Json report = Json::parse(mote("bench --json --count 2000 --size 128x72 --scene points --scene sprites-4"));
  EXPECT_NE(report.at("adapter").get<std::string>(), "");
  EXPECT_EQ(report.at("size"), Json::array({128, 72}));
  ASSERT_GE(report.at("scenes").size(), 2U);
  for (const Json& scene : report.at("scenes")) {
    SCOPED_TRACE(scene.at("name").get<std::string>());
    EXPECT_NEAR(scene.at("alive").get<double>(), 2000, 200);
    EXPECT_GE(scene.at("state_bytes_per_particle").get<double>(), 32);
    EXPECT_GE(scene.at("total_bytes_per_particle"), scene.at("state_bytes_per_particle"));
    EXPECT_GT(scene.at("copy_ms").get<double>(), 0);
    expect_timings(scene.at("mote"));
    expect_timings(scene.at("textbook"));
  }
}

TEST_F(Bench, EveryStandardSceneHasItsParticles) {
  const Json report = Json::parse(mote("bench --json --count 2000 --size 32x18 --fps 10"));
  std::map<std::string, double> alive;
  for (const Json& scene : report.at("scenes")) alive[scene.at("name")] = scene.at("alive");
  for (const auto& [name, count] : {std::pair("perspective", 2000), {"undying-x10", 20'000}, {"instances", 200}})
    EXPECT_NEAR(alive.at(name), count, 0.1 * count) << name;
  expect_refusal("bench --scene point", bad_usage, "points, sprites-4");
}

TEST_F(Bench, TimesTheUsersOwnEffectsEvenEmptyOnes) {
  write("a.toml", "[[emitter]]\nlifetime = 0.5\nbursts = [{ count = 50 }]");
  write("empty.toml", "[[emitter]]");
  const std::string table = mote("bench a.toml empty.toml --size 32x32 --time 0.1 --draw compute");
  for (const char* piece : {"a.toml: 50 alive", "empty.toml: 0 alive", "simulate", "copy", " ms"}) {
    EXPECT_THAT(table, HasSubstr(piece));
  }
}

}  // namespace
}  // namespace mote::test
