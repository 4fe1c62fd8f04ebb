#include "viewer/main_window.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

#include "editing/orbit.hpp"
#include "editing/saved_camera.hpp"
#include "viewer/inspector.hpp"
#include "viewer/outliner.hpp"
#include "viewer/status_panels.hpp"

namespace mote::viewer {
namespace {

constexpr double min_speed = 1.0 / 16;
constexpr double max_speed = 4;
constexpr ImGuiWindowFlags fixed_panel = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

void begin_bar(const char* name, ImVec2 corner, float width) {
  const float height = px(MainWindow::bar_height);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(12), (height - ImGui::GetFrameHeight()) / 2});
  begin_panel(name, corner, {width, height}, fixed_panel);
  ImGui::PopStyleVar();
}

void inspector_panel(const Rect& area, InspectorContext* context) {
  begin_panel("outliner", area.corner, area.size, fixed_panel | ImGuiWindowFlags_NoBringToFrontOnFocus);
  if (context == nullptr) {
    wrapped_text("The file is not valid TOML. Mend it in your text editor, or undo.", color::dim);
    ImGui::End();
    return;
  }
  outliner(*context);
  const float top = ImGui::GetCursorScreenPos().y;
  ImGui::End();
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  begin_panel("inspector", {area.corner.x, top}, {area.size.x, std::max(area.corner.y + area.size.y - top, 1.0F)},
              fixed_panel);
  ImGui::PopStyleVar();
  inspector(*context);
  ImGui::End();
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
    timeline_.reset();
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
  case Command::key_camera:
    key_camera();
    break;
  case Command::create:
    state_.dialog = EditorState::Dialog::templates;
    break;
  case Command::export_file:
    if (!state_.export_job) state_.dialog = EditorState::Dialog::export_file;
    break;
  case Command::outlines:
    shows_outlines_ = !shows_outlines_;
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

void MainWindow::key_camera() {
  editor::Playback& playback = state_.playback;
  if (playback.info() == nullptr || playback.camera().type == Camera::Type::pixels) return;
  state_.catch_errors([&] {
    state_.document.edit(editor::add_camera_key(state_.document.text(), playback.camera(), playback.time()));
  });
}

void MainWindow::drop_files() {
  const ImVec2 position(window_.drop_position()[0], window_.drop_position()[1]);
  const auto target =
      std::ranges::find_if(drop_targets_, [&](const DropTarget& each) { return each.area.contains(position); });
  state_.drop_file(window_.take_dropped_files().front(),
                   target != drop_targets_.end() ? std::optional(target->field) : std::nullopt);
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
    if (is_allowed && !overlay_.is_dragging() && was_pressed(binding.chord, repeats)) pressed.push_back(command);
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
  if (has_drop) drop_files();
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
  button("New", Command::create);
  button("Open", Command::open);
  button("Save", Command::save, document.is_unsaved());
  button("Export", Command::export_file);
  button(Icon::undo, Command::undo, document.can_undo());
  button(Icon::redo, Command::redo, document.can_redo());
  ImGui::SameLine(0, px(14));
  text(std::filesystem::path(document.name()).filename().string() + (document.is_unsaved() ? "  (not saved)" : ""),
       color::dim);
  tooltip(document.is_packed() ? "Saving makes a copy of your own." : document.name());

  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), width - px(322)));
  ImGui::Dummy({});
  button("Screenshot", Command::screenshot);
  button("Keys", Command::keys);
  button("Cost", Command::costs, shows_costs_);
  button("Outlines", Command::outlines, shows_outlines_);
  button("Edit", Command::inspector, shows_inspector_);
  ImGui::End();
}

