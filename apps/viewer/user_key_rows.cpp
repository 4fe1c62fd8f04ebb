#include "viewer/user_key_rows.hpp"

#include <fmt/ranges.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <functional>

#include "editing/renames.hpp"
#include "viewer/value_controls.hpp"
#include "viewer/value_rows.hpp"

namespace mote::viewer {
namespace {

/// Shows a param's command-line override, until the user changes it.
bool param_override_row(InspectorContext& context, const Path& path, const KeyInfo& key) {
  const auto& set = context.state.playback.param_overrides();
  const auto found = std::ranges::find_if(set, [&](const auto& each) { return each.first == key.name; });
  if (found == set.end()) return false;
  const IdScope scope(key.name);
  row_label(key.name, "Set on the command line. Changing it here changes the file.", false);
  std::optional<std::string> toml;
  if (key.kind == KeyInfo::Kind::number) {
    toml = number_control(std::strtod(found->second.c_str(), nullptr), key, control_width());
  } else if (flat_button("--set", found->second + ". Click to put that in the file.")) {
    const Result<std::vector<float>> numbers = parse_param(found->second, context.has_raw_colors());
    if (numbers) toml = fmt::format("[{}]", fmt::join(*numbers, ", "));
  }
  if (toml) context.set(path, *toml);
  return true;
}

void param_row(InspectorContext& context, const Path& path, const TomlNode& entry,
               const std::function<void()>& rename_item) {
  const auto [at, key] = editor::param_field(path, entry);
  const std::function<void()> menu_rows = [&, has_limits = at != path] {
    if (has_limits) {
      value_row(context, path / "min", {.name = "min", .fallback = "-inf", .constant = true});
      value_row(context, path / "max", {.name = "max", .fallback = "inf", .constant = true});
    }
    rename_item();
    if (has_limits) menu_item(context, context.remove_action(path));
  };
  if (!param_override_row(context, at, key)) {
    value_row(context, at, key, menu_rows);
    return;
  }
  const IdScope scope(entry.key);
  ImGui::SameLine(0, 0);
  if (icon_button(Icon::more, "")) ImGui::OpenPopup("menu");
  ImGui::SetNextWindowSize({px(260), 0});
  if (!ImGui::BeginPopup("menu")) return;
  menu_rows();
  ImGui::EndPopup();
}

void add_popup(InspectorContext& context, const Path& path, bool is_param) {
  if (!ImGui::BeginPopup("name")) return;
  if (ImGui::IsWindowAppearing()) context.typed_name.clear();
  if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(px(210));
  const bool entered =
      ImGui::InputTextWithHint("##name", "Its name", &context.typed_name, ImGuiInputTextFlags_EnterReturnsTrue);
  const std::string error_text = editor::why_cannot_name(context, path, context.typed_name);
  if (!error_text.empty() && !context.typed_name.empty()) text(error_text, color::error);
  std::string toml;
  ImGui::BeginDisabled(!error_text.empty());
  if (default_button("Number") || entered)
    toml = is_param ? "{ default = 1, min = 0, max = 2 }" : "{ min = 0, max = 1 }";
  ImGui::SameLine();
  if (ImGui::Button("Vector")) toml = "[0, 0, 0]";
  ImGui::SameLine();
  if (ImGui::Button("Colour")) toml = R"("#ffffff")";
  ImGui::EndDisabled();
  if (error_text.empty() && !toml.empty()) {
    editor::Action action = editor::set_value_action(path / context.typed_name, toml);
    action.added = action.path;
    context.apply_action(action);
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

}  // namespace

void user_key_rows(InspectorContext& context, const Path& path, const KeyInfo& key) {
  const bool are_params = key.kind == KeyInfo::Kind::params;
  const IdScope scope(key.name);
  if (heading(key)) ImGui::OpenPopup("name");
  add_popup(context, path, are_params);
  const TomlNode* table = context.root.find(path);
  if (table == nullptr || table->kind != TomlNode::Kind::table) return;
  for (const TomlNode& entry : table->children) {
    bool renames = false;
    const auto rename_item = [&] { renames = ImGui::MenuItem("Rename…"); };
    if (are_params) {
      param_row(context, path / entry.key, entry, rename_item);
    } else {
      value_row(context, path / entry.key, infer_key_info(entry), rename_item);
    }
    reveal_item(context, path / entry.key);
    const IdScope entry_scope(entry.key);
    if (renames) ImGui::OpenPopup("rename");
    rename_popup(context, path / entry.key, entry.key);
  }
}

}  // namespace mote::viewer
