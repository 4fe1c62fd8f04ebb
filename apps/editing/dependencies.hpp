// Dependencies between the parts of an effect, which decide what may be added or removed.
#pragma once

#include <string>
#include <vector>

#include "editing/outline.hpp"

namespace mote::editor {

/// An emitter that could be this one's parent without a cycle, or an empty path. Prefers the nearest earlier one.
Path possible_parent(const Outline& outline, const Path& emitter);

// Each returns the reason why the action is disabled, or an empty string if it is allowed.
std::string why_cannot_add(const Outline& outline, const Path& list, const TableInfo& table);
std::string why_cannot_choose(const Outline& outline, const Path& path, const std::string& choice);
std::string why_cannot_remove(const Outline& outline, const Path& path);

/// Whether a new fluid in this emitter must be `planar`, because its bounds have no depth.
bool has_flat_bounds(const Outline& outline, const Path& emitter);

/// The emitter that triggers this one, or an empty path.
Path parent_emitter(const Outline& outline, const Path& emitter);

/// An emitter descends from itself.
bool descends_from(const Outline& outline, Path child, const Path& ancestor);

std::vector<Path> children_of(const Outline& outline, const Path& emitter);

}  // namespace mote::editor
