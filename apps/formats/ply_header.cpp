#include "formats/ply_header.hpp"

#include <algorithm>
#include <array>

#include "formats/refusal.hpp"
#include "formats/text.hpp"

namespace mote::app {
namespace {

constexpr std::size_t max_ply_header_lines = 10'000;

class PlyHeaderParser {
public:
  PlyHeader parse(std::string_view& bytes) && {
    bytes = without_bom(bytes);
    const bool has_bare_cr = bytes.starts_with("ply\r") && !bytes.starts_with("ply\r\n");
    for (; !bytes.empty() && line_ <= max_ply_header_lines; ++line_) {
      const std::string_view from_line = bytes;
      std::string_view line = take_line(bytes);
      const std::size_t length = line.size();
      const std::string_view keyword = take_word(line);
      if (keyword == "format") read_format(take_word(line));
      if (keyword == "element") read_element(line);
      if (keyword == "property") read_property(line);
      if (keyword == "comment" && lower_case(take_word(line)) == "texturefile")
        header_.texture_files.emplace_back(trimmed(line));
      if (keyword != "end_header") continue;
      if (!has_format_) refuse("its header has no format");
      // After a bare CR, an LF is data.
      if (has_bare_cr && length < from_line.size()) bytes = from_line.substr(length + 1);
      return std::move(header_);
    }
    refuse("its header has no end_header");
  }

private:
  void read_format(std::string_view format) {
    header_.is_ascii = format == "ascii";
    is_big_endian_ = format == "binary_big_endian";
    has_format_ = header_.is_ascii || is_big_endian_ || format == "binary_little_endian";
    if (!has_format_) refuse("line {}: '{}' is not a PLY format", line_, excerpt(format));
  }

  void read_element(std::string_view line) {
    const std::string_view name = take_word(line);
    const std::string_view word = take_word(line);
    const std::optional<std::uint64_t> count = to_count(word);
    if (!count) refuse("line {}: '{}' is not a count", line_, excerpt(word));
    header_.elements.push_back({lower_case(name), *count});
  }

  void read_property(std::string_view line) {
    if (header_.elements.empty()) refuse("line {}: a property precedes its element", line_);
    PlyProperty property;
    std::string_view type = take_word(line);
    if (type == "list") {
      property.length_type = scalar_named(take_word(line));
      type = take_word(line);
    }
    property.type = scalar_named(type);
    property.name = trimmed(line);
    header_.elements.back().properties.push_back(std::move(property));
  }

  [[nodiscard]] Scalar scalar_named(std::string_view name) const {
    using enum Scalar::Kind;
    struct Type {
      std::string_view name;
      std::string_view sized_name;
      Scalar::Kind kind;
      std::uint8_t bytes;
    };
    static constexpr std::array types{
        Type{"char", "int8", signed_integer, 1},   Type{"uchar", "uint8", unsigned_integer, 1},
        Type{"short", "int16", signed_integer, 2}, Type{"ushort", "uint16", unsigned_integer, 2},
        Type{"int", "int32", signed_integer, 4},   Type{"uint", "uint32", unsigned_integer, 4},
        Type{"int64", "int64", signed_integer, 8}, Type{"uint64", "uint64", unsigned_integer, 8},
        Type{"half", "float16", floating, 2},      Type{"float", "float32", floating, 4},
        Type{"double", "float64", floating, 8}};
    for (const Type& type : types) {
      if (name == type.name || name == type.sized_name) return {type.kind, type.bytes, is_big_endian_};
    }
    refuse("line {}: '{}' is not a PLY type", line_, excerpt(name));
  }

  PlyHeader header_;
  std::size_t line_ = 1;
  bool has_format_ = false;
  bool is_big_endian_ = false;
};

}  // namespace

std::size_t PlyElement::min_bytes() const {
  std::size_t bytes = 0;
  for (const PlyProperty& property : properties) bytes += property.length_type.value_or(property.type).bytes;
  return bytes;
}

bool PlyElement::has_lists() const {
  return std::ranges::any_of(properties, [](const PlyProperty& property) { return property.length_type.has_value(); });
}

PlyHeader take_ply_header(std::string_view& bytes) { return PlyHeaderParser().parse(bytes); }

}  // namespace mote::app
