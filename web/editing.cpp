// apps/editing/ as a WebAssembly module of its own, for playground/editing.ts. Requests and answers are JSON, with
// offsets in UTF-16 units.
#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "base/failure.hpp"
#include "base/source.hpp"
#include "editing/completion.hpp"
#include "editing/curves.hpp"
#include "editing/edits.hpp"
#include "editing/file_keys.hpp"
#include "editing/orbit.hpp"
#include "editing/saved_camera.hpp"

namespace mote {

NLOHMANN_JSON_SERIALIZE_ENUM(Camera::Type, {{Camera::Type::perspective, "perspective"},
                                            {Camera::Type::orthographic, "orthographic"},
                                            {Camera::Type::pixels, "pixels"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Camera, type, eye, target, fov, height, zoom)

namespace editor {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CurvePoint, position, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PickerColor, levels, intensity)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Suggestion, label, help, text, continues)

namespace {

using Json = nlohmann::json;

constexpr int curve_samples = 64;

/// With the user's modules, as they were last given.
Schema& schema() {
  static Schema tables = built_in_schema();
  return tables;
}

/// The UTF-16 offset of each byte of a text, and of its end.
class Utf16Offsets {
public:
  explicit Utf16Offsets(std::string_view text) {
    std::size_t units = 0;
    for (const char byte : text) {
      offsets_.push_back(units);
      if (starts_character(byte)) units += static_cast<unsigned char>(byte) >= 0xF0 ? 2 : 1;
    }
    offsets_.push_back(units);
  }

  [[nodiscard]] Json range(const Span& span) const {
    return {{"from", offsets_.at(span.begin)}, {"to", offsets_.at(span.end)}};
  }

  [[nodiscard]] std::size_t byte_at(std::size_t units) const {
    return std::max<std::ptrdiff_t>(std::ranges::upper_bound(offsets_, units) - offsets_.begin(), 1) - 1;
  }

private:
  std::vector<std::size_t> offsets_;
};

/// A request about an effect's text.
struct Request {
  explicit Request(const Json& given)
      : json(given), text(given.value("text", "")), root(parse_unfinished(text)), path(given.value("path", Path())) {}

  [[nodiscard]] const TomlNode& node() const {
    if (root.find(path) == nullptr) fail("that value is no longer there");
    return *root.find(path);
  }

  [[nodiscard]] Curve curve() const {
    if (points_of(node()) == nullptr) fail("that value is no longer a curve");
    return {outline, {path, outline.key_at(path).value_or(KeyInfo{})}};
  }

  const Json& json;
  std::string text;
  TomlNode root;
  Path path;
  Outline outline{text, root, schema()};
};

Json use_modules(const Request& request) {
  const Json& modules = request.json.at("modules");
  Json names = Json::array();
  for (const auto& [name, code] : modules.items()) names.push_back(name);
  const std::string text = "modules = " + names.dump();
  schema() = schema_for({.text = text, .read_text = [&](const std::string& name) { return modules.value(name, ""); }});
  return nullptr;
}

Json strings_at(const Request& request) {
  Json strings = Json::array();
  const TomlNode* node = request.root.find(request.path);
  if (node == nullptr) return strings;
  for (const TomlNode& each : node->kind == TomlNode::Kind::list ? std::span(node->children) : std::span(node, 1)) {
    if (each.kind == TomlNode::Kind::string) strings.push_back(each.text);
  }
  return strings;
}

Json set_param(const Request& request) {
  const Field field = param_field(request.path, request.node());
  return set(request.text, field.path, request.json.at("toml").get<std::string>());
}

/// Null if no key takes the file. Otherwise the new text, and the place of the file's name in it.
Json use_file(const Request& request) {
  const std::string name = request.json.at("name");
  const Path place = path_at(request.root, Utf16Offsets(request.text).byte_at(request.json.at("cursor")));
  const std::optional<Field> field = key_for_file(request.outline, place, name);
  if (!field) return nullptr;
  // The files are not here, so the effect is checked only once it is played.
  const std::string text = apply_action(request.outline, set_file_action(request.outline, *field, name),
                                        [](const std::string&) { return Diagnostics(); });
  const TomlNode root = parse_unfinished(text);
  const TomlNode* written = root.find(field->path);
  Json answer = Utf16Offsets(text).range(written != nullptr ? written->span : Span{});
  answer["text"] = text;
  return answer;
}

Json complete(const Request& request) {
  const std::string code = request.json.value("module", request.text);
  const Utf16Offsets offsets(code);
  const std::size_t cursor = offsets.byte_at(request.json.at("cursor"));
  const Completion completion =
      request.json.contains("module")
          ? complete_module(request.outline, code, cursor)
          : complete_effect(code, cursor, schema(), request.json.at("files").get<std::vector<std::string>>());
  Json answer = offsets.range(completion.replaced);
  answer["suggestions"] = completion.suggestions;
  return answer;
}

Json literals(const Request& request) {
  const Utf16Offsets offsets(request.text);
  Json found = Json::array();
  request.outline.visit_values([&](const Field& field, const TomlNode& node) {
    const auto add = [&](const char* kind, const Span& span) -> Json& {
      Json& literal = found.emplace_back(offsets.range(span));
      literal["kind"] = kind;
      literal["path"] = field.path;
      return literal;
    };
    const KeyInfo& key = field.key;
    if (is_number(node)) {
      add("number", node.span)
          .update({{"min", std::max(key.min, -1e30)},
                   {"max", std::min(key.max, 1e30)},
                   {"isWhole", key.kind == KeyInfo::Kind::count}});
    }
    const auto rgba =
        key.kind == KeyInfo::Kind::color ? color_of(node, request.outline.has_raw_colors()) : std::nullopt;
    if (rgba) {
      add("color", node.span)
          .update(
              {{"color", to_picker(*rgba, request.outline.has_raw_colors())}, {"hasAlpha", takes_alpha(field.path)}});
    }
    if (const TomlNode* points = points_of(node)) add("curve", points->span);
  });
  return found;
}

Json set_color(const Request& request) {
  const bool raw = request.outline.has_raw_colors();
  return set(request.text, request.path, color_toml(from_picker(request.json.at("color"), raw), request.node(), raw));
}

Json describe_curve(const Request& request) {
  const Curve curve = request.curve();
  const auto [low, high] = request.json.value("bounds", curve.bounds());
  Json samples = Json::array();
  for (int i = 0; i <= curve_samples; ++i) {
    const Rgba sample = curve.sample(std::lerp(low.position, high.position, static_cast<double>(i) / curve_samples));
    samples.push_back(curve.is_gradient() ? to_picker(sample, request.outline.has_raw_colors()).levels : sample);
  }
  return {{"isGraph", curve.is_graph()},
          {"isGradient", curve.is_gradient()},
          {"points", curve.points()},
          {"bounds", {low, high}},
          {"samples", samples}};
}

Json move_point(const Request& request) {
  return request.curve().move_point(request.json.at("index"), request.json.at("point"))(request.text);
}

Json add_point(const Request& request) {
  const CurvePoint point = request.json.at("point");
  return {{"text", request.curve().add_point(point)(request.text)},
          {"index", request.curve().index_at(point.position)}};
}

Json remove_point(const Request& request) {
  return request.curve().remove_point(request.json.at("index"))(request.text);
}

Json move_camera(const Request& request) {
  const Json& json = request.json;
  Camera camera = json.at("camera");
  if (json.contains("orbit") && camera.type != Camera::Type::pixels) orbit(camera, json["orbit"]);
  if (json.contains("pan")) pan(camera, json.at("viewport"), json["pan"]);
  if (json.contains("zoom")) zoom(camera, json["zoom"]);
  return camera;
}

Json keep_view(const Request& request) {
  if (!is_toml(request.text)) fail("the text is not TOML, so it cannot be edited");
  return save_camera(request.text, request.json.at("present"), request.json.at("wanted"), request.json.at("time"));
}

Json answer(const Json& json) {
  static const std::map<std::string_view, Json (*)(const Request&)> operations{
      {"useModules", use_modules},   {"stringsAt", strings_at},   {"setParam", set_param},
      {"complete", complete},        {"literals", literals},      {"setColor", set_color},
      {"curve", describe_curve},     {"movePoint", move_point},   {"addPoint", add_point},
      {"removePoint", remove_point}, {"moveCamera", move_camera}, {"keepView", keep_view},
      {"useFile", use_file}};
  return operations.at(json.at("operation").get<std::string>())(Request(json));
}

}  // namespace
}  // namespace editor
}  // namespace mote

/// Gives `{ "result": ... }` or `{ "error": "..." }`, which lasts until the next call.
extern "C" const char* call_editing(const char* request) {
  using nlohmann::json;
  static std::string reply;
  const auto result = mote::attempt([&] { return mote::editor::answer(json::parse(request)); });
  const json wrapped = result ? json{{"result", *result}} : json{{"error", result.problems().front().message}};
  reply = wrapped.dump(-1, ' ', false, json::error_handler_t::replace);
  return reply.c_str();
}
