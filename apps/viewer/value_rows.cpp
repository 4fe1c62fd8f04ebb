#include "viewer/value_rows.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "viewer/constants.hpp"
#include "viewer/curve_editor.hpp"

namespace mote::viewer {
namespace {

using Kind = KeyInfo::Kind;

class Row {
public:
  Row(Form& form, const Path& path, const KeyInfo& key)
      : form_(form),
        path_(path),
        key_(key),
        written_(form.root.find(path)),
        default_(written_ != nullptr ? Item{} : editor::parse_value(key.fallback)),
        item_(written_ != nullptr ? *written_ : default_) {}

  void run() {
    const Scope scope(key_.name);
    row_label(key_.name, key_.help, written_ == nullptr);
    const ImVec2 menu_place(ImGui::GetCursorScreenPos().x + control_width(), ImGui::GetCursorScreenPos().y);
    ImGui::PushStyleColor(ImGuiCol_Text, written_ != nullptr ? color::text : color::dim);
    const std::size_t selected = control();
    ImGui::PopStyleColor();
    ImGui::SameLine();
    ImGui::SetCursorScreenPos(menu_place);
    menu();
    ImGui::Indent(px(10));
    for (const auto& [path, key] : form_.parts_of({path_, key_}, selected)) value_row(form_, path, key);
    ImGui::Unindent(px(10));
  }

private:
  void set(const std::optional<std::string>& toml) {
    if (toml) form_.set(path_, *toml);
  }

  /// Returns a curve's selected point.
  std::size_t control() {
    const std::optional<Rgba> light = key_.kind == Kind::color ? color_of(item_, form_.has_raw_colors()) : std::nullopt;
    if (light) {
      set(color_control(*light, item_, form_.has_raw_colors()));
      ImGui::SameLine();
    }
    if (const Item* curve = points_of(item_)) return curve_editor(form_, path_ / "curve", *curve, key_);
    if (key_.kind == Kind::choice) {
      combo(form_, "##choice", item_.text, [&] { return editor::choice_offers(form_, {path_, key_}); });
    } else if (key_.kind == Kind::files) {
      files();
    } else if (item_.kind == Item::Kind::string) {
      const std::optional<std::string> typed =
          text_field("##text", item_.text, key_.kind == Kind::text ? nullptr : form_.fonts.code);
      if (typed) set(editor::toml_string(*typed));
    } else if (item_.kind == Item::Kind::boolean) {
      bool on = item_.number != 0;
      if (ImGui::Checkbox("##switch", &on)) form_.accept(editor::value_offer(path_, on ? "true" : "false"));
    } else if (is_number(item_)) {
      set(number_control(item_.number, key_, control_width()));
    } else if (is_numbers(item_)) {
      numbers(item_.children);
    } else if (is_plain_range(item_, key_)) {
      plain_range();
    } else {
      text(item_.kind == Item::Kind::table ? "random" : "by component", color::dim);
    }
    return 0;
  }

  /// One number of a list changes by itself, so the others stay as they were written.
  void numbers(const std::vector<Item>& parts) {
    const auto count = static_cast<float>(parts.size());
    const float width = (control_width() - ((count - 1) * px(3))) / count;
    for (const Item& part : parts) {
      const Scope scope(part.key);
      if (&part != parts.data()) ImGui::SameLine(0, px(3));
      const std::optional<std::string> toml = number_control(part.number, key_, width);
      if (!toml) continue;
      form_.change = [path = path_, index = part.key, value = *toml,
                      fallback = written_ != nullptr ? "" : key_.fallback](std::string text) {
        return editor::set(fallback.empty() ? std::move(text) : editor::set(std::move(text), path, fallback),
                           path / index, value);
      };
    }
  }

  void plain_range() {
    const float width = (control_width() - ImGui::CalcTextSize("to").x - (2 * ImGui::GetStyle().ItemSpacing.x)) / 2;
    for (const bool is_min : {true, false}) {
      const char* end = is_min ? "min" : "max";
      const Scope scope(end);
      if (const auto toml = number_control(item_.child(end)->number, key_, width)) {
        // One end pushes the other along, since they cannot cross.
        const std::string other = is_min ? "max" : "min";
        const double gap = std::strtod(toml->c_str(), nullptr) - item_.child(other)->number;
        form_.change = [path = path_, end, other, value = *toml,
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

  void files() {
    std::vector<std::string> names;
    for (const Item& name : item_.kind == Item::Kind::list ? std::span(item_.children) : std::span(&item_, 1))
      names.push_back(name.text);
    const std::optional<std::string> typed =
        text_field("##files", fmt::format("{}", fmt::join(names, ", ")), form_.fonts.code);
    if (!typed) return;
    names = split_names(*typed);
    std::ranges::transform(names, names.begin(), editor::toml_string);
    const bool is_alone = names.size() == 1 && item_.kind == Item::Kind::string;
    set(is_alone ? names[0] : fmt::format("[{}]", fmt::join(names, ", ")));
  }

  void menu() {
    const bool has_forms = editor::has_forms(key_);
    const bool removable = written_ != nullptr && !key_.required;
    if (!has_forms && !removable) {
      ImGui::Dummy({1, 1});
      return;
    }
    if (icon_button(Icon::more, "")) ImGui::OpenPopup("menu");
    if (!ImGui::BeginPopup("menu")) return;
    for (const editor::Offer& offer : editor::form_offers(form_, {path_, key_})) menu_item(form_, offer);
    if (has_forms && removable) ImGui::Separator();
    if (removable) {
      editor::Offer removal = editor::removal_offer(form_, path_, form_.check);
      if (key_.has_default) removal.label = "Back to the default";
      menu_item(form_, removal);
    }
    ImGui::EndPopup();
  }

  Form& form_;
  const Path& path_;
  const KeyInfo& key_;
  const Item* written_;
  Item default_;
  const Item& item_;
};

}  // namespace

void value_row(Form& form, const Path& path, const KeyInfo& key) { Row(form, path, key).run(); }

}  // namespace mote::viewer
