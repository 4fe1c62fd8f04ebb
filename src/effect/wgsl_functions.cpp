#include "effect/wgsl_functions.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numbers>

#include "effect/table_reader.hpp"
#include "effect/wgsl_operators.hpp"

namespace mote::typing {
namespace {

/// The scalars that a function is defined for.
enum class Domain : std::uint8_t { floats, numbers, signed_numbers, integers, booleans, any };

struct BuiltIn {
  /// Type patterns. `T` is the overloaded scalar or vector type, `V` the same if it must be a vector, and `M` if a
  /// matrix. `S` is its component type. `T?` is `T` or `S`, `B?` is bool or a vector of it, and `I` is i32 with the
  /// width of `T`.
  std::vector<std::string> parameters;
  std::string result;
  Domain domain = Domain::floats;
  std::string usage;  ///< The parameters' names, for messages.
};

const std::map<std::string, BuiltIn>& built_ins() {
  static const auto functions = [] {
    std::map<std::string, BuiltIn> table;
    const auto add = [&](std::string_view names, std::string_view parameters, const char* result, const char* usage,
                         Domain domain = Domain::floats) {
      for (const std::string& name : split_words(names)) table[name] = {split_words(parameters), result, domain, usage};
    };
    add("acos acosh asin asinh atan atanh ceil cos cosh degrees exp exp2 floor fract inverseSqrt log log2 "
        "quantizeToF16 radians round saturate sin sinh sqrt tan tanh trunc modf frexp",
        "T", "T", "x");
    add("abs", "T", "T", "x", Domain::numbers);
    add("sign", "T", "T", "x", Domain::signed_numbers);
    add("countLeadingZeros countOneBits countTrailingZeros firstLeadingBit firstTrailingBit reverseBits", "T", "T",
        "bits", Domain::integers);
    add("atan2", "T T", "T", "y, x");
    add("pow", "T T", "T", "x, power");
    add("step", "T T", "T", "edge, x");
    add("min max", "T T", "T", "a, b", Domain::numbers);
    add("clamp", "T T T", "T", "x, low, high", Domain::numbers);
    add("smoothstep", "T T T", "T", "low, high, x");
    add("fma", "T T T", "T", "a, b, c");
    add("mix", "T T T?", "T", "a, b, t");
    add("select", "T T B?", "T", "if_false, if_true, condition", Domain::any);
    add("ldexp", "T I", "T", "x, exponent");
    add("extractBits", "T u32 u32", "T", "bits, offset, count", Domain::integers);
    add("insertBits", "T T u32 u32", "T", "bits, new_bits, offset, count", Domain::integers);
    add("all any", "T", "S", "conditions", Domain::booleans);
    add("length", "T", "S", "v");
    add("distance", "T T", "S", "a, b");
    add("dot", "V V", "S", "a, b", Domain::numbers);
    add("cross", "V V", "V", "a, b");
    add("normalize", "V", "V", "v");
    add("reflect", "V V", "V", "incident, normal");
    add("refract", "V V S", "V", "incident, normal, eta");
    add("faceForward", "V V V", "V", "normal, incident, reference");
    add("determinant", "M", "S", "m");
    add("transpose", "M", "M", "m");
    add("pack4x8snorm pack4x8unorm", "vec4f", "u32", "v");
    add("pack2x16snorm pack2x16unorm pack2x16float", "vec2f", "u32", "v");
    add("pack4xI8 pack4xI8Clamp", "vec4i", "u32", "v");
    add("pack4xU8 pack4xU8Clamp", "vec4u", "u32", "v");
    add("unpack4x8snorm unpack4x8unorm", "u32", "vec4f", "bits");
    add("unpack2x16snorm unpack2x16unorm unpack2x16float", "u32", "vec2f", "bits");
    add("unpack4xI8", "u32", "vec4i", "bits");
    add("unpack4xU8", "u32", "vec4u", "bits");
    add("dot4U8Packed", "u32 u32", "u32", "a, b");
    add("dot4I8Packed", "u32 u32", "i32", "a, b");
    return table;
  }();
  return functions;
}

std::uint32_t to_u32(double integer) { return static_cast<std::uint32_t>(static_cast<std::int64_t>(integer)); }

using ComponentFunction = double (*)(double a, double b, double c);

/// The component-wise built-ins, for constant folding. A result that is not finite is an error.
const std::map<std::string, ComponentFunction>& component_functions() {
  static const std::map<std::string, ComponentFunction> functions{
      {"abs", [](double x, double, double) { return std::abs(x); }},
      {"acos", [](double x, double, double) { return std::acos(x); }},
      {"acosh", [](double x, double, double) { return std::acosh(x); }},
      {"asin", [](double x, double, double) { return std::asin(x); }},
      {"asinh", [](double x, double, double) { return std::asinh(x); }},
      {"atan", [](double x, double, double) { return std::atan(x); }},
      {"atan2", [](double y, double x, double) { return std::atan2(y, x); }},
      {"atanh", [](double x, double, double) { return std::atanh(x); }},
      {"ceil", [](double x, double, double) { return std::ceil(x); }},
      {"clamp", [](double x, double low, double high) { return std::min(std::max(x, low), high); }},
      {"cos", [](double x, double, double) { return std::cos(x); }},
      {"cosh", [](double x, double, double) { return std::cosh(x); }},
      {"degrees", [](double x, double, double) { return x * (180 / std::numbers::pi); }},
      {"exp", [](double x, double, double) { return std::exp(x); }},
      {"exp2", [](double x, double, double) { return std::exp2(x); }},
      {"floor", [](double x, double, double) { return std::floor(x); }},
      {"fma", [](double a, double b, double c) { return (a * b) + c; }},
      {"fract", [](double x, double, double) { return x - std::floor(x); }},
      {"inverseSqrt", [](double x, double, double) { return 1 / std::sqrt(x); }},
      {"ldexp", [](double x, double exponent, double) { return std::ldexp(x, static_cast<int>(exponent)); }},
      {"log", [](double x, double, double) { return std::log(x); }},
      {"log2", [](double x, double, double) { return std::log2(x); }},
      {"max", [](double a, double b, double) { return std::max(a, b); }},
      {"min", [](double a, double b, double) { return std::min(a, b); }},
      {"mix", [](double a, double b, double t) { return (a * (1 - t)) + (b * t); }},
      {"pow", [](double x, double y, double) { return x < 0 || (x == 0 && y <= 0) ? HUGE_VAL : std::pow(x, y); }},
      {"radians", [](double x, double, double) { return x * (std::numbers::pi / 180); }},
      {"round", [](double x, double, double) { return std::nearbyint(x); }},
      {"saturate", [](double x, double, double) { return std::clamp(x, 0.0, 1.0); }},
      {"select", [](double a, double b, double condition) { return condition != 0 ? b : a; }},
      {"sign", [](double x, double, double) { return x == 0 ? 0 : std::copysign(1.0, x); }},
      {"sin", [](double x, double, double) { return std::sin(x); }},
      {"sinh", [](double x, double, double) { return std::sinh(x); }},
      {"smoothstep",
       [](double low, double high, double x) {
         const double t = std::clamp((x - low) / (high - low), 0.0, 1.0);
         return t * t * (3 - (2 * t));
       }},
      {"sqrt", [](double x, double, double) { return std::sqrt(x); }},
      {"step", [](double edge, double x, double) { return edge <= x ? 1.0 : 0.0; }},
      {"tan", [](double x, double, double) { return std::tan(x); }},
      {"tanh", [](double x, double, double) { return std::tanh(x); }},
      {"trunc", [](double x, double, double) { return std::trunc(x); }},
  };
  return functions;
}

bool is_generic(const std::string& parameter) { return parameter.find_first_of("TVMS") == 0; }

/// The type that a function's `T`, `V` or `M` stands for in a call.
DataType resolve_overload(const Token& name, const BuiltIn& function, const std::vector<Operand>& arguments) {
  DataType type = arguments[0].type;
  bool is_constant = true;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    is_constant &= arguments[i].is_constant;
    if (!is_generic(function.parameters[i])) continue;
    type.scalar = common_scalar(type.scalar, arguments[i].type.scalar).value_or(type.scalar);
    if (arguments[i].type.is_vector() && type.is_scalar()) type.width = arguments[i].type.width;
  }
  const Domain domain = function.domain;
  if (domain == Domain::floats && type.scalar == Scalar::abstract_int) type.scalar = Scalar::abstract_float;
  if (!is_constant || domain == Domain::integers || name.text == "quantizeToF16") type = concrete({.type = type}).type;

