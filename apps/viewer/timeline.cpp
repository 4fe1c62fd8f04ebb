#include "viewer/timeline.hpp"

#include <algorithm>
#include <cmath>

namespace mote::viewer {
namespace {

using editor::TimelineKey;

constexpr double shortest_timeline = 1.25;
constexpr double longest_timeline = 640;
constexpr float lane_offset = 11;

void pause_at(editor::Playback& playback, double time) {
  playback.settings().paused = true;
  playback.seek(time);
}

}  // namespace

float Timeline::x_at(double seconds) const {
  return area_.corner.x + (area_.size.x * static_cast<float>(seconds / seconds_));
}

double Timeline::time_under_mouse() const {
  return seconds_ * std::clamp((ImGui::GetMousePos().x - area_.corner.x) / area_.size.x, 0.0F, 1.0F);
}

ImVec2 Timeline::position_of(const TimelineKey& key, double time) const {
  return {x_at(time),
          area_.corner.y + (area_.size.y / 2) + px(key.kind == TimelineKey::Kind::burst ? -lane_offset : lane_offset)};
}

void Timeline::fit_length(const editor::Playback& playback) {
  if (const float wheel = ImGui::GetIO().MouseWheel; ImGui::IsItemHovered() && wheel != 0) {
    usual_seconds_ = std::clamp(seconds_ * (wheel > 0 ? 0.5 : 2), shortest_timeline, longest_timeline);
    seconds_ = 0;
  }
  if (!playback.settings().paused && !ImGui::IsItemActive()) seconds_ = 0;
  seconds_ = std::max(seconds_, usual_seconds_);
  while (playback.time() > seconds_) seconds_ *= 2;
}

void Timeline::handle_mouse(editor::Playback& playback, InspectorContext* context, const TimelineKey* hovered) {
  if (ImGui::IsItemActivated()) held_ = hovered != nullptr ? std::optional(*hovered) : std::nullopt;
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
    menu_time_ = time_under_mouse();
    if (context != nullptr) ImGui::OpenPopup("timeline menu");
  }
  const bool is_pressed = ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left);
  const bool has_moved = ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] > px(3) * px(3);
  if (!held_ || context == nullptr) {
    if (is_pressed && (ImGui::IsItemActivated() || ImGui::GetIO().MouseDelta.x != 0))
      pause_at(playback, time_under_mouse());
  } else if (is_pressed && has_moved) {
    context->change = [key = *held_, time = std::round(100 * time_under_mouse()) / 100](std::string text) {
      return editor::move_key(std::move(text), key, time);
    };
  } else if (ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) && !has_moved) {
    pause_at(playback, held_->time);
    const bool is_burst = held_->kind == TimelineKey::Kind::burst;
    if (!is_burst) playback.reset_camera();
    context->state.select(is_burst ? held_->paths[0] : Path{"view"});
  }
}

void Timeline::menu(InspectorContext& context) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(10), px(8)});
  const bool is_open = ImGui::BeginPopup("timeline menu");
  ImGui::PopStyleVar();
  if (!is_open) return;
  if (held_) {
    text(held_->label, color::dim);
    menu_item(context, editor::remove_key_action(context, *held_, context.state.validator()));
  } else {
    for (const Path& emitter : context.elements({"emitter"}))
      menu_item(context, editor::add_burst_action(context, emitter, std::round(100 * menu_time_) / 100));
  }
  ImGui::EndPopup();
}

