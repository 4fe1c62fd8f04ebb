#include "viewer/user_key_rows.hpp"

#include <fmt/ranges.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cctype>
#include <functional>

#include "viewer/value_controls.hpp"
#include "viewer/value_rows.hpp"

namespace mote::viewer {
namespace {

/// Shows a param's command-line override, until the user changes it.
bool param_override_row(InspectorContext& context, const Path& path, const KeyInfo& key) {
  const auto& set = context.playback.param_overrides();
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

void param_row(InspectorContext& context, const Path& path, const TomlNode& entry) {
  const auto [at, key] = editor::param_field(path, entry);
  const std::function<void()> limit_rows = [&] {
    value_row(context, path / "min", {.name = "min", .fallback = "-inf", .constant = true});
    value_row(context, path / "max", {.name = "max", .fallback = "inf", .constant = true});
    menu_item(context, editor::remove_action(context, path, context.check));
  };
  const bool has_limits = at != path;
  if (!param_override_row(context, at, key)) {
    value_row(context, at, key, has_limits ? limit_rows : nullptr);
    return;
  }
  if (!has_limits) return;

  const IdScope scope(entry.key);
  ImGui::SameLine(0, 0);
  if (icon_button(Icon::more, "")) ImGui::OpenPopup("menu");
  ImGui::SetNextWindowSize({px(260), 0});
  if (!ImGui::BeginPopup("menu")) return;
  limit_rows();
  ImGui::EndPopup();
}

std::string_view name_error(const InspectorContext& context, const Path& path, const std::string& name) {
  const auto is_name_char = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  if (name.empty() || std::isalpha(static_cast<unsigned char>(name[0])) == 0 ||
      !std::ranges::all_of(name, is_name_char))
    return "A letter, then letters, digits or _";
  return context.root.find(path / name) != nullptr ? "That name is taken" : "";
}

void add_popup(InspectorContext& context, const Path& path, bool is_param) {
  if (!ImGui::BeginPopup("name")) return;
  if (ImGui::IsWindowAppearing()) context.typed_name.clear();
  if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(px(210));
  const bool entered =
      ImGui::InputTextWithHint("##name", "Its name", &context.typed_name, ImGuiInputTextFlags_EnterReturnsTrue);
  const std::string_view error_text = name_error(context, path, context.typed_name);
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
    context.apply_action(editor::set_value_action(path / context.typed_name, toml));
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
    if (are_params) {
      param_row(context, path / entry.key, entry);
    } else {
      value_row(context, path / entry.key, infer_key_info(entry));
    }
  }
}

}  // namespace mote::viewer
