#include "viewer/main_window.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

#include "editor/orbit.hpp"
#include "viewer/cost_panel.hpp"
#include "viewer/inspector.hpp"

namespace mote::viewer {
namespace {

constexpr double min_speed = 1.0 / 16;
constexpr double max_speed = 4;
constexpr double min_timeline_seconds = 10;
constexpr ImGuiWindowFlags fixed_panel = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

void begin_bar(const char* name, ImVec2 corner, float width) {
  const float height = px(MainWindow::bar_height);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(12), (height - ImGui::GetFrameHeight()) / 2});
  begin_panel(name, corner, {width, height}, fixed_panel);
  ImGui::PopStyleVar();
}

/// A panel that floats over the viewport, with its height fitted to its contents.
void begin_overlay(const char* name, ImVec2 position, ImVec2 pivot, float width, ImGuiWindowFlags extra_flags = 0) {
  ImGui::SetNextWindowPos(position, ImGuiCond_Always, pivot);
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width > 0 ? width : FLT_MAX, FLT_MAX});
  ImGui::SetNextWindowBgAlpha(0.9F);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(8));
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoFocusOnAppearing | extra_flags);
  ImGui::PopStyleVar();
}

}  // namespace

MainWindow::MainWindow(Window& window, EditorState& state, UiRenderer& renderer, std::string adapter)
    : window_(window), state_(state), fonts_(load_fonts()), dialogs_(renderer, fonts_), adapter_(std::move(adapter)) {}

void MainWindow::execute(Command command) {
  editor::Playback& playback = state_.playback;
  switch (command) {
  case Command::pause:
    playback.settings().paused = !playback.settings().paused;
    break;
  case Command::step:
    playback.step(1);
    break;
  case Command::step_back:
    playback.step(-1);
    break;
  case Command::restart:
    playback.restart();
    timeline_seconds_ = 0;
    break;
  case Command::slower:
    playback.settings().speed = std::max(playback.settings().speed / 2, min_speed);
    break;
  case Command::faster:
    playback.settings().speed = std::min(playback.settings().speed * 2, max_speed);
    break;
  case Command::reset_camera:
    playback.reset_camera();
    break;
  case Command::open:
    state_.dialog = EditorState::Dialog::open;
    break;
  case Command::save:
    state_.save();
    break;
  case Command::save_as:
    state_.dialog = EditorState::Dialog::save_as;
    break;
  case Command::undo:
    state_.document.undo();
    break;
  case Command::redo:
    state_.document.redo();
    break;
  case Command::screenshot:
    result_.wants_screenshot = true;
    break;
  case Command::inspector:
    shows_inspector_ = !shows_inspector_;
    break;
  case Command::costs:
    shows_costs_ = !shows_costs_;
    break;
  case Command::adaptive:
    playback.settings().adaptive = !playback.settings().adaptive;
    break;
  case Command::hide:
    shows_panels_ = !shows_panels_;
    break;
  case Command::full_screen:
    window_.toggle_full_screen();
    break;
  case Command::keys:
    state_.dialog = EditorState::Dialog::keys;
    break;
  case Command::quit:
    state_.quit();
    break;
  }
}

