#include "compile/values.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>

#include "wgsl/particles.hpp"

namespace mote {
namespace {

using Form = Value::Form;

/// The text around an expression of `width` components that converts it to `type`.
std::pair<std::string_view, std::string_view> conversion(int width, Type type) {
  if (type == Type::condition) return {"bool(", ")"};
  if (type == Type::count) return {"to_count(f32(", "))"};
  if (type == Type::number) return {"f32(", ")"};
  if (type == Type::rgba) {
    if (width == 1) return {"vec4f(vec3f(f32(", ")), 1.0)"};
    if (width == 3) return {"vec4f(vec3f(", "), 1.0)"};
    return {"vec4f(", ")"};
  }
  if (width == 1) return {"vec3f(f32(", "))"};
  if (width == 2) return {"vec3f(vec2f(", "), 0.0)"};
  return {"vec3f(", ")"};
}

std::string part_name(const std::string& name, std::size_t index) { return fmt::format("{}_part{}", name, index); }

}  // namespace

std::string_view wgsl_type(Type type) {
  constexpr std::array names{"f32", "u32", "bool", "vec3f", "vec3u", "vec3f", "vec4f"};
  return names.at(static_cast<std::size_t>(type));
}

std::string ValueWriter::add_identity(std::uint32_t word) {
  if (identity_words_ == 4 * max_tunables) return fmt::format("{}u", word);
  const std::size_t index = identity_words_++;
  identity_.resize((index / 4) + 1);
  identity_.back().at(index % 4) = word;
  return fmt::format("identity_words({})[{}]", index / 4, index % 4);
}

std::string wgsl_literal(const Value& constant) {
  return fmt::format("{}({})", wgsl_type(constant.type),
                     fmt::join(std::span(constant.numbers).first(width_of(constant.type)), ", "));
}

std::uint32_t hash_of(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char c : text) hash = (hash ^ c) * 0x100000001b3;
  return static_cast<std::uint32_t>(((hash ^ (hash >> 32U)) * 0x9e3779b97f4a7c15) >> 32U);
}

ValueWriter ValueWriter::per_pixel() {
  ValueWriter writer("");
  writer.is_per_pixel_ = true;
  return writer;
}

std::string ValueWriter::site(std::string_view name) {
  return add_identity(hash_of(fmt::format("{}/{}", emitter_, name)));
}

void ValueWriter::open_function(Code& code, const std::string& name, const Value& value) const {
  code.mark(value.where);
  code.line("fn {}(p: {}) -> {} {{", name, is_per_pixel_ ? "Surface" : "Particle", wgsl_type(value.type));
}

void ValueWriter::declare(Code& code, const std::string& name, const Value& value) {
  if (value.form == Form::expression) {
    declare_expression(code, name, value);
  } else if (value.form == Form::curve) {
    declare_curve(code, name, value);
  } else {
    const std::string result = formula(code, name, value);
    open_function(code, name, value);
    code.line("  return {};\n}}\n", result);
  }
}

/// WGSL for each of a value's parts. Whatever functions they need are added to `code`.
std::vector<std::string> ValueWriter::terms(Code& code, const std::string& name, const Value& value) {
  std::vector<std::string> texts;
  for (const Value& part : value.parts) {
    const std::string term_name = part_name(name, texts.size());
    const bool is_function = part.form == Form::expression || part.form == Form::curve;
    if (is_function) declare(code, term_name, part);
    texts.push_back(is_function ? term_name + "(p)" : formula(code, term_name, part));
  }
  return texts;
}

std::size_t ValueWriter::add_tunables(std::span<const Tunable> more, const Location& where) {
  if (tunables_.size() + more.size() > max_tunables)
    fail(where, "an emitter is limited to {} numbers, vectors and colours", max_tunables);
  tunables_.insert(tunables_.end(), more.begin(), more.end());
  return tunables_.size() - more.size();
}

std::string ValueWriter::add_tunable(const Value& constant) {
  const bool is_integer =
      constant.type == Type::count || constant.type == Type::counts || constant.type == Type::condition;
  Tunable words{};
  std::ranges::transform(constant.numbers, words.begin(), [&](double number) {
    const auto finite = static_cast<float>(std::clamp<double>(number, -wgsl::LARGE_FLOAT, wgsl::LARGE_FLOAT));
    return is_integer ? static_cast<std::uint32_t>(number) : std::bit_cast<std::uint32_t>(finite);
  });
  constexpr std::array readers{"{}_f32({})",   "{}_words({}).x",   "({}_words({}).x != 0u)",
                               "{}_vec3f({})", "{}_words({}).xyz", "{}_vec3f({})",
                               "{}_vec4f({})"};
  return fmt::format(fmt::runtime(readers.at(static_cast<std::size_t>(constant.type))),
                     is_per_pixel_ ? "material" : "tunable", add_tunables({&words, 1}, constant.where));
}

