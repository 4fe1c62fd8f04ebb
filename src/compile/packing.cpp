#include "compile/packing.hpp"

#include <fmt/ranges.h>

#include "base/math.hpp"

namespace mote {
namespace {

constexpr std::string_view swizzle = "xyzw";

std::string expression_of(const Packed& value) {
  const std::size_t member = value.name.find('.') + 1;
  return value.name.substr(0, member) + escape_reserved(value.name.substr(member));
}

std::string vector_expression(const PackedRow& row, std::size_t word) {
  return fmt::format("{}[at + {}u * {}]", row.buffer, row.first + (word / 4), row.stride);
}

}  // namespace

std::vector<std::string> components_of(const Packed& value) {
  const std::string whole = expression_of(value);
  if (width_of(value.type) == 1) return {whole};
  std::vector<std::string> components;
  for (const char component_name : swizzle.substr(0, width_of(value.type)))
    components.push_back(whole + '.' + component_name);
  return components;
}

std::uint32_t vectors_for(std::span<const Packed> values) {
  std::uint32_t words = 0;
  for (const Packed& value : values) words += width_of(value.type);
  return divide_up(words, 4);
}

void write_loads(Code& code, std::span<const Packed> values, const PackedRow& row) {
  std::size_t word = 0;
  for (const Packed& value : values) {
    for (const std::string& component : components_of(value)) {
      if (word % 4 == 0) code.line("  let stored{} = {};", word / 4, vector_expression(row, word));
      code.line("  {} = bitcast<{}>(stored{}.{});", component, value.type == Type::count ? "u32" : "f32", word / 4,
                swizzle[word % 4]);
      ++word;
    }
    if (value.is_position) code.line("  {} += stored_origin;", expression_of(value));
  }
}

void write_stores(Code& code, std::span<const Packed> values, const PackedRow& row) {
  std::vector<std::string> words;
  for (const Packed& value : values) {
    std::size_t axis = 0;
    for (const std::string& component : components_of(value)) {
      const std::string offset = value.is_position ? fmt::format(" - storage_origin().{}", swizzle[axis++]) : "";
      words.push_back(fmt::format("bitcast<u32>({}{})", component, offset));
    }
  }
  words.resize(std::size_t{4} * vectors_for(values), "0u");
  for (std::size_t word = 0; word < words.size(); word += 4)
    code.line("  {} = vec4u({});", vector_expression(row, word), fmt::join(std::span(words).subspan(word, 4), ", "));
}

}  // namespace mote