void MainWindow::playback_bar(const Rect& area, InspectorContext* context) {
  editor::Playback& playback = state_.playback;
  begin_bar("transport", area.corner, area.size.x);
  ImGui::Dummy({});
  button(Icon::restart, Command::restart);
  button(playback.settings().paused ? Icon::play : Icon::pause, Command::pause);
  button(Icon::step, Command::step);
  ImGui::SameLine(0, px(6));
  timeline_.run(playback, context, std::max(ImGui::GetContentRegionAvail().x - px(180), px(40)));
  button(Icon::keyframe, Command::key_camera, playback.camera().type != Camera::Type::pixels);

  ImGui::SameLine();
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

void MainWindow::apply_edits(const InspectorContext& context) {
  // A new card has its size only after it has been laid out.
  constexpr int frames_to_reveal = 4;
  frames_revealed_ = state_.revealed.empty() ? 0 : frames_revealed_ + 1;
  if (frames_revealed_ > frames_to_reveal) state_.revealed.clear();
  editor::Document& document = state_.document;
  if (context.pending_action) {
    state_.apply(*context.pending_action);
    frames_revealed_ = 0;
  } else if (context.change) {
    state_.catch_errors([&] { document.edit(context.change(document.text())); });
  }
}

bool MainWindow::is_viewport_hovered() const {
  return !ImGui::GetIO().WantCaptureMouse && result_.viewport.contains(ImGui::GetMousePos());
}

/// Mouse input over the viewport sets the effect's pointer and moves the camera.
void MainWindow::handle_viewport_mouse() {
  const ImGuiIO& io = ImGui::GetIO();
  const Rect& viewport = result_.viewport;
  const float unit = px(1);
  const Vec2 viewport_size{viewport.size.x / unit, viewport.size.y / unit};
  const Vec2 pointer{(io.MousePos.x - viewport.corner.x) / unit, (io.MousePos.y - viewport.corner.y) / unit};
  const bool inside = is_viewport_hovered() && !overlay_.is_dragging();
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

void MainWindow::panels(InspectorContext* context) {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  const float bar = std::round(px(bar_height));
  const float side = shows_inspector_ && display.x > px(1.3F * inspector_width) ? std::round(px(inspector_width)) : 0;
  result_.viewport = {{0, bar}, {display.x - side, display.y - (2 * bar)}};
  toolbar(display.x);
  const bool is_narrow = display.x - side < px(400);
  playback_bar({{0, display.y - bar}, {is_narrow ? display.x : display.x - side, bar}}, context);
  if (side > 0) inspector_panel({{display.x - side, bar}, {side, display.y - (is_narrow ? 2 * bar : bar)}}, context);
}

MainWindow::FrameResult MainWindow::run(double frames_per_second, bool shows_cached_frame) {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  result_ = {.viewport = {{0, 0}, display}};
  const Rect& viewport = result_.viewport;
  drop_targets_.clear();
  std::optional<InspectorContext> context;
  if (const auto outline = state_.outline())
    context.emplace(InspectorContext{*outline, fonts_, state_, typed_name_, drop_targets_});
  // A window too small for the panels shows only the viewport.
  const bool has_panels = shows_panels_ && display.y > px(3 * bar_height);
  if (has_panels) panels(context ? &*context : nullptr);
  if (has_panels && shows_outlines_ && context && state_.playback.info() != nullptr) {
    overlay_.run(*context, viewport, is_viewport_hovered());
  } else {
    overlay_.end_drag();
  }
  if (has_panels) frame_rate_panel(state_.playback, viewport, frames_per_second, shows_cached_frame);
  if (has_panels && shows_costs_) floating_cost_panel(state_.playback, viewport, adapter_);
  if (has_panels && context) moved_camera_panel(*context, viewport);
  message_panels(state_, fonts_, viewport);
  if (context) apply_edits(*context);
  if (!ImGui::IsAnyItemActive() && !overlay_.is_dragging()) state_.document.end_undo_group();

  const auto logical = [](float side) { return static_cast<std::uint32_t>(std::max(std::round(side / px(1)), 1.0F)); };
  dialogs_.show(state_, {logical(viewport.size.x), logical(viewport.size.y)});
  handle_viewport_mouse();
  handle_commands();
  return result_;
}

}  // namespace mote::viewer
