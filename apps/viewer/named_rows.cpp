#include "viewer/named_rows.hpp"

#include <fmt/ranges.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cctype>

#include "viewer/constants.hpp"
#include "viewer/value_rows.hpp"

namespace mote::viewer {
namespace {

/// Shows what the command line has set a param to, until the user changes it.
bool set_param_row(Form& form, const Path& path, const KeyInfo& key) {
  const auto& set = form.playback.set_params();
  const auto found = std::ranges::find_if(set, [&](const auto& each) { return each.first == key.name; });
  if (found == set.end()) return false;
  const Scope scope(key.name);
  row_label(key.name, "Set on the command line. Changing it here changes the file.", false);
  std::optional<std::string> toml;
  if (key.kind == KeyInfo::Kind::number) {
    toml = number_control(std::strtod(found->second.c_str(), nullptr), key, control_width());
  } else if (flat_button("--set", found->second + ". Click to put that in the file.")) {
    const Result<std::vector<float>> numbers = parse_param(found->second, form.has_raw_colors());
    if (numbers) toml = fmt::format("[{}]", fmt::join(*numbers, ", "));
  }
  if (toml) form.set(path, *toml);
  return true;
}

void param_row(Form& form, const Path& path, const Item& entry) {
  const Item* value = entry.child("default");
  KeyInfo key = users_key(value != nullptr ? *value : entry);
  key.name = entry.key;
  key.constant = true;
  key.required = value != nullptr;
  if (const Item* min = entry.child("min")) key.min = min->number;
  if (const Item* max = entry.child("max")) key.max = std::max(max->number, key.min);
  const Path at = value != nullptr ? path / "default" : path;
  if (!set_param_row(form, at, key)) value_row(form, at, key);
  if (value == nullptr) return;

  const Scope scope(entry.key);
  ImGui::SameLine(0, 0);
  if (icon_button(Icon::more, "")) ImGui::OpenPopup("menu");
  ImGui::SetNextWindowSize({px(260), 0});
  if (!ImGui::BeginPopup("menu")) return;
  value_row(form, path / "min", {.name = "min", .fallback = "-inf", .constant = true});
  value_row(form, path / "max", {.name = "max", .fallback = "inf", .constant = true});
  menu_item(form, editor::removal_offer(form, path, form.check));
  ImGui::EndPopup();
}

std::string_view fault_in_name(const Form& form, const Path& path, const std::string& name) {
  const auto in_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  if (name.empty() || std::isalpha(static_cast<unsigned char>(name[0])) == 0 || !std::ranges::all_of(name, in_name))
    return "A letter, then letters, digits or _";
  return form.root.find(path / name) != nullptr ? "That name is taken" : "";
}

void add_popup(Form& form, const Path& path, bool is_param) {
  if (!ImGui::BeginPopup("name")) return;
  if (ImGui::IsWindowAppearing()) form.new_name.clear();
  if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(px(210));
  const bool entered =
      ImGui::InputTextWithHint("##name", "Its name", &form.new_name, ImGuiInputTextFlags_EnterReturnsTrue);
  const std::string_view fault = fault_in_name(form, path, form.new_name);
  if (!fault.empty() && !form.new_name.empty()) text(fault, color::error);
  std::string toml;
  ImGui::BeginDisabled(!fault.empty());
  if (main_button("Number") || entered) toml = is_param ? "{ default = 1, min = 0, max = 2 }" : "{ min = 0, max = 1 }";
  ImGui::SameLine();
  if (ImGui::Button("Vector")) toml = "[0, 0, 0]";
  ImGui::SameLine();
  if (ImGui::Button("Colour")) toml = R"("#ffffff")";
  ImGui::EndDisabled();
  if (fault.empty() && !toml.empty()) {
    form.accept(editor::value_offer(path / form.new_name, toml));
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

}  // namespace

void named_rows(Form& form, const Path& path, const KeyInfo& key) {
  const bool are_params = key.kind == KeyInfo::Kind::params;
  const Scope scope(key.name);
  if (heading(key)) ImGui::OpenPopup("name");
  add_popup(form, path, are_params);
  const Item* table = form.root.find(path);
  if (table == nullptr || table->kind != Item::Kind::table) return;
  for (const Item& entry : table->children) {
    if (are_params) {
      param_row(form, path / entry.key, entry);
    } else {
      value_row(form, path / entry.key, users_key(entry));
    }
  }
}

}  // namespace mote::viewer
