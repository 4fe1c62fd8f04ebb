#include "mote/schema.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "mote/curve.hpp"

namespace mote::app {
namespace {

using Json = nlohmann::ordered_json;
using Kind = KeyInfo::Kind;

constexpr std::array module_lists{"spawn", "update", "material"};

Json ref(const std::string& name) { return {{"$ref", "#/definitions/" + name}}; }
Json of_type(const char* type) { return {{"type", type}}; }
Json any_of(const std::vector<Json>& choices) { return {{"anyOf", choices}}; }

Json list_of(const Json& items, int min_items, int max_items) {
  return {{"type", "array"}, {"items", items}, {"minItems", min_items}, {"maxItems", max_items}};
}

/// Editors pass `inf` to the validator as null, since JSON has no such number.
Json any_number() { return {{"type", Json::array({"number", "null"})}}; }

/// The items are checked outside the choice, so that an editor can mark the one that is wrong.
Json one_or_more(const Json& item) {
  Json schema = any_of({of_type("array"), item});
  schema["items"] = item;
  return schema;
}

Json table_of(const Json& properties, const std::vector<std::string>& required) {
  return {{"type", "object"}, {"properties", properties}, {"required", required}, {"additionalProperties", false}};
}

Json described(const std::string& help, const Json& schema) {
  return {{"description", help}, {"allOf", Json::array({schema})}};
}

/// A key of a range or a curve, with the library's help for it.
Json value_key(const std::string& name, const Json& schema) {
  for (const TableInfo& table : value_tables()) {
    const auto key = std::ranges::find(table.keys, name, &KeyInfo::name);
    if (key != table.keys.end()) return described(key->help, schema);
  }
  return schema;
}

/// A constant, an expression, a range or a curve. `parts` is a list of components, where it can be one.
Json value_forms(const std::string& name, const std::optional<Json>& parts, bool has_ranges = true) {
  const Json times = value_key("times", ref("anything"));
  const Json point{
      {"type", "array"}, {"items", Json::array({of_type("number"), ref(name)})}, {"minItems", 2}, {"maxItems", 2}};
  Json range{{"min", ref(name)}, {"max", ref(name)}, {"times", times}};
  if (parts) range["per_channel"] = value_key("per_channel", of_type("boolean"));
  const Json curve{
      {"curve", value_key("curve", list_of(point, 1, 256))},
      {"by", value_key("by", ref("number"))},
      {"ease", value_key("ease", {{"enum", std::vector<std::string>(ease_names.begin(), ease_names.end())}})},
      {"times", times}};
  std::vector forms{any_number(), of_type("string"), table_of(curve, {"curve"})};
  if (has_ranges) forms.insert(forms.begin() + 2, table_of(range, {"min", "max"}));
  if (parts) forms.push_back(*parts);
  return any_of(forms);
}

Json constant_of(const KeyInfo& key) {
  Json number = of_type("number");
  if (std::isfinite(key.min)) number["minimum"] = key.min;
  if (std::isfinite(key.max)) number["maximum"] = key.max;
  if (key.kind == Kind::condition) return of_type("boolean");
  if (key.kind == Kind::counts) return list_of(number, 2, 3);
  if (key.kind == Kind::vector || key.kind == Kind::color)
    return any_of({number, of_type("string"), list_of(of_type("number"), 2, 4)});
  return number;
}

/// A constant is checked against the key's range, and the other forms only for their shape.
Json animated_of(const KeyInfo& key) {
  if (key.kind != Kind::number) return ref("animated");
  return any_of({constant_of(key), of_type("string"), {{"type", "object"}, {"allOf", Json::array({ref("animated")})}}});
}

Json shape_of(const KeyInfo& key) {
  if (key.is_animated) return animated_of(key);
  if (key.constant && key.kind != Kind::choice) return constant_of(key);
  switch (key.kind) {
  case Kind::condition:
    return any_of({of_type("boolean"), of_type("string")});
  case Kind::vector:
    return ref("vector");
  case Kind::color:
    return ref("color");
  case Kind::text:
    return of_type("string");
  case Kind::choice:
    return {{"enum", key.choices}};
  case Kind::files:
    return one_or_more(of_type("string"));
  case Kind::table:
    return ref(key.family);
  case Kind::tables:
    return one_or_more(ref(key.family));
  case Kind::params:
    return {{"type", "object"}, {"additionalProperties", ref("param")}};
  case Kind::attributes:
    return {{"type", "object"}, {"additionalProperties", ref("anything")}};
  default:
    return ref("number");
  }
}

Json schema_of(const TableInfo& table) {
  Json properties = Json::object();
  std::vector<std::string> required;
  if (!table.type.empty()) properties["type"] = {{"const", table.type}, {"description", table.help}};
  if (!table.is_default) required.emplace_back("type");
  for (const KeyInfo& key : table.keys) {
    properties[key.name] =
        described(key.has_default ? fmt::format("{} Default: {}.", key.help, key.fallback) : key.help, shape_of(key));
    if (key.required || key.family == "emitter") required.push_back(key.name);
  }
  Json schema = table_of(properties, required);
  schema["description"] = table.help;
  if (table.takes_attributes) schema["additionalProperties"] = ref("anything");
  return schema;
}

/// A module that the user wrote can have any name that is not built in, and any keys.
Json user_module(const Schema& schema) {
  std::vector<std::string> taken;
  for (const TableInfo& table : schema) {
    if (std::ranges::count(module_lists, table.family) > 0 && std::ranges::count(taken, table.type) == 0)
      taken.push_back(table.type);
  }
  return {{"description", "A module of your own, from a file listed in `modules`."},
          {"type", "object"},
          {"required", {"type"}},
          {"properties", {{"type", {{"type", "string"}, {"not", {{"enum", taken}}}}}}}};
}

}  // namespace

std::string json_schema() {
  Json definitions{
      {"number", value_forms("number", std::nullopt)},
      {"vector", value_forms("vector", list_of(ref("number"), 2, 3))},
      {"color", value_forms("color", list_of(ref("number"), 3, 4))},
      {"anything", value_forms("anything", list_of(ref("number"), 2, 4))},
      {"animated", value_forms("animated", list_of(ref("animated"), 2, 4), false)},
      {"param",
       any_of({ref("animated"),
               table_of({{"default", ref("animated")}, {"min", any_number()}, {"max", any_number()}}, {"default"})})}};
  const Schema schema = built_in_schema();
  for (const TableInfo& table : std::span(schema).subspan(1))
    definitions[table.family]["anyOf"].push_back(schema_of(table));
  for (const char* only : {"view", "light", "fog", "emitter", "burst", "trigger", "report"})
    definitions[only] = Json(definitions[only]["anyOf"][0]);
  for (const char* list : module_lists) definitions[list]["anyOf"].push_back(user_module(schema));

  Json root{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "mote effect"}};
  root.update(schema_of(schema.front()));
  root["definitions"] = definitions;
  return root.dump(1) + '\n';
}

}  // namespace mote::app
