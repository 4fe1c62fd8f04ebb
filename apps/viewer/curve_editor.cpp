#include "viewer/curve_editor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "viewer/constants.hpp"

namespace mote::viewer {
namespace {

double place_of(const Item& point) { return point.children[0].number; }
const Item& value_of(const Item& point) { return point.children[1]; }

class CurveEditor {
public:
  CurveEditor(Form& form, const Path& path, const Item& points, const KeyInfo& key)
      : form_(form),
        path_(path),
        points_(points.children),
        key_(key),
        is_graph_(key.kind != KeyInfo::Kind::color && std::ranges::all_of(points_, [](const Item& point) {
                    return value_of(point).kind == Item::Kind::number && std::isfinite(value_of(point).number);
                  })) {}

  std::size_t run() {
    corner_ = ImGui::GetCursorScreenPos();
    size_ = {control_width(), px(is_graph_ ? 72 : 34)};
    ImGui::InvisibleButton("##curve", size_, ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
    frame_points();
    ImGuiStorage& memory = *ImGui::GetStateStorage();
    selected_ = std::min(static_cast<std::size_t>(memory.GetInt(ImGui::GetID("selected"))), points_.size() - 1);
    respond();
    memory.SetInt(ImGui::GetID("selected"), static_cast<int>(selected_));
    tooltip("Drag a point. Double-click to add one, right-click to remove one.");
    selected_ = std::min(selected_, points_.size() - 1);
    paint();
    return selected_;
  }

private:
  /// The axes hold still during a drag, or the point would run away from the pointer.
  void frame_points() {
    double bottom = 0;
    double top = 0;
    for (const Item& point : points_) {
      bottom = std::min(bottom, value_of(point).number);
      top = std::max(top, value_of(point).number);
    }
    const std::array fresh{std::min(place_of(points_.front()), 0.0), std::max(place_of(points_.back()), 1.0), bottom,
                           top > bottom ? top + (0.15 * (top - bottom)) : 1};
    for (std::size_t i = 0; i < fresh.size(); ++i) {
      float& kept =
          *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID(static_cast<int>(i)), static_cast<float>(fresh.at(i)));
      if (!ImGui::IsItemActive()) kept = static_cast<float>(fresh.at(i));
      bounds_.at(i) = kept;
    }
  }

  [[nodiscard]] ImVec2 on_screen(double place, double value) const {
    const auto across = static_cast<float>((place - bounds_[0]) / (bounds_[1] - bounds_[0]));
    const auto up = static_cast<float>(is_graph_ ? (value - bounds_[2]) / (bounds_[3] - bounds_[2]) : 0);
    return {corner_.x + margin_ + (across * (size_.x - (2 * margin_))),
            corner_.y + size_.y - margin_ - (up * (size_.y - (2 * margin_)))};
  }

  [[nodiscard]] ImVec2 on_screen(const Item& point) const { return on_screen(place_of(point), value_of(point).number); }

  /// The place and value under the pointer.
  [[nodiscard]] std::pair<double, double> under_pointer() const {
    const ImVec2 mouse = ImGui::GetMousePos();
    const double across = std::round(1000 * (mouse.x - corner_.x - margin_) / (size_.x - (2 * margin_))) / 1000;
    const double up = std::round(1000 * (corner_.y + size_.y - margin_ - mouse.y) / (size_.y - (2 * margin_))) / 1000;
    return {rounded(std::lerp(bounds_[0], bounds_[1], std::clamp(across, 0.0, 1.0))),
            std::clamp(rounded(std::lerp(bounds_[2], bounds_[3], up)), key_.min, key_.max)};
  }

