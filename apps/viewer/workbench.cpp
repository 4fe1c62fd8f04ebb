#include "viewer/workbench.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

#include "editor/orbit.hpp"
#include "viewer/cost_panel.hpp"
#include "viewer/inspector.hpp"

namespace mote::viewer {
namespace {

constexpr double slowest = 1.0 / 16;
constexpr double fastest = 4;
constexpr double shortest_timeline = 10;
constexpr ImGuiWindowFlags fixed_panel = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

void begin_bar(const char* name, ImVec2 corner, float width) {
  const float height = px(Workbench::bar_height);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(12), (height - ImGui::GetFrameHeight()) / 2});
  begin_panel(name, corner, {width, height}, fixed_panel);
  ImGui::PopStyleVar();
}

/// A card that floats over the picture, as high as it needs to be.
void begin_card(const char* name, ImVec2 place, ImVec2 pivot, float width, ImGuiWindowFlags more = 0) {
  ImGui::SetNextWindowPos(place, ImGuiCond_Always, pivot);
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width > 0 ? width : FLT_MAX, FLT_MAX});
  ImGui::SetNextWindowBgAlpha(0.9F);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(8));
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoFocusOnAppearing | more);
  ImGui::PopStyleVar();
}

}  // namespace

Workbench::Workbench(Window& window, Studio& studio, UiRenderer& renderer, std::string adapter)
    : window_(window),
      studio_(studio),
      fonts_(load_fonts()),
      dialogs_(renderer, fonts_),
      adapter_(std::move(adapter)) {}

void Workbench::perform(Command command) {
  editor::Playback& playback = studio_.playback;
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
    playback.settings().speed = std::max(playback.settings().speed / 2, slowest);
    break;
  case Command::faster:
    playback.settings().speed = std::min(playback.settings().speed * 2, fastest);
    break;
  case Command::reset_camera:
    playback.reset_camera();
    break;
  case Command::open:
    studio_.dialog = Studio::Dialog::open;
    break;
  case Command::save:
    studio_.save();
    break;
  case Command::save_as:
    studio_.dialog = Studio::Dialog::save_as;
    break;
  case Command::undo:
    studio_.draft.undo();
    break;
  case Command::redo:
    studio_.draft.redo();
    break;
  case Command::screenshot:
    outcome_.wants_screenshot = true;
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
    studio_.dialog = Studio::Dialog::keys;
    break;
  case Command::quit:
    studio_.quit();
    break;
  }
}

void Workbench::take_commands() {
  std::vector<Command> pressed;
  // These come straight from the desktop, and must not overtake keys that ImGui has yet to deal out.
  const bool is_caught_up = ImGui::GetCurrentContext()->InputEventsQueue.empty();
  if (is_caught_up && window_.take_close_request()) pressed.push_back(Command::quit);
  const bool has_drop = is_caught_up && window_.has_dropped_files();
  const bool typing = ImGui::GetIO().WantTextInput;
  for (const Binding& binding : bindings()) {
    const Command command = binding.command;
    const bool repeats = command == Command::step || command == Command::step_back || command == Command::undo ||
                         command == Command::redo;
    const bool beats_typing = command == Command::save || command == Command::quit;
    const bool is_free = studio_.dialog == Studio::Dialog::none ? !typing || beats_typing : command == Command::quit;
    if (is_free && was_pressed(binding.chord, repeats)) pressed.push_back(command);
  }
  if (ImGui::IsKeyPressed(ImGuiKey_Escape, false) && studio_.dialog == Studio::Dialog::none) {
    if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
      ImGui::ClosePopupToLevel(0, true);
    } else if (window_.is_full_screen() && !typing) {
      pressed.push_back(Command::full_screen);
    }
  }
  // What is being typed is part of the work: the field is made to hand it over, in the next frame, first.
  if (typing && ImGui::IsAnyItemActive() && (!pressed.empty() || has_drop) && studio_.dialog == Studio::Dialog::none) {
    ImGui::ClearActiveID();
    held_back_ = std::move(pressed);
    return;
  }
  pressed.insert(pressed.begin(), held_back_.begin(), held_back_.end());
  held_back_.clear();
  for (const Command command : pressed) perform(command);
  if (has_drop) studio_.open(window_.take_dropped_files().front());
}

