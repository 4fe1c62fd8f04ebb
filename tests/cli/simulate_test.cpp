#include <algorithm>
#include <bit>
#include <nlohmann/json.hpp>

#include "command_line.hpp"

namespace mote::test {
namespace {

using Json = nlohmann::json;

class Simulate : public CommandLine {
protected:
  [[nodiscard]] std::string csv_of(const std::string& arguments) const {
    mote(fmt::format("simulate {} -o out.csv", arguments));
    return read("out.csv");
  }

  /// The CSV's rows, less its header. Each cell is read as the f32 that it stands for.
  [[nodiscard]] std::vector<std::vector<float>> rows_of(const std::string& arguments) const {
    const std::vector<std::string> lines = split(csv_of(arguments), '\n');
    std::vector<std::vector<float>> rows;
    for (std::size_t i = 1; i < lines.size(); ++i) {
      std::vector<float>& row = rows.emplace_back();
      for (const std::string& cell : split(lines[i], ',')) row.push_back(std::stof(cell));
    }
    return rows;
  }
};

constexpr std::string_view cloud = R"(
view.camera = { type = "pixels" }
[[emitter]]
rate = 200
lifetime = { min = 0.3, max = 2 }
attributes = { spin = { min = -1e-9, max = 1e-9 } }
position = 'viewport * vec2f(random(), random())'
update = [
  { type = "attract", center = "pointer", strength = 900, when = "pointer_active" },
  { type = "collide_sphere", center = "pointer", radius = 100, bounce = 1 },
]
)";

TEST_F(Simulate, PrintsCountsAsJsonAndWarnsOfDropsOnStderr) {
  write("a.toml", R"(emitter = [
    { name = 'the "big" one', capacity = 100, lifetime = 5, bursts = [{ count = 1000 }] },
    { lifetime = 0.75, bursts = [{ count = 10 }, { time = 0.5, count = 20 }] },
  ])");
  const Outcome outcome = run("simulate a.toml --time 1");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(Json::parse(outcome.out), Json::parse(R"({"time": 1, "emitters": [
    {"name": "the \"big\" one", "alive": 100, "spawned": 100, "dropped": 900},
    {"name": "emitter1", "alive": 20, "spawned": 30, "dropped": 0}]})"));
  EXPECT_THAT(outcome.err, HasSubstr("dropped 900"));
  EXPECT_THAT(files(), ElementsAre("a.toml"));
}

TEST_F(Simulate, StopsAtTheLastStepThatEndsInTime) {
  write("a.toml", "steps_per_second = 10\n[[emitter]]\nlifetime = 9\nbursts = [{ count = 1 }]");
  EXPECT_EQ(Json::parse(mote("simulate a.toml --time 0"))["emitters"][0]["alive"], 1);
  EXPECT_EQ(Json::parse(mote("simulate a.toml --time 0.3"))["time"], 0.3);
  EXPECT_EQ(Json::parse(mote("simulate a.toml --time 0.39 --fps 7"))["time"], 0.3);
}

TEST_F(Simulate, CsvHasTheFixedColumnsAndFullPrecision) {
  write("a.toml", R"([[emitter]]
bursts = [{ count = 2 }]
lifetime = inf
position = [1.0000001, -16777215, 1.2345678e-20]
attributes = { spin = "p.id", tint = "#f00" })");
  EXPECT_THAT(csv_of("a.toml --time 0"), StartsWith("id,x,y,z,vx,vy,vz,age,lifetime,spin,tint.r,tint.g,tint.b\n"));
  const auto rows = rows_of("a.toml --time 0.5");
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_THAT(rows[1], ElementsAre(1, 1.0000001F, -16777215.0F, 1.2345678e-20F, 0, 0, 0, 0.5F,
                                   std::numeric_limits<float>::infinity(), 1, 1, 0, 0));
}

