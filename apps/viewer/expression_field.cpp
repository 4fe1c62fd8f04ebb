#include "viewer/expression_field.hpp"

#include <algorithm>

#include "editing/completion.hpp"

namespace mote::viewer {
namespace {

constexpr std::size_t max_suggestions = 7;

/// None until a name has been begun.
editor::Completion completion_for(const InspectorContext& context, const Path& path,
                                  const ImGuiInputTextCallbackData& data) {
  const std::string_view code(data.Buf, data.BufTextLen);
  const auto cursor = static_cast<std::size_t>(data.CursorPos);
  editor::Completion completion = editor::complete_expression(context, path, code, cursor);
  const bool has_begun = completion.replaced.begin < cursor || code.substr(0, cursor).ends_with('.');
  completion.suggestions.resize(has_begun ? std::min(completion.suggestions.size(), max_suggestions) : 0);
  return completion;
}

void show_suggestions(const InspectorContext& context, std::span<const editor::Suggestion> suggestions,
                      std::size_t chosen) {
  ImGui::SetNextWindowPos({ImGui::GetItemRectMax().x, ImGui::GetItemRectMax().y + px(2)}, ImGuiCond_Always, {1, 0});
  ImGui::SetNextWindowSize({ImGui::GetItemRectSize().x, 0});
  if (!ImGui::BeginTooltip()) return;
  ImGui::PushFont(context.fonts.code, 0);
  for (std::size_t i = 0; i < suggestions.size(); ++i)
    text(suggestions[i].label, i == chosen ? color::accent : color::text);
  ImGui::PopFont();
  ImGui::PushFont(nullptr, 13);
  wrapped_text("Tab completes.  " + suggestions[chosen].help, color::dim);
  ImGui::PopFont();
  ImGui::EndTooltip();
}

}  // namespace

std::optional<std::string> expression_field(InspectorContext& context, const Path& path, const std::string& current) {
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID chosen_id = ImGui::GetID("suggestion");
  auto chosen = static_cast<std::size_t>(storage.GetInt(chosen_id));
  std::vector<editor::Suggestion> shown;
  const auto on_edit = [&](ImGuiInputTextCallbackData& data) {
    auto [replaced, suggestions] = completion_for(context, path, data);
    if (!ImGui::GetIO().InputQueueCharacters.empty() || chosen >= suggestions.size()) chosen = 0;
    if (suggestions.empty()) return;
    if (data.EventFlag == ImGuiInputTextFlags_CallbackHistory)
      chosen = (chosen + (data.EventKey == ImGuiKey_DownArrow ? 1 : suggestions.size() - 1)) % suggestions.size();
    if (data.EventFlag != ImGuiInputTextFlags_CallbackCompletion) {
      shown = std::move(suggestions);
      return;
    }
    data.DeleteChars(static_cast<int>(replaced.begin), static_cast<int>(replaced.end - replaced.begin));
    data.InsertChars(static_cast<int>(replaced.begin), suggestions[std::exchange(chosen, 0)].written().c_str());
  };
  std::optional<std::string> typed = text_field("##text", current, control_width(), context.fonts.code, on_edit);
  storage.SetInt(chosen_id, static_cast<int>(chosen));
  if (!shown.empty()) show_suggestions(context, shown, chosen);
  return typed;
}

}  // namespace mote::viewer
