// A glTF 2.0 file's JSON and binary data, with every index and range checked. Its functions throw a Refusal, or
// nlohmann::json's exceptions.
#pragma once

#include <cstdint>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/scalar.hpp"
#include "import/side_files.hpp"

namespace mote::app {

using Json = nlohmann::json;

/// Null, which iterates as an empty list, if there is no such member.
const Json& member(const Json& object, const char* key);

/// An index, a count or an offset. Null gives `absent`.
std::uint32_t whole_number(const Json& value, std::optional<std::uint32_t> absent = std::nullopt);

class GltfDocument {
public:
  /// Of a .gltf or a .glb. It refers to both arguments.
  GltfDocument(std::string_view bytes, const SideFiles& side_files);

  [[nodiscard]] const Json& root() const { return root_; }

  /// An element of a top-level list, such as "meshes".
  [[nodiscard]] const Json& item(const char* list, const Json& index) const;

  [[nodiscard]] std::uint32_t count_of(const Json& accessor_index) const;

  /// The components in each element.
  [[nodiscard]] std::size_t width_of(const Json& accessor_index) const;

  /// An accessor's numbers, as float or std::uint32_t. Normalised integers become fractions, and sparse values are
  /// applied.
  template <class Number>
  std::vector<Number> read(const Json& accessor_index, std::size_t width);

  Image read_image(const Json& image_index);

private:
  /// Elements in a buffer view.
  struct Elements {
    const Json& source;  ///< Has `bufferView`, and perhaps `byteOffset`.
    Scalar type;
    std::size_t width;
    std::size_t count;
  };

  template <class Number>
  std::vector<Number> read_elements(const Elements& elements, bool is_normalised);
  [[nodiscard]] std::string read_uri(const std::string& uri) const;
  std::string_view buffer(const Json& index);
  std::string_view buffer_view(const Json& index);
  void spend(std::uint64_t numbers);

  const SideFiles& side_files_;
  Json root_;
  std::string_view binary_chunk_;
  std::map<std::uint32_t, std::string> buffers_;
  std::uint64_t buffer_bytes_ = 0;
  std::uint64_t numbers_read_ = 0;
};

}  // namespace mote::app
