// WGSL's types, its automatic conversions, and the values of its const-expressions.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.hpp"

namespace mote::typing {

enum class Scalar : std::uint8_t { boolean, abstract_int, abstract_float, i32, u32, f32 };

inline bool is_float(Scalar s) { return s == Scalar::abstract_float || s == Scalar::f32; }
inline bool is_abstract(Scalar s) { return s == Scalar::abstract_int || s == Scalar::abstract_float; }
inline bool is_integer(Scalar s) { return s != Scalar::boolean && !is_float(s); }

struct Member;

struct DataType {
  /// Values of `unknown` type are left for the shader compiler to check. `none` is the type of a call with no result.
  enum class Kind : std::uint8_t { unknown, none, vector, matrix, array, structure };

  Kind kind = Kind::unknown;
  Scalar scalar = Scalar::f32;  ///< Of a vector or matrix, or of an array of them.
  int width = 1;                ///< A matrix's rows, or a vector's components. A scalar is a vector of 1.
  int length = 1;               ///< A matrix's columns, or an array's elements.
  bool is_pointer = false;      ///< The other fields then describe the pointee.
  std::string name;             ///< Of a structure.

  /// A structure's members, or an array's element. Null for a structure that is generated for each emitter.
  std::shared_ptr<const std::vector<Member>> members;

  [[nodiscard]] bool is_unknown() const { return kind == Kind::unknown; }
  [[nodiscard]] bool is_vector() const { return kind == Kind::vector; }
  [[nodiscard]] bool is_matrix() const { return kind == Kind::matrix; }
  [[nodiscard]] bool is_scalar() const { return is_vector() && width == 1; }
};

struct Member {
  std::string name;
  DataType type;
};

DataType vector_of(Scalar scalar, int width = 1);
DataType matrix_of(Scalar scalar, int columns, int rows);
DataType array_of(const DataType& element, int length);
DataType structure_of(std::string name, std::vector<Member> members);

/// `f32`, `vec3u`, `mat2x3f` and so on. `vec3` and `mat2x3`, whose component type is inferred, get `abstract_int`.
std::optional<DataType> predeclared_type(std::string_view name);

/// The type's WGSL spelling. An abstract type is named as its default concrete type.
std::string type_name(const DataType& type);

/// An expression's type and source location, and its value if that is constant.
struct Operand {
  DataType type;
  Location where;
  bool is_constant = false;  ///< It is a const-expression.
  bool is_variable = false;  ///< It can be assigned to.

  /// Its components, column-major or in element order. Empty if they have not been evaluated. Only cpu_expression.cpp
  /// gives them to what is not constant, and then they follow WGSL's run-time rules: they may be NaN or infinite.
  std::vector<double> numbers;

  /// A scalar is broadcast to every component.
  [[nodiscard]] double at(std::size_t component) const { return numbers[numbers.size() == 1 ? 0 : component]; }
};

/// The scalar that both convert to automatically.
std::optional<Scalar> common_scalar(Scalar a, Scalar b);

/// Rounds to the precision of `scalar`. Empty if the result is not finite.
std::optional<double> round_to(Scalar scalar, double number);

/// The same for a value at run time, where overflow is not an error.
double round_at_run_time(Scalar scalar, double number);

bool is_convertible(const DataType& from, const DataType& to);

/// These apply automatic conversions, and fail if a constant does not fit.
Operand with_scalar(Operand operand, Scalar scalar);
Operand concrete(Operand operand);

/// Also fails if there is no automatic conversion. `what` names the value in that message.
Operand convert_to(Operand operand, const DataType& type, std::string_view what);

/// A suffix for a type mismatch message, which suggests a fix. Empty if there is none.
std::string conversion_hint(const DataType& a, const DataType& b);

}  // namespace mote::typing
