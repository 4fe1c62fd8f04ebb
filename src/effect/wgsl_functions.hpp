// Calls: to functions with a signature, and to WGSL's built-in ones, whose constant results are worked out.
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

/// All but those for textures, atomics and other invocations, which a particle has no use for.
const std::vector<std::string>& built_in_names();

/// `name` must be among them.
Operand call_built_in(const Token& name, std::vector<Operand> arguments);

}  // namespace mote::typing
