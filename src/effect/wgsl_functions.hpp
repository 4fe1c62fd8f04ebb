// Type-checks calls to declared functions and to WGSL's built-ins, and constant-folds the built-ins.
#pragma once

#include <string>
#include <vector>

#include "effect/tokens.hpp"
#include "effect/wgsl_types.hpp"

namespace mote::typing {

struct Signature {
  std::vector<Member> parameters;
  DataType result{.kind = DataType::Kind::none};
};

Operand call_function(const Token& name, const Signature& signature, const std::vector<Operand>& arguments);

/// Sorted. Omits the texture, atomic and cross-invocation built-ins, which a particle has no use for.
const std::vector<std::string>& built_in_names();

/// `name` must be in `built_in_names()`.
Operand call_built_in(const Token& name, std::vector<Operand> arguments);

}  // namespace mote::typing