void MainWindow::handle_commands() {
  std::vector<Command> pressed;
  // Close and drop events bypass ImGui's input queue, and must not overtake key presses that are still in it.
  const bool is_queue_empty = ImGui::GetCurrentContext()->InputEventsQueue.empty();
  if (is_queue_empty && window_.take_close_request()) pressed.push_back(Command::quit);
  const bool has_drop = is_queue_empty && window_.has_dropped_files();
  const bool typing = ImGui::GetIO().WantTextInput;
  for (const Binding& binding : bindings()) {
    const Command command = binding.command;
    const bool repeats = command == Command::step || command == Command::step_back || command == Command::undo ||
                         command == Command::redo;
    const bool works_while_typing = command == Command::save || command == Command::quit;
    const bool is_allowed =
        state_.dialog == EditorState::Dialog::none ? !typing || works_while_typing : command == Command::quit;
    if (is_allowed && was_pressed(binding.chord, repeats)) pressed.push_back(command);
  }
  if (ImGui::IsKeyPressed(ImGuiKey_Escape, false) && state_.dialog == EditorState::Dialog::none) {
    if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
      ImGui::ClosePopupToLevel(0, true);
    } else if (window_.is_full_screen() && !typing) {
      pressed.push_back(Command::full_screen);
    }
  }
  // Text being typed is an unsaved change. Deactivate the field so that it commits next frame, and defer the commands.
  if (typing && ImGui::IsAnyItemActive() && (!pressed.empty() || has_drop) &&
      state_.dialog == EditorState::Dialog::none) {
    ImGui::ClearActiveID();
    deferred_commands_ = std::move(pressed);
    return;
  }
  pressed.insert(pressed.begin(), deferred_commands_.begin(), deferred_commands_.end());
  deferred_commands_.clear();
  for (const Command command : pressed) execute(command);
  if (has_drop) state_.open(window_.take_dropped_files().front());
}

void MainWindow::button(const char* label, Command command, bool highlighted) {
  ImGui::SameLine(0, px(2));
  if (flat_button(label, tooltip_for(command), highlighted)) deferred_commands_.push_back(command);
}

void MainWindow::button(Icon icon, Command command, bool enabled) {
  ImGui::SameLine(0, px(2));
  if (icon_button(icon, tooltip_for(command), enabled)) deferred_commands_.push_back(command);
}

void MainWindow::toolbar(float width) {
  const editor::Document& document = state_.document;
  begin_bar("top", {0, 0}, width);
  ImGui::AlignTextToFramePadding();
  ImGui::PushFont(fonts_.strong, 0);
  text("mote", color::accent);
  ImGui::PopFont();
  ImGui::SameLine(0, px(6));
  ImGui::Dummy({});
  button("Open", Command::open);
  button("Save", Command::save, document.is_unsaved());
  button(Icon::undo, Command::undo, document.can_undo());
  button(Icon::redo, Command::redo, document.can_redo());
  ImGui::SameLine(0, px(14));
  text(std::filesystem::path(document.name()).filename().string() + (document.is_unsaved() ? "  (not saved)" : ""),
       color::dim);
  tooltip(document.is_shipped() ? "A shipped effect. Saving makes a copy of your own." : document.name());

  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), width - px(248)));
  ImGui::Dummy({});
  button("Screenshot", Command::screenshot);
  button("Keys", Command::keys);
  button("Cost", Command::costs, shows_costs_);
  button("Edit", Command::inspector, shows_inspector_);
  ImGui::End();
}

