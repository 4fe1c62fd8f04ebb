// Completion in an effect's text, in its expressions, and in its WGSL modules. Offsets are in bytes.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "editing/outline.hpp"

namespace mote::editor {

struct Suggestion {
  std::string label;
  std::string help;
  std::string text;        ///< What is written, if it is not the label.
  bool continues = false;  ///< It leaves the cursor where more can be completed, as `size = ` and `p.` do.

  [[nodiscard]] const std::string& written() const { return text.empty() ? label : text; }
};

struct Completion {
  Span replaced;
  std::vector<Suggestion> suggestions;  ///< The best first.
};

/// The text need not be valid. `files` are those that it could name.
Completion complete_effect(const std::string& text, std::size_t cursor, const Schema& schema,
                           std::span<const std::string> files);

/// In an expression that is to be the value at `path`.
Completion complete_expression(const Outline& outline, const Path& path, std::string_view code, std::size_t cursor);

/// In a module of the effect.
Completion complete_module(const Outline& outline, std::string_view code, std::size_t cursor);

/// Those that start with what has been typed, then those that contain it, and then near misses, as `color` is for
/// `colour`. Each label is kept once.
std::vector<Suggestion> best_matches(std::vector<Suggestion> suggestions, std::string_view typed);

/// The name that the cursor is in or at an end of.
Span name_around(std::string_view text, std::size_t cursor);

}  // namespace mote::editor