TEST_F(Simulate, PlyHoldsTheSameBitsAsCsv) {
  write("a.toml", cloud);
  const auto rows = rows_of("a.toml --time 1");
  const Json report = Json::parse(mote("simulate a.toml --time 1 -o a.PLY"));
  ASSERT_GT(rows.size(), 100U);
  EXPECT_EQ(report["emitters"][0]["alive"], rows.size());

  std::string expected = fmt::format("ply\nformat binary_little_endian 1.0\nelement vertex {}\n", rows.size());
  for (const std::string& name : split("x y z vx vy vz age lifetime spin", ' ')) {
    expected += fmt::format("property float {}\n", name);
  }
  expected += "property uint id\nend_header\n";
  const auto append = [&](auto word) { expected.append(std::bit_cast<std::array<char, 4>>(word).data(), 4); };
  for (const std::vector<float>& row : rows) {
    std::for_each(row.begin() + 1, row.end(), append);
    append(static_cast<std::uint32_t>(row[0]));
  }
  EXPECT_EQ(read("a.PLY"), expected);
}

TEST_F(Simulate, WritesTheFirstEmitterOrTheOneNamed) {
  write("a.toml", "emitter = [{ name = 'none' }, { name = 'three', bursts = [{ count = 3 }] }]");
  EXPECT_EQ(csv_of("a.toml --time 0"), "id,x,y,z,vx,vy,vz,age,lifetime\n");
  EXPECT_EQ(rows_of("a.toml --time 0 --emitter three").size(), 3U);
  expect_refusal("simulate a.toml --emitter four -o out.csv", bad_usage, "none, three");
}

TEST_F(Simulate, GivesTheSameBitsAtAnyFrameRate) {
  write("a.toml", cloud);
  const std::string pointed = "a.toml --time 1 --pointer 0.11:0,0 --pointer 0.57:900,200 --pointer 0.9:300,700";
  const std::string at_sixty = csv_of(pointed);
  for (const char* fps : {"1", "23.976", "30", "144"}) {
    EXPECT_TRUE(csv_of(fmt::format("{} --fps {}", pointed, fps)) == at_sixty) << fps;
  }
  const std::string untouched = csv_of("a.toml --time 1");
  EXPECT_TRUE(untouched != at_sixty);
  EXPECT_TRUE(csv_of("a.toml --time 1 --fps 0.7") == untouched);
}

TEST_F(Simulate, EffectsSeeThePointersPathAndTheSize) {
  write("a.toml", R"(view.camera = { type = "pixels" }
[[emitter]]
bursts = [{ count = 1 }]
lifetime = inf
attributes = { at = [0, 0, 0], size = "viewport" }
update = [{ type = "set", at = 'vec3f(pointer.xy, f32(pointer_active))' }])");
  const auto seen_at = [&](double time) {
    const auto rows = rows_of(fmt::format("a.toml --size 200x100 --pointer 2:90,60 --pointer 1:10,20 --time {}", time));
    return std::vector(rows.at(0).begin() + 9, rows.at(0).end());
  };
  const auto near = [](float x) { return ::testing::FloatNear(x, 1e-3F); };
  EXPECT_EQ(seen_at(0.5).at(2), 0);
  EXPECT_THAT(seen_at(1.25), ElementsAre(near(30), near(30), 1, 200, 100, 0));
  EXPECT_THAT(seen_at(3), ElementsAre(near(90), near(60), 1, 200, 100, 0));
}

TEST_F(Simulate, SeedOverridesTheFilesSeed) {
  write("a.toml", cloud);
  write("seven.toml", fmt::format("seed = 7{}", cloud));
  const std::string seven = csv_of("seven.toml --time 0.2");
  EXPECT_EQ(csv_of("a.toml --time 0.2 --seed 7"), seven);
  EXPECT_NE(csv_of("seven.toml --time 0.2 --seed 0"), seven);
}

TEST_F(Simulate, SetChangesParams) {
  write("a.toml", R"(params = { heat = { default = 1, max = 3 }, wind = [0, 0, 0], tint = "#000" }
[[emitter]]
bursts = [{ count = 1 }]
position = "params.wind"
velocity = "params.tint"
lifetime = "params.heat")");
  EXPECT_THAT(rows_of("a.toml --time 0 --set heat=2 --set wind=4,-5 --set tint=#0f0").at(0),
              ElementsAre(0, 4, -5, 0, 0, 1, 0, 0, 2));
  expect_refusal("simulate a.toml --set haet=2", bad_usage, "did you mean 'heat'?");
  expect_refusal("simulate a.toml --set heat=4", bad_usage, "to 3");
  expect_refusal("simulate a.toml --set heat=1,2", bad_usage, "takes 1 number, not 2");
  expect_refusal("simulate a.toml --set heat=hot", bad_usage, "'hot' is not a number");
}

}  // namespace
}  // namespace mote::test