void Workbench::button(const char* label, Command command, bool lit) {
  ImGui::SameLine(0, px(2));
  if (flat_button(label, tip_for(command), lit)) held_back_.push_back(command);
}

void Workbench::button(Icon icon, Command command, bool enabled) {
  ImGui::SameLine(0, px(2));
  if (icon_button(icon, tip_for(command), enabled)) held_back_.push_back(command);
}

void Workbench::top_bar(float width) {
  const editor::Draft& draft = studio_.draft;
  begin_bar("top", {0, 0}, width);
  ImGui::AlignTextToFramePadding();
  ImGui::PushFont(fonts_.strong, 0);
  text("mote", color::accent);
  ImGui::PopFont();
  ImGui::SameLine(0, px(6));
  ImGui::Dummy({});
  button("Open", Command::open);
  button("Save", Command::save, draft.is_unsaved());
  button(Icon::undo, Command::undo, draft.can_undo());
  button(Icon::redo, Command::redo, draft.can_redo());
  ImGui::SameLine(0, px(14));
  text(std::filesystem::path(draft.name()).filename().string() + (draft.is_unsaved() ? "  (not saved)" : ""),
       color::dim);
  tooltip(draft.is_shipped() ? "A shipped effect. Saving makes a copy of your own." : draft.name());

  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), width - px(248)));
  ImGui::Dummy({});
  button("Screenshot", Command::screenshot);
  button("Keys", Command::keys);
  button("Cost", Command::costs, shows_costs_);
  button("Edit", Command::inspector, shows_inspector_);
  ImGui::End();
}

void Workbench::timeline(float width) {
  editor::Playback& playback = studio_.playback;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float height = ImGui::GetFrameHeight();
  ImGui::InvisibleButton("timeline", {std::max(width, 1.0F), height});
  if (!playback.settings().paused) timeline_seconds_ = 0;
  timeline_seconds_ = std::max(timeline_seconds_, shortest_timeline);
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

void Workbench::transport(const Area& area) {
  editor::Playback& playback = studio_.playback;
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
    for (int power = std::ilogb(fastest); power >= std::ilogb(slowest); --power) {
      if (ImGui::Selectable(label(std::exp2(power)).c_str(), std::exp2(power) == playback.settings().speed))
        playback.settings().speed = std::exp2(power);
    }
    ImGui::EndCombo();
  }
  tooltip("Speed (Up, Down)");
  ImGui::End();
}

void Workbench::inspect(const Area& area) {
  editor::Draft& draft = studio_.draft;
  const EffectInfo* info = studio_.playback.info();
  begin_panel("inspector", area.corner, area.size, ImGuiWindowFlags_AlwaysVerticalScrollbar);
  if (draft.root() == nullptr) {
    wrapped_text("The file is not valid TOML. Mend it in your text editor, or undo.", color::dim);
  } else {
    Form form{{.source = draft.text(), .root = *draft.root(), .schema = studio_.playback.schema(), .effect = info},
              fonts_,
              studio_.playback,
              [&](const std::string& text) { return draft.check(text); },
              new_name_};
    inspector(form);
    if (form.change) studio_.guarded([&] { draft.edit(form.change(draft.text())); });
  }
  ImGui::End();
  if (!ImGui::IsAnyItemActive()) draft.finish_gesture();
}

/// The mouse over the picture: it is the effect's pointer, and it moves the camera.
void Workbench::steer() {
  const ImGuiIO& io = ImGui::GetIO();
  const Area& picture = outcome_.picture;
  const float unit = px(1);
  const Vec2 viewport{picture.size.x / unit, picture.size.y / unit};
  const Vec2 pointer{(io.MousePos.x - picture.corner.x) / unit, (io.MousePos.y - picture.corner.y) / unit};
  const bool inside = !io.WantCaptureMouse && pointer[0] >= 0 && pointer[1] >= 0 && pointer[0] < viewport[0] &&
                      pointer[1] < viewport[1];
  if (inside) outcome_.pointer = pointer;

  Camera& camera = studio_.playback.camera();
  if (inside && io.MouseWheel != 0) editor::zoom(camera, std::pow(1.12F, io.MouseWheel));
  const Vec2 drag{io.MouseDelta.x / unit, io.MouseDelta.y / unit};
  if (is_steering_ && drag != Vec2{}) {
    // In 2D the left button is left to the effect, which a user will stir with it held down.
    const bool pans =
        ImGui::IsMouseDown(ImGuiMouseButton_Right) || ImGui::IsMouseDown(ImGuiMouseButton_Middle) || io.KeyShift;
    if (pans) editor::pan(camera, viewport, drag);
    if (!pans && camera.type != Camera::Type::pixels) editor::orbit(camera, drag);
  }
  is_steering_ = ImGui::IsAnyMouseDown() && (is_steering_ || inside);
}