  const bool is_number = type.scalar != Scalar::boolean;
  const std::array<std::pair<bool, std::string_view>, 6> domains{
      {{is_float(type.scalar), "decimal numbers"},
       {is_number, "numbers"},
       {is_number && type.scalar != Scalar::u32, "signed numbers"},
       {is_integer(type.scalar), "whole numbers"},
       {!is_number, "conditions"},
       {true, "numbers, vectors and conditions"}}};
  const auto require = [&](bool condition, std::string_view expected, std::string_view hint = "") {
    if (!condition)
      fail(arguments[0].where, "{}() takes {}, but this is {}{}", name.text, expected, type_name(type), hint);
  };
  const std::string& first = function.parameters[0];
  if (first == "M") require(type.is_matrix(), "a matrix");
  if (first == "V") require(type.is_vector() && type.width > 1, "vectors");
  if (name.text == "cross") require(type.width == 3, "vectors of 3");
  if (name.text == "determinant") require(type.width == type.length, "a square matrix");
  const auto [is_in_domain, expected] = domains.at(static_cast<std::size_t>(domain));
  require(first == "M" || type.is_vector(), expected);
  require(is_in_domain, expected, domain == Domain::integers || !is_number ? "" : "; convert it with f32()");
  return type;
}

DataType substitute_type(const std::string& pattern, const DataType& overload, const DataType& argument = {}) {
  const int width = pattern.ends_with('?') && argument.is_scalar() ? 1 : overload.width;
  if (pattern == "S") return vector_of(overload.scalar);
  if (pattern == "T?") return vector_of(overload.scalar, width);
  if (pattern == "B?") return vector_of(Scalar::boolean, width);
  if (pattern == "I") return vector_of(Scalar::i32, width);
  return predeclared_type(pattern).value_or(overload);
}

/// Visits each component of two arguments, if both are known.
template <class Visit>
void for_each_component_pair(const Operand& a, const Operand& b, const Visit& visit) {
  for (std::size_t i = 0; i < std::min(a.numbers.size(), b.numbers.size()); ++i) visit(a.at(i), b.at(i));
}

/// These are errors even where the other arguments are not constant.
void check_constant_pairs(const Token& name, const std::vector<Operand>& arguments) {
  if (name.text == "clamp" && arguments[1].is_constant && arguments[2].is_constant) {
    for_each_component_pair(arguments[1], arguments[2], [&](double low, double high) {
      if (low > high)
        fail(arguments[1].where, "in clamp(x, low, high), low ({:g}) is more than high ({:g})", low, high);
    });
  } else if (name.text == "smoothstep" && arguments[0].is_constant && arguments[1].is_constant) {
    for_each_component_pair(arguments[0], arguments[1], [&](double low, double high) {
      if (low == high) fail(arguments[0].where, "both edges of this smoothstep are {0:g}; write step({0:g}, x)", low);
    });
  } else if (name.text == "extractBits" || name.text == "insertBits") {
    for_each_component_pair(arguments[arguments.size() - 2], arguments.back(), [&](double offset, double count) {
      if (offset + count > 32) fail(name.where, "{} bits from bit {} on do not fit in 32", count, offset);
    });
  }
}

/// The same, for errors that depend on the last argument alone.
void check_constant_range(const Token& name, const std::vector<Operand>& arguments) {
  constexpr double max_f16 = 65504;
  for (const double x : arguments.back().numbers) {
    const Location& where = arguments.back().where;
    const double max_exponent = arguments[0].type.scalar == Scalar::f32 ? 128 : 1024;
    if (name.text == "ldexp" && x > max_exponent)
      fail(where, "this exponent must be at most {}, not {}", max_exponent, x);
    if ((name.text == "quantizeToF16" || name.text == "pack2x16float") && std::abs(x) > max_f16)
      fail(where, "{:g} is too large for a half float", x);
    if (name.text == "unpack2x16float" && ((~to_u32(x) & 0x7c00U) == 0 || (~to_u32(x) & 0x7c000000U) == 0))
      fail(where, "a constant cannot be NaN or infinite, as these bits are");
  }
}

/// Folds the bit manipulation built-ins, whose results depend on signedness.
std::uint32_t fold_bits(const std::string& name, bool is_signed, const std::array<double, 4>& args) {
  const std::uint32_t bits = to_u32(args[0]);
  const auto mask = [](double count) { return to_u32(std::exp2(count) - 1); };
  if (name == "countLeadingZeros") return std::countl_zero(bits);
  if (name == "countTrailingZeros") return std::countr_zero(bits);
  if (name == "countOneBits") return std::popcount(bits);
  if (name == "firstLeadingBit") return 31 - std::countl_zero(args[0] < 0 ? ~bits : bits);
  if (name == "firstTrailingBit") return bits == 0 ? -1 : std::countr_zero(bits);
  if (name == "extractBits") {
    const std::uint32_t field = std::rotr(bits, static_cast<int>(args[1])) & mask(args[2]);
    return is_signed && field > mask(args[2]) / 2 ? field | ~mask(args[2]) : field;
  }
  if (name == "insertBits") {
    const auto offset = static_cast<int>(args[2]);
    return (bits & ~std::rotl(mask(args[3]), offset)) | std::rotl(to_u32(args[1]) & mask(args[3]), offset);
  }
  std::uint32_t reversed = 0;
  for (std::uint32_t bit = 0; bit < 32; ++bit) reversed = (reversed << 1U) | ((bits >> bit) & 1U);
  return reversed;
}

std::vector<double> fold_components(const Token& name, const std::vector<Operand>& arguments, bool is_constant) {
  const Operand& first = arguments.front();
  std::vector<double> numbers;
  for (std::size_t i = 0; i < first.numbers.size(); ++i) {
    std::array<double, 4> args{};
    std::ranges::transform(arguments, args.begin(), [&](const Operand& argument) { return argument.at(i); });
    if (!component_functions().contains(name.text)) {
      const bool is_signed = first.type.scalar == Scalar::i32;
      const std::uint32_t bits = fold_bits(name.text, is_signed, args);
      numbers.push_back(is_signed ? static_cast<double>(static_cast<std::int32_t>(bits)) : bits);
      continue;
    }
    const double number =
        round_at_run_time(first.type.scalar, component_functions().at(name.text)(args[0], args[1], args[2]));
    if (is_constant && !std::isfinite(number)) {
      fail(name.where, "{}({:g}) has no finite value{}", name.text,
           fmt::join(std::span(args).first(arguments.size()), ", "),
           name.text == "pow" && args[0] < 0 ? "; WGSL's pow() takes no negative base, so use abs() or multiply" : "");
    }
    numbers.push_back(number);
  }
  return numbers;
}

/// Folds the geometric functions one operation at a time, since any of those may overflow.
class GeometricFolder {
public:
  explicit GeometricFolder(const Token& name) : name_(name) {}

