// What is left after a signal, a full disk, a hung shader or a lost device.
#include <sys/resource.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>

#include "common/files.hpp"
#include "common/gpu.hpp"
#include "export_fixture.hpp"

namespace mote::test {
namespace {

/// A render that would take hours, and is interrupted once it has begun to write.
struct Interrupted : Export {
  void expect_only_whole_files(const std::string& output, const std::function<void(pid_t)>& interrupt,
                               const std::string& message) {
    using namespace std::chrono_literals;
    write("old.webm", "old");
    const pid_t child = start(
        command(MOTE_PROGRAM, fmt::format("render a.toml -o {} --size 64x48 --duration 9999", output)), "run", {});
    const auto has_begun = [&] {
      return output == "old.webm" ? files().size() > 3 : std::filesystem::exists(path("9.png"));
    };
    for (int waited = 0; !has_begun() && waited < 6000; ++waited) std::this_thread::sleep_for(10ms);
    interrupt(child);
    int wait_status = 0;
    waitpid(child, &wait_status, 0);
    EXPECT_TRUE(WIFEXITED(wait_status) && WEXITSTATUS(wait_status) == bad_input);
    EXPECT_THAT(read(aside("run.err")), HasSubstr(message));
    EXPECT_EQ(read("old.webm"), "old");
    for (const std::string& name : files()) {
      EXPECT_TRUE(name.ends_with(".toml") || name == "old.webm" ||
                  (name.ends_with(".png") && picture(name).size.width == 64))
          << name;
    }
  }
};

TEST_F(Interrupted, AVideoByCtrlC) {
  expect_only_whole_files("old.webm", [](pid_t child) { kill(child, SIGINT); }, "interrupted");
}

TEST_F(Interrupted, ASequenceByAScheduler) {
  expect_only_whole_files("%d.png", [](pid_t child) { kill(child, SIGTERM); }, "interrupted");
}

#ifdef __linux__
TEST_F(Interrupted, ASequenceByAFullDisk) {
  const auto fill_disk = [](pid_t child) {
    const rlimit limit{160, 160};
    prlimit(child, RLIMIT_FSIZE, &limit, nullptr);
  };
  expect_only_whole_files("%d.png", fill_disk, "cannot write");
}
#endif

/// A video whose shader never returns, from its first second on.
struct Hung : Export {
  Hung() {
    write("endless.wgsl", endless_module);
    write("a.toml",
          "modules = ['endless.wgsl']\n[[emitter]]\nrate = 60\nupdate = [{ type = 'endless', go = 'time > 1.0' }]");
  }

  /// Its ffmpeg records its process id once a frame has come, and never ends by itself.
  [[nodiscard]] pid_t start_render(const std::map<std::string, std::string>& environment = {}) const {
    Conditions conditions = with_fake_ffmpeg(fmt::format(
        "head -c 1 >/dev/null; echo $$ >{0}.new; mv {0}.new {0}; exec sleep 600", aside("ffmpeg.id").string()));
    conditions.environment.insert(environment.begin(), environment.end());
    return start(command(MOTE_PROGRAM, "render a.toml -o a.mp4 --size 8x8 --duration 9 --fps 4"), "run", conditions);
  }

  /// The program's own alarm kills it two seconds after a signal, which would fail this.
  void expect_clean_failure(pid_t child, const std::string& message) const {
    using namespace std::chrono_literals;
    int wait_status = 0;
    for (int waited = 0; waitpid(child, &wait_status, WNOHANG) == 0; ++waited) {
      if (waited == 6000) kill(child, SIGKILL);
      std::this_thread::sleep_for(10ms);
    }
    EXPECT_TRUE(WIFEXITED(wait_status) && WEXITSTATUS(wait_status) == bad_input) << wait_status;
    EXPECT_THAT(read(aside("run.err")), HasSubstr(message));
    EXPECT_THAT(read(aside("run.err")), Not(HasSubstr("stack backtrace")));
    EXPECT_THAT(files(), ElementsAre("a.toml", "endless.wgsl", "spark.toml"));
  }

protected:
  void SetUp() override {
    if (run("simulate spark.toml --time 0").err.find("lavapipe") == std::string::npos)
      GTEST_SKIP() << "this would hang a real GPU";
  }
};

TEST_F(Hung, ASignalEndsItAndLeavesNothing) {
  using namespace std::chrono_literals;
  const pid_t child = start_render();
  for (int waited = 0; !std::filesystem::exists(aside("ffmpeg.id")) && waited < 6000; ++waited)
    std::this_thread::sleep_for(10ms);
  std::this_thread::sleep_for(300ms);
  kill(child, SIGTERM);
  expect_clean_failure(child, "mote: interrupted");
  EXPECT_NE(kill(std::stoi(read(aside("ffmpeg.id"))), 0), 0) << "ffmpeg is still running";
}

// Mesa loses the device when a wait takes longer than this, as a driver's watchdog does.
TEST_F(Hung, ALostDeviceIsExplainedAndLeavesNothing) {
  expect_clean_failure(start_render({{"MESA_VK_MAX_TIMEOUT", "3000"}, {"RUST_BACKTRACE", "1"}}),
                       "mote: the GPU device was lost");
}

TEST_F(Export, ADeviceThatIsLostBetweenSubmitsIsExplainedWithNoPanic) {
  const auto lose_device = [&] {
    app::Gpu gpu;
    const app::AtomicFile output(path("a.png"));
    wgpuDeviceDestroy(gpu.device());
    gpu.submit([](WGPUCommandEncoder) {});
  };
  EXPECT_EXIT(lose_device(), testing::ExitedWithCode(bad_input), "mote: the GPU device was lost");
  EXPECT_THAT(files(), ElementsAre("a.toml", "spark.toml"));
}

}  // namespace
}  // namespace mote::test
