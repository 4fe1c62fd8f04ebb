#include "editing/curves.hpp"

#include <algorithm>
#include <cmath>

#include "editing/edits.hpp"
#include "editing/values.hpp"

namespace mote::editor {

Curve::Curve(const Outline& outline, const Field& field)
    : outline_(outline),
      field_(field),
      nodes_(outline.root.find(field.path / "curve")->children),
      ease_(ease_of(*outline.root.find(field.path))),
      is_graph_(field.key.kind != KeyInfo::Kind::color),
      is_gradient_(!is_graph_) {
  for (const TomlNode& node : nodes_) {
    const TomlNode& value = node.children[1];
    const std::optional<Field> param = param_named_by(outline.root, value);
    const std::optional<Rgba> rgba =
        color_of(param ? *outline.root.find(param->path) : value, outline.has_raw_colors());
    is_graph_ &= is_number(value) && rgba.has_value();
    is_gradient_ &= rgba.has_value();
    points_.push_back({node.children[0].number, std::isfinite(value.number) ? value.number : 0});
    knots_.push_back(static_cast<float>(points_.back().position));
    for (std::size_t i = 0; i < channels_.size(); ++i) channels_.at(i).push_back(rgba.value_or(Rgba{}).at(i));
  }
}

std::array<CurvePoint, 2> Curve::bounds() const {
  const auto [lowest, highest] = std::ranges::minmax(points_, {}, &CurvePoint::value);
  const double bottom = std::min(lowest.value, 0.0);
  const double top = std::max(highest.value, 0.0);
  return {{{std::min(points_.front().position, 0.0), bottom},
           {std::max(points_.back().position, 1.0), top > bottom ? top + (0.15 * (top - bottom)) : 1}}};
}

Rgba Curve::sample(double position) const {
  Rgba rgba{};
  for (std::size_t i = 0; i < rgba.size(); ++i)
    rgba.at(i) = sample_curve(ease_, knots_, channels_.at(i), static_cast<float>(position));
  return rgba;
}

std::size_t Curve::index_at(double position) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(points_, position, {}, &CurvePoint::position) -
                                  points_.begin());
}

std::string Curve::value_toml(double value) const {
  return toml_number(std::clamp(round_for_file(value), field_.key.min, field_.key.max));
}

Edit Curve::move_point(std::size_t index, CurvePoint to) const {
  to.position = round_for_file(to.position);
  if (index > 0) to.position = std::max(to.position, points_.at(index - 1).position);
  if (index + 1 < points_.size()) to.position = std::min(to.position, points_[index + 1].position);
  return [point = field_.path / "curve" / index, position = toml_number(to.position),
          value = is_graph_ ? value_toml(to.value) : ""](std::string text) {
    text = set(std::move(text), point / std::size_t{0}, position);
    return value.empty() ? text : set(std::move(text), point / std::size_t{1}, value);
  };
}

Edit Curve::add_point(CurvePoint at) const {
  at.position = round_for_file(at.position);
  const std::size_t index = index_at(at.position);
  const TomlNode& before = nodes_[std::max<std::size_t>(index, 1) - 1].children[1];
  std::string toml = is_graph_ ? value_toml(at.value) : std::string(before.span.in(outline_.source));
  if (is_gradient_ && index > 0 && index < nodes_.size())
    toml = color_toml(sample(at.position), before, outline_.has_raw_colors());
  return [list = field_.path / "curve", index, point = fmt::format("[{}, {}]", toml_number(at.position), toml)](
             std::string text) { return insert(std::move(text), list, index, point); };
}

Edit Curve::remove_point(std::size_t index) const {
  if (points_.size() == 1) return std::identity();
  return [point = field_.path / "curve" / index](std::string text) { return erase(std::move(text), point); };
}

}  // namespace mote::editor
