// What one part of an effect needs of another, and so what may be added or removed.
#pragma once

#include <string>
#include <vector>

#include "editor/outline.hpp"

namespace mote::editor {

/// An emitter whose events could feed this one without a cycle, or an empty path. The nearest before it is preferred.
Path possible_parent(const Outline& outline, const Path& emitter);

// Each of these says what stands in the way, and is empty if nothing does.
std::string obstacle_to_adding(const Outline& outline, const Path& list, const TableInfo& table);
std::string obstacle_to_choosing(const Outline& outline, const Path& path, const std::string& choice);
std::string obstacle_to_removing(const Outline& outline, const Path& path);

/// Whether a new fluid in this emitter must be `planar`, because its bounds have no depth.
bool has_flat_bounds(const Outline& outline, const Path& emitter);

std::vector<Path> children_of(const Outline& outline, const Path& emitter);

}  // namespace mote::editor