  [[nodiscard]] Operand fold(const std::vector<Operand>& arguments) const {
    const std::string& name = name_.text;
    const Operand& a = arguments.front();
    const Operand& b = arguments.back();
    if (name == "dot") return dot(a, b);
    if (name == "length") return length(a);
    if (name == "distance") return length(apply("-", a, b));
    if (name == "cross") return cross(a, b);
    if (name == "reflect") return apply("-", a, apply("*", apply("+", dot(a, b), dot(a, b)), b));
    if (name == "determinant" && a.type.width == 2)
      return apply("-", apply("*", component(a, 0), component(a, 3)), apply("*", component(a, 1), component(a, 2)));
    if (name == "all" || name == "any") return reduce(name == "all" ? "&" : "|", a);
    if (name != "normalize") return {};
    const Operand size = length(a);
    if (a.is_constant && size.at(0) == 0) fail(a.where, "a vector of no length cannot be normalized");
    return apply("/", a, size);
  }

private:
  [[nodiscard]] Operand apply(std::string_view op, const Operand& a, const Operand& b) const {
    return binary(op, name_.where, a, b);
  }

  static Operand component(const Operand& vector, std::size_t index) {
    return {.type = vector_of(vector.type.scalar), .is_constant = vector.is_constant, .numbers = {vector.at(index)}};
  }

