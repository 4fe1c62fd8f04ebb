// What the editor's links, menus and buttons offer, and the edit that each makes. None breaks an effect that loads.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "editor/outline.hpp"

namespace mote::editor {

using Edit = std::function<std::string(std::string)>;

struct Offer {
  std::string label;
  std::string help;  ///< If it is not available, this says why.
  Path path;         ///< What it changes.

  /// The first after which the effect loads is made. There are several where a value's type cannot be seen in its text.
  std::vector<Edit> edits;

  /// The keys for which the user must name a file first. Each has an example as its fallback.
  std::vector<Field> files;

  bool is_current = false;  ///< It is how things are already.
  bool may_affect_other_keys = true;

  [[nodiscard]] bool is_available() const { return !edits.empty(); }
};

/// Adds a key that is shown only on request.
Offer key_offer(const Outline& outline, const Field& field);

/// Writes a value: that of a switch, or the first of a new param or attribute.
Offer value_offer(const Path& path, const std::string& toml);

/// Adds an emitter, burst, module, draw or solid to a list.
std::vector<Offer> element_offers(const Outline& outline, const Field& list);

/// Exchanges an element of a list with the next.
Offer swap_offer(const Path& list, std::size_t index);

/// Gives a table another `type`.
std::vector<Offer> type_offers(const Outline& outline, const Field& table);

std::vector<Offer> choice_offers(const Outline& outline, const Field& field);

/// Makes a value a constant, a range, a curve or an expression, or multiplies it.
std::vector<Offer> form_offers(const Outline& outline, const Field& field);

/// What is wrong with a version of the effect's text.
using Check = std::function<Diagnostics(const std::string& text)>;

/// Removes a key, or an element of a list.
Offer removal_offer(const Outline& outline, const Path& path, const Check& check);

/// The text after an offer's edit and all that follows from it: keys that have lost their meaning go, and an emitter
/// whose count no longer has a bound gets a capacity. It fails if the effect loads now and then would not, as where a
/// file is missing.
std::string accept(const Outline& outline, const Offer& offer, const Check& check,
                   std::span<const std::string> files = {});

}  // namespace mote::editor
