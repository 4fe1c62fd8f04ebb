// WGSL that would crash or hang a shader compiler, and the host with it, instead of getting an error.
#pragma once

#include <vector>

#include "effect/tokens.hpp"

namespace mote {

/// Refuses unbalanced brackets, deep nesting, endless statements, huge arrays, and pointers into structs or arrays.
std::vector<Token> make_safe(std::vector<Token> tokens);

}  // namespace mote