void MainWindow::timeline(float width) {
  editor::Playback& playback = state_.playback;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float height = ImGui::GetFrameHeight();
  ImGui::InvisibleButton("timeline", {std::max(width, 1.0F), height});
  if (!playback.settings().paused) timeline_seconds_ = 0;
  timeline_seconds_ = std::max(timeline_seconds_, min_timeline_seconds);
  while (playback.time() > timeline_seconds_) timeline_seconds_ *= 2;
  if (ImGui::IsItemActivated() || (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0)) {
    playback.settings().paused = true;
    playback.seek(timeline_seconds_ * std::clamp((ImGui::GetMousePos().x - corner.x) / width, 0.0F, 1.0F));
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float middle = corner.y + (height / 2);
  const auto x_at = [&](double seconds) {
    return corner.x + (width * static_cast<float>(seconds / timeline_seconds_));
  };
  for (int tick = 0; tick <= 10; ++tick) {
    const float x = std::round(x_at(timeline_seconds_ * tick / 10));
    list.AddRectFilled({x, middle + px(5)}, {x + px(1), middle + px(9)}, color::hover);
  }
  list.AddRectFilled({corner.x, middle - px(2)}, {corner.x + width, middle + px(2)}, color::field, px(2));
  list.AddRectFilled({corner.x, middle - px(2)},
                     {x_at(std::min(playback.time_reached(), playback.time())), middle + px(2)}, color::accent, px(2));
  list.AddCircleFilled({x_at(playback.time()), middle}, px(ImGui::IsItemHovered() ? 7 : 6), color::text);
}

void MainWindow::playback_bar(const Rect& area) {
  editor::Playback& playback = state_.playback;
  begin_bar("transport", area.corner, area.size.x);
  ImGui::Dummy({});
  button(Icon::restart, Command::restart);
  button(playback.settings().paused ? Icon::play : Icon::pause, Command::pause);
  button(Icon::step, Command::step);
  ImGui::SameLine(0, px(16));
  timeline(std::max(ImGui::GetContentRegionAvail().x - px(162), px(40)));

  ImGui::SameLine(0, px(16));
  ImGui::SetNextItemWidth(px(76));
  double time = playback.time();
  if (ImGui::InputDouble("##time", &time, 0, 0, "%.3f s") && std::isfinite(time)) {
    playback.settings().paused = true;
    playback.seek(std::min(time, 1e6));
  }
  if (ImGui::IsItemActivated()) playback.settings().paused = true;
  tooltip("Type a time to go to.");

  ImGui::SameLine();
  ImGui::SetNextItemWidth(px(64));
  const auto label = [](double speed) {
    return speed < 1 ? fmt::format("1/{:g} ×", 1 / speed) : fmt::format("{:g} ×", speed);
  };
  if (ImGui::BeginCombo("##speed", label(playback.settings().speed).c_str(), ImGuiComboFlags_NoArrowButton)) {
    for (int power = std::ilogb(max_speed); power >= std::ilogb(min_speed); --power) {
      if (ImGui::Selectable(label(std::exp2(power)).c_str(), std::exp2(power) == playback.settings().speed))
        playback.settings().speed = std::exp2(power);
    }
    ImGui::EndCombo();
  }
  tooltip("Speed (Up, Down)");
  ImGui::End();
}

void MainWindow::inspector_panel(const Rect& area) {
  editor::Document& document = state_.document;
  const EffectInfo* info = state_.playback.info();
  begin_panel("inspector", area.corner, area.size, ImGuiWindowFlags_AlwaysVerticalScrollbar);
  if (document.root() == nullptr) {
    wrapped_text("The file is not valid TOML. Mend it in your text editor, or undo.", color::dim);
  } else {
    InspectorContext context{
        {.source = document.text(), .root = *document.root(), .schema = state_.playback.schema(), .effect = info},
        fonts_,
        state_.playback,
        [&](const std::string& text) { return document.check(text); },
        typed_name_};
    inspector(context);
    if (context.change) state_.catch_errors([&] { document.edit(context.change(document.text())); });
  }
  ImGui::End();
  if (!ImGui::IsAnyItemActive()) document.end_undo_group();
}

/// Mouse input over the viewport sets the effect's pointer and moves the camera.
void MainWindow::handle_viewport_mouse() {
  const ImGuiIO& io = ImGui::GetIO();
  const Rect& viewport = result_.viewport;
  const float unit = px(1);
  const Vec2 viewport_size{viewport.size.x / unit, viewport.size.y / unit};
  const Vec2 pointer{(io.MousePos.x - viewport.corner.x) / unit, (io.MousePos.y - viewport.corner.y) / unit};
  const bool inside = !io.WantCaptureMouse && pointer[0] >= 0 && pointer[1] >= 0 && pointer[0] < viewport_size[0] &&
                      pointer[1] < viewport_size[1];
  if (inside) result_.pointer = pointer;

  Camera& camera = state_.playback.camera();
  if (inside && io.MouseWheel != 0) editor::zoom(camera, std::pow(1.12F, io.MouseWheel));
  const Vec2 drag{io.MouseDelta.x / unit, io.MouseDelta.y / unit};
  if (is_dragging_camera_ && drag != Vec2{}) {
    // In 2D a left drag does not move the camera, since users drag to interact with the effect.
    const bool pans =
        ImGui::IsMouseDown(ImGuiMouseButton_Right) || ImGui::IsMouseDown(ImGuiMouseButton_Middle) || io.KeyShift;
    if (pans) editor::pan(camera, viewport_size, drag);
    if (!pans && camera.type != Camera::Type::pixels) editor::orbit(camera, drag);
  }
  is_dragging_camera_ = ImGui::IsAnyMouseDown() && (is_dragging_camera_ || inside);
}

void MainWindow::overlays(double frames_per_second, bool shows_cached_frame) {
  editor::Playback& playback = state_.playback;
  const Rect& viewport = result_.viewport;
  const float margin = px(12);
  const ImVec2 top_left(viewport.corner.x + margin, viewport.corner.y + margin);
  const ImVec2 bottom_right(viewport.corner.x + viewport.size.x - margin, viewport.corner.y + viewport.size.y - margin);
  if (shows_panels_ && playback.info() != nullptr) {
    Quality quality = shows_cached_frame ? Quality{} : playback.quality();
    quality.simulated = playback.simulated_share();
    const std::string frame_rate = playback.settings().paused ? "paused" : fmt::format("{:.0f} fps", frames_per_second);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(8), px(4)});
    begin_overlay("status", {top_left.x, bottom_right.y}, {0, 1}, 0, ImGuiWindowFlags_NoInputs);
    ImGui::PushFont(nullptr, 13);
    text(playback.is_seeking() ? fmt::format("simulating to {:.2f} s", playback.time())
                               : fmt::format("{}  ·  {}", frame_rate, describe_quality(quality)),
         color::dim);
    ImGui::PopFont();
    ImGui::End();
    ImGui::PopStyleVar();
  }
  if (shows_panels_ && shows_costs_ && bottom_right.x - top_left.x > px(236)) {
    begin_overlay("costs", top_left, {0, 0}, px(236));
    cost_panel(playback, adapter_);
    ImGui::End();
  }
  if (!state_.problems.empty()) {
    constexpr std::size_t max_shown = 3;
    const std::size_t count = state_.problems.size();
    begin_overlay("problems", {top_left.x, bottom_right.y - px(28)}, {0, 1},
                  std::max(bottom_right.x - top_left.x, px(100)));
    text(fmt::format("{} problem{}{}", count, count > 1 ? "s" : "",
                     playback.info() != nullptr ? ". The last good version is playing." : ""),
         color::error);
    ImGui::PushFont(fonts_.code, 0);
    for (Diagnostic problem : std::span(state_.problems).first(std::min(count, max_shown))) {
      const std::string excerpt = std::exchange(problem.excerpt, "");
      wrapped_text(to_string({problem}));
      if (!excerpt.empty()) text(excerpt, color::dim);
    }
    ImGui::PopFont();
    ImGui::End();
  }
  if (state_.notification && state_.dialog == EditorState::Dialog::none) {
    begin_overlay("notice", {(top_left.x + bottom_right.x) / 2, top_left.y}, {0.5F, 0}, 0, ImGuiWindowFlags_NoInputs);
    ImGui::PushTextWrapPos(std::max(bottom_right.x - top_left.x - px(24), px(100)));
    text(state_.notification->text, state_.notification->is_error ? color::error : color::text);
    ImGui::PopTextWrapPos();
    ImGui::End();
  }
}

MainWindow::FrameResult MainWindow::run(double frames_per_second, bool shows_cached_frame) {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  result_ = {.viewport = {{0, 0}, display}};
  // A window too small for the panels shows only the viewport.
  if (shows_panels_ && display.y > px(3 * bar_height)) {
    const float bar = std::round(px(bar_height));
    const float side = shows_inspector_ && display.x > px(1.3F * inspector_width) ? std::round(px(inspector_width)) : 0;
    result_.viewport = {{0, bar}, {display.x - side, display.y - (2 * bar)}};
    toolbar(display.x);
    const bool is_narrow = display.x - side < px(400);
    playback_bar({{0, display.y - bar}, {is_narrow ? display.x : display.x - side, bar}});
    if (side > 0) inspector_panel({{display.x - side, bar}, {side, display.y - (is_narrow ? 2 * bar : bar)}});
  }
  overlays(frames_per_second, shows_cached_frame);
  dialogs_.show(state_);
  handle_viewport_mouse();
  handle_commands();
  return result_;
}

}  // namespace mote::viewer
