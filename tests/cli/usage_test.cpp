// Help, `info`, and command lines that are invalid.
#include "command_line.hpp"

namespace mote::test {
namespace {

using Usage = CommandLine;
using Info = CommandLine;

TEST_F(Usage, HelpNamesEveryCommandAndFlag) {
  const std::string playback = " --size --set --seed --adapter --pointer --fps --time";
  const std::map<std::string, std::string> expected{
      {"", "view new render simulate check bench info schema"},
      {"--help", "render simulate check bench info"},
      {"view --help", "--time --full-quality --json --size --set --seed"},
      {"render --help", "--output --duration --frames --scale --draw" + playback},
      {"simulate --help", "--output --emitter" + playback},
      {"check --help", "--wgsl --adapter"},
      {"bench --help", "--json --count --draw" + playback},
      {"info --help", "--adapter"},
  };
  for (const auto& [arguments, words] : expected) {
    const Outcome help = run(arguments);
    EXPECT_EQ(help.status, 0) << arguments;
    EXPECT_EQ(help.err, "") << arguments;
    for (const std::string& word : split(words, ' ')) EXPECT_THAT(help.out, HasSubstr(word)) << arguments;
  }
}

TEST_F(Usage, AWindowNeedsADisplayAndNothingElseDoes) {
  expect_refusal("view", bad_input, "no display");
  const std::string libraries = run("", {.environment = {{"LD_TRACE_LOADED_OBJECTS", "1"}}}).out;
  EXPECT_THAT(libraries, HasSubstr("libc.so"));
  EXPECT_THAT(libraries, Not(::testing::ContainsRegex("glfw|imgui|X11|xcb|wayland|libGL|SDL")));
}

TEST_F(Usage, Version) { EXPECT_THAT(mote("--version"), ::testing::MatchesRegex("mote [0-9]+\\.[0-9]+\\.[0-9]+\n")); }

TEST_F(Usage, MissingAndUnknownArguments) {
  expect_refusal("rendr", bad_usage, "rendr");
  expect_refusal("render -o a.png", bad_usage, "EFFECT");
  expect_refusal("render embers", bad_usage, "--output");
  expect_refusal("render embers -o a.png --time", bad_usage, "--time");
  expect_refusal("render embers extra -o a.png", bad_usage, "extra");
  expect_refusal("simulate embers --tiem 1", bad_usage, "--tiem");
  expect_refusal("check", bad_usage, "EFFECT");
}

TEST_F(Usage, BadValuesNameTheirFlag) {
  const std::map<std::string, std::string> values{
      {"--time", "-1 nan inf 1e99 soon 1s ''"},
      {"--duration", "0 -1 nan"},
      {"--fps", "0 -30 nan 1e9 24/0 24/ 0/1 1/2/3"},
      {"--frames", "5 5:5 6:5 :5 1: a:b 0:99999999999"},
      {"--size", "64 0x64 64x0 64x x64 64x-1 1.5x2 64x64x64 99999999999x1"},
      {"--seed", "-1 1.5 4294967296"},
      {"--draw", "fast"},
      {"--set", "heat =1"},
      {"--pointer", "1 1:2 1:a,b -1:2,3 1:nan,0 1:2,3,4"},
  };
  for (const auto& [flag, list] : values) {
    for (const std::string& value : split(list, ' ')) {
      expect_refusal(fmt::format("render embers -o a.png {} {}", flag, value), bad_usage, flag);
    }
  }
  expect_refusal("bench --count 0", bad_usage, "--count");
}

TEST_F(Usage, OutputsMustSuitTheJob) {
  expect_refusal("render embers -o a.bmp", bad_usage, ".png");
  expect_refusal("render embers -o ''", bad_usage, ".png");
  expect_refusal("render embers -o a.png --duration 1", bad_usage, "f_%04d.png");
  expect_refusal("render embers -o f_%04d.png", bad_usage, "--duration");
  expect_refusal("render embers -o %d_%d.png --duration 1", bad_usage, "only one place");
  expect_refusal("simulate embers -o a.txt", bad_usage, ".csv or .ply");
}

TEST_F(Usage, FlagsThatContradictEachOther) {
  expect_refusal("render embers -o %d.png --time 1 --duration 1", bad_usage, "--duration");
  expect_refusal("render embers -o %d.png --duration 1 --fps 30 --frames 30:31", bad_usage, "0:30");
  expect_refusal("bench embers --count 2000", bad_usage, "--count");
}

TEST_F(Info, NamesTheAdapterThatWillBeUsedAndItsLimits) {
  const std::string info = mote("info");
  EXPECT_THAT(info, HasSubstr("<- will be used"));
  EXPECT_THAT(info, ::testing::ContainsRegex("largest storage binding +[1-9][0-9]* MiB"));
  EXPECT_THAT(info, ::testing::ContainsRegex("longest side of an image +[1-9][0-9]*"));
}

TEST_F(Info, AnAdapterIsChosenByPartOfItsName) {
  const std::string info = mote("info");
  const std::size_t line = info.rfind('\n', info.find("<- will be used")) + 1;
  EXPECT_EQ(mote(fmt::format("info --adapter '{}'", info.substr(line + 1, 5))), info);
  for (const char* command : {"info", "check embers", "simulate embers", "render embers -o a.png", "bench"}) {
    expect_refusal(fmt::format("{} --adapter abacus", command), bad_input, "nothing matches 'abacus'");
  }
}

#ifdef __linux__
TEST_F(Info, SaysWhatToInstallWhenThereIsNoAdapter) {
  expect_refusal("info", bad_input, "lavapipe", {.environment = {{"VK_DRIVER_FILES", "none.json"}}});
}
#endif

}  // namespace
}  // namespace mote::test
