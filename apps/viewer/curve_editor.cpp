#include "viewer/curve_editor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "viewer/value_controls.hpp"

namespace mote::viewer {
namespace {

double position_of(const TomlNode& point) { return point.children[0].number; }
const TomlNode& value_of(const TomlNode& point) { return point.children[1]; }

class CurveEditor {
public:
  CurveEditor(InspectorContext& context, const Path& path, const TomlNode& points, Ease ease, const KeyInfo& key)
      : context_(context),
        path_(path),
        points_(points.children),
        ease_(ease),
        key_(key),
        is_graph_(key.kind != KeyInfo::Kind::color && std::ranges::all_of(points_, [](const TomlNode& point) {
                    return value_of(point).kind == TomlNode::Kind::number && std::isfinite(value_of(point).number);
                  })) {
    for (const TomlNode& point : points_) {
      knots_.push_back(static_cast<float>(position_of(point)));
      const Rgba rgba = color_of(value_of(point), context_.has_raw_colors()).value_or(Rgba{});
      for (std::size_t i = 0; i < rgba.size(); ++i) channels_.at(i).push_back(rgba.at(i));
    }
  }

  std::size_t run() {
    corner_ = ImGui::GetCursorScreenPos();
    size_ = {control_width(), px(is_graph_ ? 72 : 34)};
    ImGui::InvisibleButton("##curve", size_, ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
    fit_axes();
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    selected_ = std::min(static_cast<std::size_t>(storage.GetInt(ImGui::GetID("selected"))), points_.size() - 1);
    handle_input();
    storage.SetInt(ImGui::GetID("selected"), static_cast<int>(selected_));
    tooltip("Drag a point. Double-click to add one, right-click to remove one.");
    selected_ = std::min(selected_, points_.size() - 1);
    draw();
    return selected_;
  }

private:
  /// The axes are frozen during a drag, or rescaling would move the point away from the pointer.
  void fit_axes() {
    double bottom = 0;
    double top = 0;
    for (const TomlNode& point : points_) {
      bottom = std::min(bottom, value_of(point).number);
      top = std::max(top, value_of(point).number);
    }
    const std::array fitted{std::min(position_of(points_.front()), 0.0), std::max(position_of(points_.back()), 1.0),
                            bottom, top > bottom ? top + (0.15 * (top - bottom)) : 1};
    for (std::size_t i = 0; i < fitted.size(); ++i) {
      float& stored =
          *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID(static_cast<int>(i)), static_cast<float>(fitted.at(i)));
      if (!ImGui::IsItemActive()) stored = static_cast<float>(fitted.at(i));
      bounds_.at(i) = stored;
    }
  }

  [[nodiscard]] ImVec2 on_screen(double position, double value) const {
    const auto across = static_cast<float>((position - bounds_[0]) / (bounds_[1] - bounds_[0]));
    const auto up = static_cast<float>(is_graph_ ? (value - bounds_[2]) / (bounds_[3] - bounds_[2]) : 0);
    return {corner_.x + margin_ + (across * (size_.x - (2 * margin_))),
            corner_.y + size_.y - margin_ - (up * (size_.y - (2 * margin_)))};
  }

  [[nodiscard]] ImVec2 on_screen(const TomlNode& point) const {
    return on_screen(position_of(point), value_of(point).number);
  }

  /// The curve position and value under the pointer.
  [[nodiscard]] std::pair<double, double> under_pointer() const {
    const ImVec2 mouse = ImGui::GetMousePos();
    const double across = std::round(1000 * (mouse.x - corner_.x - margin_) / (size_.x - (2 * margin_))) / 1000;
    const double up = std::round(1000 * (corner_.y + size_.y - margin_ - mouse.y) / (size_.y - (2 * margin_))) / 1000;
    return {round_for_file(std::lerp(bounds_[0], bounds_[1], std::clamp(across, 0.0, 1.0))),
            std::clamp(round_for_file(std::lerp(bounds_[2], bounds_[3], up)), key_.min, key_.max)};
  }

  /// The curve's colour, or its number as a grey.
  [[nodiscard]] Rgba sample(double position) const {
    Rgba rgba{};
    for (std::size_t i = 0; i < rgba.size(); ++i)
      rgba.at(i) = sample_curve(ease_, knots_, channels_.at(i), static_cast<float>(position));
    return rgba;
  }

