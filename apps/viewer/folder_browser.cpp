#include "viewer/folder_browser.hpp"

#include <imgui_stdlib.h>

#include <algorithm>

#include "viewer/theme.hpp"

namespace mote::viewer {

namespace fs = std::filesystem;

void FolderBrowser::open(const fs::path& folder, Filter filter) {
  filter_ = std::move(filter);
  std::error_code unreadable;
  folder_ = fs::weakly_canonical(fs::absolute(folder / ".", unreadable), unreadable);
  typed_ = (folder_ / "").string();
  entries_ = {"../"};
  for (fs::directory_iterator entry(folder_, unreadable); entry != fs::directory_iterator();
       entry.increment(unreadable)) {
    const std::string name = entry->path().filename().string();
    if (name.starts_with('.')) continue;
    if (entry->is_directory(unreadable)) {
      entries_.push_back(name + "/");
    } else if (filter_(name)) {
      entries_.push_back(name);
    }
  }
  std::ranges::sort(entries_.begin() + 1, entries_.end(), {},
                    [](const std::string& name) { return std::pair(!name.ends_with('/'), name); });
}

std::optional<fs::path> FolderBrowser::choose(const std::string& entry) {
  fs::path path = (folder_ / entry).lexically_normal();
  std::error_code missing;
  if (!fs::is_directory(path, missing)) return path;
  open(path, filter_);
  return std::nullopt;
}

std::optional<fs::path> FolderBrowser::path_field() {
  ImGui::SetNextItemWidth(-1);
  return ImGui::InputText("##folder", &typed_, ImGuiInputTextFlags_EnterReturnsTrue) ? choose(typed_) : std::nullopt;
}

std::optional<fs::path> FolderBrowser::list(float height) {
  std::optional<std::string> clicked;
  ImGui::BeginChild("files", {0, height}, ImGuiChildFlags_AlwaysUseWindowPadding);
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, px(4));
  for (const std::string& entry : entries_) {
    const ImVec2 at = ImGui::GetCursorPos();
    ImGui::PushID(&entry);
    if (ImGui::Selectable("##entry")) clicked = entry;
    ImGui::PopID();
    ImGui::SetCursorPos(at);
    text(entry, entry.ends_with('/') ? color::dim : color::text);
  }
  ImGui::PopStyleVar();
  ImGui::EndChild();
  return clicked ? choose(*clicked) : std::nullopt;
}

bool path_chooser(FolderBrowser& browser, std::string& path) {
  ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - px(2));
  const bool entered = ImGui::InputText("##path", &path, ImGuiInputTextFlags_EnterReturnsTrue);
  ImGui::SameLine(0, px(2));
  if (icon_button(Icon::folder, "Choose the folder")) {
    browser.open(fs::path(path).parent_path(), [](const std::string&) { return false; });
    ImGui::OpenPopup("folder");
  }
  ImGui::SetNextWindowSize({px(380), 0});
  if (!ImGui::BeginPopup("folder")) return entered;
  browser.path_field();
  browser.list(px(220));
  if (default_button("Use this folder")) {
    path = (browser.folder() / fs::path(path).filename()).string();
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
  return entered;
}

}  // namespace mote::viewer
