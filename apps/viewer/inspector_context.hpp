// What the inspector's controls share: this frame's parsed file, the pending edit, and common widgets.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "editor/actions.hpp"
#include "editor/edits.hpp"
#include "editor/playback.hpp"
#include "mote/schema.hpp"
#include "viewer/theme.hpp"

namespace mote::viewer {

using editor::Path;
using editor::TomlNode;
// NOLINTNEXTLINE(misc-unused-using-decls): Path is the standard library's, so lookup does not find it.
using editor::operator/;

struct InspectorContext : editor::Outline {
  const Fonts& fonts;
  const editor::Playback& playback;
  editor::Validator check;
  std::string& typed_name;  ///< The name being typed for a new param, attribute or file.

  /// Applied after the frame, since the tree is in use until then.
  editor::Edit change;

  void apply_action(const editor::Action& action, const std::vector<std::string>& files = {}) {
    change = [this, action, files](const std::string&) { return editor::apply_action(*this, action, check, files); };
  }

  void set(Path path, std::string toml) {
    change = [at = std::move(path), value = std::move(toml)](std::string text) {
      return editor::set(std::move(text), at, value);
    };
  }
};

/// Starts a row: the label on the left, and the cursor where its control goes.
void row_label(std::string_view label, std::string_view help, bool is_default);

/// A dimmed heading with an "add" button. True when the button is pressed.
bool heading(const KeyInfo& key);

/// A menu item. An action that needs files opens a text field for their names.
void menu_item(InspectorContext& context, const editor::Action& action);

/// A drop-down list of actions, with the current one selected.
void combo(InspectorContext& context, const char* id, const std::string& shown,
           const std::function<std::vector<editor::Action>()>& actions);

/// Splits a list of names at commas and line breaks.
std::vector<std::string> split_names(const std::string& text);

/// The width that a row's control may take, which leaves room for its menu.
float control_width();

/// A text input, multi-line if the text is long. Returns the new text when the user has finished typing.
std::optional<std::string> text_field(const char* id, const std::string& current, ImFont* font = nullptr);

/// Scopes ImGui's ids.
class IdScope {
public:
  explicit IdScope(const std::string& name) { ImGui::PushID(name.c_str()); }
  IdScope(const IdScope&) = delete;
  IdScope& operator=(const IdScope&) = delete;
  ~IdScope() { ImGui::PopID(); }
};

}  // namespace mote::viewer
