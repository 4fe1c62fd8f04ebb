#include "viewer/value_rows.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "editing/renames.hpp"
#include "viewer/curve_editor.hpp"
#include "viewer/expression_field.hpp"
#include "viewer/value_controls.hpp"

namespace mote::viewer {
namespace {

using Kind = KeyInfo::Kind;

class Row {
public:
  Row(InspectorContext& context, const Path& path, const KeyInfo& key)
      : context_(context),
        path_(path),
        key_(key),
        written_(context.root.find(path)),
        default_(written_ != nullptr ? TomlNode{} : editor::parse_value(key.fallback)),
        node_(written_ != nullptr ? *written_ : default_) {}

  void run(const std::function<void()>& more_menu_rows) {
    const IdScope scope(key_.name);
    accept_drops(context_, {path_, key_},
                 {ImGui::GetCursorScreenPos(), {ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()}});
    row_label(key_.name, key_.help, written_ == nullptr);
    const ImVec2 menu_position(ImGui::GetCursorScreenPos().x + control_width(), ImGui::GetCursorScreenPos().y);
    ImGui::PushStyleColor(ImGuiCol_Text, written_ != nullptr ? color::text : color::dim);
    const std::size_t selected = control();
    ImGui::PopStyleColor();
    reveal_item(context_, path_);
    ImGui::SameLine();
    ImGui::SetCursorScreenPos(menu_position);
    menu(more_menu_rows);
    ImGui::Indent(px(10));
    for (const auto& [path, key] : context_.parts_of({path_, key_}, selected)) value_row(context_, path, key);
    ImGui::Unindent(px(10));
  }

private:
  void set(const std::optional<std::string>& toml) {
    if (toml) context_.set(path_, *toml);
  }

  /// Returns a curve's selected point.
  std::size_t control() {
    const std::optional<editor::Rgba> rgba =
        key_.kind == Kind::color ? editor::color_of(node_, context_.has_raw_colors()) : std::nullopt;
    if (rgba) {
      set(color_control(*rgba, node_, context_.has_raw_colors(), editor::takes_alpha(path_)));
      ImGui::SameLine();
    }
    if (written_ != nullptr && points_of(node_) != nullptr) return curve_editor(context_, {path_, key_});
    if (key_.kind == Kind::choice) {
      combo(context_, "##choice", node_.text, [&] { return editor::choice_actions(context_, {path_, key_}); });
    } else if (key_.file != KeyInfo::File::none) {
      files();
    } else if (node_.kind == TomlNode::Kind::string) {
      string();
    } else if (node_.kind == TomlNode::Kind::boolean) {
      bool on = node_.number != 0;
      if (ImGui::Checkbox("##switch", &on))
        context_.apply_action(editor::set_value_action(path_, on ? "true" : "false"));
    } else if (is_number(node_)) {
      set(number_control(node_.number, key_, control_width()));
    } else if (is_number_list(node_)) {
      numbers(node_.children);
    } else if (is_scalar_range(node_, key_)) {
      scalar_range();
    } else {
      text(node_.kind == TomlNode::Kind::table ? "random" : "by component", color::dim);
    }
    return 0;
  }

  /// Only the edited component is rewritten, so the others keep their formatting.
  void numbers(const std::vector<TomlNode>& parts) {
    const auto count = static_cast<float>(parts.size());
    const float width = (control_width() - ((count - 1) * px(3))) / count;
    for (const TomlNode& part : parts) {
      const IdScope scope(part.key);
      if (&part != parts.data()) ImGui::SameLine(0, px(3));
      const std::optional<std::string> toml = number_control(part.number, key_, width);
      if (!toml) continue;
      context_.change = [path = path_, index = part.key, value = *toml,
                         fallback = written_ != nullptr ? "" : key_.fallback](std::string text) {
        return editor::set(fallback.empty() ? std::move(text) : editor::set(std::move(text), path, fallback),
                           path / index, value);
      };
    }
  }

