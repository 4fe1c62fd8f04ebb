// glTF and FBX, against positions worked out by hand.
#include "import_support.hpp"

namespace mote::test {
namespace {

TEST(Gltf, NodesTransformTheirMeshes) {
  Gltf gltf;
  gltf.root["nodes"] = json::parse(R"([{"mesh": 0, "scale": [2, 2, 2], "rotation": [0, 0, 0.70710678, 0.70710678]},
    {"children": [0], "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 10,0,0,1]}, {"mesh": 0, "name": "in no scene"}])");
  gltf.root["scenes"][0]["nodes"] = {1};
  EXPECT_THAT(unwrap(gltf.read()).positions, ElementsAre(near_to(10, 0, 0), near_to(10, 2, 0), near_to(8, 0, 0)));
}

TEST(Gltf, AMirroredMeshStillFacesOutwards) {
  for (const bool is_animated : {false, true}) {
    Gltf gltf;
    gltf.root["nodes"][0]["scale"] = {-1, 1, 1};
    if (is_animated) gltf.animate(0, "translation", gltf.floats("VEC3", 2, {0, 0, 0, 1, 0, 0}));
    const Mesh mesh = mesh_of(unwrap(gltf.read()));
    EXPECT_THAT(mesh.vertices.at(0).normal, near_to(0, 0, 1));
    EXPECT_THAT(mesh.vertices.at(2).position, near_to(-1, 0, 0));
  }
}

TEST(Gltf, ASkinFollowsItsJointsAndNotItsNode) {
  Gltf gltf;
  gltf.skin();
  const Model model = unwrap(gltf.read());
  EXPECT_EQ(model.animations.at(0).name, "move");
  EXPECT_THAT(animated_positions(model, 0.5F), ElementsAre(near_to(0, 0, 0), near_to(1, 0.2F, 0), near_to(0, 2, 0)));
}

TEST(Gltf, ARigidMeshFollowsItsAncestorsWithEachInterpolation) {
  const auto x_at_a_quarter = [](const char* interpolation, int count, const std::vector<float>& values) {
    Gltf gltf;
    gltf.root["nodes"] = json::parse(R"([{"children": [1]}, {"mesh": 0, "translation": [10, 0, 0]}])");
    gltf.animate(0, "translation", gltf.floats("VEC3", count, values), interpolation);
    return animated_positions(unwrap(gltf.read()), 0.25F).at(0).x;
  };
  EXPECT_EQ(x_at_a_quarter("LINEAR", 2, {0, 0, 0, 4, 0, 0}), 11);
  EXPECT_EQ(x_at_a_quarter("STEP", 2, {0, 0, 0, 4, 0, 0}), 10);
  EXPECT_EQ(x_at_a_quarter("CUBICSPLINE", 6, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0}), 10.625F);
}

TEST(Gltf, ColoursAreEncodedAndTexturesTransformed) {
  Gltf gltf;
  gltf.attribute("COLOR_0") = gltf.floats("VEC3", 3, {1, 0, 0, 0.2159F, 0, 0, 0, 0, 1});
  gltf.texture({{"bufferView", gltf.view(red_and_blue_png())}});
  json& pbr = gltf.root["materials"][0]["pbrMetallicRoughness"];
  pbr["baseColorFactor"] = {0.5, 1, 1, 0.5};
  pbr["baseColorTexture"]["extensions"]["KHR_texture_transform"] = {{"offset", {1, 0}}, {"scale", {1, 2}}};
  const Model opaque = unwrap(gltf.read());
  EXPECT_THAT(opaque.colors, ElementsAre(Rgba8{255, 0, 0, 255}, Rgba8{128, 0, 0, 255}, Rgba8{0, 0, 255, 255}));
  EXPECT_EQ(opaque.uvs.at(2), (Vec2{1.8F, 2}));
  EXPECT_EQ(opaque.parts.at(0).color, (Vec4{0.5F, 1, 1, 1}));
  EXPECT_EQ(opaque.textures.at(0).rgba.back(), 255);

  gltf.root["materials"][0]["alphaMode"] = "BLEND";
  const Model blended = unwrap(gltf.read());
  EXPECT_EQ(blended.parts.at(0).color[3], 0.5F);
  EXPECT_EQ(blended.textures.at(0).rgba.back(), 100);
}

TEST(Gltf, PointsTakeTheTexturesColourAndKeepSurveyDetail) {
  Gltf gltf;
  gltf.texture({{"bufferView", gltf.view(red_and_blue_png())}});
  gltf.root["nodes"][0]["translation"] = {5'400'000.125, 0, 0};
  const Model model = unwrap(gltf.read(ModelUse::points));
  EXPECT_THAT(model.colors, ElementsAre(Rgba8{255, 0, 0, 255}, Rgba8{255, 0, 0, 255}, Rgba8{0, 0, 255, 255}));
  EXPECT_EQ(model.origin[0] + model.positions.at(1)[0], 5'400'001.125);
}

TEST(Gltf, ReadsStridedQuantisedSparseAndMorphedPositions) {
  Gltf gltf;
  gltf.attribute("POSITION") =
      gltf.accessor<std::int16_t>("VEC3", 3, Gltf::int16, {0, 0, 0, 9, -32768, 0, 0, 9, 0, 0, 0, 9}, true);
  gltf.root["bufferViews"].back()["byteStride"] = 8;
  gltf.root["accessors"].back()["sparse"] = {
      {"count", 1},
      {"indices", {{"bufferView", gltf.view("\2")}, {"componentType", Gltf::uint8}}},
      {"values", {{"bufferView", gltf.view(packed(std::array<std::int16_t, 3>{0, 32767, 0}))}}}};
  gltf.primitive()["targets"][0]["POSITION"] = 0;
  gltf.root["meshes"][0]["weights"] = {0.5};
  EXPECT_THAT(unwrap(gltf.read()).positions, ElementsAre(Vec3{}, Vec3{-0.5F, 0, 0}, Vec3{0, 1.5F, 0}));
}

TEST(Gltf, StripsAndFansKeepTheirWinding) {
  Gltf gltf;
  gltf.attribute("POSITION") = gltf.floats("VEC3", 4, std::vector<float>(12));
  gltf.primitive()["mode"] = 5;
  EXPECT_THAT(unwrap(gltf.read()).indices, ElementsAre(0, 1, 2, 1, 3, 2));
  gltf.primitive()["mode"] = 6;
  EXPECT_THAT(unwrap(gltf.read()).indices, ElementsAre(1, 2, 0, 2, 3, 0));
}

TEST(Gltf, ReadsDataUris) {
  Gltf gltf;
  gltf.root["buffers"][0]["uri"] =
      "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA";
  EXPECT_EQ(unwrap(decode("a.gltf", "\xEF\xBB\xBF" + gltf.root.dump(2))).positions, unwrap(Gltf().read()).positions);
}

TEST(Gltf, RefusesBrokenAndOversizedFiles) {
  const auto why = [](const char* pointer, const json& value) {
    Gltf gltf;
    gltf.root[json::json_pointer(pointer)] = value;
    return refusal(gltf.read());
  };
  EXPECT_EQ(why("/asset/version", "1.0"), "it is glTF 1.0, and mote reads glTF 2");
  EXPECT_THAT(why("/extensionsRequired/0", "KHR_draco_mesh_compression"), HasSubstr("needs the extension KHR_draco"));
  EXPECT_EQ(why("/nodes/0/mesh", 3), "it refers to meshes[3], and has 1 of them");
  EXPECT_EQ(why("/nodes/0/children/0", 0), "a node is its own ancestor");
  EXPECT_EQ(why("/accessors/0/count", 4), "an accessor of 4 elements does not fit in bufferViews[0]");
  EXPECT_EQ(why("/accessors/0/count", 3'000'003), "a mesh is limited to 1000000 triangles");
  EXPECT_EQ(why("/bufferViews/0/byteOffset", 4), "bufferViews[0] ends at byte 40, and its buffer has only 36");
  EXPECT_EQ(why("/accessors/0/count", "3"), "it is not valid glTF (type must be number, but is string)");
  EXPECT_THAT(refusal(decode("a.gltf", "{\n\"asset\": ]")), HasSubstr("at line 2, column 10"));
  EXPECT_EQ(refusal(decode("a.glb", Gltf().glb().substr(0, 40))), "the file is cut short");
}

TEST(Gltf, ASmallFileCannotAskForHugeArrays) {
  Gltf gltf;
  gltf.root["accessors"][0].erase("bufferView");
  gltf.root["accessors"][0]["count"] = 90'000'000;
  EXPECT_THAT(refusal(gltf.read(ModelUse::points)), HasSubstr("repeats its data too many times"));
}

TEST(Fbx, ASkinIsInMetresAndItsTakeStartsAtZero) {
  const Model model = unwrap(decode("a.fbx", sample("arm.fbx")));
  EXPECT_EQ(model.indices.size(), 6U);
  EXPECT_EQ(model.animations.at(0).name, "rise");
  EXPECT_THAT(animated_positions(model, 0.5F),
              ElementsAre(near_to(2, 0, 0), near_to(3, 0, 0), near_to(3, 1.5F, 0), near_to(2, 1.5F, 0)));
}

TEST(Fbx, FindsItsTextureBesideItOrDoesWithout) {
  Files files{{"fx/a.fbx", sample("arm.fbx")}};
  EXPECT_EQ(unwrap(read_model("fx/a.fbx", files)).parts.at(0).color, (Vec4{1, 0.5F, 0, 1}));
  files["fx/paint.png"] = red_and_blue_png();
  const Model model = unwrap(read_model("fx/a.fbx", files));
  EXPECT_EQ(model.parts.at(0).texture, 0);
  EXPECT_EQ(model.uvs.at(0), (Vec2{0, 1}));
}

TEST(Fbx, APngStandsInForATga) {
  std::string text = sample("arm.fbx");
  text.replace(text.rfind(".png"), 4, ".tga");
  Files files{{"fx/a.fbx", text}, {"fx/paint.tga", std::string(18, '\2')}};
  EXPECT_THAT(refusal(read_model("fx/a.fbx", files)), HasSubstr("save it as 'paint.png' beside the model"));
  files["fx/paint.png"] = red_and_blue_png();
  EXPECT_EQ(unwrap(read_model("fx/a.fbx", files)).textures.size(), 1U);
}

TEST(Fbx, RefusesABrokenFile) {
  EXPECT_THAT(refusal(decode("a.fbx", sample("arm.fbx").substr(0, 500))), HasSubstr("it cannot be read as FBX ("));
}

}  // namespace
}  // namespace mote::test
