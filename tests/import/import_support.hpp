// Model files made in memory, and what the library takes from them.
#pragma once

#include <gmock/gmock.h>

#include <bit>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "asset/model_geometry.hpp"
#include "common/error.hpp"
#include "common/model_file.hpp"
#include "common/png.hpp"

namespace mote::test {

using app::unwrap;
using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using Files = std::map<std::string, std::string>;

const std::map<std::string_view, std::string_view>& model_samples();

inline std::string sample(std::string_view name) { return std::string(model_samples().at(name)); }

/// The values' bytes, end to end.
template <class... T>
std::string packed(T... values) {
  std::string bytes;
  (bytes.append(reinterpret_cast<const char*>(&values), sizeof(values)), ...);
  return bytes;
}

inline Result<Model> read_model(const std::string& path, const Files& files, ModelUse use = ModelUse::mesh) {
  return app::read_model_file(path, use, "fx", [&](const std::string& name, std::size_t) -> Result<std::string> {
    if (files.contains(name)) return files.at(name);
    return Diagnostics{{.message = "no such file"}};
  });
}

inline Result<Model> decode(const std::string& name, const std::string& bytes, ModelUse use = ModelUse::mesh) {
  return read_model(name, {{name, bytes}}, use);
}

inline Model cloud(const std::string& name, const std::string& bytes) {
  return unwrap(decode(name, bytes, ModelUse::points));
}

template <class T>
std::string refusal(const Result<T>& result) {
  return result ? "it was accepted" : result.problems().front().message;
}

inline std::string npy(const std::string& header, const std::string& data) {
  return "\x93NUMPY\x01" + packed(std::uint8_t{0}, static_cast<std::uint16_t>(header.size())) + header + data;
}

inline std::string red_and_blue_png() { return app::encode_png({{2, 1}, {255, 0, 0, 255, 0, 0, 255, 100}}); }

/// Where the model's vertices are at a time in its first animation.
inline std::vector<glm::vec3> animated_positions(const Model& model, float seconds) {
  const std::vector<glm::mat4> pose = pose_of(model, &model.animations.at(0), seconds);
  std::vector<glm::vec3> positions;
  for (std::size_t i = 0; i < model.positions.size(); ++i) {
    const glm::vec4 bound(std::bit_cast<glm::vec3>(model.positions[i]), 1);
    glm::vec4 sum(0);
    for (std::size_t c = 0; c < 4; ++c)
      sum += model.joint_weights.at(i).at(c) * pose.at(model.joint_indices.at(i).at(c)) * bound;
    positions.emplace_back(sum.w > 0 ? sum / sum.w : bound);
  }
  return positions;
}

inline auto near_to(float x, float y, float z) {
  return testing::Truly([=](const auto& point) {
    return std::abs(point[0] - x) + std::abs(point[1] - y) + std::abs(point[2] - z) < 1e-4F;
  });
}

/// A glTF whose one node shows a triangle.
struct Gltf {
  static constexpr int int16 = 5122;
  static constexpr int uint8 = 5121;
  static constexpr int uint16 = 5123;
  static constexpr int float32 = 5126;

  Gltf() { attribute("POSITION") = floats("VEC3", 3, {0, 0, 0, 1, 0, 0, 0, 1, 0}); }

  json& primitive() { return root["meshes"][0]["primitives"][0]; }
  json& attribute(const char* name) { return primitive()["attributes"][name]; }

  std::size_t view(std::string_view bytes) {
    root["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
    buffer += bytes;
    return root["bufferViews"].size() - 1;
  }

  template <class T>
  std::size_t accessor(const char* type, int count, int component, const std::vector<T>& values,
                       bool normalized = false) {
    const std::size_t index = view({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)});
    root["accessors"].push_back({{"bufferView", index},
                                 {"type", type},
                                 {"count", count},
                                 {"componentType", component},
                                 {"normalized", normalized}});
    return root["accessors"].size() - 1;
  }

  std::size_t floats(const char* type, int count, const std::vector<float>& values) {
    return accessor(type, count, float32, values);
  }

  /// From 0 to 1 s.
  void animate(int node, const char* path, std::size_t output, const char* interpolation = "LINEAR") {
    const std::size_t input = floats("SCALAR", 2, {0, 1});
    json& animation = root["animations"][0];
    animation["name"] = "move";
    animation["channels"].push_back(
        {{"sampler", animation["samplers"].size()}, {"target", {{"node", node}, {"path", path}}}});
    animation["samplers"].push_back({{"input", input}, {"output", output}, {"interpolation", interpolation}});
  }

  /// The first two vertices are on the left half of the image.
  void texture(const json& image) {
    attribute("TEXCOORD_0") = accessor<std::uint16_t>("VEC2", 3, uint16, {0, 0, 13107, 0, 52428, 65535}, true);
    primitive()["material"] = 0;
    root["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["index"] = 0;
    root["textures"][0]["source"] = 0;
    root["images"][0] = image;
  }

  /// Its top vertex follows the second of two joints of one name, which rises, and its right one is shared.
  void skin() {
    root["nodes"] = json::parse(R"([{"mesh": 0, "skin": 0, "translation": [9, 9, 9]},
      {"name": "bone", "translation": [0, 1, 0]}, {"name": "bone", "children": [1]}])");
    root["scenes"][0]["nodes"] = {0, 2};
    std::vector<float> inverse_binds(identity.begin(), identity.end());
    inverse_binds.insert(inverse_binds.end(), identity.begin(), identity.end());
    inverse_binds[16 + 13] = -1;
    root["skins"][0] = {{"joints", {2, 1}}, {"inverseBindMatrices", floats("MAT4", 2, inverse_binds)}};
    attribute("JOINTS_0") = accessor<std::uint8_t>("VEC4", 3, uint8, {0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0});
    attribute("WEIGHTS_0") =
        accessor<std::uint8_t>("VEC4", 3, uint8, {255, 0, 0, 0, 204, 51, 0, 0, 255, 0, 0, 0}, true);
    animate(1, "translation", floats("VEC3", 2, {0, 1, 0, 0, 3, 0}));
  }

  [[nodiscard]] std::string glb(const std::string& text) const {
    const auto size = [](std::size_t bytes) { return packed(static_cast<std::uint32_t>(bytes)); };
    return "glTF" + size(2) + size(28 + text.size() + buffer.size()) + size(text.size()) + "JSON" + text +
           size(buffer.size()) + std::string("BIN\0", 4) + buffer;
  }

  [[nodiscard]] std::string glb() const { return glb(root.dump()); }
  [[nodiscard]] Result<Model> read(ModelUse use = ModelUse::mesh) const { return decode("a.glb", glb(), use); }

  json root = json::parse(
      R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}], "buffers": [{}]})");
  std::string buffer;
};

}  // namespace mote::test
