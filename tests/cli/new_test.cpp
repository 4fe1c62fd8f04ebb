// Starting an effect, and the schema as a TOML editor reads it.
#include <sys/wait.h>

#include "command_line.hpp"
#include "common/effect_file.hpp"

namespace mote::test {
namespace {

using New = CommandLine;

struct JsonSchema : CommandLine {
  /// Taplo is what the usual editors' TOML extensions run.
  [[nodiscard]] testing::AssertionResult accepts(const std::string& text) const {
    write("tried.toml", text.starts_with("#:") ? text : "#:schema mote.schema.json\n" + text);
    int wait_status = 0;
    waitpid(start({MOTE_TAPLO, "lint", "tried.toml"}, "taplo", {}), &wait_status, 0);
    return testing::AssertionResult(wait_status == 0) << read(aside("taplo.err"));
  }
};

TEST_F(New, WritesAnEffectThatShowsSomething) {
  EXPECT_EQ(mote("new 'my effects/été'"), "my effects/été.toml\n");
  EXPECT_THAT(files(), ElementsAre("my effects/mote.schema.json", "my effects/été.toml"));
  mote("render 'my effects/été.toml' --time 0.5 --size 64x64 -o a.png");
  EXPECT_GT(pixel_at(picture("a.png"), 32, 32)[0], 100);
}

TEST_F(New, StartsFromAnyTemplate) {
  for (const std::string& name : app::template_effects()) {
    mote(fmt::format("new {0} --template {0}", name));
    EXPECT_TRUE(read(name + ".toml").ends_with(app::EffectFile::open("templates/" + name).text));
    EXPECT_EQ(to_string(check_effect(app::EffectFile::open(path(name + ".toml").string()).source())), "");
    EXPECT_TRUE(app::shipped_files().contains("thumbnails/templates/" + name + ".png")) << name;
  }
  expect_refusal("new a --template fountian", bad_usage, "the templates are burst, ");
}

TEST_F(New, ReplacesNothing) {
  write("mine.toml", "precious");
  expect_refusal("new mine", bad_input, "exists");
  expect_refusal("new mine.toml", bad_input, "exists");
  expect_refusal("new folder/", bad_usage, "not a name");
}

TEST_F(JsonSchema, TakesGoodFilesAndNotBadOnes) {
  if (std::string_view(MOTE_TAPLO).ends_with("NOTFOUND")) GTEST_SKIP() << "this needs taplo";
  mote("new a");
  EXPECT_EQ(read("mote.schema.json"), mote("schema"));
  EXPECT_TRUE(accepts(read("a.toml")));
  EXPECT_TRUE(accepts(read(MOTE_EVERYTHING)));
  for (const std::string& name : app::shipped_effects()) EXPECT_TRUE(accepts(app::EffectFile::open(name).text)) << name;
  for (const std::string keys : {"rat = 1", "lifetime = { min = 1 }", "spawn = [{ type = 'sphere', raduis = 1 }]",
                                 "update = [{ type = 'sphere' }]", "draw = { shape = 'round' }", "capacity = 'time'"}) {
    EXPECT_FALSE(accepts("[[emitter]]\n" + keys)) << keys;
  }
}

}  // namespace
}  // namespace mote::test
