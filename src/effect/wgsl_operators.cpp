#include "effect/wgsl_operators.hpp"

#include <fast_float/fast_float.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cctype>
#include <cmath>

#include "effect/table_reader.hpp"

namespace mote::typing {
namespace {

/// Abstract integers have 64 bits. Those that a double does not hold exactly are left to the shader compiler.
Operand without_inexact_integers(Operand operand) {
  const auto is_inexact = [](double number) { return std::abs(number) >= 0x1p53; };
  if (operand.type.scalar == Scalar::abstract_int && std::ranges::any_of(operand.numbers, is_inexact))
    operand.numbers.clear();
  return operand;
}

std::optional<double> parse_decimal(std::string_view digits) {
  double number = 0;
  const char* const end = std::to_address(digits.end());
  const bool is_complete = fast_float::from_chars(std::to_address(digits.begin()), end, number).ptr == end;
  return is_complete && !digits.empty() ? std::optional(number) : std::nullopt;
}

std::optional<double> parse_hexadecimal(std::string_view text) {
  const std::size_t power = text.find_first_of("pP");
  std::string_view exponent = power == std::string_view::npos ? "0" : text.substr(power + 1);
  if (exponent.starts_with('+')) exponent.remove_prefix(1);
  std::optional<double> scale = parse_decimal(exponent);
  double number = 0;
  bool is_fraction = false;
  for (const unsigned char c : text.substr(0, power)) {
    const std::size_t digit = std::string_view("0123456789abcdef").find(static_cast<char>(std::tolower(c)));
    if (!scale || (digit == std::string_view::npos && c != '.')) return std::nullopt;
    if (c != '.') number = (16 * number) + static_cast<double>(digit);
    if (is_fraction) *scale -= 4;
    is_fraction |= c == '.';
  }
  return scale ? std::optional(number * std::exp2(*scale)) : std::nullopt;
}

bool is_hexadecimal(std::string_view text) { return text.starts_with("0x") || text.starts_with("0X"); }

Scalar literal_scalar(std::string_view text) {
  const bool is_hex = is_hexadecimal(text);
  if (text.ends_with('f') && (!is_hex || text.find_first_of("pP") != std::string_view::npos)) return Scalar::f32;
  if (text.find_first_of(is_hex ? ".pP" : ".eE") != std::string_view::npos) return Scalar::abstract_float;
  if (text.ends_with('i')) return Scalar::i32;
  return text.ends_with('u') ? Scalar::u32 : Scalar::abstract_int;
}

std::uint64_t to_u64(double integer) { return static_cast<std::uint64_t>(static_cast<std::int64_t>(integer)); }

double wrap_integer(Scalar scalar, std::uint64_t bits) {
  if (scalar == Scalar::u32) return static_cast<std::uint32_t>(bits);
  if (scalar == Scalar::i32) return static_cast<std::int32_t>(bits);
  return static_cast<double>(static_cast<std::int64_t>(bits));
}

bool is_shift(std::string_view op) { return op == "<<" || op == ">>"; }

bool compare(std::string_view op, double a, double b) {
  if (std::isunordered(a, b)) return op == "!=";
  if (a == b) return op.ends_with('=') && op != "!=";
  return op == "!=" || op.starts_with(a < b ? '<' : '>');
}

/// The result is not finite if the operation is undefined or overflows.
double fold_numbers(std::string_view op, Scalar scalar, double a, double b) {
  const bool wraps = scalar == Scalar::i32 || scalar == Scalar::u32;
  if (is_comparison(op)) return compare(op, a, b) ? 1 : 0;
  if (scalar == Scalar::i32 && a == -0x1p31 && b == -1 && (op == "/" || op == "%")) return HUGE_VAL;
  switch (op[0]) {
  case '+':
    return wraps ? wrap_integer(scalar, to_u64(a + b)) : a + b;
  case '-':
    return wraps ? wrap_integer(scalar, to_u64(a - b)) : a - b;
  case '*':
    return wraps ? wrap_integer(scalar, to_u64(a) * to_u64(b)) : a * b;
  case '/':
    return is_float(scalar) ? a / b : (a - std::fmod(a, b)) / b;
  case '%':
    return std::fmod(a, b);
  case '&':
    return wrap_integer(scalar, to_u64(a) & to_u64(b));
  case '|':
    return wrap_integer(scalar, to_u64(a) | to_u64(b));
  case '^':
    return wrap_integer(scalar, to_u64(a) ^ to_u64(b));
  case '>':
    return std::floor(a / std::exp2(std::min(b, 64.0)));
  default:
    const double shifted = a * std::exp2(std::min(b, 64.0));
    return wraps && (b >= 32 || wrap_integer(scalar, to_u64(shifted)) != shifted) ? HUGE_VAL : shifted;
  }
}

double fold_at_run_time(std::string_view op, Scalar scalar, double a, double b) {
  if (is_shift(op)) b = std::fmod(b, 32);
  if (op == "<<") return wrap_integer(scalar, to_u64(a) << to_u64(b));
  const double result = round_at_run_time(scalar, fold_numbers(op, scalar, a, b));
  if (is_float(scalar) || std::isfinite(result)) return result;
  return op == "/" ? a : 0;
}

double fold(std::string_view op, const Location& where, Scalar scalar, double a, double b, bool is_constant) {
  if (!is_constant) return fold_at_run_time(op, scalar, a, b);
  const std::optional<double> result = round_to(scalar, fold_numbers(op, scalar, a, b));
  if (!result && b == 0) fail(where, "this divides by zero");
  if (!result) fail(where, "{:g} {} {:g} is too large for {}", a, op, b, type_name(vector_of(scalar)));
  return *result;
}

/// Matrix times matrix or vector. A vector is a row on the left, and a column on the right.
std::optional<Operand> matrix_product(const Location& where, const Operand& left, const Operand& right) {
  const Scalar scalar = left.type.scalar;
  const int rows = left.type.is_matrix() ? left.type.width : 1;
  const int inner = left.type.is_matrix() ? left.type.length : left.type.width;
  const int columns = right.type.length;
  if (inner != right.type.width) return std::nullopt;
  const bool is_constant = left.is_constant && right.is_constant;
  Operand result{.type =
                     rows > 1 && columns > 1 ? matrix_of(scalar, columns, rows) : vector_of(scalar, rows * columns)};
  for (int at = 0; at < rows * columns && !left.numbers.empty() && !right.numbers.empty(); ++at) {
    double& sum = result.numbers.emplace_back();
    for (int i = 0; i < inner; ++i) {
      const double term =
          fold("*", where, scalar, left.at((i * rows) + (at % rows)), right.at((at / rows * inner) + i), is_constant);
      sum = fold("+", where, scalar, sum, term, is_constant);
    }
  }
  return result;
}

bool accepts_scalar(std::string_view op, Scalar scalar) {
  if (is_logical(op)) return scalar == Scalar::boolean;
  if (op == "==" || op == "!=") return true;
  if (op == "&" || op == "|") return !is_float(scalar);
  return op == "^" || is_shift(op) ? is_integer(scalar) : scalar != Scalar::boolean;
}

bool accepts_shapes(std::string_view op, const DataType& a, const DataType& b) {
  const bool same = a.kind == b.kind && a.width == b.width && a.length == b.length;
  if (a.is_matrix() || b.is_matrix()) return op == "*" || (same && (op == "+" || op == "-"));
  if (is_logical(op)) return a.is_scalar() && b.is_scalar();
  return same || (op.find_first_of("+-*/%") == 0 && (a.is_scalar() || b.is_scalar()));
}

[[noreturn]] void fail_on_operands(std::string_view op, const Location& where, const DataType& a, const DataType& b) {
  if (is_logical(op) && (a.scalar != Scalar::boolean || b.scalar != Scalar::boolean))
    fail(where, "'{}' joins conditions, such as p.age > 1, and not numbers", op);
  if (a.is_vector() && b.is_vector() && a.width > 1 && b.width > 1 && a.width != b.width)
    fail(where, "'{}' is between vectors of {} and {} components", op, a.width, b.width);
  if (op == "^" && (is_float(a.scalar) || is_float(b.scalar)))
    fail(where, "'^' is for bits; for a power, write pow(x, 2)");
  fail(where, "'{}' cannot be between {} and {}{}", op, type_name(a), type_name(b), conversion_hint(a, b));
}

/// These are errors even where the left operand is not constant.
void check_right_operand(std::string_view op, Scalar left, const Operand& right) {
  for (const double number : right.numbers) {
    if ((op == "/" || op == "%") && is_integer(left) && number == 0)
      fail(right.where, "this divides a whole number by zero");
    if (is_shift(op) && !is_abstract(left) && number >= 32)
      fail(right.where, "a shift must be by less than 32 bits, not {}", number);
  }
}

/// `type(number)`, which rounds towards zero and saturates.
double cast_number(Scalar from, Scalar to, double number) {
  if (to == Scalar::boolean) return number != 0 ? 1 : 0;
  if (is_float(to)) return round_to(to, number).value_or(number);
  if (!is_float(from)) return wrap_integer(to, to_u64(number));
  if (std::isnan(number)) return 0;
  return to == Scalar::u32 ? std::clamp(std::trunc(number), 0.0, 0x1p32 - 1)
                           : std::clamp(std::trunc(number), -0x1p31, 0x1p31 - 1);
}

Operand cast(Operand operand, Scalar scalar) {
  if (common_scalar(operand.type.scalar, scalar) == scalar) return with_scalar(std::move(operand), scalar);
  for (double& number : operand.numbers) number = cast_number(operand.type.scalar, scalar, number);
  operand.type.scalar = scalar;
  return operand;
}

/// Checks the arguments of a vector or matrix constructor: components or columns.
void convert_components(const DataType& type, const Location& where, std::vector<Operand>& arguments) {
  const DataType& first = arguments[0].type;
  if (arguments.size() == 1 && first.kind == type.kind && first.width == type.width && first.length == type.length) {
    arguments[0] = cast(arguments[0], type.scalar);
    return;
  }
  int count = 0;
  for (Operand& argument : arguments) {
    const int width = argument.type.is_vector() ? argument.type.width : 1;
    const DataType part = vector_of(type.scalar, width);
    const std::string what = is_convertible(argument.type, part) ? "" : "a part of a " + type_name(type);
    argument = convert_to(std::move(argument), part, what);
    count += width;
  }
  if (count == 1 && type.is_vector()) {
    if (!arguments[0].numbers.empty()) arguments[0].numbers.resize(type.width, arguments[0].at(0));
  } else if (count != type.width * type.length) {
    fail(where, "{}() takes {} component{}, but this gives it {}", type_name(type), type.width * type.length,
         type.is_scalar() ? "" : "s", count);
  }
}

void convert_members(const DataType& type, const Location& where, std::vector<Operand>& arguments) {
  if (!type.members) return;
  const std::vector<Member>& members = *type.members;
  if (arguments.size() != members.size()) {
    fail(where, "{0}() takes {1} values, but this gives it {2}; write {0}({3})", type.name, members.size(),
         arguments.size(), fmt::join(names_of(members), ", "));
  }
  for (std::size_t i = 0; i < members.size(); ++i)
    convert_to(arguments[i], members[i].type, fmt::format("the '{}' of a {}", members[i].name, type.name));
}

void convert_elements(const DataType& type, const Location& where, std::vector<Operand>& arguments) {
  if (std::ssize(arguments) != type.length)
    fail(where, "this array has {} elements, but is given {}", type.length, arguments.size());
  for (Operand& argument : arguments) argument = convert_to(argument, type.members->front().type, "an element");
}

/// Infers the type of a constructor without a template list, such as `vec3` or `array`, from its arguments.
DataType infer_constructor_type(DataType type, const std::vector<Operand>& arguments) {
  Scalar scalar = arguments[0].type.scalar;
  for (const Operand& argument : arguments) scalar = common_scalar(scalar, argument.type.scalar).value_or(scalar);
  if (type.kind == DataType::Kind::array)
    return array_of(with_scalar({.type = arguments[0].type}, scalar).type, static_cast<int>(arguments.size()));
  type.scalar = type.is_matrix() && !is_float(scalar) ? Scalar::abstract_float : scalar;
  return type;
}

}  // namespace

double literal_value(const Token& number) {
  std::string_view text = number.text;
  if (!is_abstract(literal_scalar(text))) text.remove_suffix(1);
  const std::optional<double> value = is_hexadecimal(text) ? parse_hexadecimal(text.substr(2)) : parse_decimal(text);
  if (!value) {
    fail(number.where, "'{}' is not a number in WGSL{}", number.text,
         text.find('_') != std::string_view::npos ? ", which has no '_' between digits" : "");
  }
  return *value;
}

Operand literal(const Token& number) {
  const double value = literal_value(number);
  if (!std::isfinite(value)) fail(number.where, "this number is too large");
  const DataType abstract = vector_of(Scalar::abstract_int);
  const Scalar scalar = literal_scalar(number.text);
  return without_inexact_integers(
      with_scalar({.type = abstract, .where = number.where, .is_constant = true, .numbers = {value}}, scalar));
}

Operand unary(const Token& op, Operand operand) {
  operand.where = op.where;
  const DataType& type = operand.type;
  if (type.is_unknown()) return operand;
  if (op.text == "&" || op.text == "*") {
    operand.type.is_pointer = op.text == "&";
    operand.is_variable = op.text == "*";
    return operand;
  }
  if (op.text == "-" && type.is_vector() && type.scalar == Scalar::u32) {
    fail(op.where, "'-' cannot negate {}, which has no sign; convert it first, as in -f32(p.id)", type_name(type));
  }
  const bool is_valid = op.text == "~" ? is_integer(type.scalar) : (op.text == "!") == (type.scalar == Scalar::boolean);
  if (!is_valid || !type.is_vector()) {
    fail(op.where, "'{}' cannot go before {}{}", op.text, type_name(type),
         op.text == "!" ? "; it needs a condition, as in !(p.age > 1)" : "");
  }
  for (double& number : operand.numbers) {
    if (op.text == "!") number = 1 - number;
    if (op.text == "~") number = wrap_integer(type.scalar, ~to_u64(number));
    if (op.text == "-") number = fold_numbers("-", type.scalar, 0, number);
  }
  operand.is_variable = false;
  return operand;
}

Operand binary(std::string_view op, const Location& where, Operand left, Operand right) {
  const DataType a = left.type;
  const DataType b = right.type;
  Operand result{.where = left.where, .is_constant = left.is_constant && right.is_constant};
  if (a.is_unknown() || b.is_unknown()) return result;
  const std::optional<Scalar> common = is_shift(op) ? a.scalar : common_scalar(a.scalar, b.scalar);
  const auto is_numeric = [](const DataType& type) { return type.is_vector() || type.is_matrix(); };
  if (!is_numeric(a) || !is_numeric(b) || !common || !accepts_scalar(op, *common) || !accepts_shapes(op, a, b))
    fail_on_operands(op, where, a, b);
  left = with_scalar(std::move(left), *common);
  if (!result.is_constant) left = concrete(std::move(left));
  const Scalar scalar = left.type.scalar;
  right = is_shift(op) ? convert_to(std::move(right), vector_of(Scalar::u32, a.width), "a count of bits")
                       : with_scalar(std::move(right), scalar);
  if (right.is_constant) check_right_operand(op, scalar, right);

  if (op == "*" && (a.is_matrix() || b.is_matrix()) && !a.is_scalar() && !b.is_scalar()) {
    const std::optional<Operand> product = matrix_product(where, left, right);
    if (!product) fail_on_operands(op, where, a, b);
    result.type = product->type;
    result.numbers = product->numbers;
    return result;
  }
  result.type = a.is_scalar() ? b : a;
  result.type.scalar = is_comparison(op) ? Scalar::boolean : scalar;
  if (left.numbers.empty() || right.numbers.empty()) return result;
  for (std::size_t i = 0; i < std::max(left.numbers.size(), right.numbers.size()); ++i)
    result.numbers.push_back(fold(op, where, scalar, left.at(i), right.at(i), result.is_constant));
  return without_inexact_integers(std::move(result));
}

Operand index_access(const Operand& base, const Operand& index) {
  const DataType& type = base.type;
  Operand result{.where = base.where,
                 .is_constant = base.is_constant && index.is_constant,
                 .is_variable = base.is_variable || type.is_pointer};
  if (type.is_unknown()) return result;
  const bool is_array = type.kind == DataType::Kind::array;
  if (type.is_scalar() || !(is_array || type.is_vector() || type.is_matrix()))
    fail(index.where, "only a vector, a matrix or an array has elements, and this follows {}", type_name(type));
  if (!index.type.is_unknown() && !(index.type.is_scalar() && is_integer(index.type.scalar)))
    fail(index.where, "an index must be a whole number, but this is {}; convert it with u32()", type_name(index.type));
  result.type = is_array ? type.members->front().type : vector_of(type.scalar, type.is_matrix() ? type.width : 1);
  if (index.numbers.empty()) return result.is_constant ? result : concrete(result);

  const int count = type.is_vector() ? type.width : type.length;
  if (index.is_constant && (index.at(0) < 0 || index.at(0) >= count)) {
    const std::string_view other = type.is_vector() ? "a vector" : "a matrix";
    fail(index.where, "{} of {}{} has no [{}]; its indices run from 0 to {}", is_array ? "an array" : other, count,
         type.is_matrix() ? " columns" : "", index.at(0), count - 1);
  }
  const std::ptrdiff_t size = std::ssize(base.numbers) / count;
  const auto first =
      base.numbers.begin() + (size * static_cast<std::ptrdiff_t>(std::clamp(index.at(0), 0.0, count - 1.0)));
  result.numbers.assign(first, first + size);
  return index.is_constant ? result : concrete(result);
}

Operand member_access(const Operand& base, const Token& name) {
  const DataType& type = base.type;
  Operand result{
      .where = base.where, .is_constant = base.is_constant, .is_variable = base.is_variable || type.is_pointer};
  if (type.is_unknown()) return result;
  if (type.kind == DataType::Kind::structure) {
    if (!type.members) return result;
    const auto found = std::ranges::find(*type.members, name.text, &Member::name);
    if (found == type.members->end())
      fail(name.where, "{} has no '{}'{}", type.name, name.text, suggestion(name.text, names_of(*type.members)));
    result.type = found->type;
    return result;
  }
  if (!type.is_vector() || type.is_scalar())
    fail(name.where, "'.{}' follows something that is not a vector", name.text);
  const std::string_view letters =
      std::string_view(name.text.find_first_of("rgba") == 0 ? "rgba" : "xyzw").substr(0, type.width);
  if (name.text.empty() || name.text.size() > 4 || name.text.find_first_not_of(letters) != std::string::npos)
    fail(name.where, "a vector of {} has no '.{}'", type.width, name.text);
  result.type = vector_of(type.scalar, static_cast<int>(name.text.size()));
  for (const char letter : base.numbers.empty() ? "" : name.text)
    result.numbers.push_back(base.at(letters.find(letter)));
  return result;
}

Operand construct(DataType type, const Location& where, std::vector<Operand> arguments) {
  constexpr std::size_t max_folded_components = 4096;
  Operand result{.type = type, .where = where, .is_constant = std::ranges::all_of(arguments, &Operand::is_constant)};
  const bool needs_inference = type.scalar == Scalar::abstract_int;
  if (type.is_unknown() || std::ranges::any_of(arguments, &DataType::is_unknown, &Operand::type)) {
    if (needs_inference) result.type = {};
    return result;
  }
  if (arguments.empty()) {
    if (needs_inference && !type.is_vector()) fail(where, "this needs its elements");
    if (type.is_vector() || type.is_matrix()) result.numbers.resize(static_cast<std::size_t>(type.width) * type.length);
    return result;
  }
  if (needs_inference) result.type = type = infer_constructor_type(type, arguments);
  if (type.is_unknown()) return result;
  if (type.kind == DataType::Kind::structure) {
    convert_members(type, where, arguments);
    return result;
  }
  (type.kind == DataType::Kind::array ? convert_elements : convert_components)(type, where, arguments);
  for (const Operand& argument : arguments) {
    if (argument.numbers.empty() || result.numbers.size() > max_folded_components) {
      result.numbers.clear();
      break;
    }
    result.numbers.insert(result.numbers.end(), argument.numbers.begin(), argument.numbers.end());
  }
  return result;
}

Operand bitcast(const DataType& type, const Location& where, Operand operand) {
  if (operand.type.scalar == Scalar::abstract_float) operand = concrete(std::move(operand));
  Operand result{.type = type, .where = where, .is_constant = operand.is_constant};
  if (type.is_unknown() || operand.type.is_unknown()) return result;
  if (!type.is_vector() || !operand.type.is_vector() || type.width != operand.type.width)
    fail(where, "bitcast cannot make {} of {}", type_name(type), type_name(operand.type));
  for (const double number : operand.numbers) {
    const auto bits = operand.type.scalar == Scalar::f32 ? std::bit_cast<std::uint32_t>(static_cast<float>(number))
                                                         : static_cast<std::uint32_t>(to_u64(number));
    result.numbers.push_back(is_float(type.scalar) ? std::bit_cast<float>(bits) : wrap_integer(type.scalar, bits));
    if (!std::isfinite(result.numbers.back())) fail(where, "a constant cannot be NaN or infinite, as these bits are");
  }
  return result;
}

}  // namespace mote::typing
