// The types and constant values that WGSL's literals, operators and constructors give. Each fails on what the WGSL
// specification makes a shader-creation error.
#pragma once

#include <string_view>
#include <vector>

#include "effect/tokens.hpp"
#include "effect/wgsl_types.hpp"

namespace mote::typing {

Operand literal(const Token& number);
Operand unary(const Token& sign, Operand operand);
Operand binary(std::string_view sign, const Location& where, Operand left, Operand right);

/// `of[index]`
Operand element(const Operand& of, const Operand& index);

/// `of.name`: a structure's member, or a swizzle.
Operand member_of(const Operand& of, const Token& name);

/// `type(arguments)`. An array of no length takes its type from the arguments.
Operand construct(DataType type, const Location& where, std::vector<Operand> arguments);

Operand bitcast(const DataType& type, const Location& where, Operand operand);

}  // namespace mote::typing
