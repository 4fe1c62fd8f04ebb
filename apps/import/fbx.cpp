#include "import/fbx.hpp"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <glm/matrix.hpp>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>

#include "formats/colors.hpp"
#include "formats/text.hpp"
#include "import/lazy_library.hpp"
#include "import/scene_builder.hpp"

namespace mote::app {
namespace {

struct Assimp {
  LazyLibrary assimp{"assimp", 6};
  MOTE_LAZY_FUNCTION(assimp, aiGetErrorString);
  MOTE_LAZY_FUNCTION(assimp, aiGetMaterialColor);
  MOTE_LAZY_FUNCTION(assimp, aiGetMaterialString);
  MOTE_LAZY_FUNCTION(assimp, aiImportFileFromMemory);
  MOTE_LAZY_FUNCTION(assimp, aiReleaseImport);
};

const Assimp& assimp() {
  static const Assimp functions;
  return functions;
}

std::shared_ptr<const aiScene> parse_fbx(std::string_view bytes) {
  // The last error is a global.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  // Validation checks the indices that are followed below.
  constexpr unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate;
  const aiScene* const scene = assimp().aiImportFileFromMemory(std::to_address(bytes.begin()),
                                                               static_cast<unsigned>(bytes.size()), steps, "fbx");
  if (scene == nullptr) refuse("it cannot be read as FBX ({})", excerpt(assimp().aiGetErrorString(), 160));
  return {scene, assimp().aiReleaseImport};
}

glm::mat4 matrix_of(const aiMatrix4x4& rows) {
  return {rows.a1, rows.b1, rows.c1, rows.d1, rows.a2, rows.b2, rows.c2, rows.d2,
          rows.a3, rows.b3, rows.c3, rows.d3, rows.a4, rows.b4, rows.c4, rows.d4};
}

Vec3 numbers_of(const aiVector3D& v) { return {v.x, v.y, v.z}; }
Vec4 numbers_of(const aiQuaternion& q) { return {q.x, q.y, q.z, q.w}; }

std::string_view base_name(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }

class FbxReader {
public:
  FbxReader(const aiScene& file, ModelUse use, const SideFiles& side_files)
      : file_(file), side_files_(side_files), scene_(use) {}

  Model read() && {
    add_nodes();
    // Skinned meshes come first, since a scene that has joints is given no origin.
    for (const bool is_skinned : {true, false}) {
      for (const auto& [node, number] : nodes_) {
        for (const unsigned index : std::span(node->mMeshes, node->mNumMeshes)) {
          if (file_.mMeshes[index]->HasBones() == is_skinned) add_mesh(*file_.mMeshes[index], number);
        }
      }
    }
    std::vector<Model::Animation> animations;
    for (const aiAnimation* animation : std::span(file_.mAnimations, file_.mNumAnimations))
      animations.push_back(read_animation(*animation));
    return std::move(scene_).finish(std::move(animations));
  }

private:
  void add_nodes() {
    std::set<std::string> animated;
    for (const aiAnimation* animation : std::span(file_.mAnimations, file_.mNumAnimations)) {
      for (const aiNodeAnim* channel : std::span(animation->mChannels, animation->mNumChannels))
        animated.insert(channel->mNodeName.C_Str());
    }
    float centimetres_per_unit = 1;
    if (file_.mMetaData != nullptr) file_.mMetaData->Get("UnitScaleFactor", centimetres_per_unit);
    const glm::dmat4 to_metres(glm::dmat3(centimetres_per_unit / 100.0));

    std::vector<std::pair<const aiNode*, std::uint32_t>> pending{
        {file_.mRootNode, scene_.add_node(-1, to_metres, false)}};
    while (!pending.empty()) {
      const auto [node, parent] = pending.back();
      pending.pop_back();
      const std::uint32_t number = scene_.add_node(static_cast<std::int32_t>(parent), matrix_of(node->mTransformation),
                                                   animated.contains(node->mName.C_Str()));
      nodes_.emplace_back(node, number);
      numbers_.try_emplace(node->mName.C_Str(), number);
      for (unsigned i = node->mNumChildren; i-- > 0;) pending.emplace_back(node->mChildren[i], number);
    }
  }

  void add_mesh(const aiMesh& mesh, std::uint32_t node) {
    scene_.check_room(mesh.mNumVertices, mesh.mNumFaces);
    Primitive out{.material = read_material(*file_.mMaterials[mesh.mMaterialIndex])};
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      if (face.mNumIndices == 3) out.indices.insert(out.indices.end(), face.mIndices, face.mIndices + 3);
    }
    if (out.indices.empty()) return;
    for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
      out.positions.push_back(numbers_of(mesh.mVertices[i]));
      if (mesh.HasNormals()) out.normals.push_back(numbers_of(mesh.mNormals[i]));
      if (mesh.HasTextureCoords(0)) out.uvs.push_back({mesh.mTextureCoords[0][i].x, 1 - mesh.mTextureCoords[0][i].y});
      if (!mesh.HasVertexColors(0)) continue;
      const aiColor4D& color = mesh.mColors[0][i];
      out.colors.push_back({to_unorm8(color.r), to_unorm8(color.g), to_unorm8(color.b), to_unorm8(color.a)});
    }
    make_opaque_if_invisible(out.colors);
    if (mesh.HasBones()) out.influences = read_influences(mesh, node);
    scene_.add_primitive(std::move(out), node);
  }

