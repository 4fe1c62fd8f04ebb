// Unsaved work is never lost: to the disk, to another file, or to the program's end.
#include "editor/draft.hpp"

#include <gmock/gmock.h>

#include "common/error.hpp"
#include "common/exit_hook.hpp"
#include "common/log.hpp"
#include "support/folder.hpp"

namespace mote::editor {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

// NOLINTNEXTLINE(misc-multiple-inheritance): a fixture gives its tests the members of its bases.
struct Drafts : testing::Test, test::Folder {
  Drafts() { write("a.toml", "seed = 1\n"); }

  [[nodiscard]] Draft open(const std::string& name = "a.toml") const { return {path(name).string(), aside("unsaved")}; }

  static void change(Draft& draft, const std::string& text) {
    draft.edit(text);
    draft.finish_gesture();
  }

  /// A change counts once it has been seen twice.
  static void settle(Draft& draft) {
    draft.poll();
    draft.poll();
  }
};

TEST_F(Drafts, AGestureIsOneUndo) {
  Draft draft = open();
  draft.edit("seed = 2\n");
  change(draft, "seed = 3\n");
  change(draft, "seed = 4\n");
  draft.undo();
  EXPECT_EQ(draft.text(), "seed = 3\n");
  draft.undo();
  EXPECT_FALSE(draft.is_unsaved() || draft.can_undo());
  draft.redo();
  EXPECT_EQ(draft.text(), "seed = 3\n");
  change(draft, "seed = 5\n");
  EXPECT_FALSE(draft.can_redo());
}

TEST_F(Drafts, SavingKeepsLinksAndPermissionsAndLeavesNothingElse) {
#ifdef _WIN32
  GTEST_SKIP() << "Windows has no such permissions, and creating a symlink needs a privilege";
#endif
  fs::create_symlink("a.toml", path("link.toml"));
  fs::permissions(path("a.toml"), fs::perms::owner_read | fs::perms::owner_write);
  Draft draft = open("link.toml");
  change(draft, "seed = 2\n");
  EXPECT_TRUE(draft.save());
  EXPECT_EQ(read("a.toml"), "seed = 2\n");
  EXPECT_EQ(fs::status(path("a.toml")).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_THAT(files(), ElementsAre("a.toml"));
  draft.needs_loading();
  settle(draft);
  EXPECT_FALSE(draft.is_unsaved() || draft.has_conflict() || draft.needs_loading());
}

TEST_F(Drafts, FollowsTheDiskHoweverAnEditorSaves) {
  Draft draft = open();
  write("a.toml", "seed = 22\n");
  settle(draft);
  EXPECT_EQ(draft.text(), "seed = 22\n");

  fs::rename(path("a.toml"), path("a.toml~"));
  settle(draft);
  EXPECT_TRUE(draft.is_unsaved()) << "the text is now nowhere else";
  write("new", "seed = 333\n");
  fs::rename(path("new"), path("a.toml"));
  settle(draft);
  EXPECT_EQ(draft.text(), "seed = 333\n");
  EXPECT_FALSE(draft.is_unsaved() || draft.has_conflict());
}

TEST_F(Drafts, AConflictLosesNeitherVersion) {
  for (const bool keeps_mine : {true, false}) {
    write("a.toml", "seed = 1\n");
    Draft draft = open();
    change(draft, "mine = 1\n");
    write("a.toml", "theirs = 1\n");
    EXPECT_FALSE(draft.save()) << "even before the change was noticed";
    EXPECT_TRUE(draft.has_conflict());
    EXPECT_EQ(read("a.toml"), "theirs = 1\n");
    keeps_mine ? draft.keep_mine() : draft.take_disk();
    EXPECT_EQ(draft.text(), keeps_mine ? "mine = 1\n" : "theirs = 1\n");
    EXPECT_TRUE(draft.save());
    draft.undo();
    EXPECT_EQ(draft.text(), keeps_mine ? "theirs = 1\n" : "mine = 1\n");
  }
}

TEST_F(Drafts, WatchesTheFilesThatALoadAskedFor) {
  Draft draft = open();
  draft.needs_loading();
  EXPECT_FALSE(draft.source().read_text(path("late.wgsl").string()));
  write("other.wgsl", "x");
  settle(draft);
  EXPECT_FALSE(draft.needs_loading());
  write("late.wgsl", "x");
  settle(draft);
  EXPECT_TRUE(draft.needs_loading());
}

TEST_F(Drafts, UnsavedWorkOutlivesTheProgram) {
  Draft killed = open();
  change(killed, "seed = 2\n");
  killed.poll();

  Draft undecided = open();
  undecided.poll();
  Draft next = open();
  ASSERT_TRUE(next.has_recovered());
  next.restore_recovered();
  EXPECT_EQ(next.text(), "seed = 2\n");
  EXPECT_TRUE(next.save());
  EXPECT_FALSE(open().has_recovered());
  EXPECT_TRUE(fs::is_empty(aside("unsaved")));
}

TEST_F(Drafts, AnExitInTheMiddleOfAGestureKeepsItAndNothingThatWasSavedOrDiscarded) {
  Draft draft = open();
  change(draft, "seed = 2\n");
  ASSERT_TRUE(draft.save());
  EXPECT_EXIT(app::exit_now(""), testing::ExitedWithCode(1), "^$");
  change(draft, "seed = 3\n");
  draft.discard_unsaved();
  EXPECT_EXIT(app::exit_now(""), testing::ExitedWithCode(1), "^$");
  EXPECT_FALSE(open().has_recovered());

  // Hooks run newest first. The dying process reads the file back itself, since on Windows it has a folder of its own.
  const app::ExitHook read_back([&] {
    Draft next = open();
    next.restore_recovered();
    app::print_stderr("recovered: {}", next.text());
  });
  draft.edit("seed = 4\n");
  EXPECT_EXIT(app::exit_now(""), testing::ExitedWithCode(1),
              testing::AllOf(HasSubstr("unsaved changes will be offered"), HasSubstr("recovered: seed = 4")));
}

TEST_F(Drafts, AShippedEffectIsSavedWithItsTextures) {
  Draft draft("swarm", aside("unsaved"));
  EXPECT_TRUE(draft.source().read_image("sprites/star.png"));
  EXPECT_THROW(draft.save_as(path("a.toml")), app::Error);
  write("taken/sprites/star.png", "mine");
  EXPECT_THROW(draft.save_as(path("taken/b.toml")), app::Error);
  draft.save_as(path("copy/b.toml"));
  EXPECT_THAT(files(), ElementsAre("a.toml", "copy/b.toml", "copy/sprites/star.png", "taken/sprites/star.png"));
  EXPECT_EQ(read("a.toml"), "seed = 1\n");
  EXPECT_FALSE(draft.is_shipped() || draft.is_unsaved());
}

}  // namespace
}  // namespace mote::editor
