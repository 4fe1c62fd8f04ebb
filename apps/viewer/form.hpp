// What the inspector's controls share: the file as it is in this frame, and the change that one of them asks for.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "editor/edits.hpp"
#include "editor/offers.hpp"
#include "editor/playback.hpp"
#include "mote/schema.hpp"
#include "viewer/theme.hpp"

namespace mote::viewer {

using editor::Item;
using editor::Path;
// NOLINTNEXTLINE(misc-unused-using-decls): Path is the standard library's, so lookup does not find it.
using editor::operator/;

struct Form : editor::Outline {
  const Fonts& fonts;
  const editor::Playback& playback;
  editor::Check check;
  std::string& new_name;  ///< What is typed for a param, an attribute or a file that is being added.

  /// Applied after the frame, since the tree is in use until then.
  editor::Edit change;

  void accept(const editor::Offer& offer, const std::vector<std::string>& files = {}) {
    change = [this, offer, files](const std::string&) { return editor::accept(*this, offer, check, files); };
  }

  void set(Path path, std::string toml) {
    change = [at = std::move(path), value = std::move(toml)](std::string text) {
      return editor::set(std::move(text), at, value);
    };
  }
};

/// Starts a row: the label on the left, and the cursor where its control goes.
void row_label(std::string_view label, std::string_view help, bool is_default);

/// A quiet heading with an "add" button. True when that is pressed.
bool heading(const KeyInfo& key);

/// An item of a menu. One that needs files opens a field for their names.
void menu_item(Form& form, const editor::Offer& offer);

/// A drop-down list that shows the offer that is current.
void combo(Form& form, const char* id, const std::string& shown,
           const std::function<std::vector<editor::Offer>()>& offers);

/// The names in a text that has commas or line breaks between them.
std::vector<std::string> split_names(const std::string& text);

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
