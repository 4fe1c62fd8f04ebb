// The files that an effect names, fetched from the host.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "asset/fga.hpp"
#include "asset/model_geometry.hpp"
#include "effect/document.hpp"
#include "mote/effect.hpp"

namespace mote {

/// Something that shaders read: a file, text, or an input of the host's. Only the members for its kind are set.
struct Asset {
  enum class Kind : std::uint8_t { mesh, image, vector_field, distance_field, points, text };

  Kind kind = Kind::mesh;
  std::shared_ptr<const Mesh> mesh;
  std::shared_ptr<const Skin> skin;  ///< Of a mesh that is animated.
  bool is_drawn = false;             ///< Such a mesh has its textures in the atlas, and not among the assets.
  std::shared_ptr<const Image> image;
  float pixels_per_em = 0;  ///< Of text, which is an image.
  std::shared_ptr<const VectorField> field;
  std::shared_ptr<const PointCloud> cloud;
  std::optional<std::uint32_t> input;  ///< Among the effect's. It takes the place of a mesh or a cloud.

  /// Whether births on it may get a colour other than white.
  [[nodiscard]] bool is_colored() const;

  /// Compares contents.
  bool operator==(const Asset& other) const;
};

/// Returns the asset's index in `list`, to which it is added unless it is there. A problem is reported at `name`.
std::uint32_t add_asset(std::vector<Asset>& list, Asset asset, const Node& name);

/// Loads and caches files. A problem with one is reported at the string that names it.
class Assets {
public:
  explicit Assets(const EffectSource& source) : source_(source) {}

  [[nodiscard]] Location text(const Node& name) const;
  std::shared_ptr<const Image> image(const Node& name);
  std::shared_ptr<const Mesh> mesh(const Node& name);
  std::shared_ptr<const Skin> skin(const Node& name, const Node& animation);

  /// For any kind but text.
  Asset file(const Node& name, Asset::Kind kind);
  /// Without a `font`, in the host's default.
  Asset rendered_text(const Node& text, const Node* font);
  Asset input(const Node& name, Asset::Kind kind);

  [[nodiscard]] const std::vector<InputInfo>& inputs() const { return inputs_; }
  [[nodiscard]] const glm::dvec3& survey_origin() const { return survey_origin_; }

private:
  template <class T>
  using Cache = std::map<std::string, std::shared_ptr<const T>>;

  [[nodiscard]] std::string path_of(const Node& name) const;
  std::string text_to_parse(const Node& name);
  Model decoded_model(const Node& name, ModelUse use);
  const Model& mesh_model(const Node& name);
  void count_image_bytes(const Node& name, std::size_t bytes);

  const EffectSource& source_;
  Cache<Model> models_;
  Cache<Mesh> meshes_;
  Cache<Skin> skins_;
  Cache<PointCloud> clouds_;
  Cache<VectorField> fields_;
  Cache<Image> images_;
  std::size_t parsed_bytes_ = 0;
  std::size_t image_bytes_ = 0;
  std::size_t vertices_ = 0;
  std::vector<InputInfo> inputs_;
  glm::dvec3 survey_origin_{0};
};

}  // namespace mote
