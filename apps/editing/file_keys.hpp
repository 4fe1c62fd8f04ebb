// Giving a file to an effect.
#pragma once

#include <optional>
#include <string>

#include "editing/actions.hpp"

namespace mote::editor {

/// The key that most likely wants a file: the one at `place`, or one of a table around that, of its emitter, of the
/// effect, or of the first emitter that has any.
std::optional<Field> key_for_file(const Outline& outline, const Path& place, const std::string& name);

/// The innermost key or table at a byte of the text. The lines between two sections belong to the first.
Path path_at(const TomlNode& root, std::size_t offset);

/// Makes a key name a file. A module is added to those that are listed, and a shipped flipbook brings its `frames`.
Action set_file_action(const Outline& outline, const Field& field, const std::string& name);

}  // namespace mote::editor
