// Type rules and constant folding for WGSL's literals, operators and constructors. Each function fails on what the WGSL
// specification makes a shader-creation error.
#pragma once

#include <string_view>
#include <vector>

#include "effect/tokens.hpp"
#include "effect/wgsl_types.hpp"

namespace mote::typing {

double literal_value(const Token& number);
Operand literal(const Token& number);
Operand unary(const Token& op, Operand operand);
Operand binary(std::string_view op, const Location& where, Operand left, Operand right);

/// `base[index]`
Operand index_access(const Operand& base, const Operand& index);

/// `base.name`: a structure's member, or a swizzle.
Operand member_access(const Operand& base, const Token& name);

/// `type(arguments)`. An array of no length takes its type from the arguments.
Operand construct(DataType type, const Location& where, std::vector<Operand> arguments);

Operand bitcast(const DataType& type, const Location& where, Operand operand);

}  // namespace mote::typing
