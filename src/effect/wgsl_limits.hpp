// Rejects WGSL that would crash or hang a shader compiler, and the host with it, instead of giving an error.
#pragma once

#include <span>

#include "effect/tokens.hpp"

namespace mote {

/// Rejects unbalanced brackets, deep nesting, very long statements, huge arrays, and pointers into structs or arrays.
void check_wgsl_limits(std::span<const Token> tokens);

}  // namespace mote
