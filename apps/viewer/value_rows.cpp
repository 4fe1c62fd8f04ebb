#include "viewer/value_rows.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "viewer/constants.hpp"
#include "viewer/curve_editor.hpp"

namespace mote::viewer {
namespace {

using Kind = KeyInfo::Kind;

bool is_hex(const Item& item) { return item.kind == Item::Kind::string && item.text.starts_with('#'); }
bool is_number(const Item& item) { return item.kind == Item::Kind::number; }
bool is_numbers(const Item& item) {
  return item.kind == Item::Kind::list && !item.children.empty() && std::ranges::all_of(item.children, is_number);
}

/// A part of a value, which a menu cannot remove.
KeyInfo part_of(KeyInfo key, std::string name) {
  key.name = std::move(name);
  key.help.clear();
  key.required = true;
  return key;
}

class Row {
public:
  Row(Form& form, const Path& path, const KeyInfo& key)
      : form_(form),
        path_(path),
        key_(key),
        written_(form.root.find(path)),
        default_source_("value = " + key.fallback),
        default_(written_ != nullptr ? Item{} : editor::parse(default_source_).value_or(Item{})),
        item_(written_ != nullptr ? *written_ : default_.children.at(0)) {}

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
    parts(selected);
    ImGui::Unindent(px(10));
  }

private:
  void set(const std::optional<std::string>& toml) {
    if (toml) form_.set(path_, *toml);
  }

  [[nodiscard]] const Item* points() const {
    const Item* curve = item_.child("curve");
    return item_.kind == Item::Kind::table && curve != nullptr && is_curve(*curve) ? curve : nullptr;
  }

