// Type-checks the declarations and statements of a user's module.
#pragma once

#include <vector>

#include "effect/expression.hpp"

namespace mote {

/// Returns the tokens to compile. `scope` is that of the emitter which uses the module, and defines the members of
/// Particle.
std::vector<Token> check_module(std::span<const Token> tokens, const Scope& scope);

/// The same for a module of a material, which sees only shaders/lib/material.wgsl.
std::vector<Token> check_material_module(std::span<const Token> tokens);

}  // namespace mote
