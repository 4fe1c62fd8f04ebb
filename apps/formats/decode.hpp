// Meshes and point clouds from their files' bytes, for the formats that need no other library.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "mote/model.hpp"

namespace mote::app {

enum class ModelFormat : std::uint8_t {
  obj,  ///< Also any text that is nothing else.
  ply,
  stl,
  table,  ///< XYZ, CSV, TXT, PTS or ASC.
  npy,
  gltf,  ///< Or GLB.
  fbx,
  other,
};

/// By the content, since files are often misnamed, and failing that by the extension.
ModelFormat model_format(std::string_view bytes, std::string_view path);

/// Gives an image that a model names, as the model spells it.
using TextureReader = std::function<Result<Image>(const std::string& name)>;

/// Any format but glTF and FBX, which are left to the caller. Without `read_texture`, a PLY has no textures. A
/// problem's message says why, without the path.
Result<Model> decode_model(std::string_view bytes, std::string_view path, ModelUse use,
                           const TextureReader& read_texture = {});

}  // namespace mote::app
