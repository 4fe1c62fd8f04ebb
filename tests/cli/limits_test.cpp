// Work that is too large for the adapter or for memory.
#include <regex>

#include "command_line.hpp"

namespace mote::test {
namespace {

class TooLarge : public CommandLine {
protected:
  [[nodiscard]] std::uint32_t longest_side() const {
    const std::string info = mote("info");
    std::smatch match;
    std::regex_search(info, match, std::regex(R"(will be used[^]*?longest side of an image +(\d+))"));
    return static_cast<std::uint32_t>(std::stoul(match[1]));
  }
};

TEST_F(TooLarge, ASideOfAnImage) {
  write("a.toml", "[[emitter]]");
  const std::uint32_t side = longest_side();
  const std::string limit = fmt::format("limit of {} pixels", side);
  expect_refusal(fmt::format("render a.toml -o a.png --size {}x1", side + 1), bad_input, limit);
  expect_refusal("render a.toml -o a.png --size 4294967295x4294967295", bad_input, limit);
  expect_refusal(fmt::format("bench a.toml --json --size 1x{}", side + 1), bad_input, limit);
  mote(fmt::format("render a.toml -o a.png --time 0 --size {}x1", side));
  EXPECT_THAT(files(), ElementsAre("a.png", "a.toml"));
}

TEST_F(TooLarge, AnImageWhoseBuffersDoNotFit) {
  // Each liquid has images of its own, 1.5 GiB of them at a side of 8,192.
  std::string text;
  for (int i = 0; i < 256; ++i)
    text += fmt::format("{}[[emitter.draw]]\ntype = 'liquid'\n", i % 16 == 0 ? "[[emitter]]\nrate = 9\n" : "");
  write("a.toml", text);
  expect_refusal(fmt::format("render a.toml -o a.png --draw compute --size {0}x{0}", longest_side() / 2), bad_input,
                 "limit");
}

TEST_F(TooLarge, ACapacity) {
  // Two terabytes of state.
  std::string text = "[[emitter]]\ncapacity = 2_000_000_000\n";
  for (int i = 0; i < 32; ++i) text += fmt::format("attributes.a{} = 'vec4f(time)'\n", i);
  write("a.toml", text);
  expect_refusal("simulate a.toml -o a.csv", bad_input, "a.toml:2:12: a capacity of 2000000000 would need");
  expect_refusal("render a.toml -o a.png", bad_input, "the limit is");
}

}  // namespace
}  // namespace mote::test
