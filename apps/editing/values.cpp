#include "editing/values.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <ranges>

#include "editing/edits.hpp"
#include "effect/animation.hpp"
#include "effect/references.hpp"

namespace mote::editor {
namespace {

bool follows_time(const TomlNode& curve, const Path& path) {
  const TomlNode* by = curve.child("by");
  return by != nullptr ? by->text == "time" : is_animated(path);
}

glm::vec3 constant_vector(const TomlNode& node) {
  if (is_number(node)) return glm::vec3(static_cast<float>(node.number));
  glm::vec3 vector(0);
  for (int i = 0; i < 3 && std::cmp_less(i, node.children.size()); ++i)
    vector[i] = static_cast<float>(node.children[i].number);
  return vector;
}

/// Only the components that change are rewritten, so the others keep their formatting or their expressions.
std::string set_components(std::string text, const Path& path, const TomlNode& list, const glm::vec3& before,
                           const glm::vec3& after) {
  for (std::size_t i = 0; i < 3; ++i) {
    const float component = after[static_cast<int>(i)];
    if (round_for_file(component) == round_for_file(before[static_cast<int>(i)])) continue;
    if (i >= list.children.size()) {
      text = insert(std::move(text), path, i, short_number(component));
    } else if (is_number(list.children[i])) {
      text = set(std::move(text), path / i, short_number(component));
    }
  }
  return text;
}

}  // namespace

ValueEvaluator::ValueEvaluator(const Outline& of, double time, Vec2 viewport)
    : outline(of), time_(time + number_at(of.root, {"warm_up"})), viewport_(viewport) {
  for (const TomlNode& entry : outline.root.children_at({"params"})) {
    const Field field = param_field({"params", entry.key}, entry);
    const std::optional<Extent> value = field.key.kind != KeyInfo::Kind::color ? at(field) : std::nullopt;
    if (!value) continue;
    params_.push_back({entry.key, field.key.kind == KeyInfo::Kind::number ? 1 : 3});
    param_values_.emplace_back(value->low, 0);
  }
}

std::optional<glm::vec3> ValueEvaluator::evaluate(std::string toml) const {
  const std::string viewport = fmt::format("vec2f({}, {})", viewport_[0], viewport_[1]);
  constexpr std::string_view name = "viewport";
  const std::vector<std::size_t> references = find_references(toml, name);
  for (const std::size_t at : references | std::views::reverse) toml.replace(at, name.size(), viewport);
  Problems problems;
  const ValueReader reader{
      .problems = problems, .scope = {.params = params_}, .curve_input = "time", .site = ValueReader::Site::view};
  glm::vec3 result(0);
  problems.collect([&] {
    const Location start = open_source("", "value = " + toml);
    const AnimatedValue value{reader.read(parse_document(start.source->text, start).children.at(0), Type::vector)};
    value.write({static_cast<float>(time_), params_, param_values_}, &result.x);
  });
  return problems.count() == 0 ? std::optional(result) : std::nullopt;
}

std::optional<Extent> ValueEvaluator::extent_of(const TomlNode& node, const Path& path) const {
  if (is_number(node) || is_number_list(node)) return Extent{constant_vector(node), constant_vector(node)};
  const auto part = [&](const TomlNode* inner) { return inner != nullptr ? extent_of(*inner, path) : std::nullopt; };
  if (node.kind == TomlNode::Kind::list) {
    Extent extent;
    for (int i = 0; i < 3 && std::cmp_less(i, node.children.size()); ++i) {
      const std::optional<Extent> component = part(&node.children[i]);
      if (!component) return std::nullopt;
      extent.low[i] = component->low.x;
      extent.high[i] = component->high.x;
    }
    return extent;
  }
  const bool is_curve = points_of(node) != nullptr;
  if (node.kind == TomlNode::Kind::string || (is_curve && follows_time(node, path))) {
    const auto value =
        node.style == TomlNode::Style::value ? evaluate(std::string(node.span.in(outline.source))) : std::nullopt;
    return value ? std::optional(Extent{*value, *value}) : std::nullopt;
  }
  const TomlNode* start = node.find({"curve", "0", "1"});
  const std::optional<Extent> low = part(is_curve ? start : node.child("min"));
  const std::optional<Extent> high = part(is_curve ? start : node.child("max"));
  const std::optional<Extent> times =
      node.child("times") != nullptr ? part(node.child("times")) : Extent{glm::vec3(1), glm::vec3(1)};
  if (!low || !high || !times) return std::nullopt;
  return Extent{low->low * times->low, high->high * times->high};
}

std::optional<Extent> ValueEvaluator::at(const Field& field) const {
  if (const TomlNode* written = outline.root.find(field.path)) return extent_of(*written, field.path);
  const TomlNode fallback = parse_value(field.key.fallback);
  if (!field.key.has_default || fallback.kind == TomlNode::Kind::string) return std::nullopt;
  return extent_of(fallback, field.path);
}

std::vector<Path> ValueEvaluator::constants_of(const Path& path) const {
  const TomlNode* node = outline.root.find(path);
  if (node == nullptr || is_number(*node) || keyframes_at(outline.root, path) != nullptr) return {path};
  if (node->kind == TomlNode::Kind::list && std::ranges::any_of(node->children, is_number)) return {path};
  if (const std::optional<Field> param = param_named_by(outline.root, *node); param && path[0] != "params")
    return constants_of(param->path);
  if (node->child("min") == nullptr || node->child("max") == nullptr || node->child("times") != nullptr) return {};
  std::vector<Path> low = constants_of(path / "min");
  const std::vector<Path> high = constants_of(path / "max");
  if (low.empty() || high.empty()) return {};
  low.insert(low.end(), high.begin(), high.end());
  return low;
}

std::string ValueEvaluator::transform(std::string text, const Field& field,
                                      const std::function<glm::vec3(glm::vec3)>& change) const {
  for (const Path& path : constants_of(field.path)) {
    const std::optional<Extent> before = at({path, field.key});
    if (!before) continue;
    // A param has its own range and type.
    const KeyInfo key = path[0] == "params" ? outline.key_at(path).value_or(field.key) : field.key;
    const glm::vec3 after = glm::clamp(change(before->low), static_cast<float>(key.min), static_cast<float>(key.max));
    const bool is_scalar = key.kind == KeyInfo::Kind::number;
    if (is_scalar ? after.x == before->low.x : after == before->low) continue;
    const TomlNode* node = outline.root.find(path);
    if (node != nullptr && node->kind == TomlNode::Kind::list) {
      text = set_components(std::move(text), path, *node, before->low, after);
    } else {
      text = set_at_time(std::move(text), outline.root, path, time_,
                         is_scalar ? short_number(after.x) : short_vector(after));
    }
  }
  return text;
}

double number_at(const TomlNode& root, const Path& path, double otherwise) {
  const TomlNode* node = root.find(path);
  return node != nullptr && is_number(*node) ? node->number : otherwise;
}

double round_time(double seconds) { return std::round(seconds * 1000) / 1000; }

std::string short_number(double number) { return toml_number(round_for_file(number)); }

std::string short_vector(const glm::vec3& vector) {
  return fmt::format("[{}, {}, {}]", short_number(vector.x), short_number(vector.y), short_number(vector.z));
}

const TomlNode* keyframes_at(const TomlNode& root, const Path& path) {
  const TomlNode* value = root.find(path);
  if (value == nullptr || value->child("times") != nullptr) return nullptr;
  return follows_time(*value, path) ? points_of(*value) : nullptr;
}

std::string set_at_time(std::string text, const TomlNode& root, const Path& path, double time,
                        const std::string& toml) {
  const TomlNode* points = keyframes_at(root, path);
  if (points == nullptr) return set(std::move(text), path, toml);
  const double position = round_time(time);
  const auto position_of = [](const TomlNode& point) { return point.children[0].number; };
  const auto next = std::ranges::upper_bound(points->children, position, {}, position_of);
  const auto index = static_cast<std::size_t>(next - points->children.begin());
  if (index > 0 && position_of(points->children[index - 1]) == position)
    return set(std::move(text), path / "curve" / (index - 1) / std::size_t{1}, toml);
  return insert(std::move(text), path / "curve", index, fmt::format("[{}, {}]", toml_number(position), toml));
}

}  // namespace mote::editor
