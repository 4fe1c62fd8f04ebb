// Effects in ZIP archives.
#include <zip.h>

#include "common/effect_file.hpp"
#include "export_fixture.hpp"

namespace mote::test {
namespace {

struct Archives : Export {
  void write_zip(const std::string& name, const std::map<std::string, std::string_view>& entries) const {
    zip_t* archive = zip_open(path(name).c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const auto& [entry, bytes] : entries) {
      const zip_int64_t index =
          zip_file_add(archive, entry.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
      zip_set_file_compression(archive, index, entry.ends_with(".png") ? ZIP_CM_DEFLATE : ZIP_CM_STORE, 0);
    }
    ASSERT_EQ(zip_close(archive), 0);
  }

  std::string textured = "[emitter]\nbursts = [{ count = 1 }]\ndraw = { texture = './sprites/été.png', size = 4 }\n";
  std::string_view texture = app::shipped_files().at("sprites/flag.png");
};

TEST_F(Archives, RenderAsTheirFilesDo) {
  write("b.toml", textured);
  write("sprites/été.png", texture);
  const std::string flags = " --time 0.1 --size 32x32 -o ";
  mote("render b.toml" + flags + "loose.png");
  std::filesystem::remove_all(path("sprites"));
  write_zip("flat.zip", {{"b.toml", textured}, {"sprites/été.png", texture}, {"sprites/notes.toml", ""}});
  write_zip("Folder.ZIP", {{"top/b.toml", textured}, {"top/sprites/été.png", texture}, {"__MACOSX/._b.toml", ""}});
  for (const std::string name : {"flat.zip", "Folder.ZIP"}) {
    mote(fmt::format("render {}{}zipped.png", name, flags));
    EXPECT_TRUE(picture("zipped.png") == picture("loose.png")) << name;
  }
}

TEST_F(Archives, ThatAreWrongSayHow) {
  write_zip("none.zip", {{"a.txt", ""}});
  expect_refusal("simulate none.zip", bad_input, "has no .toml file");
  write_zip("two.zip", {{"a.toml", ""}, {"b.toml", ""}});
  expect_refusal("simulate two.zip", bad_input, "a.toml, b.toml");
  write_zip("bare.zip", {{"b.toml", textured}});
  expect_refusal("simulate bare.zip", bad_input, "not in the archive");
  write("own.png", texture);
  const std::string absolute = fmt::format("emitter.draw.texture = '{}'", path("own.png").string());
  write_zip("outside.zip", {{"b.toml", absolute}});
  expect_refusal("simulate outside.zip", bad_input, "not in the archive");
  std::string bytes = read("bare.zip");
  write("short.zip", bytes.substr(0, 60));
  expect_refusal("simulate short.zip", bad_input, "not a ZIP archive");
  write("flipped.zip", bytes.replace(bytes.find("size = 4"), 8, "size = 5"));
  expect_refusal("simulate flipped.zip", bad_input, "damaged");
}

}  // namespace
}  // namespace mote::test
