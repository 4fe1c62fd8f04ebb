// Finding effects, and writing outputs whole or not at all.
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>

#include "command_line.hpp"
#include "common/error.hpp"
#include "common/files.hpp"
#include "common/png.hpp"

namespace mote::test {
namespace {

namespace fs = std::filesystem;

using Inputs = CommandLine;

TEST_F(Inputs, ThatCannotBeReadAreNamed) {
  fs::create_directory(path("folder"));
  write("huge.toml", std::string(max_text_bytes + 1, '\n'));
  write("empty.toml", "");
  expect_refusal("simulate missing.toml", bad_input, "missing.toml: No such file");
  expect_refusal("simulate ember", bad_input, "embers");
  expect_refusal("simulate ./folder", bad_input, "folder: Is a directory");
  expect_refusal("simulate huge.toml", bad_input, "huge.toml: the file is larger than the limit of 1 MiB");
  expect_refusal("simulate empty.toml", bad_input, "empty.toml:1:1: ");
}

TEST_F(Inputs, AFileHidesAShippedEffectOfItsNameButAFolderDoesNot) {
  write("embers", "[[emitter]]\nname = 'mine'");
  fs::create_directory(path("trails"));
  EXPECT_THAT(mote("simulate embers --time 0"), HasSubstr("mine"));
  EXPECT_EQ(mote("check trails"), "trails: ok\n");
}

TEST_F(Inputs, APipeAsAModuleIsRefusedAndNotWaitedFor) {
  write("a.toml", "modules = ['m.wgsl']\n[[emitter]]");
  ASSERT_EQ(mkfifo(path("m.wgsl").c_str(), S_IRUSR | S_IWUSR), 0);
  expect_refusal("check a.toml", bad_input, "a.toml:1:12: cannot read 'm.wgsl'");
}

TEST_F(Inputs, MayHaveSpacesAccentsAndWindowsLineEndings) {
  write("mes effets/été 火.toml",
        "\xEF\xBB\xBFmodules = ['à part/lift.wgsl']\r\n[[emitter]]\r\nbursts = [{ count = 1 }]\r\n"
        "spawn = [{ type = 'lift' }]\r\n");
  write("mes effets/à part/lift.wgsl",
        "\xEF\xBB\xBF//! keys.by.default = 7\r\nfn lift(p: Particle, by: f32) -> Particle {\r\n"
        "  var q = p; // Déjà.\r\n  q.position.y = by;\r\n  return q;\r\n}\r\n");
  mote("simulate 'mes effets/été 火.toml' --time 0 -o 'résultat final/é.csv'");
  EXPECT_THAT(read("résultat final/é.csv"), HasSubstr("\n0,0,7,0,"));
  mote("render 'mes effets/été 火.toml' --size 8x8 --time 0 -o 'résultat final/é.png'");
  EXPECT_EQ(picture("résultat final/é.png").size, (Size{8, 8}));
}

class Outputs : public CommandLine {
protected:
  void SetUp() override {
    CommandLine::SetUp();
    write("a.toml", "[[emitter]]\nbursts = [{ count = 5 }]");
  }

