#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/scalar.hpp"

namespace mote::app {

struct PlyProperty {
  std::string name;
  Scalar type;
  std::optional<Scalar> length_type;  ///< Of a list.
};

struct PlyElement {
  std::string name;
  std::uint64_t count = 0;
  std::vector<PlyProperty> properties;

  /// Of one binary row, if its lists are empty.
  [[nodiscard]] std::size_t min_bytes() const;
  [[nodiscard]] bool has_lists() const;
};

struct PlyHeader {
  bool is_ascii = false;
  std::vector<PlyElement> elements;
  std::vector<std::string> texture_files;  ///< From MeshLab's `comment TextureFile`.
};

/// Removes the header from `bytes`. Throws a Refusal.
PlyHeader take_ply_header(std::string_view& bytes);

}  // namespace mote::app
