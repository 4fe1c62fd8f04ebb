// Renaming an emitter, a param or an attribute, together with all that refers to it.
#pragma once

#include <string>

#include "editing/actions.hpp"

namespace mote::editor {

/// Why a new param or attribute of this table cannot have the name, or an empty string.
std::string why_cannot_name(const Outline& outline, const Path& table, const std::string& name);

/// `path` is that of the emitter, the param or the attribute.
Action rename_action(const Outline& outline, const Path& path, const std::string& name);

}  // namespace mote::editor
