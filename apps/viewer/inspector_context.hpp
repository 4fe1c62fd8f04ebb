// What the controls that edit the file share: this frame's parsed file, the pending edit, and common widgets.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "editing/actions.hpp"
#include "editing/edits.hpp"
#include "mote/schema.hpp"
#include "viewer/editor_state.hpp"
#include "viewer/theme.hpp"

namespace mote::viewer {

using editor::Path;
using editor::TomlNode;
// NOLINTNEXTLINE(misc-unused-using-decls): Path is the standard library's, so lookup does not find it.
using editor::operator/;

/// A row onto which a file can be dropped.
struct DropTarget {
  Rect area;
  editor::Field field;
};

struct InspectorContext : editor::Outline {
  const Fonts& fonts;
  EditorState& state;
  std::string& typed_name;  ///< The name being typed for an emitter, a param or an attribute.
  std::vector<DropTarget>& drop_targets;

  /// Applied after the frame, since the tree is in use until then.
  editor::Edit change;
  std::optional<editor::Action> pending_action;

  void apply_action(const editor::Action& action) { pending_action = action; }
  [[nodiscard]] editor::Action remove_action(const Path& path) const {
    return editor::remove_action(*this, path, state.validator());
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

/// Scrolls to the last item, if it is what was just added or selected.
void reveal_item(const InspectorContext& context, const Path& path);

/// Lets a file be dropped on a part of the current window.
void accept_drops(InspectorContext& context, const editor::Field& field, Rect area);

/// The popup "rename", for an emitter, a param or an attribute. True if it renames that.
bool rename_popup(InspectorContext& context, const Path& path, const std::string& name);

void menu_item(InspectorContext& context, const editor::Action& action);

/// A drop-down list of actions, with the current one selected.
void combo(InspectorContext& context, const char* id, const std::string& shown,
           const std::function<std::vector<editor::Action>()>& actions);

/// Splits a list of names at commas and line breaks.
std::vector<std::string> split_names(const std::string& text);

/// The width that a row's control may take, which leaves room for its menu.
float control_width();

/// A text input, multi-line if the text is long. Returns the new text when the user has finished typing.
/// `on_edit` is as ImGui's callback, for Tab, the up and down arrows, and each frame in which it is active.
std::optional<std::string> text_field(const char* id, const std::string& current, float width, ImFont* font = nullptr,
                                      std::function<void(ImGuiInputTextCallbackData&)> on_edit = nullptr);

/// Scopes ImGui's ids.
class IdScope {
public:
  explicit IdScope(const std::string& name) { ImGui::PushID(name.c_str()); }
  IdScope(const IdScope&) = delete;
  IdScope& operator=(const IdScope&) = delete;
  ~IdScope() { ImGui::PopID(); }
};

}  // namespace mote::viewer
