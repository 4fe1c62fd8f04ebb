// What particles do: the modules that an emitter uses, and the sequences of calls to them.
#pragma once

#include "compile/layout.hpp"
#include "compile/values.hpp"

namespace mote {

/// The function that gives an attribute's value at birth.
std::string initial_name(const std::string& attribute);

/// Declares `born`, `forces` and `after_move`. The initial values of attributes that are not stored must be declared
/// already.
void declare_behaviour(Code& code, ValueWriter& values, const Emitter& emitter, const Layout& layout);

}  // namespace mote
