#include "effect/value_reader.hpp"

#include <algorithm>
#include <cmath>

#include "base/math.hpp"
#include "effect/cpu_expression.hpp"

namespace mote {
namespace {

using Kind = Node::Kind;
using Form = Value::Form;
using Site = ValueReader::Site;

constexpr double max_number = 1e29;
constexpr std::uint32_t max_count = 4'000'000'000;
constexpr std::size_t max_curve_points = 256;

std::string_view describe(Type type) {
  constexpr std::array names{"a number",
                             "a whole number",
                             "a condition",
                             "a vector",
                             "a list of 2 or 3 whole numbers",
                             "a colour without alpha",
                             "a colour"};
  return names.at(static_cast<std::size_t>(type));
}

bool is_hex(const Node& node) { return node.kind == Kind::string && node.text.starts_with('#'); }

/// Whether it looks like a colour's name, or hex without its '#', and is not a name that expressions know.
bool is_color_name_or_bare_hex(const Node& node) {
  static const auto known = split_words("time emitter_time dt pointer pointer_active origin PI TAU true false");
  const bool is_bare_hex = node.text.size() == 6 &&
                           node.text.find_first_not_of("0123456789abcdefABCDEF") == std::string::npos &&
                           (node.text.find_first_of("abcdABCDF") != std::string::npos || node.text.find('f') < 5);
  return node.kind == Kind::string && (is_bare_hex || is_simple_identifier(node.text)) &&
         std::ranges::count(known, node.text) == 0;
}

bool hex_has_alpha(const Node& node) { return node.text.size() == 5 || node.text.size() == 9; }

/// Whether `width` components can stand for `type`. One always can; a vector may omit z, and a colour its alpha.
bool fits(std::size_t width, Type type) {
  const auto full = static_cast<std::size_t>(width_of(type));
  return width == 1 || width == full || (full > 1 && type != Type::rgb && width == full - 1);
}

Value read_number(const Node& node, Type type, const Limits& limits) {
  const double x = node.number;
  if (std::isnan(x) || (std::isinf(x) && !limits.infinite)) fail(node.where, "{} has no meaning here", x);
  if (std::isfinite(x) && std::abs(x) > max_number) fail(node.where, "{} is past the limit of {}", x, max_number);
  if (x < limits.min) fail(node.where, "this must be at least {}, not {}", limits.min, x);
  if (x > limits.max) fail(node.where, "this must be at most {}, not {}", limits.max, x);
  const double number = type == Type::count ? node.as_integer(0, max_count) : x;
  return {.type = type, .where = node.where, .numbers = {number, number, number, 1}};
}

Value read_hex(const Node& node, Type type, bool raw) {
  const std::string digits = node.text.substr(1);
  const std::size_t channel_digits = digits.size() > 4 ? 2 : 1;
  const bool whole_channels = digits.size() == 3 * channel_digits || digits.size() == 4 * channel_digits;
  if (!whole_channels || digits.find_first_not_of("0123456789abcdefABCDEF") != std::string::npos) {
    fail(node.where, "'{}' is not a colour; write #rgb, #rrggbb or #rrggbbaa", node.text);
  }
  if (type != Type::rgba && (width_of(type) == 1 || hex_has_alpha(node))) {
    fail(node.where, "expected {}, but this is a colour{}", describe(type), hex_has_alpha(node) ? " with alpha" : "");
  }
  Value value{.type = type, .where = node.where, .numbers = {0, 0, 0, 1}};
  for (std::size_t channel = 0; channel * channel_digits < digits.size(); ++channel) {
    const double level = std::stoi(digits.substr(channel * channel_digits, channel_digits), nullptr, 16) /
                         (channel_digits == 2 ? 255.0 : 15.0);
    value.numbers.at(channel) = raw || channel == 3 ? level : linear_from_srgb(level);
  }
  return value;
}

Expression parse_for(const ValueReader& reader, std::string_view text, std::span<const Anchor> anchors) {
  if (reader.site == Site::gpu) return parse_expression(text, anchors, reader.scope);
  return parse_cpu_expression(text, anchors, reader.scope, reader.site == Site::view);
}

Value read_expression(const ValueReader& reader, std::string_view text, std::span<const Anchor> anchors, Type type) {
  const Location& start = anchors[0].where;
  Value value{.form = Form::expression, .type = type, .where = start, .expression = parse_for(reader, text, anchors)};
  if (!fits(value.expression.width, type)) {
    fail(start, "expected {}, but this gives a vector of {}", describe(type), value.expression.width);
  }
  return value;
}

Value read_counts(const Node& node, const Limits& limits) {
  if (node.kind != Kind::array || node.children.size() < 2 || node.children.size() > 3) {
    fail(node.where, "expected {}, written out", describe(Type::counts));
  }
  Value value{.type = Type::counts, .where = node.where, .numbers = {1, 1, 1, 0}};
  for (std::size_t i = 0; i < node.children.size(); ++i) {
    value.numbers.at(i) = read_number(node.children[i].expect(Kind::number), Type::count, limits).numbers[0];
  }
  return value;
}

Value read_components(const ValueReader& reader, const Node& node, Type type, const Limits& limits) {
  const std::size_t given = node.children.size();
  if (given == 2 && width_of(type) == 1)
    fail(node.where, "expected {}, but this is a list of 2; a random range is {{ min = 1, max = 2 }}", describe(type));
  if (given < 2 || !fits(given, type)) fail(node.where, "expected {}, but this is a list of {}", describe(type), given);
  Value value{.form = Form::components, .type = type, .where = node.where};
  for (const Node& child : node.children) value.parts.push_back(reader.read(child, Type::number, limits));
  value.parts.resize(width_of(type), constant(Type::number, {type == Type::rgba ? 1.0 : 0.0}));
  if (std::ranges::any_of(value.parts, [](const Value& part) { return part.form != Form::constant; })) return value;
  Value folded{.type = type, .where = node.where};
  std::ranges::transform(value.parts, folded.numbers.begin(), [](const Value& part) { return part.numbers[0]; });
  return folded;
}

Value read_range(const ValueReader& reader, const Node& node, TableReader& table, Type type, const Limits& limits) {
  if (reader.site != Site::gpu) fail(node.where, "a random range cannot go here; a curve or an expression can");
  Value range{.form = Form::range, .type = type, .where = node.where, .per_component = type == Type::vector};
  for (const char* end : {"min", "max"}) {
    table.require(end, [&](const Node& n) { range.parts.push_back(reader.read(n, type, limits)); });
  }
  if (width_of(type) > 1) table.read("per_channel", [&](const Node& n) { range.per_component = n.as_boolean(); });
  if (width_of(type) > 1 || range.parts.size() < 2) return range;
  const Value& min = range.parts[0];
  const Value& max = range.parts[1];
  if (min.form == Form::constant && max.form == Form::constant && min.numbers[0] > max.numbers[0]) {
    fail(min.where, "min ({}) is more than max ({})", min.numbers[0], max.numbers[0]);
  }
  return range;
}

Value read_curve(const ValueReader& reader, const Node& node, TableReader& table, Type type, const Limits& limits) {
  Value curve{.form = Form::curve, .type = type, .where = node.where};
  table.read("curve", [&](const Node& points) {
    if (points.expect(Kind::array).children.empty() || points.children.size() > max_curve_points) {
      fail(points.where, "a curve has from 1 to {} points", max_curve_points);
    }
    for (const Node& point : points.children) {
      if (point.kind != Kind::array || point.children.size() != 2)
        fail(point.where, "a curve's point is [position, value]");
      const double knot = read_number(point.children[0].expect(Kind::number), Type::number, {}).numbers[0];
      if (!curve.knots.empty() && knot < curve.knots.back()) {
        fail(point.where, "a curve's points must be in order, but {} comes after {}", knot, curve.knots.back());
      }
      curve.knots.push_back(knot);
      curve.parts.push_back(reader.read(point.children[1], type == Type::count ? Type::number : type, limits));
    }
  });
  table.read("ease", [&](const Node& ease) {
    curve.ease = choose<Ease>(ease, "ease", {ease_names.begin(), ease_names.end()});
  });
  if (!table.read("by", [&](const Node& by) { curve.parts.push_back(reader.read(by, Type::number)); })) {
    const bool follows_age = reader.curve_input.empty();
    if (follows_age && reader.scope.attributes.empty()) {
      fail(node.where, R"(there is no particle here to have an age; give the curve a 'by', such as by = "time")");
    }
    curve.parts.push_back(
        reader.implied(follows_age ? "p.age / p.lifetime" : reader.curve_input, Type::number, node.where));
  }
  return curve;
}

Value read_table(const ValueReader& reader, const Node& node, Type type, Limits limits) {
  // A factor can bring any value within the limits, and nothing can be interpolated to infinity.
  limits = node.find("times") != nullptr ? Limits{} : Limits{limits.min, limits.max};
  const std::size_t earlier_problems = reader.problems.count();
  TableReader table(node, reader.problems);
  const bool is_curve = node.find("curve") != nullptr;
  if (!is_curve && node.find("min") == nullptr && node.find("max") == nullptr) {
    if (node.find("x") != nullptr) fail(node.where, "a vector is a list, as in [0, 1, 0]");
    const std::vector<std::string> keys{"min", "max", "curve"};
    fail(node.where, "a value in braces needs 'min' and 'max', or 'curve'{}",
         node.children.empty() ? "" : suggestion(node.children[0].key, keys));
  }
  Value value =
      is_curve ? read_curve(reader, node, table, type, limits) : read_range(reader, node, table, type, limits);
  table.read("times", [&](const Node& times) {
    Value product{.form = Form::product, .type = type, .where = node.where};
    product.parts = {value, reader.read(times, width_of(reader.natural_type(times)) == 1 ? Type::number : type)};
    value = std::move(product);
  });
  table.finish(is_curve ? "a curve" : "a range");
  // After a problem has been reported, parsing continues with a placeholder.
  return reader.problems.count() == earlier_problems ? value : constant(type, {});
}

}  // namespace

Value ValueReader::read(const Node& node, Type type, const Limits& limits) const {
  if (type == Type::counts) return read_counts(node, limits);
  if (is_hex(node)) return read_hex(node, type, raw_colors);
  if ((type == Type::rgba || (type == Type::rgb && site != Site::gpu)) && is_color_name_or_bare_hex(node))
    fail(node.where, R"('{}' is not a colour; write "#ff8800", [1, 0.25, 0] or an expression)", node.text);
  if (node.kind == Kind::string) return read_expression(*this, node.text, node.anchors, type);
  if (type == Type::condition) {
    if (node.kind == Kind::boolean) return {.type = type, .where = node.where, .numbers = {node.number}};
    fail(node.where, "expected true, false or a condition in quotes, but this is {}", describe(node.kind));
  }
  if (node.kind == Kind::number) return read_number(node, type, limits);
  if (node.kind == Kind::array) return read_components(*this, node, type, limits);
  if (node.kind == Kind::table) return read_table(*this, node, type, limits);
  fail(node.where, "expected {}, but this is {}", describe(type), describe(node.kind));
}

Numbers ValueReader::read_constant(const Node& node, Type type, const Limits& limits) const {
  const bool computed = node.kind == Kind::table || (node.kind == Kind::string && !is_hex(node));
  const Value value = computed ? Value{.form = Form::expression} : read(node, type, limits);
  if (value.form != Form::constant) {
    fail(node.where, "expected {}, written out: a range, curve or expression cannot go here", describe(type));
  }
  return value.numbers;
}

Value ValueReader::implied(std::string_view expression, Type type, const Location& where) const {
  return read_expression(*this, expression, std::array{Anchor{0, where}}, type);
}

Type ValueReader::natural_type(const Node& node) const {
  if (is_hex(node)) return hex_has_alpha(node) ? Type::rgba : Type::rgb;
  if (node.kind == Kind::string || node.kind == Kind::array) {
    const std::size_t width =
        node.kind == Kind::array ? node.children.size() : parse_for(*this, node.text, node.anchors).width;
    if (width == 4) return Type::rgba;
    return width == 1 ? Type::number : Type::vector;
  }
  // Types are declared from narrowest to widest.
  Type widest = Type::number;
  for (const Node& entry : node.children) {
    if (entry.key == "min" || entry.key == "max" || entry.key == "times")
      widest = std::max(widest, natural_type(entry));
    if (entry.key != "curve") continue;
    for (const Node& point : entry.children) {
      if (point.children.size() == 2) widest = std::max(widest, natural_type(point.children[1]));
    }
  }
  return widest;
}

}  // namespace mote