  void scalar_range() {
    const float width = (control_width() - ImGui::CalcTextSize("to").x - (2 * ImGui::GetStyle().ItemSpacing.x)) / 2;
    for (const bool is_min : {true, false}) {
      const char* end = is_min ? "min" : "max";
      const IdScope scope(end);
      if (const auto toml = number_control(node_.child(end)->number, key_, width)) {
        // Moving one end past the other moves both, since min may not exceed max.
        const std::string other = is_min ? "max" : "min";
        const double gap = std::strtod(toml->c_str(), nullptr) - node_.child(other)->number;
        context_.change = [path = path_, end, other, value = *toml,
                           pushes = is_min ? gap > 0 : gap < 0](std::string text) {
          return editor::set(pushes ? editor::set(std::move(text), path / other, value) : std::move(text), path / end,
                             value);
        };
      }
      if (!is_min) break;
      ImGui::SameLine();
      text("to", color::dim);
      ImGui::SameLine();
    }
  }

  void string() {
    const bool is_expression = editor::takes_value_forms(key_) && !is_hex(node_);
    const std::optional<std::string> typed = is_expression ? expression_field(context_, path_, node_.text)
                                                           : text_field("##text", node_.text, control_width(),
                                                                        is_hex(node_) ? context_.fonts.code : nullptr);
    if (!typed) return;
    if (const Path emitter = context_.emitter_of(path_); path_ == emitter / "name") {
      context_.apply_action(editor::rename_action(context_, emitter, *typed));
    } else {
      set(editor::toml_string(*typed));
    }
  }

  void files() {
    if (icon_button(Icon::folder, "Choose a file, or drop one here.")) context_.state.browse_for({path_, key_});
    ImGui::SameLine(0, px(2));
    std::vector<std::string> names;
    for (const TomlNode& name : node_.kind == TomlNode::Kind::list ? std::span(node_.children) : std::span(&node_, 1))
      names.push_back(name.text);
    const std::optional<std::string> typed =
        text_field("##files", fmt::format("{}", fmt::join(names, ", ")), control_width(), context_.fonts.code);
    if (!typed) return;
    names = key_.kind == Kind::files ? split_names(*typed) : std::vector{*typed};
    std::ranges::transform(names, names.begin(), editor::toml_string);
    const bool is_alone = names.size() == 1 && node_.kind == TomlNode::Kind::string;
    set(is_alone ? names[0] : fmt::format("[{}]", fmt::join(names, ", ")));
  }

  void menu(const std::function<void()>& more_rows) {
    const bool takes_value_forms = editor::takes_value_forms(key_);
    const bool removable = written_ != nullptr && !key_.required;
    if (!takes_value_forms && !removable) {
      ImGui::Dummy({1, 1});
      return;
    }
    if (icon_button(Icon::more, "")) ImGui::OpenPopup("menu");
    if (more_rows) ImGui::SetNextWindowSize({px(260), 0});
    if (!ImGui::BeginPopup("menu")) return;
    if (more_rows) {
      more_rows();
      ImGui::Separator();
    }
    for (const editor::Action& action : editor::value_form_actions(context_, {path_, key_}))
      menu_item(context_, action);
    if (takes_value_forms && removable) ImGui::Separator();
    if (removable) {
      editor::Action removal = context_.remove_action(path_);
      if (key_.has_default) removal.label = "Back to the default";
      menu_item(context_, removal);
    }
    ImGui::EndPopup();
  }

  InspectorContext& context_;
  const Path& path_;
  const KeyInfo& key_;
  const TomlNode* written_;
  TomlNode default_;
  const TomlNode& node_;
};

}  // namespace

void value_row(InspectorContext& context, const Path& path, const KeyInfo& key,
               const std::function<void()>& more_menu_rows) {
  Row(context, path, key).run(more_menu_rows);
}

}  // namespace mote::viewer
