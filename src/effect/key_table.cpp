#include "effect/key_table.hpp"

#include <fmt/ranges.h>

namespace mote {
namespace {

KeyInfo describe_constant(const KeySpec& spec, KeyInfo::Kind kind, std::string fallback) {
  KeyInfo info = describe_key(spec, kind, std::move(fallback));
  info.constant = true;
  return info;
}

Value read_in_scope(const Node& node, Type type, const KeySpec& spec, const ValueReader& values) {
  if (spec.reads == KeySpec::Reads::particle) return values.read(node, type, spec.limits);
  const ValueReader narrower{
      .problems = values.problems,
      .scope = {.params = values.scope.params, .has_emitter_time = spec.reads == KeySpec::Reads::emitter},
      .raw_colors = values.raw_colors};
  return narrower.read(node, type, spec.limits);
}

}  // namespace

KeyInfo describe_key(const KeySpec& spec, KeyInfo::Kind kind, std::string fallback) {
  const bool has_default = spec.example == nullptr && !fallback.empty();
  // Leaving out a key that has an example is cheaper than writing its default, but means the same.
  std::string if_absent = has_default || *spec.if_absent != 0 ? spec.if_absent : fallback;
  return {.name = spec.name,
          .kind = kind,
          .help = spec.help,
          .fallback = spec.example != nullptr ? spec.example : std::move(fallback),
          .required = spec.required,
          .has_default = has_default,
          .if_absent = std::move(if_absent),
          .constant = spec.constant,
          .min = spec.limits.min,
          .max = spec.limits.max,
          .choices = spec.choices,
          .family = spec.family,
          .file = spec.file};
}

KeyInfo::Kind key_kind_of(Type type) {
  using enum KeyInfo::Kind;
  return std::array{number, count, condition, vector, counts, color, color}.at(static_cast<std::size_t>(type));
}

std::string to_toml(Type type, const Numbers& numbers) {
  if (type == Type::condition) return fmt::format("{}", numbers[0] != 0);
  if (width_of(type) == 1) return fmt::format("{}", numbers[0]);
  const bool is_opaque = type == Type::rgba && numbers[3] == 1;
  return fmt::format("[{}]", fmt::join(std::span(numbers).first(is_opaque ? 3 : width_of(type)), ", "));
}

void read_member(Value& member, const Node& node, const KeySpec& spec, const ValueReader& values) {
  member = read_in_scope(node, member.type, spec, values);
}

void read_member(std::optional<Value>& member, const Node& node, const KeySpec& spec, const ValueReader& values) {
  member = read_in_scope(node, spec.type, spec, values);
}

void read_member(bool& member, const Node& node, const KeySpec& spec, const ValueReader& /*values*/) {
  member = spec.choices.empty() ? node.as_boolean() : read_choice(node, spec) == 1;
}

void read_member(std::uint32_t& member, const Node& node, const KeySpec& spec, const ValueReader& /*values*/) {
  member = node.as_integer(static_cast<std::uint32_t>(spec.limits.min), static_cast<std::uint32_t>(spec.limits.max));
}

void read_member(std::int32_t& member, const Node& node, const KeySpec& spec, const ValueReader& /*values*/) {
  const double number = node.as_number(spec.limits.min, spec.limits.max);
  member = static_cast<std::int32_t>(number);
  if (member != number) fail(node.where, "'{}' must be a whole number", spec.name);
}

void read_member(float& member, const Node& node, const KeySpec& spec, const ValueReader& /*values*/) {
  member = static_cast<float>(node.as_number(spec.limits.min, spec.limits.max));
}

void read_member(std::optional<float>& member, const Node& node, const KeySpec& spec, const ValueReader& /*values*/) {
  member = static_cast<float>(node.as_number(spec.limits.min, spec.limits.max));
}

void read_member(Vec3& member, const Node& node, const KeySpec& spec, const ValueReader& values) {
  const Numbers numbers = values.read_constant(node, spec.type, spec.limits);
  member = {static_cast<float>(numbers[0]), static_cast<float>(numbers[1]), static_cast<float>(numbers[2])};
}

void read_member(std::string& member, const Node& node, const KeySpec& /*spec*/, const ValueReader& /*values*/) {
  member = node.as_string();
}

KeyInfo describe_member(const Value& member, const KeySpec& spec) {
  return describe_key(spec, key_kind_of(member.type), to_toml(member.type, member.numbers));
}

KeyInfo describe_member(const std::optional<Value>& /*member*/, const KeySpec& spec) {
  return describe_key(spec, key_kind_of(spec.type), {});
}

KeyInfo describe_member(bool member, const KeySpec& spec) {
  if (!spec.choices.empty()) return describe_choice(member ? 1 : 0, spec);
  return describe_constant(spec, KeyInfo::Kind::condition, fmt::format("{}", member));
}

KeyInfo describe_member(std::uint32_t member, const KeySpec& spec) {
  return describe_constant(spec, KeyInfo::Kind::count, fmt::format("{}", member));
}

KeyInfo describe_member(std::int32_t member, const KeySpec& spec) {
  return describe_constant(spec, KeyInfo::Kind::count, fmt::format("{}", member));
}

KeyInfo describe_member(float member, const KeySpec& spec) {
  return describe_constant(spec, KeyInfo::Kind::number, fmt::format("{}", member));
}

KeyInfo describe_member(const std::optional<float>& /*member*/, const KeySpec& spec) {
  return describe_constant(spec, KeyInfo::Kind::number, {});
}

KeyInfo describe_member(const Vec3& member, const KeySpec& spec) {
  return describe_constant(spec, key_kind_of(spec.type), fmt::format("[{}]", fmt::join(member, ", ")));
}

KeyInfo describe_member(const std::string& /*member*/, const KeySpec& spec) {
  return describe_key(spec, KeyInfo::Kind::text, {});
}

std::size_t read_choice(const Node& node, const KeySpec& spec) {
  return choose<std::size_t>(node, spec.noun != nullptr ? spec.noun : spec.name, spec.choices);
}

KeyInfo describe_choice(std::size_t index, const KeySpec& spec) {
  return describe_constant(spec, KeyInfo::Kind::choice, fmt::format(R"("{}")", spec.choices.at(index)));
}

std::size_t TableFamily::type_of(const Node& table) const {
  std::vector<std::string> names;
  names.reserve(types.size());
  for (const TableType& type : types) names.emplace_back(type.name);
  if (const Node* type = table.expect(Node::Kind::table).find("type")) return choose<std::size_t>(*type, name, names);
  if (needs_type) {
    fail(table.where, "a {} needs 'type': {} or {}", name, fmt::join(names.begin(), names.end() - 1, ", "),
         names.back());
  }
  return 0;
}

}  // namespace mote