  void respond() {
    const ImVec2 mouse = ImGui::GetMousePos();
    const auto distance = [&](const Item& point) {
      return std::hypot(on_screen(point).x - mouse.x, is_graph_ ? on_screen(point).y - mouse.y : 0);
    };
    const auto nearest = std::ranges::min_element(points_, {}, distance);
    const bool on_point = distance(*nearest) < px(10);
    bool& holding = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("holding"));
    if (ImGui::IsItemClicked(ImGuiMouseButton_Left)) {
      holding = on_point;
      if (on_point) selected_ = static_cast<std::size_t>(nearest - points_.begin());
      if (!on_point && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) add_point();
    } else if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && on_point && points_.size() > 1) {
      form_.change = [point = path_ / nearest->key](std::string text) { return editor::erase(std::move(text), point); };
    } else if (holding && ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(2))) {
      move_point();
    }
  }

  void move_point() {
    auto [place, value] = under_pointer();
    if (selected_ > 0) place = std::max(place, place_of(points_[selected_ - 1]));
    if (selected_ + 1 < points_.size()) place = std::min(place, place_of(points_[selected_ + 1]));
    const Path point = path_ / selected_;
    if (is_graph_) {
      form_.set(point, fmt::format("[{}, {}]", editor::toml_number(place), editor::toml_number(value)));
    } else {
      form_.set(point / std::size_t{0}, editor::toml_number(place));
    }
  }

  void add_point() {
    const auto [place, value] = under_pointer();
    selected_ = static_cast<std::size_t>(std::ranges::upper_bound(points_, place, {}, place_of) - points_.begin());
    const Item& before = points_[std::max<std::size_t>(selected_, 1) - 1];
    const Item& after = points_[std::min(selected_, points_.size() - 1)];
    std::string toml = is_graph_ ? editor::toml_number(value) : std::string(value_of(before).span.in(form_.source));
    std::optional<Rgba> light = color_of(value_of(before), form_.has_raw_colors());
    const std::optional<Rgba> next = color_of(value_of(after), form_.has_raw_colors());
    if (key_.kind == KeyInfo::Kind::color && light && next && &before != &after) {
      const auto share = static_cast<float>((place - place_of(before)) / (place_of(after) - place_of(before)));
      std::ranges::transform(*light, *next, light->begin(), [&](float a, float b) { return std::lerp(a, b, share); });
      toml = color_toml(*light, value_of(before), form_.has_raw_colors());
    }
    form_.change = [path = path_, index = selected_, point = fmt::format("[{}, {}]", editor::toml_number(place), toml)](
                       std::string text) { return editor::insert(std::move(text), path, index, point); };
  }

  void paint_between(const Item& left, const Item& right, ImVec2 from, ImVec2 to) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const std::optional<Rgba> first = color_of(value_of(left), form_.has_raw_colors());
    const std::optional<Rgba> last = color_of(value_of(right), form_.has_raw_colors());
    if (key_.kind != KeyInfo::Kind::color || !first || !last) {
      list.AddLine(from, to, is_graph_ ? color::accent : color::dim, px(1.5F));
      return;
    }
    // In slices, because light blends linearly and the screen's colours do not.
    constexpr int slices = 8;
    const auto tint = [&](int edge) {
      Rgba light{};
      std::ranges::transform(*first, *last, light.begin(),
                             [&](float a, float b) { return std::lerp(a, b, static_cast<float>(edge) / slices); });
      return ImGui::ColorConvertFloat4ToU32(shown(light, form_.has_raw_colors()));
    };
    const auto x = [&](int edge) { return std::lerp(from.x, to.x, static_cast<float>(edge) / slices); };
    for (int i = 0; i < slices; ++i) {
      list.AddRectFilledMultiColor({x(i), corner_.y + px(4)}, {x(i + 1), from.y - px(2)}, tint(i), tint(i + 1),
                                   tint(i + 1), tint(i));
    }
  }

  void paint() const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 bottom_right(corner_.x + size_.x, corner_.y + size_.y);
    list.AddRectFilled(corner_, bottom_right, color::panel, px(4));
    list.PushClipRect(corner_, bottom_right, true);
    if (is_graph_) list.AddLine(on_screen(bounds_[0], 0), on_screen(bounds_[1], 0), color::field);
    const Item& first = points_.front();
    const Item& last = points_.back();
    paint_between(first, first, on_screen(bounds_[0], value_of(first).number), on_screen(first));
    paint_between(last, last, on_screen(last), on_screen(bounds_[1], value_of(last).number));
    for (std::size_t i = 1; i < points_.size(); ++i)
      paint_between(points_[i - 1], points_[i], on_screen(points_[i - 1]), on_screen(points_[i]));
    for (std::size_t i = 0; i < points_.size(); ++i) {
      list.AddCircleFilled(on_screen(points_[i]), px(5.5F), color::panel);
      list.AddCircleFilled(on_screen(points_[i]), px(4), i == selected_ ? color::accent : color::text);
    }
    list.PopClipRect();
  }

  Form& form_;
  const Path& path_;
  const std::vector<Item>& points_;
  const KeyInfo& key_;
  bool is_graph_;
  float margin_ = px(8);
  ImVec2 corner_;
  ImVec2 size_;
  std::array<double, 4> bounds_{};  ///< Left, right, bottom, top.
  std::size_t selected_ = 0;
};

}  // namespace

std::size_t curve_editor(Form& form, const Path& path, const Item& points, const KeyInfo& key) {
  return CurveEditor(form, path, points, key).run();
}

}  // namespace mote::viewer
