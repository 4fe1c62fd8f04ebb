#include "effect/value.hpp"

#include <algorithm>

namespace mote {
namespace {

struct Interval {
  double low = infinity;
  double high = -infinity;

  void include(double x) {
    low = std::min(low, x);
    high = std::max(high, x);
  }
};

std::optional<Interval> interval_of(const Value& value) {
  if (value.form == Value::Form::constant) return Interval{value.numbers[0], value.numbers[0]};
  if (value.form == Value::Form::expression) return std::nullopt;
  std::vector<Interval> parts;
  for (const Value& part : std::span(value.parts).first(value.form == Value::Form::curve ? value.knots.size() : 2)) {
    const std::optional<Interval> interval = interval_of(part);
    if (!interval) return std::nullopt;
    parts.push_back(*interval);
  }
  Interval result;
  if (value.form == Value::Form::product) {
    for (const double a : {parts[0].low, parts[0].high}) {
      for (const double b : {parts[1].low, parts[1].high}) result.include(a * b);
    }
    return result;
  }
  for (const Interval& part : parts) {
    result.include(part.low);
    result.include(part.high);
  }
  return result;
}

}  // namespace

int width_of(Type type) {
  constexpr std::array widths{1, 1, 1, 3, 3, 3, 4};
  return widths.at(static_cast<std::size_t>(type));
}

Value constant(Type type, const Numbers& numbers) { return {.type = type, .numbers = numbers}; }

Reads reads_of(const Value& value) {
  Reads reads = value.expression.reads;
  for (const Value& part : value.parts) reads.add(reads_of(part));
  return reads;
}

bool is_per_particle(const Value& value, bool is_undying) {
  std::string text;
  for (const Token& token : value.expression.tokens) text += token.text;
  if (is_undying && text == "p.age/p.lifetime") return false;
  const auto is_random = [](const Token& token) { return token.text.starts_with("random"); };
  return value.form == Value::Form::range || !value.expression.reads.attributes.empty() ||
         std::ranges::any_of(value.expression.tokens, is_random) ||
         std::ranges::any_of(value.parts, [&](const Value& part) { return is_per_particle(part, is_undying); });
}

double lower_bound(const Value& value) { return std::max(interval_of(value).value_or(Interval{0, 0}).low, 0.0); }

std::set<std::string> unscaled_params(const Value& value) {
  std::set<std::string> names;
  if (value.form == Value::Form::components) {
    for (const Value& part : value.parts) names.merge(unscaled_params(part));
  }
  const std::vector<Token>& tokens = value.expression.tokens;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const std::string_view text = tokens[at].text;
    const bool calls = text == "(" && (at == 0 || !tokens[at - 1].text.starts_with("vec"));
    if (calls || text == "*" || text == "/" || text == "%") return {};
    if (at >= 2 && tokens[at - 2].text == "params") names.emplace(text);
  }
  return names;
}

std::optional<double> upper_bound(const Value& value) {
  const std::optional<Interval> interval = interval_of(value);
  return interval ? std::optional(std::max(interval->high, 0.0)) : std::nullopt;
}

}  // namespace mote
