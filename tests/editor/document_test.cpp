// Unsaved changes are never lost: not to a change on disk, to opening another file, or on exit.
#include "editor/document.hpp"

#include <gmock/gmock.h>

#include "common/error.hpp"
#include "common/exit_hook.hpp"
#include "common/log.hpp"
#include "editor/thumbnail.hpp"
#include "support/folder.hpp"

namespace mote::editor {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

// NOLINTNEXTLINE(misc-multiple-inheritance): a fixture gives its tests the members of its bases.
struct Documents : testing::Test, test::Folder {
  Documents() { write("a.toml", "seed = 1\n"); }

  [[nodiscard]] Document open(const std::string& name = "a.toml") const {
    return {path(name).string(), aside("unsaved")};
  }

  static void change(Document& document, const std::string& text) {
    document.edit(text);
    document.end_undo_group();
  }

  /// File watching is debounced, so a change takes two polls.
  static void settle(Document& document) {
    document.poll();
    document.poll();
  }
};

TEST_F(Documents, GroupedEditsAreOneUndo) {
  Document document = open();
  document.edit("seed = 2\n");
  change(document, "seed = 3\n");
  change(document, "seed = 4\n");
  document.undo();
  EXPECT_EQ(document.text(), "seed = 3\n");
  document.undo();
  EXPECT_FALSE(document.is_unsaved() || document.can_undo());
  document.redo();
  EXPECT_EQ(document.text(), "seed = 3\n");
  change(document, "seed = 5\n");
  EXPECT_FALSE(document.can_redo());
}

TEST_F(Documents, SavingKeepsLinksAndPermissionsAndLeavesNothingElse) {
#ifdef _WIN32
  GTEST_SKIP() << "Windows has no such permissions, and creating a symlink needs a privilege";
#endif
  fs::create_symlink("a.toml", path("link.toml"));
  fs::permissions(path("a.toml"), fs::perms::owner_read | fs::perms::owner_write);
  Document document = open("link.toml");
  change(document, "seed = 2\n");
  EXPECT_TRUE(document.save());
  EXPECT_EQ(read("a.toml"), "seed = 2\n");
  EXPECT_EQ(fs::status(path("a.toml")).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_THAT(files(), ElementsAre("a.toml"));
  document.take_reload_request();
  settle(document);
  EXPECT_FALSE(document.is_unsaved() || document.has_conflict() || document.take_reload_request());
}

TEST_F(Documents, ReloadsAfterInPlaceAndRenameSaves) {
  Document document = open();
  write("a.toml", "seed = 22\n");
  settle(document);
  EXPECT_EQ(document.text(), "seed = 22\n");

  fs::rename(path("a.toml"), path("a.toml~"));
  settle(document);
  EXPECT_TRUE(document.is_unsaved()) << "the text is now nowhere else";
  write("new", "seed = 333\n");
  fs::rename(path("new"), path("a.toml"));
  settle(document);
  EXPECT_EQ(document.text(), "seed = 333\n");
  EXPECT_FALSE(document.is_unsaved() || document.has_conflict());
}

TEST_F(Documents, AConflictLosesNeitherVersion) {
  for (const bool keeps_mine : {true, false}) {
    write("a.toml", "seed = 1\n");
    Document document = open();
    change(document, "mine = 1\n");
    write("a.toml", "theirs = 1\n");
    EXPECT_FALSE(document.save()) << "even before the change was noticed";
    EXPECT_TRUE(document.has_conflict());
    EXPECT_EQ(read("a.toml"), "theirs = 1\n");
    keeps_mine ? document.keep_mine() : document.load_from_disk();
    EXPECT_EQ(document.text(), keeps_mine ? "mine = 1\n" : "theirs = 1\n");
    EXPECT_TRUE(document.save());
    document.undo();
    EXPECT_EQ(document.text(), keeps_mine ? "theirs = 1\n" : "mine = 1\n");
  }
}

TEST_F(Documents, WatchesTheFilesThatALoadAskedFor) {
  Document document = open();
  document.take_reload_request();
  EXPECT_FALSE(document.source().read_text(path("late.wgsl").string()));
  write("other.wgsl", "x");
  settle(document);
  EXPECT_FALSE(document.take_reload_request());
  write("late.wgsl", "x");
  settle(document);
  EXPECT_TRUE(document.take_reload_request());
}

TEST_F(Documents, UnsavedChangesAreRecoveredAfterACrash) {
  Document killed = open();
  change(killed, "seed = 2\n");
  killed.poll();

  Document undecided = open();
  undecided.poll();
  Document next = open();
  ASSERT_TRUE(next.has_recovered());
  next.restore_recovered();
  EXPECT_EQ(next.text(), "seed = 2\n");
  EXPECT_TRUE(next.save());
  EXPECT_FALSE(open().has_recovered());
  EXPECT_TRUE(fs::is_empty(aside("unsaved")));
}

TEST_F(Documents, ExitAutosavesAnOpenUndoGroupButNothingSavedOrDiscarded) {
  Document document = open();
  change(document, "seed = 2\n");
  ASSERT_TRUE(document.save());
  EXPECT_EXIT(app::exit_now(""), testing::ExitedWithCode(1), "^$");
  change(document, "seed = 3\n");
  document.discard_unsaved();
  EXPECT_EXIT(app::exit_now(""), testing::ExitedWithCode(1), "^$");
  EXPECT_FALSE(open().has_recovered());

  // Hooks run newest first. The dying process reads the file back itself, since on Windows it has a folder of its own.
  const app::ExitHook read_back([&] {
    Document next = open();
    next.restore_recovered();
    app::print_stderr("recovered: {}", next.text());
  });
  document.edit("seed = 4\n");
  EXPECT_EXIT(app::exit_now(""), testing::ExitedWithCode(1),
              testing::AllOf(HasSubstr("unsaved changes will be offered"), HasSubstr("recovered: seed = 4")));
}

TEST_F(Documents, AShippedEffectIsSavedWithItsTextures) {
  Document document("swarm", aside("unsaved"));
  EXPECT_TRUE(document.source().read_image("sprites/star.png"));
  EXPECT_THROW(document.save_as(path("a.toml")), app::Error);
  write("taken/sprites/star.png", "mine");
  EXPECT_THROW(document.save_as(path("taken/b.toml")), app::Error);
  document.save_as(path("copy/b.toml"));
  EXPECT_THAT(files(), ElementsAre("a.toml", "copy/b.toml", "copy/sprites/star.png", "taken/sprites/star.png"));
  EXPECT_EQ(read("a.toml"), "seed = 1\n");
  EXPECT_FALSE(document.is_packed() || document.is_unsaved());
}

TEST_F(Documents, AFileFromElsewhereIsCopiedInAndReplacesNothing) {
  Document document = open();
  write("here/own.png", "own");
  EXPECT_EQ(document.import_file({path("here/own.png").string()}), "here/own.png");
  EXPECT_EQ(document.import_file({"sprites/glow.png"}), "sprites/glow.png");
  EXPECT_EQ(read("sprites/glow.png"), app::shipped_files().at("sprites/glow.png"));
  for (const auto& [bytes, name] :
       {std::pair("one", "assets/x.png"), {"two", "assets2/x.png"}, {"one", "assets/x.png"}}) {
    write(aside("x.png").string(), bytes);
    EXPECT_EQ(document.import_file({aside("x.png").string()}), name);
    EXPECT_EQ(read(name), bytes);
  }
}

TEST_F(Documents, ATemplateTakesItsFilesWithItWhenItIsSaved) {
  write(aside("far/tri.obj").string(), "v 0 0 0\nv 3 0 0\nv 0 2 0\nf 1 2 3\n");
  Document document("templates/minimal", aside("unsaved"));
  const std::string name = document.import_file({aside("far/tri.obj").string()});
  const auto with = [](const std::string& file) {
    return fmt::format("emitter.draw = {{ type = 'mesh', file = \"{}\", texture = 'sprites/glow.png' }}", file);
  };
  change(document, with(name));
  change(document, with(name) + "\n");
  document.undo();
  EXPECT_EQ(to_string(check_effect(document.source())), "");
  EXPECT_EQ(document.file_bounds(name, KeyInfo::File::mesh).value_or(Extent{}).high, glm::vec3(3, 2, 0));
  document.save_as(path("new/b.toml"));
  EXPECT_EQ(read("new/b.toml"), with("assets/tri.obj"));
  EXPECT_THAT(files(), ElementsAre("a.toml", "new/assets/tri.obj", "new/b.toml", "new/sprites/glow.png"));
  EXPECT_FALSE(document.is_unsaved());
  document.undo();
  document.redo();
  document.redo();
  EXPECT_EQ(document.text(), with("assets/tri.obj") + "\n");
}

TEST_F(Documents, ThumbnailsShowImagesAndMeshes) {
  const Image flag = app::unwrap(make_thumbnail({"sprites/flag.png"}, 32));
  EXPECT_LE(flag.size.width, 32);
  EXPECT_LT(flag.size.height, flag.size.width);
  const Image rock = app::unwrap(make_thumbnail({"meshes/rock.obj"}, 32));
  EXPECT_EQ(rock.rgba.at(3), 0);
  EXPECT_EQ(rock.rgba.at((4 * ((16 * 32) + 16)) + 3), 255);
  write("bad.png", "not a picture");
  EXPECT_FALSE(make_thumbnail({path("bad.png").string()}, 32));
}

}  // namespace
}  // namespace mote::editor
