// What a list of emitters does to them: duplicate, mute and solo.
#pragma once

#include <set>
#include <string>

#include "editing/actions.hpp"

namespace mote::editor {

/// `stem`, or else that with the first number that no emitter has.
std::string unused_name(const Outline& outline, const std::string& stem = "sparks");

Action duplicate_action(const Outline& outline, const Path& emitter);

/// Whether its own `enabled` is false.
bool is_muted(const Outline& outline, const Path& emitter);
Action toggle_mute_action(const Outline& outline, const Path& emitter);

/// The text in which only the emitters with these names are drawn, even if they are muted. Their ancestors still run.
std::string with_solo(const Outline& outline, const std::set<std::string>& names);

}  // namespace mote::editor