  std::vector<Influences> read_influences(const aiMesh& mesh, std::uint32_t node) {
    std::vector<Influences> influences(mesh.mNumVertices);
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
      const auto found = numbers_.find(bone->mName.C_Str());
      if (found == numbers_.end()) continue;
      const std::uint16_t joint = scene_.add_joint(found->second, std::bit_cast<Mat4>(matrix_of(bone->mOffsetMatrix)));
      for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
        if (weight.mVertexId < influences.size()) influences[weight.mVertexId].add(joint, weight.mWeight);
      }
    }
    const std::uint16_t own_joint = scene_.add_joint(node, identity);
    for (Influences& vertex : influences) {
      if (vertex.weights == Vec4{}) vertex.add(own_joint, 1);
    }
    return influences;
  }

  /// In FBX a texture replaces the colour, and does not multiply it.
  Model::Part read_material(const aiMaterial& material) {
    for (const aiTextureType type : {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}) {
      aiString path;
      if (assimp().aiGetMaterialString(&material, AI_MATKEY_TEXTURE(type, 0), &path) != aiReturn_SUCCESS) continue;
      const auto [entry, is_new] = textures_.try_emplace(path.C_Str());
      if (is_new) entry->second = add_texture(entry->first);
      if (entry->second >= 0) return {.texture = entry->second};
    }
    aiColor4D color(1, 1, 1, 1);
    assimp().aiGetMaterialColor(&material, AI_MATKEY_COLOR_DIFFUSE, &color);
    return {.color = {color.r, color.g, color.b, 1}};
  }

  [[nodiscard]] std::optional<std::string> find_texture(const std::string& path) const {
    for (unsigned i = 0; i < file_.mNumTextures; ++i) {
      const aiTexture& embedded = *file_.mTextures[i];
      const bool is_named = path == fmt::format("*{}", i) || base_name(path) == base_name(embedded.mFilename.C_Str());
      // With no height, it is a file of `mWidth` bytes.
      if (is_named && embedded.mHeight == 0)
        return std::string(reinterpret_cast<const char*>(embedded.pcData), embedded.mWidth);
    }
    const std::string name(base_name(path));
    for (const std::string& guess : {path, name, "textures/" + name, "../textures/" + name}) {
      if (Result<std::string> bytes = side_files_.read(guess)) return *std::move(bytes);
    }
    return std::nullopt;
  }

  std::int32_t add_texture(const std::string& path) {
    const std::optional<std::string> bytes = find_texture(path);
    if (!bytes) return -1;
    Result<Image> image = side_files_.decode_texture(*bytes);
    if (!image) {
      // Many are TGA or BMP, and their names in an FBX cannot easily be edited.
      const std::string_view name = base_name(path);
      const std::string png = fmt::format("{}.png", name.substr(0, name.rfind('.')));
      const std::optional<std::string> converted = png != name ? find_texture(png) : std::nullopt;
      const std::string why = image.problems().front().message;
      if (converted) image = side_files_.decode_texture(*converted);
      if (!image) refuse("its texture '{}': {}; save it as '{}' beside the model", excerpt(name), why, excerpt(png));
    }
    return scene_.add_texture(*std::move(image));
  }

  [[nodiscard]] Model::Animation read_animation(const aiAnimation& animation) const {
    using enum Model::Channel::Path;
    Model::Animation out{.name = animation.mName.C_Str()};
    double start = INFINITY;
    const auto add = [&](std::uint32_t node, Model::Channel::Path path, const auto& keys) {
      if (keys.empty()) return;
      Model::Channel& channel = out.channels.emplace_back(Model::Channel{.node = node, .path = path});
      for (const auto& key : keys) {
        channel.times.push_back(static_cast<float>(key.mTime / animation.mTicksPerSecond));
        std::ranges::copy(numbers_of(key.mValue), std::back_inserter(channel.values));
      }
      // assimp gives a property that does not change one key, at 0.
      if (keys.size() > 1) start = std::min(start, double{channel.times.front()});
    };
    for (const aiNodeAnim* keys : std::span(animation.mChannels, animation.mNumChannels)) {
      const auto found = numbers_.find(keys->mNodeName.C_Str());
      if (found == numbers_.end()) continue;
      add(found->second, translation, std::span(keys->mPositionKeys, keys->mNumPositionKeys));
      add(found->second, rotation, std::span(keys->mRotationKeys, keys->mNumRotationKeys));
      add(found->second, scale, std::span(keys->mScalingKeys, keys->mNumScalingKeys));
    }
    // A take is a range of the scene's timeline.
    for (Model::Channel& channel : out.channels) {
      for (float& time : channel.times) time = std::max(time - static_cast<float>(start), 0.0F);
    }
    return out;
  }

  const aiScene& file_;
  const SideFiles& side_files_;
  SceneBuilder scene_;
  std::vector<std::pair<const aiNode*, std::uint32_t>> nodes_;  ///< With their numbers in the model.
  std::map<std::string, std::uint32_t> numbers_;                ///< By name.
  std::map<std::string, std::int32_t> textures_;                ///< By path.
};

}  // namespace

Result<Model> decode_fbx(std::string_view bytes, ModelUse use, const SideFiles& side_files) {
  return catch_refusal([&] {
    if (bytes.size() > max_fbx_bytes) refuse("the file is larger than the limit of {} MiB", max_fbx_bytes >> 20U);
    return FbxReader(*parse_fbx(bytes), use, side_files).read();
  });
}

}  // namespace mote::app
