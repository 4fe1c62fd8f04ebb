// The files that a model or a text names: which may be read, and that the editor sees them change.
#include "editor/document.hpp"
#include "import_support.hpp"
#include "support/folder.hpp"

namespace mote::test {
namespace {

std::string gltf_with_buffer(const std::string& uri) {
  Gltf gltf;
  gltf.root["buffers"][0]["uri"] = uri;
  return gltf.root.dump();
}

/// The path that the host is asked for, or else the refusal.
std::string request_for(const std::string& uri, const std::string& model = "fx/models/a.gltf") {
  std::string requested;
  const Result<Model> result =
      app::read_model_file(model, ModelUse::mesh, "fx", [&](const std::string& path, std::size_t) {
        if (path != model) requested = path;
        return path == model ? gltf_with_buffer(uri) : Gltf().buffer;
      });
  return requested.empty() ? refusal(result) : requested;
}

TEST(SideFiles, AreWithinTheFolderOfTheModelOrTheEffect) {
  EXPECT_EQ(request_for("./my%20data 100%.bin"), "fx/models/my data 100%.bin");
  EXPECT_EQ(request_for("..\\buffers\\a.bin"), "fx/buffers/a.bin");
  EXPECT_EQ(request_for("data/a.bin", "../elsewhere/a.gltf"), "../elsewhere/data/a.bin");
  for (const char* uri : {"../../a.bin", "x/../../../a.bin", "%2e%2e/%2e%2e/a.bin", "../../fx2/a.bin"})
    EXPECT_THAT(request_for(uri), HasSubstr("outside the folders of the model and the effect"));
  for (const char* uri :
       {"/a.bin", "C:\\a.bin", R"(\\server\a.bin)", "file:///a.bin", "https://example.invalid/a.bin", "a%00"})
    EXPECT_THAT(request_for(uri), HasSubstr("only by relative paths"));
}

TEST(SideFiles, AreSeenByTheObserverAndNeverOverwritten) {
  const Folder folder;
  folder.write("a.toml", "");
  folder.write("a.gltf", gltf_with_buffer("a.bin"));
  folder.write("a.bin", Gltf().buffer);
  app::EffectFile file = app::EffectFile::open(folder.path("a.toml").string());
  EXPECT_TRUE(file.source().read_model(folder.path("a.gltf").string(), ModelUse::mesh));
  file.forbid_overwriting_inputs({folder.path("a.bin").string()});
  EXPECT_THAT(refusal(file.source().read_model(folder.path("a.gltf").string(), ModelUse::mesh)),
              HasSubstr("would replace it"));
}

TEST(SideFiles, AnOversizedObjIsRefusedByItsSize) {
  const Folder folder;
  folder.write("a.obj", "");
  std::filesystem::resize_file(folder.path("a.obj"), max_asset_bytes + 1);
  EXPECT_EQ(refusal(app::EffectFile().source().read_model(folder.path("a.obj").string(), ModelUse::mesh)),
            "the file is larger than the limit of 64 MiB");
}

TEST(SideFiles, AreWatchedAndCopiedByTheEditor) {
  const Folder folder;
  folder.write("a.toml", "");
  folder.write("a.gltf", gltf_with_buffer("a.bin"));
  editor::Document document(folder.path("a.toml").string(), folder.aside("unsaved"));
  const auto load = [&] {
    return document.source().read_model(folder.path("a.gltf").generic_string(), ModelUse::mesh);
  };
  const auto reloads_after = [&](const std::string& name, const std::string& bytes) {
    document.take_reload_request();
    folder.write(name, bytes);
    document.poll();
    document.poll();
    return document.take_reload_request();
  };
  EXPECT_FALSE(load());
  EXPECT_TRUE(reloads_after("a.bin", Gltf().buffer));
  // All but the first are from the cache, which must keep the buffer watched.
  for (int i = 0; i < 3; ++i) EXPECT_EQ(unwrap(load()).positions.at(0)[0], 0);
  EXPECT_FALSE(reloads_after("other.bin", "x"));
  EXPECT_TRUE(reloads_after("a.bin", packed(7.F) + Gltf().buffer));
  EXPECT_EQ(unwrap(load()).positions.at(0)[0], 7);

  EXPECT_FALSE(document.source().render_text("a", folder.path("late.ttf").string()));
  EXPECT_TRUE(reloads_after("late.ttf", "x"));

  EXPECT_TRUE(load());
  document.save_as(folder.path("copy/a.toml"));
  EXPECT_EQ(folder.read("copy/a.bin"), folder.read("a.bin"));
}

}  // namespace
}  // namespace mote::test
