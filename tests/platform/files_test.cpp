// Files whose names are not ASCII, and files that are replaced or removed while they are open.
#include "common/files.hpp"

#include <gmock/gmock.h>

#include "common/effect_file.hpp"
#include "common/error.hpp"
#include "common/png.hpp"
#include "platform/files.hpp"
#include "support/folder.hpp"

namespace mote::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

// NOLINTNEXTLINE(misc-multiple-inheritance): a fixture gives its tests the members of its bases.
struct Files : testing::Test, Folder {};

TEST_F(Files, NarrowNamesAreUtf8) {
  app::write_file(path("été/火 🔥.txt").string(), "a\r\nb\n");
  // A name in UTF-16 does not depend on any code page.
  EXPECT_TRUE(fs::exists(path("") / u"\u00E9t\u00E9" / u"\u706B \U0001F525.txt"));
  EXPECT_THAT(files(), ElementsAre("été/火 🔥.txt"));
  EXPECT_EQ(app::unwrap(app::read_file(path("été/火 🔥.txt").string(), 100)), "a\r\nb\n");
}

TEST_F(Files, AnEffectFindsWhatItNames) {
  write("mes effets/été.toml", "modules = ['à part/lift.wgsl']\n[[emitter]]\ndraw.texture = '火.png'");
  write("mes effets/à part/lift.wgsl", "fn lift(p: Particle) -> Particle { return p; }");
  app::EffectFile file = app::EffectFile::open(path("mes effets/été.toml").string());
  EXPECT_THAT(to_string(check_effect(file.source())), testing::HasSubstr("mes effets/火.png"));
  write("mes effets/火.png", app::encode_png({{1, 1}, {9, 9, 9, 255}}));
  EXPECT_EQ(to_string(check_effect(file.source())), "");

  file.forbid_overwriting_inputs({path("mes effets/à part/../火.png").string()});
  EXPECT_THAT(to_string(check_effect(file.source())), testing::HasSubstr("would replace it"));
}

TEST_F(Files, AnOldFileIsReplacedOnlyOnCommit) {
  write("é.txt", "old");
  app::AtomicFile file(path("é.txt"));
  file.write("new");
  EXPECT_EQ(read("é.txt"), "old");
  file.commit();
  EXPECT_EQ(read("é.txt"), "new");
  EXPECT_THAT(files(), ElementsAre("é.txt"));
}

TEST_F(Files, ANewFileIsExclusiveAndCanBeRemovedWhileOpen) {
  app::File file(platform::create_new_file(path("é.part")), std::fclose);
  ASSERT_TRUE(file);
  EXPECT_FALSE(app::File(platform::create_new_file(path("é.part")), std::fclose));
  EXPECT_EQ(errno, EEXIST);
  write("é.part", "from another writer");
  EXPECT_EQ(std::remove(path("é.part").string().c_str()), 0);
  file.reset();
  EXPECT_THAT(files(), ElementsAre());
}

}  // namespace
}  // namespace mote::test