  std::string render = "render a.toml --time 0 --size 8x8 -o ";
  std::string simulate = "simulate a.toml --time 0 -o ";
};

TEST_F(Outputs, MissingFoldersAreMadeAndNothingElseIsLeft) {
  mote(render + "new/deep/a.png");
  mote(simulate + path("other/a.csv").string());
  mote("render a.toml --size 8x8 --duration 1 --fps 2 -o take%d/a.png");
  EXPECT_THAT(files(), ElementsAre("a.toml", "new/deep/a.png", "other/a.csv", "take0/a.png", "take1/a.png"));
}

TEST_F(Outputs, ReplaceOldOnesEvenThroughALink) {
  write("old.csv", "old");
  fs::create_symlink("old.csv", path("link.csv"));
  mote(simulate + "link.csv");
  EXPECT_TRUE(fs::is_symlink(path("link.csv")));
  EXPECT_THAT(read("old.csv"), StartsWith("id,x"));
}

TEST_F(Outputs, ThatCannotBeWrittenAreNamed) {
  fs::create_directory(path("folder.png"));
  fs::create_symlink("loop.csv", path("loop.csv"));
  expect_refusal(render + "folder.png", bad_input, "folder.png: cannot write");
  expect_refusal(render + "a.toml/a.png", bad_input, "a.toml/a.png: cannot write");
  expect_refusal(render + std::string(300, 'n') + ".png", bad_input, "cannot write");
  expect_refusal(simulate + "a.toml/a.csv", bad_input, "a.toml/a.csv: cannot write");
  expect_refusal(simulate + "loop.csv", bad_input, "loop.csv: cannot write");
}

TEST_F(Outputs, AreUnharmedByABadEffect) {
  write("a.toml", "[[emitter]]\nrate = true");
  write("old.png", "old");
  expect_refusal(render + "old.png", bad_input, "a.toml:2:8: ");
  expect_refusal(simulate + "new/a.csv", bad_input, "a.toml:2:8: ");
  EXPECT_FALSE(fs::exists(path("new")));
}

TEST_F(Outputs, NeverReplaceAnInputByAnyName) {
  write("fx/lift.wgsl", "fn lift(p: Particle) -> Particle { return p; }");
  write("fx/m.ply", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
  write("fx/t7.png", app::encode_png({{1, 1}, {9, 9, 9, 255}}));
  write("fx/a.toml",
        "modules = ['lift.wgsl']\n[[emitter]]\nspawn = [{ type = 'mesh', file = 'm.ply' }]\ndraw.texture = 't7.png'");
  fs::create_directory_symlink("fx", path("take3"));
  fs::create_symlink("fx/a.toml", path("effect.csv"));
  fs::create_symlink("fx/lift.wgsl", path("module.mp4"));
  fs::create_hard_link(path("fx/t7.png"), path("f_0020.exr"));

  expect_refusal("render fx/a.toml -o fx/t7.png", bad_input,
                 "fx/a.toml:4:16: cannot read 'fx/t7.png': the output fx/t7.png would replace it");
  for (const std::string flags :
       {"new/../take3/t7.png", "fx/t7.png --sheet 2x2", "fx/t%d.png --duration 999999", "take%d/t7.png --frames 2:4",
        "f_%03d0.exr --duration 1 --resume", "module.mp4 --duration 1"}) {
    expect_refusal("render fx/a.toml -o " + flags, bad_input, "would replace it");
  }
  for (const char* name : {"effect.csv", "./fx/m.ply"})
    expect_refusal(fmt::format("simulate fx/a.toml -o {}", name), bad_input, "would replace it");
  mote("render fx/a.toml -o fx/t%d.png --size 8x8 --frames 6:7");
}

TEST_F(Outputs, AreTheSameWhenStderrIsClosedOrUnread) {
  // An odd size is warned about before anything is opened, and a software adapter while the output is open.
  const std::string video = "render a.toml --size 9x9 --duration 0.1 -o ";
  mote(video + "reference.mp4");
  for (const auto messages : {Conditions::Stderr::closed, Conditions::Stderr::unread}) {
    EXPECT_EQ(run(video + "no_stderr.mp4", {.messages = messages}).status, 0);
    EXPECT_TRUE(read("no_stderr.mp4") == read("reference.mp4"));
    fs::remove(path("no_stderr.mp4"));
  }
}

/// Simulates a full disk.
class FileSizeLimit {
public:
  explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{.rlim_cur = bytes, .rlim_max = before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  FileSizeLimit(const FileSizeLimit&) = delete;
  FileSizeLimit& operator=(const FileSizeLimit&) = delete;
  ~FileSizeLimit() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

private:
  void (*handler_)(int);
  rlimit before_{};
};

// The whole program cannot run under the limit, since lavapipe keeps its memory in a file.
TEST_F(Outputs, AreUnharmedByAWriteThatFailsHalfWay) {
  write("old.csv", "old");
  // The small write fails only when it is flushed.
  for (const std::size_t bytes : {200, 200'000}) {
    const auto overwrite = [&] {
      const FileSizeLimit limit(100);
      app::AtomicFile output(path("old.csv"));
      output.write(std::string(bytes, 'x'));
      output.commit();
    };
    EXPECT_THAT(overwrite, ::testing::ThrowsMessage<app::Error>(HasSubstr("old.csv: cannot write")));
    EXPECT_EQ(read("old.csv"), "old");
    EXPECT_THAT(files(), ElementsAre("a.toml", "old.csv"));
  }
}

TEST_F(Outputs, ToAClosedPipeAreAFailure) {
  for (const char* arguments : {"info", "simulate a.toml --time 0", "check a.toml --wgsl"}) {
    expect_refusal(arguments, bad_input, "cannot write", {.closed_output = true});
  }
}

}  // namespace
}  // namespace mote::test