std::string ValueWriter::formula(Code& code, const std::string& name, const Value& value) {
  if (value.form == Form::constant) return add_tunable(value);
  const std::vector<std::string> parts = terms(code, name, value);
  if (value.form == Form::components) return fmt::format("{}({})", wgsl_type(value.type), fmt::join(parts, ", "));
  if (value.form == Form::product) {
    if (value.type == Type::count) return fmt::format("to_count(f32({}) * {})", parts[0], parts[1]);
    // A scalar factor scales a colour's RGB, and not its alpha.
    const bool scales_rgb = value.type == Type::rgba && value.parts[1].type == Type::number;
    return fmt::format("({} * {})", parts[0], scales_rgb ? fmt::format("vec4f(vec3f({}), 1.0)", parts[1]) : parts[1]);
  }
  const std::string random =
      value.per_component ? fmt::format("random_vec4_at({}){}", site(name), value.type == Type::rgba ? "" : ".xyz")
                          : fmt::format("random_at({})", site(name));
  return fmt::format("{}({}, {}, {})", value.type == Type::count ? "count_between" : "mix", parts[0], parts[1], random);
}

namespace {

/// WGSL that takes `y` along one span, to `value`.
std::string eased_span(Ease ease, const std::string& value, const std::string& knots) {
  // A mix would not give the value exactly, which matters to a count.
  if (ease == Ease::step) return fmt::format("select(y, {}, x >= {}.y)", value, knots);
  std::string t = fmt::format("inverse_lerp({}, x)", knots);
  if (ease != Ease::linear) t = fmt::format("ease_{}({})", ease_names.at(static_cast<std::size_t>(ease)), t);
  return fmt::format("mix(y, {}, {})", value, t);
}

/// The points of the SplineSpan that ends at point `end`.
std::array<std::size_t, 4> spline_points(const Value& curve, std::size_t end) {
  return {std::max<std::size_t>(end, 2) - 2, end - 1, end, std::min(end + 1, curve.knots.size() - 1)};
}

/// Selects the span that holds `x`, so that only one cubic is evaluated. `knots` has a vec4f for each span.
void write_spline(Code& code, const Value& curve, const std::vector<std::string>& values,
                  const std::vector<std::string>& knots) {
  const int width = width_of(curve.type);
  for (std::size_t i = 0; i < curve.knots.size(); ++i)
    code.line("  let point{} = vec4f({}{});", i, values[i], width == 3 ? ", 0.0" : "");
  for (std::size_t i = 0; i < knots.size(); ++i) {
    const auto [a, b, c, d] = spline_points(curve, i + 1);
    const std::string span = fmt::format("SplineSpan({}, point{}, point{}, point{}, point{})", knots[i], a, b, c, d);
    if (i == 0) code.line("  var span = {};", span);
    if (i > 0) code.line("  if x >= {}.y {{ span = {}; }}", knots[i], span);
  }
  code.line("  let y = monotone_spline(span, x).{};", std::string_view("xyzw").substr(0, width));
}

}  // namespace

void ValueWriter::declare_curve(Code& code, const std::string& name, const Value& curve) {
  const std::vector<std::string> parts = terms(code, name, curve);
  open_function(code, name, curve);
  code.line("  let x = {};", parts.back());
  if (curve.ease == Ease::smooth && curve.knots.size() > 1) {
    std::vector<std::string> knots;
    for (std::size_t i = 1; i < curve.knots.size(); ++i) {
      Value four{.type = Type::rgba, .where = curve.where};
      std::ranges::transform(spline_points(curve, i), four.numbers.begin(),
                             [&](std::size_t at) { return curve.knots[at]; });
      knots.push_back(add_tunable(four));
    }
    write_spline(code, curve, parts, knots);
  } else {
    code.line("  var y = {};", parts.front());
    for (std::size_t i = 1; i < curve.knots.size(); ++i) {
      const Value knots{.type = Type::vector, .where = curve.where, .numbers = {curve.knots[i - 1], curve.knots[i]}};
      code.line("  y = {};", eased_span(curve.ease, parts[i], add_tunable(knots)));
    }
  }
  code.line("  return {};\n}}\n", curve.type == Type::count ? "to_count(y)" : "y");
}

void ValueWriter::declare_expression(Code& code, const std::string& name, const Value& value) {
  const std::vector<Token>& tokens = value.expression.tokens;
  const auto [before, after] = conversion(value.expression.width, value.type);
  open_function(code, name, value);
  code.append("  let value = ");
  std::size_t randoms = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    code.append(token.lead);
    code.mark(token.where);
    if (is_member(tokens, at)) {
      code.append(escape_reserved(token.text));
    } else if (token.text.starts_with("random")) {
      code.append(fmt::format("{}_at({}", token.text, site(part_name(name, randoms++))));
      ++at;
    } else {
      code.append(token.text);
    }
  }
  code.mark(value.where);
  code.line(";\n  return {}value{};\n}}\n", before, after);
}

}  // namespace mote
