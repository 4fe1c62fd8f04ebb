// The actions behind the editor's links, menus and buttons, and their edits. None breaks an effect that loads.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "editing/outline.hpp"

namespace mote::editor {

using Edit = std::function<std::string(std::string)>;

struct Action {
  std::string label;
  std::string help;  ///< If the action is disabled, the reason.
  Path path;         ///< The key or list that it changes.

  /// Candidates: the first that leaves a loadable effect is applied. There are several when a value's type cannot be
  /// inferred from its text.
  std::vector<Edit> edits;

  /// The keys for which the user must name a file first. Each has an example as its fallback.
  std::vector<Field> files;

  Path added;  ///< The key or the table that it makes, if any, for an editor to show.

  bool is_current = false;  ///< It is the option that is already selected.
  bool may_affect_other_keys = true;

  [[nodiscard]] bool is_enabled() const { return !edits.empty(); }
};

/// Adds a key that is shown only on request.
Action add_key_action(const Outline& outline, const Field& field);

/// Writes a checkbox's value, or the initial value of a new param or attribute.
Action set_value_action(const Path& path, const std::string& toml);

/// Adds an emitter, burst, module, draw or solid to a list.
std::vector<Action> add_element_actions(const Outline& outline, const Field& list);

/// Swaps an element of a list with the next.
Action swap_action(const Path& list, std::size_t index);

/// Gives a table another `type`.
std::vector<Action> type_actions(const Outline& outline, const Field& table);

std::vector<Action> choice_actions(const Outline& outline, const Field& field);

/// Makes a value a constant, a range, a curve or an expression, or multiplies it.
std::vector<Action> value_form_actions(const Outline& outline, const Field& field);

/// Returns the diagnostics for a version of the effect's text.
using Validator = std::function<Diagnostics(const std::string& text)>;

/// Removes a key, or an element of a list.
Action remove_action(const Outline& outline, const Path& path, const Validator& check);

/// Returns the text after an action's edit and its consequences: keys that no longer apply are removed, and an emitter
/// whose count is now unbounded gets a capacity. Throws if the effect loads now and then would not, as when a file is
/// missing.
std::string apply_action(const Outline& outline, const Action& action, const Validator& check,
                         std::span<const std::string> files = {});

}  // namespace mote::editor
