#include "viewer/dialogs.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "common/png.hpp"
#include "editing/file_types.hpp"
#include "viewer/commands.hpp"

namespace mote::viewer {
namespace {

namespace fs = std::filesystem;
using Dialog = EditorState::Dialog;

bool pressed_enter() {
  return ImGui::IsKeyPressed(ImGuiKey_Enter, false) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter, false);
}

/// The first-line comment of an effect's file.
std::string summary_of(const std::string& effect) {
  const std::string_view source = app::shipped_files().at(effect + ".toml");
  return source.starts_with("# ") ? std::string(source.substr(2, source.find('\n') - 2)) : "";
}

}  // namespace

Dialogs::Dialogs(UiRenderer& renderer, const Fonts& fonts)
    : fonts_(fonts), asset_browser_(renderer, fonts), export_dialog_(fonts) {
  constexpr std::string_view folder = "thumbnails/";
  for (const auto& [path, png] : app::shipped_files()) {
    if (!path.starts_with(folder)) continue;
    const Image image = app::unwrap(app::decode_png(png));
    const std::string effect(path.substr(folder.size(), path.rfind('.') - folder.size()));
    thumbnails_[effect] = renderer.add_image(image.size, image.rgba.data());
  }
}

void Dialogs::contents(EditorState& state, Size viewport) {
  if (shown_ == Dialog::templates) {
    title("A new effect");
    effect_cards(state, "templates/", app::template_effects(), 4);
  }
  if (shown_ == Dialog::open) open(state);
  if (shown_ == Dialog::save_as) save_as(state);
  if (shown_ == Dialog::asset) asset_browser_.show(state, just_opened_);
  if (shown_ == Dialog::export_file) export_dialog_.show(state, just_opened_, viewport);
  if (shown_ == Dialog::unsaved) unsaved(state);
  if (shown_ == Dialog::conflict) conflict(state);
  if (shown_ == Dialog::recovered) recovered(state);
  if (shown_ == Dialog::keys) keys();
  if (state.notification && state.notification->is_error) wrapped_text(state.notification->text, color::error);
}

void Dialogs::show(EditorState& state, Size viewport) {
  just_opened_ = std::exchange(shown_, state.dialog) != state.dialog;
  const std::string name = fmt::format("dialog{}", static_cast<int>(shown_));
  if (just_opened_ && ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) ImGui::ClosePopupToLevel(0, true);
  if (shown_ == Dialog::none) return;
  if (!ImGui::IsPopupOpen(name.c_str())) ImGui::OpenPopup(name.c_str());
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  const bool is_browser =
      shown_ == Dialog::templates || shown_ == Dialog::open || shown_ == Dialog::asset || shown_ == Dialog::keys;
  const float width = std::min(px(is_browser ? 720 : 440), display.x);
  // The export's height changes with its kind, and its tabs must stay under the pointer.
  const bool is_top_fixed = shown_ == Dialog::export_file;
  ImGui::SetNextWindowPos({display.x / 2, std::max((display.y / 2) - px(is_top_fixed ? 240 : 0), 0.0F)},
                          ImGuiCond_Always, {0.5F, is_top_fixed ? 0 : 0.5F});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, display.y});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(22), px(18)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(10));
  const bool is_open = ImGui::BeginPopupModal(
      name.c_str(), nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar(2);
  if (!is_open) return;

  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(10), px(10)});
  contents(state, viewport);
  ImGui::PopStyleVar();

  const bool clicked_away =
      ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
      !ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows | ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  if (!just_opened_ && (ImGui::IsKeyPressed(ImGuiKey_Escape) ||
                        (is_browser && (clicked_away || ImGui::IsKeyPressed(ImGuiKey_F1, false)))))
    state.cancel();
  ImGui::EndPopup();
}

