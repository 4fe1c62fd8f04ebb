#include "viewer/curve_editor.hpp"

#include <algorithm>
#include <cmath>

#include "editing/curves.hpp"
#include "viewer/value_controls.hpp"

namespace mote::viewer {
namespace {

using editor::CurvePoint;

class CurveEditor {
public:
  CurveEditor(InspectorContext& context, const editor::Field& field) : context_(context), curve_(context, field) {}

  std::size_t run() {
    corner_ = ImGui::GetCursorScreenPos();
    size_ = {control_width(), px(curve_.is_graph() ? 72 : 34)};
    ImGui::InvisibleButton("##curve", size_, ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
    fit_axes();
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const std::size_t last = curve_.points().size() - 1;
    selected_ = std::min(static_cast<std::size_t>(storage.GetInt(ImGui::GetID("selected"))), last);
    handle_input();
    storage.SetInt(ImGui::GetID("selected"), static_cast<int>(selected_));
    tooltip("Drag a point. Double-click to add one, right-click to remove one.");
    selected_ = std::min(selected_, last);
    draw();
    return selected_;
  }

private:
  /// The axes are frozen during a drag, or rescaling would move the point away from the pointer.
  void fit_axes() {
    auto hold = [id = 0](double fitted) mutable {
      float& stored = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID(id++), static_cast<float>(fitted));
      if (!ImGui::IsItemActive()) stored = static_cast<float>(fitted);
      return stored;
    };
    const auto [low, high] = curve_.bounds();
    low_ = {hold(low.position), hold(low.value)};
    high_ = {hold(high.position), hold(high.value)};
  }

  [[nodiscard]] ImVec2 on_screen(CurvePoint point) const {
    const auto across = static_cast<float>((point.position - low_.position) / (high_.position - low_.position));
    const auto up = static_cast<float>(curve_.is_graph() ? (point.value - low_.value) / (high_.value - low_.value) : 0);
    return {corner_.x + margin_ + (across * (size_.x - (2 * margin_))),
            corner_.y + size_.y - margin_ - (up * (size_.y - (2 * margin_)))};
  }

  [[nodiscard]] CurvePoint under_pointer() const {
    const ImVec2 mouse = ImGui::GetMousePos();
    const double across = std::round(1000 * (mouse.x - corner_.x - margin_) / (size_.x - (2 * margin_))) / 1000;
    const double up = std::round(1000 * (corner_.y + size_.y - margin_ - mouse.y) / (size_.y - (2 * margin_))) / 1000;
    return {std::lerp(low_.position, high_.position, std::clamp(across, 0.0, 1.0)),
            std::lerp(low_.value, high_.value, up)};
  }

  void handle_input() {
    const ImVec2 mouse = ImGui::GetMousePos();
    const auto distance = [&](const CurvePoint& point) {
      return std::hypot(on_screen(point).x - mouse.x, curve_.is_graph() ? on_screen(point).y - mouse.y : 0);
    };
    const auto nearest = std::ranges::min_element(curve_.points(), {}, distance);
    const auto index = static_cast<std::size_t>(nearest - curve_.points().begin());
    const bool on_point = distance(*nearest) < px(10);
    bool& is_dragging = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("holding"));
    if (ImGui::IsItemClicked(ImGuiMouseButton_Left)) {
      is_dragging = on_point;
      if (on_point) selected_ = index;
      if (on_point || !ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) return;
      selected_ = curve_.index_at(under_pointer().position);
      context_.change = curve_.add_point(under_pointer());
    } else if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && on_point) {
      context_.change = curve_.remove_point(index);
    } else if (is_dragging && ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(2))) {
      context_.change = curve_.move_point(selected_, under_pointer());
    }
  }

  /// In slices: the curve may be eased, and a gradient interpolates in linear space whereas ImGui does in sRGB.
  void draw_plot() const {
    constexpr int slices = 96;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto edge = [&](int i) { return std::lerp(low_.position, high_.position, static_cast<double>(i) / slices); };
    if (!curve_.is_gradient()) {
      for (int i = 0; i <= slices; ++i) list.PathLineTo(on_screen({edge(i), curve_.sample(edge(i))[0]}));
      list.PathStroke(curve_.is_graph() ? color::accent : color::dim, ImDrawFlags_None, px(1.5F));
      return;
    }
    const auto tint = [&](int i) {
      return ImGui::ColorConvertFloat4ToU32(display_color(curve_.sample(edge(i)), context_.has_raw_colors()));
    };
    for (int i = 0; i < slices; ++i) {
      const ImVec2 end = on_screen({edge(i + 1)});
      list.AddRectFilledMultiColor({on_screen({edge(i)}).x, corner_.y + px(4)}, {end.x, end.y - px(2)}, tint(i),
                                   tint(i + 1), tint(i + 1), tint(i));
    }
  }

  void draw() const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 bottom_right(corner_.x + size_.x, corner_.y + size_.y);
    list.AddRectFilled(corner_, bottom_right, color::panel, px(4));
    list.PushClipRect(corner_, bottom_right, true);
    if (curve_.is_graph()) list.AddLine(on_screen({low_.position}), on_screen({high_.position}), color::field);
    draw_plot();
    for (std::size_t i = 0; i < curve_.points().size(); ++i) {
      list.AddCircleFilled(on_screen(curve_.points()[i]), px(5.5F), color::panel);
      list.AddCircleFilled(on_screen(curve_.points()[i]), px(4), i == selected_ ? color::accent : color::text);
    }
    list.PopClipRect();
  }

  InspectorContext& context_;
  editor::Curve curve_;
  float margin_ = px(8);
  ImVec2 corner_;
  ImVec2 size_;
  CurvePoint low_;
  CurvePoint high_;
  std::size_t selected_ = 0;
};

}  // namespace

std::size_t curve_editor(InspectorContext& context, const editor::Field& field) {
  return CurveEditor(context, field).run();
}

}  // namespace mote::viewer