  /// Returns a curve's selected point.
  std::size_t control() {
    const std::optional<Rgba> light = key_.kind == Kind::color ? color_of(item_, form_.raw_colors) : std::nullopt;
    if (light) {
      set(color_control(*light, item_, form_.raw_colors));
      ImGui::SameLine();
    }
    if (const Item* curve = points()) return curve_editor(form_, path_ / "curve", *curve, key_);
    if (key_.kind == Kind::choice) {
      choices();
    } else if (key_.kind == Kind::files) {
      files();
    } else if (item_.kind == Item::Kind::string) {
      const std::optional<std::string> typed =
          text_field("##text", item_.text, key_.kind == Kind::text ? nullptr : form_.fonts.code);
      if (typed) set(editor::toml_string(*typed));
    } else if (item_.kind == Item::Kind::boolean) {
      bool on = item_.number != 0;
      if (ImGui::Checkbox("##switch", &on)) set(on ? "true" : "false");
    } else if (is_number(item_)) {
      set(number_control(item_.number, key_, control_width()));
    } else if (is_numbers(item_)) {
      numbers(item_.children);
    } else if (is_plain_range()) {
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

  [[nodiscard]] bool is_plain_range() const {
    const Item* min = item_.child("min");
    const Item* max = item_.child("max");
    return key_.kind != Kind::color && min != nullptr && max != nullptr && is_number(*min) && is_number(*max);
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

  void choices() {
    ImGui::SetNextItemWidth(control_width());
    if (!ImGui::BeginCombo("##choice", item_.text.c_str(), ImGuiComboFlags_NoArrowButton)) return;
    for (const std::string& choice : key_.choices) {
      if (ImGui::Selectable(choice.c_str(), choice == item_.text)) set(editor::toml_string(choice));
    }
    ImGui::EndCombo();
  }

  void files() {
    std::vector<std::string> names;
    for (const Item& name : item_.kind == Item::Kind::list ? std::span(item_.children) : std::span(&item_, 1))
      names.push_back(name.text);
    const std::optional<std::string> typed =
        text_field("##files", fmt::format("{}", fmt::join(names, ", ")), form_.fonts.code);
    if (!typed) return;
    names.clear();
    for (std::size_t at = typed->find_first_not_of(", \n"); at != std::string::npos;) {
      const std::size_t end = std::min(typed->find_first_of(",\n", at), typed->size());
      names.push_back(editor::toml_string(typed->substr(at, typed->find_last_not_of(' ', end - 1) + 1 - at)));
      at = typed->find_first_not_of(", \n", end);
    }
    const bool is_alone = names.size() == 1 && item_.kind == Item::Kind::string;
    set(is_alone ? names[0] : fmt::format("[{}]", fmt::join(names, ", ")));
  }

  void parts(std::size_t selected) {
    const KeyInfo any_number{.fallback = "1"};
    if (item_.kind == Item::Kind::list && key_.kind != Kind::files && !is_numbers(item_)) {
      const std::string_view letters = key_.kind == Kind::color ? "rgba" : "xyzw";
      for (std::size_t i = 0; i < std::min(item_.children.size(), letters.size()); ++i)
        value_row(form_, path_ / i, part_of(any_number, {letters[i]}));
    }
    if (item_.kind != Item::Kind::table) return;
    if (const Item* curve = points()) {
      KeyInfo place{.name = "at", .help = "The point's place along the curve.", .required = true, .constant = true};
      if (selected > 0) place.min = curve->children[selected - 1].children[0].number;
      if (selected + 1 < curve->children.size())
        place.max = std::max(curve->children[selected + 1].children[0].number, place.min);
      value_row(form_, path_ / "curve" / selected / std::size_t{0}, place);
      value_row(form_, path_ / "curve" / selected / std::size_t{1}, part_of(key_, "point"));
      value_row(form_, path_ / "by",
                {.name = "by", .help = "What the curve follows.", .fallback = R"("p.age / p.lifetime")"});
    } else if (!is_plain_range()) {
      for (const char* end : {"min", "max"}) value_row(form_, path_ / end, part_of(key_, end));
    }
    if (item_.child("per_channel") != nullptr) {
      value_row(form_, path_ / "per_channel",
                {.name = "per_channel", .kind = Kind::condition, .fallback = "false", .constant = true});
    }
    if (const Item* times = item_.child("times")) {
      value_row(form_, path_ / "times",
                {.name = "times",
                 .kind = natural_kind(*times),
                 .help = "Multiplies it.",
                 .fallback = "1",
                 .has_default = false});
    }
  }

  /// The first constant in a value, from which its other forms start.
  [[nodiscard]] std::string constant_in(const Item& item) const {
    if (is_number(item) || is_numbers(item) || is_hex(item) || item.kind == Item::Kind::boolean) {
      return std::string(item.span.in(written_ != nullptr ? form_.source : default_source_));
    }
    const Item* inner = item.child("min") != nullptr ? item.child("min") : item.find({"curve", "0", "1"});
    if (inner != nullptr) return constant_in(*inner);
    if (!key_.fallback.starts_with('"')) return key_.fallback;
    return key_.kind == Kind::vector ? "[0, 0, 0]" : "1";
  }

  [[nodiscard]] std::string as_expression(const std::string& toml) const {
    const Item value = editor::parse("value = " + toml).value_or(Item{}).children.at(0);
    std::vector<double> parts;
    std::ranges::transform(value.children, std::back_inserter(parts), &Item::number);
    if (const std::optional<Rgba> light = is_hex(value) ? color_of(value, form_.raw_colors) : std::nullopt) {
      std::ranges::transform(*light, std::back_inserter(parts), rounded);
    }
    if (parts.empty()) return editor::toml_string(is_number(value) ? editor::toml_number(value.number) : toml);
    return editor::toml_string(fmt::format("vec{}f({})", parts.size(), fmt::join(parts, ", ")));
  }

  /// Whether this value is, or lies below, one of these keys of its emitter.
  [[nodiscard]] bool lies_in(std::initializer_list<std::string_view> keys) const {
    const std::size_t depth = form_.emitter_depth();
    return std::ranges::count(keys, path_.size() > depth ? path_[depth] : "") > 0;
  }

  /// An expression sets no bound on the count, so the capacity that was worked out is written down, with room to play.
  void become_expression(const std::string& toml) {
    set(toml);
    const Path capacity = form_.emitter_of(path_) / "capacity";
    const EffectInfo* effect = form_.playback.info();
    const std::size_t index = form_.emitter_depth() == 2 ? std::stoul(path_[1]) : 0;
    if (!lies_in({"rate", "bursts", "lifetime"}) || form_.root.find(capacity) != nullptr || effect == nullptr ||
        index >= effect->emitters.size())
      return;
    const double room = std::max(2.0 * effect->emitters[index].capacity, 1000.0);
    form_.change = [first = form_.change, capacity, room](std::string text) {
      return editor::set(first(std::move(text)), capacity, fmt::format("{:.0f}", room));
    };
  }

  void form_items() {
    const std::string c = constant_in(item_);
    const bool is_expression = item_.kind == Item::Kind::string && !is_hex(item_);
    const bool is_table = item_.kind == Item::Kind::table;
    // Infinity can only be a constant.
    const auto chosen = [&](const char* label, bool current) {
      return ImGui::MenuItem(label, nullptr, current,
                             c.find("inf") == std::string::npos || is_table || is_expression) &&
             !current;
    };
    if (chosen("Constant", !is_expression && !is_table)) set(c);
    if (key_.kind != Kind::condition) {
      if (chosen("Random range", is_table && points() == nullptr)) set(fmt::format("{{ min = {0}, max = {0} }}", c));
      // Only these see a particle grow older.
      const char* by = lies_in({"update", "draw"}) ? "" : R"(, by = "time")";
      if (chosen("Curve", points() != nullptr)) set(fmt::format("{{ curve = [[0, {0}], [1, {0}]]{1} }}", c, by));
    }
    if (chosen("Expression", is_expression)) become_expression(as_expression(c));
    if (is_table && item_.child("times") == nullptr && ImGui::MenuItem("Multiply it")) form_.set(path_ / "times", "1");
  }

  void menu() {
    const bool has_forms = !key_.constant && key_.kind <= Kind::color;
    const bool removable = written_ != nullptr && !key_.required;
    if (!has_forms && !removable) {
      ImGui::Dummy({1, 1});
      return;
    }
    if (icon_button(Icon::more, "")) ImGui::OpenPopup("menu");
    if (!ImGui::BeginPopup("menu")) return;
    if (has_forms) form_items();
    if (has_forms && removable) ImGui::Separator();
    if (removable && ImGui::MenuItem(key_.has_default ? "Back to the default" : "Remove")) form_.erase(path_);
    ImGui::EndPopup();
  }

  Form& form_;
  const Path& path_;
  const KeyInfo& key_;
  const Item* written_;
  std::string default_source_;
  Item default_;
  const Item& item_;
};

}  // namespace

void value_row(Form& form, const Path& path, const KeyInfo& key) { Row(form, path, key).run(); }

KeyInfo::Kind natural_kind(const Item& value) {
  if (is_hex(value) || (value.kind == Item::Kind::list && value.children.size() == 4)) return Kind::color;
  if (value.kind == Item::Kind::list) return Kind::vector;
  for (const Item* inner : {value.child("min"), value.find({"curve", "0", "1"})}) {
    if (inner != nullptr) return natural_kind(*inner);
  }
  return Kind::number;
}

}  // namespace mote::viewer
