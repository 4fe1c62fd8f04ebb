// Parses and type-checks the module-scope declarations of a WGSL file.
#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "effect/wgsl_statement_parser.hpp"

namespace mote::typing {

class ModuleParser : public StatementParser {
public:
  /// `outer` holds the scopes that enclose the module, innermost last. Only user code is checked for misspelt names.
  ModuleParser(std::span<const Token> tokens, std::vector<const Symbols*> outer, bool is_user_code)
      : StatementParser(tokens, std::move(outer)), tokens_(tokens), is_user_code_(is_user_code) {}

  /// Reads everything but the functions' bodies.
  Symbols read_declarations();

  /// Call after `read_declarations`.
  void check_bodies();

protected:
  [[nodiscard]] std::string undeclared_name_hint(const std::string& name) const;

private:
  struct Declaration {
    std::string name;
    std::size_t first = 0;
    std::size_t end = 0;  ///< For a function, the start of its body.
  };

  /// The name may be declared by generated code, so only an obvious mistake is rejected.
  Operand undeclared(const Token& name) override;

  std::vector<Declaration> scan_declarations();
  [[nodiscard]] bool dependencies_resolved(const Declaration& declaration) const;
  std::vector<Member> members_until(std::string_view close);
  void read_global();

  std::span<const Token> tokens_;
  bool is_user_code_;
  std::set<std::string> unresolved_;
  std::vector<FunctionDeclaration> functions_;
};

}  // namespace mote::typing
