// The files that an effect names, fetched from the host.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "asset/fga.hpp"
#include "effect/document.hpp"
#include "mote/effect.hpp"

namespace mote {

/// A file that shaders read. Only the pointer for its kind is set.
struct Asset {
  enum class Kind : std::uint8_t { mesh, image, vector_field, distance_field };

  Kind kind = Kind::mesh;
  std::shared_ptr<const Mesh> mesh;
  std::shared_ptr<const Image> image;
  std::shared_ptr<const VectorField> field;

  /// Compares contents.
  bool operator==(const Asset& other) const;
};

/// Loads and caches files. A problem with one is reported at the string that names it.
class Assets {
public:
  explicit Assets(const EffectSource& source) : source_(source) {}

  [[nodiscard]] Location text(const Node& name) const;
  std::shared_ptr<const Image> image(const Node& name);
  std::shared_ptr<const Mesh> mesh(const Node& name);

  /// Returns the file's index in `list`, to which it is added unless it is there.
  std::uint32_t add(const Node& name, Asset::Kind kind, std::vector<Asset>& list);
  /// The same for one that is no file. A problem is reported at `name`.
  static std::uint32_t add(const Node& name, Asset asset, std::vector<Asset>& list);

private:
  [[nodiscard]] std::string path_of(const Node& name) const;

  template <class T>
  std::shared_ptr<const T> parsed(const Node& name, T (*parse)(std::string_view),
                                  std::map<std::string, std::shared_ptr<const T>>& cache);

  const EffectSource& source_;
  std::map<std::string, std::shared_ptr<const Mesh>> meshes_;
  std::map<std::string, std::shared_ptr<const VectorField>> fields_;
  std::size_t parsed_bytes_ = 0;
  std::map<std::string, std::shared_ptr<const Image>> images_;
  std::size_t image_bytes_ = 0;
};

}  // namespace mote
