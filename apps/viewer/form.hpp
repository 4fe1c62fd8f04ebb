// What the inspector's controls share: the file as it is in this frame, and the change that one of them asks for.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "editor/edits.hpp"
#include "editor/playback.hpp"
#include "mote/schema.hpp"
#include "viewer/theme.hpp"

namespace mote::viewer {

using editor::Item;
using editor::Path;
// NOLINTNEXTLINE(misc-unused-using-decls): Path is the standard library's, so lookup does not find it.
using editor::operator/;

struct Form {
  const std::string& source;
  const Item& root;
  const Schema& schema;
  const Fonts& fonts;
  const editor::Playback& playback;
  std::string& new_name;  ///< What is typed for a param or an attribute that is being added.
  bool raw_colors = false;

  /// Applied after the frame, since the tree is in use until then.
  std::function<std::string(std::string)> change;

  /// How many steps of a path name its emitter: two if it is one of a list.
  [[nodiscard]] std::size_t emitter_depth() const {
    const Item* emitters = root.child("emitter");
    return emitters != nullptr && emitters->kind == Item::Kind::list ? 2 : 1;
  }

  /// The emitter that this path lies in.
  [[nodiscard]] Path emitter_of(const Path& path) const {
    return {path.begin(), path.begin() + static_cast<std::ptrdiff_t>(emitter_depth())};
  }

  void set(Path path, std::string toml) {
    change = [at = std::move(path), value = std::move(toml)](std::string text) {
      return editor::set(std::move(text), at, value);
    };
  }

  void erase(Path path) {
    change = [at = std::move(path)](std::string text) { return editor::erase(std::move(text), at); };
  }
};

/// Starts a row: the label on the left, and the cursor where its control goes.
void row_label(std::string_view label, std::string_view help, bool is_default);

/// A quiet heading with an "add" button. True when that is pressed.
bool heading(const KeyInfo& key);

/// The width that a row's control may take, which leaves room for its menu.
float control_width();

/// A line of text, or several if it is long. Gives the new text when the user has finished typing.
std::optional<std::string> text_field(const char* id, const std::string& current, ImFont* font = nullptr);

/// Scopes ImGui's ids.
class Scope {
public:
  explicit Scope(const std::string& name) { ImGui::PushID(name.c_str()); }
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;
  ~Scope() { ImGui::PopID(); }
};

}  // namespace mote::viewer