  void handle_input() {
    const ImVec2 mouse = ImGui::GetMousePos();
    const auto distance = [&](const TomlNode& point) {
      return std::hypot(on_screen(point).x - mouse.x, is_graph_ ? on_screen(point).y - mouse.y : 0);
    };
    const auto nearest = std::ranges::min_element(points_, {}, distance);
    const bool on_point = distance(*nearest) < px(10);
    bool& is_dragging = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("holding"));
    if (ImGui::IsItemClicked(ImGuiMouseButton_Left)) {
      is_dragging = on_point;
      if (on_point) selected_ = static_cast<std::size_t>(nearest - points_.begin());
      if (!on_point && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) add_point();
    } else if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && on_point && points_.size() > 1) {
      context_.change = [point = path_ / nearest->key](std::string text) {
        return editor::erase(std::move(text), point);
      };
    } else if (is_dragging && ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(2))) {
      move_point();
    }
  }

  void move_point() {
    auto [position, value] = under_pointer();
    if (selected_ > 0) position = std::max(position, position_of(points_[selected_ - 1]));
    if (selected_ + 1 < points_.size()) position = std::min(position, position_of(points_[selected_ + 1]));
    const Path point = path_ / selected_;
    if (is_graph_) {
      context_.set(point, fmt::format("[{}, {}]", editor::toml_number(position), editor::toml_number(value)));
    } else {
      context_.set(point / std::size_t{0}, editor::toml_number(position));
    }
  }

  void add_point() {
    const auto [position, value] = under_pointer();
    selected_ =
        static_cast<std::size_t>(std::ranges::upper_bound(points_, position, {}, position_of) - points_.begin());
    const TomlNode& before = points_[std::max<std::size_t>(selected_, 1) - 1];
    const TomlNode& after = points_[std::min(selected_, points_.size() - 1)];
    std::string toml = is_graph_ ? editor::toml_number(value) : std::string(value_of(before).span.in(context_.source));
    if (is_gradient_between(before, after) && &before != &after)
      toml = color_toml(sample(position), value_of(before), context_.has_raw_colors());
    context_.change = [path = path_, index = selected_,
                       point = fmt::format("[{}, {}]", editor::toml_number(position), toml)](std::string text) {
      return editor::insert(std::move(text), path, index, point);
    };
  }

  [[nodiscard]] bool is_gradient_between(const TomlNode& left, const TomlNode& right) const {
    return key_.kind == KeyInfo::Kind::color && color_of(value_of(left), context_.has_raw_colors()) &&
           color_of(value_of(right), context_.has_raw_colors());
  }

  /// In slices: the curve may be eased, and a gradient interpolates in linear space whereas ImGui does in sRGB.
  void draw_segment(const TomlNode& left, const TomlNode& right, double from, double to) const {
    constexpr int slices = 16;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    // The last edge is just before the point, where a step has not yet been taken.
    const float before_end = std::nextafter(static_cast<float>(to), static_cast<float>(from));
    const auto edge = [&](int i) {
      return i < slices ? std::lerp(from, to, static_cast<double>(i) / slices) : before_end;
    };
    if (!is_gradient_between(left, right)) {
      list.PathLineTo(on_screen(from, value_of(left).number));
      for (int i = 1; i <= slices && from < to; ++i) list.PathLineTo(on_screen(edge(i), sample(edge(i))[0]));
      if (ease_ == Ease::step || from == to) list.PathLineTo(on_screen(to, value_of(right).number));
      list.PathStroke(is_graph_ ? color::accent : color::dim, ImDrawFlags_None, px(1.5F));
      return;
    }
    const auto tint = [&](int i) {
      return ImGui::ColorConvertFloat4ToU32(display_color(sample(edge(i)), context_.has_raw_colors()));
    };
    for (int i = 0; i < slices; ++i) {
      const ImVec2 end = on_screen(edge(i + 1), 0);
      list.AddRectFilledMultiColor({on_screen(edge(i), 0).x, corner_.y + px(4)}, {end.x, end.y - px(2)}, tint(i),
                                   tint(i + 1), tint(i + 1), tint(i));
    }
  }

  void draw() const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 bottom_right(corner_.x + size_.x, corner_.y + size_.y);
    list.AddRectFilled(corner_, bottom_right, color::panel, px(4));
    list.PushClipRect(corner_, bottom_right, true);
    if (is_graph_) list.AddLine(on_screen(bounds_[0], 0), on_screen(bounds_[1], 0), color::field);
    const TomlNode& first = points_.front();
    const TomlNode& last = points_.back();
    draw_segment(first, first, bounds_[0], position_of(first));
    draw_segment(last, last, position_of(last), bounds_[1]);
    for (std::size_t i = 1; i < points_.size(); ++i)
      draw_segment(points_[i - 1], points_[i], position_of(points_[i - 1]), position_of(points_[i]));
    for (std::size_t i = 0; i < points_.size(); ++i) {
      list.AddCircleFilled(on_screen(points_[i]), px(5.5F), color::panel);
      list.AddCircleFilled(on_screen(points_[i]), px(4), i == selected_ ? color::accent : color::text);
    }
    list.PopClipRect();
  }

  InspectorContext& context_;
  const Path& path_;
  const std::vector<TomlNode>& points_;
  Ease ease_;
  const KeyInfo& key_;
  bool is_graph_;
  std::vector<float> knots_;
  std::array<std::vector<float>, 4> channels_;
  float margin_ = px(8);
  ImVec2 corner_;
  ImVec2 size_;
  std::array<double, 4> bounds_{};  ///< Left, right, bottom, top.
  std::size_t selected_ = 0;
};

}  // namespace

std::size_t curve_editor(InspectorContext& context, const Path& path, const TomlNode& points, Ease ease,
                         const KeyInfo& key) {
  return CurveEditor(context, path, points, ease, key).run();
}

}  // namespace mote::viewer