void Dialogs::effect_cards(EditorState& state, const std::string& folder, const std::vector<std::string>& names,
                           int columns) const {
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float width = ((ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(columns)) - gap;
  int column = 0;
  for (const std::string& name : names) {
    if (column++ % columns > 0) ImGui::SameLine();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 bottom_right(corner.x + width, corner.y + (width * 9 / 16));
    if (ImGui::InvisibleButton(name.c_str(), {std::max(width, 1.0F), bottom_right.y - corner.y + px(24)}))
      state.open(folder + name);
    tooltip(summary_of(folder + name));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (const auto thumbnail = thumbnails_.find(folder + name); thumbnail != thumbnails_.end())
      list.AddImageRounded(thumbnail->second, corner, bottom_right, {0, 0}, {1, 1}, IM_COL32_WHITE, px(6));
    if (ImGui::IsItemHovered()) list.AddRect(corner, bottom_right, color::accent, px(6), px(2));
    list.AddText(fonts_.strong, ImGui::GetFontSize(), {corner.x, bottom_right.y + px(6)}, color::text, name.c_str());
  }
}

void Dialogs::open(EditorState& state) {
  title("Gallery");
  effect_cards(state, "", app::shipped_effects(), 6);
  if (just_opened_)
    browser_.open(state.own_folder(), [](const std::string& name) { return editor::has_extension(name, "toml zip"); });
  title("Your own");
  ImGui::SameLine();
  text("Drop a file on the window, or choose one here.", color::dim);
  if (just_opened_) ImGui::SetKeyboardFocusHere();
  const std::optional<fs::path> typed = browser_.path_field();
  const std::optional<fs::path> clicked = browser_.list(px(130));
  if (const auto& chosen = typed ? typed : clicked) state.open(chosen->string());
}

void Dialogs::save_as(EditorState& state) {
  title("Save under a new name");
  if (just_opened_) {
    const fs::path name = state.document.name();
    typed_ = (name.parent_path() / ("my-" + name.filename().string())).string();
  }
  if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown() && !ImGui::IsPopupOpen("folder"))
    ImGui::SetKeyboardFocusHere();
  const bool entered = path_chooser(browser_, typed_);
  std::error_code unresolved;
  wrapped_text(fmt::format("In {}. Its textures, meshes and modules are copied beside it.",
                           fs::absolute(typed_, unresolved).parent_path().string()),
               color::dim);
  if ((default_button("Save") || entered) && !typed_.empty()) state.save_as(typed_);
  if (next_button("Cancel")) state.cancel();
}

void Dialogs::unsaved(EditorState& state) const {
  title(fmt::format("Save the changes to {}?", fs::path(state.document.name()).filename().string()));
  if (default_button("Save") || (pressed_enter() && !just_opened_)) state.save();
  if (next_button("Discard them")) state.discard_and_proceed();
  if (next_button("Cancel")) state.cancel();
}

void Dialogs::conflict(EditorState& state) const {
  title(fmt::format("{} has changed on disk", fs::path(state.document.name()).filename().string()));
  wrapped_text("You have unsaved changes here too. Whichever you choose, Undo brings back the other.", color::dim);
  if (default_button("Keep mine") || (pressed_enter() && !just_opened_)) state.document.keep_mine();
  if (next_button("Load the one on disk")) state.document.load_from_disk();
}

void Dialogs::recovered(EditorState& state) const {
  title("There is unsaved work from last time");
  wrapped_text(
      "mote was stopped before these changes were saved. If you restore them, Undo goes back to the file as it is.",
      color::dim);
  if (default_button("Restore them") || (pressed_enter() && !just_opened_)) state.document.restore_recovered();
  if (next_button("Discard them")) state.document.discard_unsaved();
}

void Dialogs::keys() const {
  title("Keys");
  const std::size_t columns = ImGui::GetContentRegionAvail().x > px(640) ? 2 : 1;
  if (!ImGui::BeginTable("keys", static_cast<int>(2 * columns), ImGuiTableFlags_SizingStretchProp)) return;
  std::vector<std::pair<std::string, std::string>> rows{{"Drag", "Orbit"},
                                                        {"Right drag", "Pan (or Shift and drag)"},
                                                        {"Wheel", "Zoom"},
                                                        {"Click", "Select an outline"},
                                                        {"Ctrl+drag", "Snap a handle"},
                                                        {"Ctrl+click", "Type into a number"}};
  const std::size_t mouse_rows = rows.size();
  for (const Binding& binding : bindings()) {
    if (binding.description != nullptr) {
      rows.emplace_back(binding.key, binding.description);
    } else {
      rows.at(mouse_rows + static_cast<std::size_t>(binding.command)).first += fmt::format(", {}", binding.key);
    }
  }
  const std::size_t height = (rows.size() + columns - 1) / columns;
  rows.resize(height * columns);
  for (std::size_t cell = 0; cell < rows.size(); ++cell) {
    const auto& [key, description] = rows[(cell / columns) + (cell % columns * height)];
    ImGui::TableNextColumn();
    text(key, color::accent);
    ImGui::TableNextColumn();
    text(description);
  }
  ImGui::EndTable();
}

}  // namespace mote::viewer
