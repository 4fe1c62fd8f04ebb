#include "viewer/status_panels.hpp"

#include <algorithm>

#include "viewer/cost_panel.hpp"
#include "viewer/export_dialog.hpp"
#include "viewer/inspector.hpp"

namespace mote::viewer {
namespace {

constexpr float panel_margin = 12;

float inner_width(const Rect& viewport) { return viewport.size.x - px(2 * panel_margin); }

/// A panel whose height fits its contents. `anchor` is both its pivot and its place in the viewport, from 0 to 1.
void begin_floating(const char* name, const Rect& viewport, ImVec2 anchor, float width, ImGuiWindowFlags more = 0,
                    float rise = 0) {
  const float margin = px(panel_margin);
  ImGui::SetNextWindowPos({viewport.corner.x + margin + (anchor.x * inner_width(viewport)),
                           viewport.corner.y + margin + (anchor.y * (viewport.size.y - (2 * margin))) - rise},
                          ImGuiCond_Always, anchor);
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width > 0 ? width : FLT_MAX, FLT_MAX});
  ImGui::SetNextWindowBgAlpha(0.9F);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(8));
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoFocusOnAppearing | more);
  ImGui::PopStyleVar();
}

void problems_panel(const EditorState& state, const Fonts& fonts, const Rect& viewport) {
  constexpr std::size_t max_shown = 3;
  const std::size_t count = state.problems.size();
  begin_floating("problems", viewport, {0, 1}, std::max(inner_width(viewport), px(100)), 0, px(36));
  text(fmt::format("{} problem{}{}", count, count > 1 ? "s" : "",
                   state.playback.info() != nullptr ? ". The last good version is playing." : ""),
       color::error);
  ImGui::PushFont(fonts.code, 0);
  for (Diagnostic problem : std::span(state.problems).first(std::min(count, max_shown))) {
    const std::string excerpt = std::exchange(problem.excerpt, "");
    wrapped_text(to_string({problem}));
    if (!excerpt.empty()) text(excerpt, color::dim);
  }
  ImGui::PopFont();
  ImGui::End();
}

}  // namespace

void frame_rate_panel(const editor::Playback& playback, const Rect& viewport, double frames_per_second,
                      bool is_full_quality) {
  if (playback.info() == nullptr) return;
  Quality quality = is_full_quality ? Quality{} : playback.quality();
  quality.simulated = playback.simulated_share();
  const std::string frame_rate = playback.settings().paused ? "paused" : fmt::format("{:.0f} fps", frames_per_second);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(8), px(4)});
  begin_floating("status", viewport, {0, 1}, 0, ImGuiWindowFlags_NoInputs);
  ImGui::PushFont(nullptr, 13);
  text(playback.is_seeking() ? fmt::format("simulating to {:.2f} s", playback.time())
                             : fmt::format("{}  ·  {}", frame_rate, describe_quality(quality)),
       color::dim);
  ImGui::PopFont();
  ImGui::End();
  ImGui::PopStyleVar();
}

void floating_cost_panel(editor::Playback& playback, const Rect& viewport, const std::string& adapter) {
  constexpr float width = 236;
  if (inner_width(viewport) <= px(width)) return;
  begin_floating("costs", viewport, {0, 0}, px(width));
  cost_panel(playback, adapter);
  ImGui::End();
}

void moved_camera_panel(InspectorContext& context, const Rect& viewport) {
  editor::Playback& playback = context.state.playback;
  if (playback.camera() == playback.file_camera()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(4), px(3)});
  begin_floating("camera", viewport, {1, 1}, 0);
  ImGui::PopStyleVar();
  if (flat_button("Reset the view", "Back to the file's camera (Home)")) playback.reset_camera();
  ImGui::SameLine(0, 0);
  keep_view_button(context);
  ImGui::End();
}

void message_panels(EditorState& state, const Fonts& fonts, const Rect& viewport) {
  if (!state.problems.empty()) problems_panel(state, fonts, viewport);
  if (state.export_job) {
    begin_floating("export", viewport, {1, 0}, 0);
    export_progress(*state.export_job, state.export_path);
    ImGui::End();
  }
  if (state.notification && state.dialog == EditorState::Dialog::none) {
    begin_floating("notice", viewport, {0.5F, 0}, 0, ImGuiWindowFlags_NoInputs);
    ImGui::PushTextWrapPos(std::max(inner_width(viewport) - px(24), px(100)));
    text(state.notification->text, state.notification->is_error ? color::error : color::text);
    ImGui::PopTextWrapPos();
    ImGui::End();
  }
}

}  // namespace mote::viewer
