// Packs values tightly into vec4u, and generates the WGSL that loads and stores them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/code.hpp"
#include "effect/value.hpp"

namespace mote {

struct Packed {
  std::string name;  ///< As in an effect file ("p.spin", "parent.age"), or a kernel's global.
  Type type = Type::number;
  bool is_position = false;  ///< It is stored relative to `storage_origin()`, and loaded relative to `stored_origin`.
};

/// In WGSL: `p.spin`, or `p.tint.x`, `p.tint.y` and so on.
std::vector<std::string> components_of(const Packed& value);

std::uint32_t vectors_for(std::span<const Packed> values);

/// Where the row is: vector n is `buffer[at + (first + n) * stride]`.
struct PackedRow {
  std::string_view buffer;
  std::uint32_t first = 0;
  std::string_view stride = "1u";
};

void write_loads(Code& code, std::span<const Packed> values, const PackedRow& row);
void write_stores(Code& code, std::span<const Packed> values, const PackedRow& row);

}  // namespace mote
