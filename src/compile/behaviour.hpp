// Generates the WGSL of an emitter's spawn and update modules, and of the calls to them.
#pragma once

#include "compile/layout.hpp"
#include "compile/values.hpp"

namespace mote {

/// A module's code, with `qualifier` on each name that it declares.
void declare_module(Code& code, const Module& module, std::string_view qualifier);

/// The function that gives an attribute's value at birth.
std::string initial_name(const std::string& attribute);

/// Declares `forces`, `first_contact`, `after_integration` and the like. Returns the part that drawing needs:
/// `within_walls` and `place_on_strand`.
Code declare_update(Code& code, ValueWriter& values, const Emitter& emitter);

/// Declares `spawn_particle`. The update modules, the initial position, and the initial values of attributes that are
/// not stored must be declared in the same shader.
void declare_birth(Code& code, ValueWriter& values, const Emitter& emitter, const Layout& layout);

}  // namespace mote
