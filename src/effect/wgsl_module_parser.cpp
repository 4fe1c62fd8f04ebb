#include "effect/wgsl_module_parser.hpp"

#include <algorithm>
#include <ranges>

#include "effect/table_reader.hpp"

namespace mote::typing {

Symbols ModuleParser::read_declarations() {
  std::vector<Declaration> pending = scan_declarations();
  // Declarations may come in any order. Any left after these passes, as in a cycle, keep an unknown type.
  constexpr int max_passes = 32;
  for (int pass = 0; pass < max_passes; ++pass) {
    std::erase_if(pending, [&](const Declaration& declaration) {
      if (!dependencies_resolved(declaration)) return false;
      seek(declaration.first);
      read_global();
      unresolved_.erase(declaration.name);
      return true;
    });
  }
  return module_scope();
}

void ModuleParser::check_bodies() {
  for (const FunctionDeclaration& function : functions_) check_body(function);
}

Operand ModuleParser::undeclared(const Token& name) {
  if (const std::string hint = is_user_code_ ? undeclared_name_hint(name.text) : ""; !hint.empty())
    fail(name.where, "unknown {} '{}'{}", peek().text == "(" ? "function" : "name", name.text, hint);
  if (peek().text != "(") return {.where = name.where, .is_constant = true};
  arguments();
  return {.where = name.where};
}

std::string ModuleParser::undeclared_name_hint(const std::string& name) const {
  if (std::string hint = foreign_name_hint(name); !hint.empty()) return hint;
  const auto has_member = [&](const char* structure) {
    const Symbol* symbol = find(generated_name(structure));
    return symbol != nullptr && symbol->type && std::ranges::count(*symbol->type->members, name, &Member::name) > 0;
  };
  if (has_member("Particle")) return fmt::format("; did you mean the particle's, as in 'p.{}'?", name);
  if (has_member("Params")) return fmt::format("; did you mean 'params.{}'?", name);
  if (std::ranges::binary_search(built_in_names(), name)) return {};
  std::vector<std::string> known = peek().text == "(" ? built_in_names() : split_words("time params viewport pointer");
  for (const Symbols& scope : scopes()) std::ranges::copy(std::views::keys(scope), std::back_inserter(known));
  // Generated constants are in capitals, and any short name is within a small edit distance of another.
  const bool may_be_generated = std::ranges::none_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
  const std::string hint = name.size() < 4 || may_be_generated ? "" : suggestion(name, known);
  return hint.ends_with('?') ? hint : "";
}

std::vector<ModuleParser::Declaration> ModuleParser::scan_declarations() {
  static const auto keywords = split_words("fn const struct alias var const_assert");
  std::vector<Declaration> declarations;
  for (skip_attributes(); peek().kind != Token::Kind::end; skip_attributes()) {
    if (accept(";")) continue;
    if (std::ranges::count(keywords, peek().text) == 0) expected("'fn', 'const', 'struct' or 'alias'");
    Declaration& declaration = declarations.emplace_back(Declaration{.first = position()});
    if (take().text != "const_assert") {
      declaration.name = declared_name().text;
      module_scope()[declaration.name] = {{.is_constant = true}};
      unresolved_.insert(declaration.name);
    }
    while (peek().kind != Token::Kind::end && peek().text != ";" && peek().text != "{") take();
    const std::size_t body = position();
    skip_brackets("{", "}");
    declaration.end = tokens_[declaration.first].text == "fn" ? body : position();
  }
  return declarations;
}

bool ModuleParser::dependencies_resolved(const Declaration& declaration) const {
  for (std::size_t at = declaration.first; at < declaration.end; ++at) {
    const std::string& text = tokens_[at].text;
    if (text != declaration.name && unresolved_.contains(text) && !is_member(tokens_, at) &&
        tokens_[at + 1].text != ":")
      return false;
  }
  return true;
}

std::vector<Member> ModuleParser::members_until(std::string_view close) {
  std::vector<Member> members;
  while (!accept(close)) {
    skip_attributes();
    const Token& name = declared_name();
    expect(":");
    members.push_back({name.text, type()});
    if (peek().text != close) expect(",");
  }
  return members;
}

void ModuleParser::read_global() {
  Symbols& globals = module_scope();
  if (accept("fn")) {
    FunctionDeclaration function{.name = declared_name().text};
    expect("(");
    function.signature.parameters = members_until(")");
    if (accept("->")) {
      skip_attributes();
      function.signature.result = type();
    }
    function.body = position();
    globals[function.name] = {.function = function.signature};
    functions_.push_back(std::move(function));
  } else if (accept("struct")) {
    const std::string& name = declared_name().text;
    expect("{");
    globals[name] = {.type = structure_of(name, members_until("}"))};
  } else if (accept("alias")) {
    const std::string& name = declared_name().text;
    expect("=");
    globals[name] = {.type = type()};
  } else {
    simple_statement();
    end_statement();
  }
}

}  // namespace mote::typing
