// Child processes: their arguments, environment, input, output and end.
#include "common/process.hpp"

#include <gmock/gmock.h>

#include <chrono>
#include <csignal>
#include <numeric>
#include <thread>

#include "common/error.hpp"
#include "platform/environment.hpp"
#include "platform/paths.hpp"
#include "platform/stdio.hpp"
#include "support/folder.hpp"

namespace mote::test {
namespace {

using testing::HasSubstr;

// NOLINTNEXTLINE(misc-multiple-inheritance): a fixture gives its tests the members of its bases.
struct Processes : testing::Test, Folder {
  Processes() {
    platform::prepare_stdio();
    std::iota(large_input.begin(), large_input.end(), 0);
  }

  /// The message of the failure, or nothing.
  static std::string run(const std::vector<std::string>& arguments, std::span<const std::uint8_t> input = {}) {
    try {
      app::Process process(arguments);
      process.write(input);
      process.finish();
      return "";
    } catch (const app::Error& error) {
      return error.what();
    }
  }

  std::string child = platform::executable_path().replace_filename(MOTE_TEST_CHILD).string();
  std::string saved = path("résultat 火.txt").string();
  std::vector<std::uint8_t> large_input = std::vector<std::uint8_t>(16 << 20);  ///< More than any pipe holds.
};

TEST_F(Processes, ArgumentsArriveUnchanged) {
  EXPECT_EQ(run({child, "save-arguments", saved, "été 火 🔥", R"("a" \" b\)", "$(x) %PATH% &"}), "");
  EXPECT_EQ(read("résultat 火.txt"), R"(été 火 🔥|"a" \" b\|$(x) %PATH% &)");
}

TEST_F(Processes, VariablesArriveUnchanged) {
  platform::set_env("MOTE_TEST_VARIABLE", "été 火");
  EXPECT_EQ(run({child, "save-variable", saved, "MOTE_TEST_VARIABLE"}), "");
  EXPECT_EQ(read(saved), "été 火");
  platform::set_env("MOTE_TEST_VARIABLE", "");
  EXPECT_EQ(std::getenv("MOTE_TEST_VARIABLE"), nullptr);
}

TEST_F(Processes, InputArrivesUnchanged) {
  EXPECT_EQ(run({child, "save-input", saved}, large_input), "");
  EXPECT_TRUE(read(saved) == std::string(large_input.begin(), large_input.end()));
}

TEST_F(Processes, AProgramKnowsWhereItIs) {
  const std::filesystem::path copy = path(MOTE_TEST_CHILD);
  std::filesystem::copy_file(child, copy);
  EXPECT_EQ(run({copy.string(), "save-path", saved}), "");
  EXPECT_EQ(read(saved), std::filesystem::canonical(copy).string());
}

TEST_F(Processes, FailuresAreExplained) {
  EXPECT_THAT(run({"mote-no-such-program"}), HasSubstr("mote-no-such-program, which is not on PATH"));
  EXPECT_THAT(run({child, "exit", "3"}), HasSubstr("failed"));
  EXPECT_THAT(run({child, "print", "disque plein 火"}), HasSubstr("failed: disque plein 火\n"));
  EXPECT_THAT(run({child, "print", "bad option"}, large_input), HasSubstr("ended early: bad option\n"));
}

TEST_F(Processes, MuchOutputDoesNotBlockTheInput) {
  const std::string message = run({child, "flood"}, large_input);
  EXPECT_THAT(message, HasSubstr("failed: xxx"));
  EXPECT_LT(message.size(), 4000);
}

TEST_F(Processes, KillingEndsAWriteThatIsBlocked) {
  app::Process process({child, "sleep"});
  std::thread killer([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    process.kill();
  });
  EXPECT_THROW(process.write(large_input), app::Error);
  killer.join();
}

TEST_F(Processes, ExecPassesOnArgumentsOutputAndStatus) {
  const std::string program = std::filesystem::path(child).replace_extension().string();
  EXPECT_EQ(run({child, "exec", program, "save-arguments", saved, "été 火"}), "");
  EXPECT_EQ(read(saved), "été 火");
  EXPECT_THAT(run({child, "exec", program, "print", "hello"}), HasSubstr("failed: hello"));
  EXPECT_THAT(run({child, "exec", program, "exit", "3"}), testing::EndsWith("failed\n"));
  EXPECT_THAT(run({child, "exec", program + "-missing"}), HasSubstr("failed: mote: "));
}

#ifndef _WIN32
TEST_F(Processes, AChildIgnoresAHangupIfItsParentDoes) {
  const auto previous = std::signal(SIGHUP, SIG_DFL);
  EXPECT_THAT(run({child, "hang-up"}), HasSubstr("failed"));
  std::signal(SIGHUP, SIG_IGN);
  EXPECT_EQ(run({child, "hang-up"}), "");
  std::signal(SIGHUP, previous);
}
#endif

}  // namespace
}  // namespace mote::test
