#include "viewer/dialogs.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "common/files.hpp"
#include "common/png.hpp"
#include "viewer/commands.hpp"

namespace mote::viewer {
namespace {

namespace fs = std::filesystem;
using Dialog = EditorState::Dialog;

bool pressed_enter() {
  return ImGui::IsKeyPressed(ImGuiKey_Enter, false) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter, false);
}

bool next_button(const char* label) {
  ImGui::SameLine();
  return ImGui::Button(label);
}

/// The first-line comment of an effect's file.
std::string summary_of(const std::string& effect) {
  const std::string_view source = app::shipped_files().at(effect + ".toml");
  return source.starts_with("# ") ? std::string(source.substr(2, source.find('\n') - 2)) : "";
}

}  // namespace

Dialogs::Dialogs(UiRenderer& renderer, const Fonts& fonts) : fonts_(fonts) {
  for (const std::string& name : app::shipped_effects()) {
    const auto png = app::shipped_files().find("thumbnails/" + name + ".png");
    const Image image =
        png != app::shipped_files().end() ? app::unwrap(app::decode_png(png->second)) : Image{{1, 1}, {0, 0, 0, 255}};
    thumbnails_[name] = renderer.add_image(image.size, image.rgba.data());
  }
}

void Dialogs::title(std::string_view content) const {
  ImGui::PushFont(fonts_.strong, 18);
  wrapped_text(content);
  ImGui::PopFont();
}

void Dialogs::show(EditorState& state) {
  just_opened_ = std::exchange(shown_, state.dialog) != state.dialog;
  const std::string name = fmt::format("dialog{}", static_cast<int>(shown_));
  if (just_opened_ && ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) ImGui::ClosePopupToLevel(0, true);
  if (shown_ == Dialog::none) return;
  if (!ImGui::IsPopupOpen(name.c_str())) ImGui::OpenPopup(name.c_str());
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  const float width = std::min(px(shown_ == Dialog::open || shown_ == Dialog::keys ? 720 : 440), display.x);
  ImGui::SetNextWindowPos({display.x / 2, display.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, display.y});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(22), px(18)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(10));
  const bool open = ImGui::BeginPopupModal(
      name.c_str(), nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar(2);
  if (!open) return;

  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(10), px(10)});
  if (shown_ == Dialog::open) {
    gallery(state);
    browser(state);
  }
  if (shown_ == Dialog::save_as) save_as(state);
  if (shown_ == Dialog::unsaved) unsaved(state);
  if (shown_ == Dialog::conflict) conflict(state);
  if (shown_ == Dialog::recovered) recovered(state);
  if (shown_ == Dialog::keys) keys();
  if (state.notification && state.notification->is_error) wrapped_text(state.notification->text, color::error);
  ImGui::PopStyleVar();

  const bool is_dismissible = shown_ == Dialog::open || shown_ == Dialog::keys;
  const bool clicked_away =
      ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
      !ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows | ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  if (!just_opened_ && (ImGui::IsKeyPressed(ImGuiKey_Escape) ||
                        (is_dismissible && (clicked_away || ImGui::IsKeyPressed(ImGuiKey_F1, false)))))
    state.cancel();
  ImGui::EndPopup();
}

void Dialogs::gallery(EditorState& state) const {
  title("Gallery");
  constexpr int columns = 5;
  const float width = (ImGui::GetContentRegionAvail().x - ((columns - 1) * ImGui::GetStyle().ItemSpacing.x)) / columns;
  int column = 0;
  for (const auto& [name, thumbnail] : thumbnails_) {
    if (column++ % columns > 0) ImGui::SameLine();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 bottom_right(corner.x + width, corner.y + (width * 9 / 16));
    if (ImGui::InvisibleButton(name.c_str(), {std::max(width, 1.0F), bottom_right.y - corner.y + px(24)}))
      state.open(name);
    tooltip(summary_of(name));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddImageRounded(thumbnail, corner, bottom_right, {0, 0}, {1, 1}, IM_COL32_WHITE, px(6));
    if (ImGui::IsItemHovered()) list.AddRect(corner, bottom_right, color::accent, px(6), px(2));
    list.AddText(fonts_.strong, ImGui::GetFontSize(), {corner.x, bottom_right.y + px(6)}, color::text, name.c_str());
  }
}

void Dialogs::enter(const fs::path& folder) {
  std::error_code unreadable;
  folder_ = fs::weakly_canonical(fs::absolute(folder), unreadable);
  typed_ = (folder_ / "").string();
  entries_ = {"../"};
  for (fs::directory_iterator entry(folder_, unreadable); entry != fs::directory_iterator();
       entry.increment(unreadable)) {
    const std::string name = entry->path().filename().string();
    if (name.starts_with('.')) continue;
    if (entry->is_directory(unreadable)) entries_.push_back(name + "/");
    if (app::extension_of(name) == ".toml") entries_.push_back(name);
  }
  std::ranges::sort(entries_, {}, [](const std::string& name) { return std::pair(!name.ends_with('/'), name); });
}

void Dialogs::browser(EditorState& state) {
  if (just_opened_)
    enter(state.document.is_shipped() ? fs::path(".") : fs::absolute(state.document.name()).parent_path());
  title("Your own");
  text("Drop a file on the window, or choose one here.", color::dim);
  std::optional<fs::path> chosen;
  ImGui::SetNextItemWidth(-1);
  if (just_opened_) ImGui::SetKeyboardFocusHere();
  if (ImGui::InputText("##path", &typed_, ImGuiInputTextFlags_EnterReturnsTrue)) chosen = folder_ / typed_;
  ImGui::BeginChild("files", {0, px(130)}, ImGuiChildFlags_AlwaysUseWindowPadding);
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, px(4));
  for (const std::string& entry : entries_) {
    const ImVec2 at = ImGui::GetCursorPos();
    ImGui::PushID(&entry);
    if (ImGui::Selectable("##entry")) chosen = folder_ / entry;
    ImGui::PopID();
    ImGui::SetCursorPos(at);
    text(entry, entry.ends_with('/') ? color::dim : color::text);
  }
  ImGui::PopStyleVar();
  ImGui::EndChild();
  if (!chosen) return;
  std::error_code missing;
  if (fs::is_directory(*chosen, missing)) {
    enter(*chosen);
  } else {
    state.open(chosen->string());
  }
}

void Dialogs::save_as(EditorState& state) {
  title("Save under a new name");
  if (just_opened_) {
    const fs::path name = state.document.name();
    typed_ = (name.parent_path() / ("my-" + name.filename().string())).string();
  }
  if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-1);
  const bool entered = ImGui::InputText("##path", &typed_, ImGuiInputTextFlags_EnterReturnsTrue);
  wrapped_text("Its textures and modules are copied beside it.", color::dim);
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
                                                        {"Ctrl+click", "Type into a number"}};
  for (const Binding& binding : bindings()) {
    if (binding.description != nullptr) {
      rows.emplace_back(binding.key, binding.description);
    } else {
      rows.at(4 + static_cast<std::size_t>(binding.command)).first += fmt::format(", {}", binding.key);
    }
  }
  const std::size_t height = (rows.size() + columns - 1) / columns;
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
