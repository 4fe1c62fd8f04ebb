#include "viewer/commands.hpp"

#include <fmt/format.h>
#include <imgui_internal.h>

#include <array>
#include <ranges>

namespace mote::viewer {

std::span<const Binding> bindings() {
  constexpr ImGuiKeyChord ctrl = ImGuiMod_Ctrl;
  constexpr ImGuiKeyChord shift = ImGuiMod_Shift;
  static constexpr auto table = std::to_array<Binding>({
      {Command::pause, ImGuiKey_Space, "Space", "Pause or play"},
      {Command::step, ImGuiKey_RightArrow, "Right", "One step on"},
      {Command::step_back, ImGuiKey_LeftArrow, "Left", "One step back"},
      {Command::restart, ImGuiKey_R, "R", "Restart"},
      {Command::slower, ImGuiKey_DownArrow, "Down", "Slower"},
      {Command::faster, ImGuiKey_UpArrow, "Up", "Faster"},
      {Command::reset_camera, ImGuiKey_Home, "Home", "Back to the file's camera"},
      {Command::key_camera, ImGuiKey_K, "K", "Add a camera key"},
      {Command::create, ctrl | ImGuiKey_N, "Ctrl+N", "A new effect, from a template"},
      {Command::open, ctrl | ImGuiKey_O, "Ctrl+O", "The gallery, or open a file"},
      {Command::save, ctrl | ImGuiKey_S, "Ctrl+S", "Save"},
      {Command::save_as, ctrl | shift | ImGuiKey_S, "Ctrl+Shift+S", "Save under a new name"},
      {Command::undo, ctrl | ImGuiKey_Z, "Ctrl+Z", "Undo"},
      {Command::redo, ctrl | shift | ImGuiKey_Z, "Ctrl+Shift+Z", "Redo"},
      {Command::export_file, ctrl | ImGuiKey_E, "Ctrl+E", "Export a still, video or flipbook"},
      {Command::screenshot, ImGuiKey_F12, "F12", "Save a screenshot"},
      {Command::inspector, ImGuiKey_E, "E", "Show or hide the editor"},
      {Command::outlines, ImGuiKey_O, "O", "Show or hide grid and outlines"},
      {Command::costs, ImGuiKey_C, "C", "Show or hide the cost"},
      {Command::adaptive, ImGuiKey_A, "A", "Adaptive quality on or off"},
      {Command::hide, ImGuiKey_Tab, "Tab", "Show or hide all panels"},
      {Command::full_screen, ImGuiKey_F11, "F11", "Full screen"},
      {Command::keys, ImGuiKey_F1, "F1", "List the keys"},
      {Command::quit, ctrl | ImGuiKey_Q, "Ctrl+Q", "Quit"},
      {Command::open, ImGuiKey_G, "G", nullptr},
      {Command::redo, ctrl | ImGuiKey_Y, "Ctrl+Y", nullptr},
      {Command::full_screen, ImGuiKey_F, "F", nullptr},
      {Command::keys, shift | ImGuiKey_Slash, "?", nullptr},
  });
  return table;
}

bool was_pressed(ImGuiKeyChord chord, bool repeats) {
  const auto key = static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_);
  if (!ImGui::IsKeyPressed(key, repeats ? ImGuiInputFlags_Repeat : 0, ImGuiKeyOwner_Any)) return false;
  // ImGui uses the modifiers at the end of the frame, and on a slow machine Ctrl is often released by then.
  ImGuiKeyChord modifiers = ImGui::GetIO().KeyMods;
  const ImVector<ImGuiInputEvent>& trail = ImGui::GetCurrentContext()->InputEventsTrail;
  for (const ImGuiInputEvent& event : std::span(trail.begin(), trail.end()) | std::views::reverse) {
    if (event.Type != ImGuiInputEventType_Key) continue;
    if (event.Key.Key == key) break;
    modifiers ^= event.Key.Key & ImGuiMod_Mask_;
  }
  // A window manager that intercepts Alt+F4 may swallow the release of Alt too.
  return ((modifiers & ~ImGuiMod_Alt) | key) == chord;
}

std::string tooltip_for(Command command) {
  const Binding& binding = bindings()[static_cast<std::size_t>(command)];
  return fmt::format("{} ({})", binding.description, binding.key);
}

}  // namespace mote::viewer
