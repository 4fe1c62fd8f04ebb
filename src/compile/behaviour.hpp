// What particles do: the modules that an emitter uses, and the sequences of calls to them.
#pragma once

#include "compile/layout.hpp"
#include "compile/values.hpp"

namespace mote {

/// The function that gives an attribute's value at birth.
std::string initial_name(const std::string& attribute);

/// Declares `forces`, `first_contact`, `after_move` and the like. Returns what drawing needs of the updates:
/// `within_walls`.
Code declare_update(Code& code, ValueWriter& values, const Emitter& emitter);

/// Declares `born`. The updates, the initial position, and the initial values of attributes that are not stored must be
/// declared beside it.
void declare_birth(Code& code, ValueWriter& values, const Emitter& emitter, const Layout& layout);

}  // namespace mote