void Timeline::draw_track(const editor::Playback& playback) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float middle = area_.corner.y + (area_.size.y / 2);
  for (int tick = 0; tick <= 10; ++tick) {
    const float x = std::round(x_at(seconds_ * tick / 10));
    list.AddRectFilled({x, middle + px(3)}, {x + px(1), middle + px(7)}, color::hover);
    if (tick % 2 == 1 || tick == 10 || area_.size.x < px(300)) continue;
    list.AddText(nullptr, px(11), {x + px(4), middle + px(5)}, faded(color::dim, 0.7F),
                 fmt::format("{:g}", seconds_ * tick / 10).c_str());
  }
  list.AddRectFilled({x_at(0), middle - px(2)}, {x_at(seconds_), middle + px(2)}, color::field, px(2));
  list.AddRectFilled({x_at(0), middle - px(2)},
                     {x_at(std::min(playback.time_reached(), playback.time())), middle + px(2)}, color::accent, px(2));
  list.AddCircleFilled({x_at(playback.time()), middle}, px(5.5F), color::text);
}

void Timeline::draw_key(const TimelineKey& key, bool is_hovered, float opacity) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const bool is_burst = key.kind == TimelineKey::Kind::burst;
  const ImU32 tint = faded(is_burst ? color::accent : color::camera, opacity);
  for (const double repeat : key.repeats) list.AddCircleFilled(position_of(key, repeat), px(2), faded(tint, 0.7F));
  if (key.time < 0 || key.time > seconds_) return;
  const auto [x, y] = position_of(key, key.time);
  const float size = px(5);
  if (is_burst) {
    list.AddTriangleFilled({x - size, y - size}, {x + size, y - size}, {x, y + size}, is_hovered ? color::text : tint);
  } else {
    list.AddNgonFilled({x, y}, px(6), is_hovered ? color::text : tint, 4);
  }
}

void Timeline::run(editor::Playback& playback, InspectorContext* context, float width) {
  // It takes the bar's whole height, and some room at each end for a key that is there.
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const float margin = px(7);
  area_ = {{start.x + margin, ImGui::GetWindowPos().y},
           {std::max(width - (2 * margin), 1.0F), ImGui::GetWindowHeight()}};
  ImGui::SetCursorScreenPos({start.x, area_.corner.y});
  ImGui::InvisibleButton("timeline", {width, area_.size.y},
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
  fit_length(playback);

  const std::vector<TimelineKey> keys =
      context != nullptr ? editor::timeline_keys(*context, seconds_) : std::vector<TimelineKey>();
  const auto is_selected = [&](const TimelineKey& key) {
    const Path emitter = context->emitter_of(context->state.selection);
    return emitter.empty() || key.kind == TimelineKey::Kind::camera || editor::is_within(key.paths[0], emitter);
  };
  // Of bursts at one time, the selected emitter's is picked.
  const auto distance = [&](const TimelineKey& key) {
    const ImVec2 at = position_of(key, key.time);
    return std::hypot(at.x - ImGui::GetMousePos().x, at.y - ImGui::GetMousePos().y) + (is_selected(key) ? 0 : px(1));
  };
  const auto nearest = std::ranges::min_element(keys, {}, distance);
  const bool is_on_key = ImGui::IsItemHovered() && nearest != keys.end() && distance(*nearest) < px(8);
  const TimelineKey* hovered = is_on_key ? &*nearest : nullptr;
  handle_mouse(playback, context, hovered);
  if (ImGui::IsItemHovered(ImGuiHoveredFlags_ForTooltip) && !ImGui::IsItemActive()) {
    // Above the bar, where it hides no key.
    ImGui::SetNextWindowPos({ImGui::GetMousePos().x, area_.corner.y - px(4)}, ImGuiCond_Always, {0, 1});
    tooltip(is_on_key ? fmt::format("{}, at {:g} s. Drag to move it.", hovered->label, hovered->time)
                      : "Drag to seek, scroll to zoom, or right-click to add a burst.");
  }
  draw_track(playback);
  for (const TimelineKey& key : keys) draw_key(key, &key == hovered, is_selected(key) ? 1 : 0.4F);
  if (context != nullptr) menu(*context);
  ImGui::SetCursorScreenPos({start.x + width, start.y});
  ImGui::Dummy({});
}

}  // namespace mote::viewer