void Workbench::overlays(double frames_per_second, bool shows_still) {
  editor::Playback& playback = studio_.playback;
  const Area& picture = outcome_.picture;
  const float margin = px(12);
  const ImVec2 top_left(picture.corner.x + margin, picture.corner.y + margin);
  const ImVec2 bottom_right(picture.corner.x + picture.size.x - margin, picture.corner.y + picture.size.y - margin);
  if (shows_panels_ && playback.info() != nullptr) {
    Quality quality = shows_still ? Quality{} : playback.quality();
    quality.simulated = playback.simulated_share();
    const std::string pace = playback.settings().paused ? "paused" : fmt::format("{:.0f} fps", frames_per_second);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(8), px(4)});
    begin_card("status", {top_left.x, bottom_right.y}, {0, 1}, 0, ImGuiWindowFlags_NoInputs);
    ImGui::PushFont(nullptr, 13);
    text(playback.is_seeking() ? fmt::format("simulating to {:.2f} s", playback.time())
                               : fmt::format("{}  ·  {}", pace, describe(quality)),
         color::dim);
    ImGui::PopFont();
    ImGui::End();
    ImGui::PopStyleVar();
  }
  if (shows_panels_ && shows_costs_ && bottom_right.x - top_left.x > px(236)) {
    begin_card("costs", top_left, {0, 0}, px(236));
    cost_panel(playback, adapter_);
    ImGui::End();
  }
  if (!studio_.problems.empty()) {
    constexpr std::size_t most_shown = 3;
    const std::size_t count = studio_.problems.size();
    begin_card("problems", {top_left.x, bottom_right.y - px(28)}, {0, 1},
               std::max(bottom_right.x - top_left.x, px(100)));
    text(fmt::format("{} problem{}{}", count, count > 1 ? "s" : "",
                     playback.info() != nullptr ? ". The last good version is playing." : ""),
         color::error);
    ImGui::PushFont(fonts_.code, 0);
    for (Diagnostic problem : std::span(studio_.problems).first(std::min(count, most_shown))) {
      const std::string excerpt = std::exchange(problem.excerpt, "");
      wrapped_text(to_string({problem}));
      if (!excerpt.empty()) text(excerpt, color::dim);
    }
    ImGui::PopFont();
    ImGui::End();
  }
  if (studio_.notice && studio_.dialog == Studio::Dialog::none) {
    begin_card("notice", {(top_left.x + bottom_right.x) / 2, top_left.y}, {0.5F, 0}, 0, ImGuiWindowFlags_NoInputs);
    ImGui::PushTextWrapPos(std::max(bottom_right.x - top_left.x - px(24), px(100)));
    text(studio_.notice->text, studio_.notice->is_error ? color::error : color::text);
    ImGui::PopTextWrapPos();
    ImGui::End();
  }
}

Workbench::Outcome Workbench::run(double frames_per_second, bool shows_still) {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  outcome_ = {.picture = {{0, 0}, display}};
  // A window too small for the panels is all picture.
  if (shows_panels_ && display.y > px(3 * bar_height)) {
    const float bar = std::round(px(bar_height));
    const float side = shows_inspector_ && display.x > px(1.3F * inspector_width) ? std::round(px(inspector_width)) : 0;
    outcome_.picture = {{0, bar}, {display.x - side, display.y - (2 * bar)}};
    top_bar(display.x);
    const bool is_narrow = display.x - side < px(400);
    transport({{0, display.y - bar}, {is_narrow ? display.x : display.x - side, bar}});
    if (side > 0) inspect({{display.x - side, bar}, {side, display.y - (is_narrow ? 2 * bar : bar)}});
  }
  overlays(frames_per_second, shows_still);
  dialogs_.show(studio_);
  steer();
  take_commands();
  return outcome_;
}

}  // namespace mote::viewer
