#include "effect/wgsl_types.hpp"

#include <array>
#include <cmath>
#include <map>

namespace mote::typing {
namespace {

bool is_scalar_convertible(Scalar from, Scalar to) {
  return from == to || (from == Scalar::abstract_int && to != Scalar::boolean) ||
         (from == Scalar::abstract_float && to == Scalar::f32);
}

Scalar default_concrete_scalar(Scalar scalar) {
  if (!is_abstract(scalar)) return scalar;
  return is_float(scalar) ? Scalar::f32 : Scalar::i32;
}

DataType replace_scalar(DataType type, Scalar scalar) {
  if (type.kind == DataType::Kind::array)
    return array_of(replace_scalar(type.members->front().type, scalar), type.length);
  type.scalar = scalar;
  return type;
}

}  // namespace

DataType vector_of(Scalar scalar, int width) {
  return {.kind = DataType::Kind::vector, .scalar = scalar, .width = width};
}

DataType matrix_of(Scalar scalar, int columns, int rows) {
  return {.kind = DataType::Kind::matrix, .scalar = scalar, .width = rows, .length = columns};
}

DataType array_of(const DataType& element, int length) {
  // Types are traversed recursively, so their depth must be bounded.
  constexpr int max_array_depth = 8;
  int depth = 0;
  for (const DataType* inner = &element; inner->kind == DataType::Kind::array; inner = &inner->members->front().type)
    ++depth;
  if (element.is_unknown() || depth == max_array_depth) return {};
  return {.kind = DataType::Kind::array,
          .scalar = element.scalar,
          .length = length,
          .members = std::make_shared<std::vector<Member>>(1, Member{.type = element})};
}

DataType structure_of(std::string name, std::vector<Member> members) {
  return {.kind = DataType::Kind::structure,
          .name = std::move(name),
          .members = std::make_shared<std::vector<Member>>(std::move(members))};
}

std::optional<DataType> predeclared_type(std::string_view name) {
  static const auto types = [] {
    std::map<std::string, DataType, std::less<>> table;
    for (int width = 1; width <= 4; ++width) {
      for (const Scalar scalar : {Scalar::i32, Scalar::u32, Scalar::f32})
        table[type_name(vector_of(scalar, width))] = vector_of(scalar, width);
      if (width == 1) continue;
      table[fmt::format("vec{}", width)] = vector_of(Scalar::abstract_int, width);
      for (int columns = 2; columns <= 4; ++columns) {
        table[fmt::format("mat{}x{}", columns, width)] = matrix_of(Scalar::abstract_int, columns, width);
        table[fmt::format("mat{}x{}f", columns, width)] = matrix_of(Scalar::f32, columns, width);
      }
    }
    table["bool"] = vector_of(Scalar::boolean);
    return table;
  }();
  const auto found = types.find(name);
  return found == types.end() ? std::nullopt : std::optional(found->second);
}

std::string type_name(const DataType& type) {
  constexpr std::array<std::string_view, 6> scalars{"bool", "i32", "f32", "i32", "u32", "f32"};
  const std::string_view scalar = scalars.at(static_cast<std::size_t>(type.scalar));
  if (type.is_scalar()) return std::string(scalar);
  if (type.is_vector())
    return fmt::format("vec{}{}", type.width, type.scalar == Scalar::boolean ? "<bool>" : scalar.substr(0, 1));
  if (type.is_matrix()) return fmt::format("mat{}x{}f", type.length, type.width);
  if (type.kind == DataType::Kind::array)
    return fmt::format("array<{}, {}>", type_name(type.members->front().type), type.length);
  return type.kind == DataType::Kind::structure ? type.name : "nothing";
}

std::optional<Scalar> common_scalar(Scalar a, Scalar b) {
  if (is_scalar_convertible(a, b)) return b;
  return is_scalar_convertible(b, a) ? std::optional(a) : std::nullopt;
}

std::optional<double> round_to(Scalar scalar, double number) {
  constexpr double rounds_to_infinity = 0x1.ffffffp127;
  if (!std::isfinite(number) || (scalar == Scalar::f32 && std::abs(number) >= rounds_to_infinity)) return std::nullopt;
  return scalar == Scalar::f32 ? static_cast<float>(number) : number;
}

double round_at_run_time(Scalar scalar, double number) { return round_to(scalar, number).value_or(number * HUGE_VAL); }

bool is_convertible(const DataType& from, const DataType& to) {
  if (from.is_unknown() || to.is_unknown()) return true;
  if (from.kind != to.kind || from.width != to.width || from.length != to.length) return false;
  if (from.kind == DataType::Kind::array) return is_convertible(from.members->front().type, to.members->front().type);
  return from.name == to.name && is_scalar_convertible(from.scalar, to.scalar);
}

Operand with_scalar(Operand operand, Scalar scalar) {
  if (!is_abstract(operand.type.scalar)) return operand;
  operand.type = replace_scalar(operand.type, scalar);
  for (double& number : operand.numbers) {
    const std::optional<double> rounded = round_to(scalar, number);
    if (!rounded || (scalar == Scalar::u32 && (number < 0 || number >= 0x1p32)) ||
        (scalar == Scalar::i32 && (number < -0x1p31 || number >= 0x1p31))) {
      fail(operand.where, "this is used as {}, which cannot hold {}", type_name(vector_of(scalar)), number);
    }
    number = *rounded;
  }
  return operand;
}

Operand concrete(Operand operand) {
  const Scalar scalar = default_concrete_scalar(operand.type.scalar);
  return with_scalar(std::move(operand), scalar);
}

Operand convert_to(Operand operand, const DataType& type, std::string_view what) {
  if (!is_convertible(operand.type, type)) {
    const bool needs_component = type.is_scalar() && operand.type.is_vector() && operand.type.width > 1 &&
                                 operand.type.scalar != Scalar::boolean;
    fail(operand.where, "{} must be {}, but this is {}{}", what, type_name(type), type_name(operand.type),
         needs_component ? "; take one component, as in .x, or its length()" : conversion_hint(operand.type, type));
  }
  if (type.is_unknown()) return {.where = operand.where, .is_constant = operand.is_constant};
  operand = with_scalar(std::move(operand), type.scalar);
  operand.type = type;
  return operand;
}

std::string conversion_hint(const DataType& a, const DataType& b) {
  if (!a.is_vector() || !b.is_vector()) return {};
  if (a.scalar == Scalar::boolean && b.scalar == Scalar::boolean)
    return a.width == 1 || b.width == 1 ? "; any() or all() makes one condition of a vector of them" : "";
  if (a.scalar == Scalar::boolean || b.scalar == Scalar::boolean)
    return "; a comparison such as x > 0 makes a condition of a number, and f32() a number of a condition";
  if (!common_scalar(a.scalar, b.scalar)) {
    if (is_integer(a.scalar) && is_integer(b.scalar)) return "; convert with i32() or u32()";
    return "; whole and decimal numbers mix only through f32(), as in f32(p.id) * 0.5";
  }
  if ((a.width == 1) == (b.width == 1)) return {};
  return fmt::format("; {}(x) makes a vector of a number", type_name(a.width == 1 ? b : a));
}

}  // namespace mote::typing