  [[nodiscard]] Operand reduce(std::string_view op, const Operand& vector) const {
    if (vector.numbers.empty()) return {};
    Operand result = component(vector, 0);
    for (std::size_t i = 1; i < vector.numbers.size(); ++i) result = apply(op, result, component(vector, i));
    return result;
  }

  [[nodiscard]] Operand dot(const Operand& a, const Operand& b) const { return reduce("+", apply("*", a, b)); }

  [[nodiscard]] Operand length(const Operand& v) const {
    const bool is_scalar = v.type.is_scalar();
    return call_built_in({.text = is_scalar ? "abs" : "sqrt", .where = name_.where}, {is_scalar ? v : dot(v, v)});
  }

  [[nodiscard]] Operand cross(const Operand& a, const Operand& b) const {
    const Token next{.text = "yzx"};
    const Token last{.text = "zxy"};
    return apply("-", apply("*", member_access(a, next), member_access(b, last)),
                 apply("*", member_access(a, last), member_access(b, next)));
  }

  const Token& name_;
};

DataType result_type(const std::string& name, const BuiltIn& function, const DataType& overload) {
  if (name == "transpose") return matrix_of(overload.scalar, overload.width, overload.length);
  if (name != "modf" && name != "frexp") return substitute_type(function.result, overload);
  const DataType value = concrete({.type = overload}).type;
  const Member second = name == "modf" ? Member{"whole", value} : Member{"exp", vector_of(Scalar::i32, value.width)};
  return structure_of(fmt::format("the result of {}()", name), {{"fract", value}, second});
}

void check_argument_count(const Token& name, std::size_t expected, std::size_t actual, std::string_view usage) {
  if (actual == expected) return;
  if (expected == 0) {
    fail(name.where, "{}() takes no arguments{}", name.text,
         name.text == "random" || name.text == "random_step"
             ? fmt::format("; for a range, write mix(low, high, {}())", name.text)
             : "");
  }
  fail(name.where, "{}({}) takes {} argument{}, but this gives it {}{}", name.text, usage, expected,
       expected == 1 ? "" : "s", actual, name.text == "atan" && actual == 2 ? "; did you mean 'atan2'?" : "");
}

}  // namespace

