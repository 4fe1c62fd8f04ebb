// A glTF primitive's vertices, triangles and base colour.
#pragma once

#include <map>
#include <span>
#include <utility>

#include "import/gltf_document.hpp"
#include "import/scene_builder.hpp"

namespace mote::app {

class GltfPrimitiveReader {
public:
  GltfPrimitiveReader(GltfDocument& document, SceneBuilder& scene) : document_(document), scene_(scene) {}

  /// `joints` are those of its node's skin, and `morph_weights` the default ones. Lines give no vertices.
  Primitive read(const Json& primitive, std::span<const std::uint16_t> joints, const Json& morph_weights);

private:
  template <std::size_t Width>
  std::vector<std::array<float, Width>> read_attribute(const Json& accessor, std::size_t count);
  std::vector<Vec3> read_morphed(const Json& primitive, const char* name, const Json& weights, std::size_t count);
  std::vector<std::uint32_t> read_triangles(const Json& primitive, std::uint32_t mode, std::size_t vertices);
  std::vector<Rgba8> read_colors(const Json& accessor, std::size_t count, bool is_opaque);
  std::vector<Influences> read_influences(const Json& attributes, std::span<const std::uint16_t> joints,
                                          std::size_t count);
  void read_texture(Primitive& out, const Json& attributes, const Json& texture_info, bool is_opaque);

  GltfDocument& document_;
  SceneBuilder& scene_;
  std::map<std::pair<std::uint32_t, bool>, std::int32_t> textures_;  ///< By image, and whether it was made opaque.
};

}  // namespace mote::app
