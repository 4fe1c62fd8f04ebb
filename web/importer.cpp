// apps/formats/ as a WebAssembly module of its own, for src/loaders/importer.ts. An instance reads one file.
#include "base/failure.hpp"
#include "formats/decode.hpp"
#include "mote/c/files.h"

namespace {

using namespace mote;

template <class Number, std::size_t Width>
void point_at(const std::vector<std::array<Number, Width>>& array, std::size_t& count, const Number*& numbers) {
  count = Width * array.size();
  numbers = reinterpret_cast<const Number*>(array.data());
}

/// What the structs that are handed out point to.
struct Imported {
  Model model;
  std::vector<MoteModelPart> parts;
  std::vector<std::string> texture_names;
  std::vector<MoteWantedFile> wanted;
  std::string problem;
  MoteOutcome outcome{};

  void decode(std::string_view bytes, std::string_view path, ModelUse use) {
    if (app::model_format(bytes, path) == app::ModelFormat::fbx) {
      fail("FBX is read only by the native programs; a browser reads glTF, GLB, OBJ, PLY, STL, XYZ, CSV, PTS and .npy");
    }
    // A browser cannot wait for a file here, so the textures are filled in afterwards.
    model = value_of(app::decode_model(bytes, path, use, [&](const std::string& name) -> Result<Image> {
      texture_names.push_back(name);
      return Image{};
    }));
  }

  void describe(MoteModel& out) {
    std::ranges::copy(model.origin, out.origin);
    point_at(model.positions, out.position_count, out.positions);
    point_at(model.normals, out.normal_count, out.normals);
    point_at(model.colors, out.color_count, out.colors);
    point_at(model.uvs, out.uv_count, out.uvs);
    out.index_count = model.indices.size();
    out.indices = model.indices.data();
    for (const auto& [index_count, texture, color] : model.parts)
      parts.push_back({index_count, texture, {color[0], color[1], color[2], color[3]}});
    out.part_count = parts.size();
    out.parts = parts.data();
    for (const std::string& name : texture_names) wanted.push_back({.path = name.c_str(), .is_image = true});
  }
};

}  // namespace

extern "C" bool is_gltf(const char* path, const char* bytes, std::size_t size) {
  return app::model_format({bytes, size}, path) == app::ModelFormat::gltf;
}

/// Fills a zeroed `model`, but for its textures, which the outcome wants in order. Its text says why that failed, if
/// so.
extern "C" const MoteOutcome* import_model(const char* path, const char* bytes, std::size_t size, bool is_points,
                                           MoteModel* model) {
  static Imported imported;
  const Result<> result = attempt([&] {
    imported.decode({bytes, size}, path, is_points ? ModelUse::points : ModelUse::mesh);
    imported.describe(*model);
  });
  if (!result) imported.problem = result.problems().front().message;
  imported.outcome = {
      .wanted_count = imported.wanted.size(), .wanted = imported.wanted.data(), .text = imported.problem.c_str()};
  return &imported.outcome;
}