Operand call_function(const Token& name, const Signature& signature, const std::vector<Operand>& arguments) {
  const std::vector<Member>& parameters = signature.parameters;
  check_argument_count(name, parameters.size(), arguments.size(),
                       fmt::format("{}", fmt::join(names_of(parameters), ", ")));
  for (std::size_t i = 0; i < parameters.size(); ++i)
    convert_to(arguments[i], parameters[i].type, fmt::format("the '{}' of {}()", parameters[i].name, name.text));
  return {.type = signature.result, .where = name.where};
}

const std::vector<std::string>& built_in_names() {
  static const auto names = [] {
    std::vector<std::string> list;
    for (const auto& [name, function] : built_ins()) list.push_back(name);
    return list;
  }();
  return names;
}

Operand call_built_in(const Token& name, std::vector<Operand> arguments) {
  const BuiltIn& function = built_ins().at(name.text);
  check_argument_count(name, function.parameters.size(), arguments.size(), function.usage);
  Operand result{.where = name.where, .is_constant = std::ranges::all_of(arguments, &Operand::is_constant)};
  if (std::ranges::any_of(arguments, &DataType::is_unknown, &Operand::type)) return result;
  if (name.text == "select" && arguments[2].type.scalar != Scalar::boolean)
    fail(arguments[2].where, "the condition comes last in select({})", function.usage);

  const DataType overload =
      is_generic(function.parameters[0]) ? resolve_overload(name, function, arguments) : DataType{};
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const DataType type = substitute_type(function.parameters[i], overload, arguments[i].type);
    const std::string what = is_convertible(arguments[i].type, type)
                                 ? ""
                                 : fmt::format("argument {} of {}({})", i + 1, name.text, function.usage);
    arguments[i] = convert_to(std::move(arguments[i]), type, what);
  }
  result.type = result_type(name.text, function, overload);
  check_constant_pairs(name, arguments);
  if (arguments.back().is_constant) check_constant_range(name, arguments);
  if (std::ranges::any_of(arguments, [](const Operand& argument) { return argument.numbers.empty(); })) return result;
  const bool is_componentwise = function.domain == Domain::integers || component_functions().contains(name.text);
  result.numbers = is_componentwise ? fold_components(name, arguments, result.is_constant)
                                    : GeometricFolder(name).fold(arguments).numbers;
  return result;
}

}  // namespace mote::typing
