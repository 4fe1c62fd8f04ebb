#include "compile/material_code.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/failure.hpp"
#include "base/math.hpp"
#include "compile/behaviour.hpp"
#include "wgsl/records.hpp"

namespace mote {
namespace {

// In tokens: what a `set` counts as, and about three built-in modules.
constexpr std::size_t set_size = 150;
constexpr std::size_t max_unrolled_size = 500;

// Stands for the material's name until its hash is known.
constexpr std::string_view placeholder = "material_########";

std::string material_name(std::uint32_t id) { return fmt::format("material_{:08x}", id); }

Token text_token(std::string text, const Location& where) {
  return {.kind = Token::Kind::symbol, .text = std::move(text), .lead = " ", .where = where};
}

Value expression_of(std::vector<Token> tokens, int width, Type type, const Location& where) {
  return {.form = Value::Form::expression,
          .type = type,
          .where = where,
          .expression = {.tokens = std::move(tokens), .width = width}};
}

/// Splits values into what is evaluated for each particle, and what is left for each pixel.
class VaryingWriter {
public:
  VaryingWriter(Code& code, ValueWriter& values, std::size_t draw) : code_(code), values_(values), draw_(draw) {}

  /// The same value, which reads nothing but constants, varyings and the surface. `name` seeds its random numbers.
  Value per_pixel_part(const std::string& name, Value value) {
    if (value.form == Value::Form::constant) return value;
    if (!reads_of(value).is_per_pixel) {
      return expression_of({text_token(add_varying(name, value), value.where)}, width_of(value.type), value.type,
                           value.where);
    }
    if (value.form == Value::Form::expression) return with_inputs_replaced(name, value);
    if (value.form == Value::Form::range) {
      // Only the particle has random numbers.
      value.form = Value::Form::curve;
      value.knots = {0, 1};
      value.parts.push_back({.form = Value::Form::range,
                             .where = value.where,
                             .parts = {constant(Type::number, {0}), constant(Type::number, {1})}});
    }
    for (std::size_t i = 0; i < value.parts.size(); ++i)
      value.parts[i] = per_pixel_part(fmt::format("{}_part{}", name, i), value.parts[i]);
    return value;
  }

  /// WGSL that reads the value in a pixel. Varyings are all floats, so that a ribbon can interpolate them.
  std::string add_varying(const std::string& name, const Value& value) {
    const std::string function = fmt::format("draw{}_{}_varying", draw_, name);
    values_.declare(code_, function, value);
    const int width = width_of(value.type);
    std::vector<std::string> reads;
    for (int i = 0; i < width; ++i) {
      reads.push_back(fmt::format("material_varying({}u)[{}]", components_.size() / 4, components_.size() % 4));
      components_.push_back(width == 1 ? fmt::format("f32({}(p))", function) : fmt::format("{}(p)[{}]", function, i));
    }
    if (vectors() > wgsl::MAX_VARYINGS) {
      fail(value.where, "a material is limited to {} numbers that depend on the particle, the time or params",
           4 * wgsl::MAX_VARYINGS);
    }
    if (value.type == Type::condition) return fmt::format("({} > 0.5)", reads[0]);
    if (value.type == Type::count) return fmt::format("round({})", reads[0]);
    return fmt::format("{}({})", wgsl_type(value.type), fmt::join(reads, ", "));
  }

  [[nodiscard]] std::uint32_t vectors() const { return static_cast<std::uint32_t>(divide_up(components_.size(), 4)); }

  void declare_evaluation() {
    components_.resize(std::size_t{4} * vectors(), "0.0");
    code_.line("fn material_varyings(p: Particle) -> array<vec4f, MAX_VARYINGS> {{");
    code_.line("  var varyings = array<vec4f, MAX_VARYINGS>();");
    for (std::size_t i = 0; i < vectors(); ++i)
      code_.line("  varyings[{}] = vec4f({});", i, fmt::join(std::span(components_).subspan(4 * i, 4), ", "));
    code_.line("  return varyings;\n}}\n");
  }

private:
  std::string add_input(const std::string& name, std::vector<Token> tokens, const typing::DataType& type) {
    const Location where = tokens.front().where;
    if (type.scalar == typing::Scalar::u32) {
      // A float holds only half of an id.
      const auto half = [&](const char* part, const char* operation) {
        std::vector<Token> masked = tokens;
        masked.push_back(text_token(operation, where));
        return add_varying(name + part, expression_of(std::move(masked), 1, Type::count, where));
      };
      const std::string high = half("_high", ">> 16u");
      return fmt::format("((u32({}) << 16u) | u32({}))", high, half("_low", "& 0xffffu"));
    }
    const Type own = type.scalar == typing::Scalar::boolean ? Type::condition : type_of({"", type.width});
    return add_varying(name, expression_of(std::move(tokens), type.width, own, where)) + (type.width == 2 ? ".xy" : "");
  }

  Value with_inputs_replaced(const std::string& name, const Value& value) {
    const std::vector<Token>& tokens = value.expression.tokens;
    std::vector<Token> replaced;
    auto input = value.expression.inputs.begin();
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      Token& token = replaced.emplace_back(tokens[at]);
      if (token.text == "surface" && !is_member(tokens, at)) token.text = "p";
      if (input == value.expression.inputs.end() || input->first != at) continue;
      const std::span own = std::span(tokens).subspan(at, input->count);
      std::string text;
      for (const Token& part : own) text += part.text;
      auto known = known_inputs_.find(text);
      if (known == known_inputs_.end() || text.starts_with("random")) {
        const auto ordinal = input - value.expression.inputs.begin();
        const std::string read =
            add_input(fmt::format("{}_input{}", name, ordinal), {own.begin(), own.end()}, input->type);
        known = known_inputs_.insert_or_assign(text, read).first;
      }
      token.text = known->second;
      at += input++->count - 1;
    }
    return expression_of(std::move(replaced), value.expression.width, value.type, value.where);
  }

  Code& code_;
  ValueWriter& values_;
  std::size_t draw_;
  std::vector<std::string> components_;
  std::map<std::string, std::string> known_inputs_;
};

bool reads_time(const ModuleCall& call) {
  return call.module && std::ranges::count(call.module->tokens, "time", &Token::text) > 0;
}

/// Declares the functions of a call's arguments, and returns its statements.
Code write_call(Code& code, ValueWriter& constants, VaryingWriter& varyings, const ModuleCall& call,
                std::size_t index) {
  const auto term = [&](std::string_view key, const Value& value) {
    const std::string name = fmt::format("material{}_{}", index, key);
    const std::string function = fmt::format("{}_{}", placeholder, name);
    constants.declare(code, function, varyings.per_pixel_part(name, value));
    return function + "(p)";
  };
  std::vector<std::string> arguments;
  for (const auto& [key, value] : call.arguments) {
    const Module::Key* declared = call.module ? &call.module->keys[arguments.size()] : nullptr;
    // Textures and defaults have no place in the file. As literals, they cost a pixel no load.
    const bool is_literal = value.form == Value::Form::constant && !value.where.source;
    const bool is_vec2 = declared != nullptr ? declared->is_vec2 : key == "uv";
    arguments.push_back((is_literal ? wgsl_literal(value) : term(key, value)) + (is_vec2 ? ".xy" : ""));
  }
  Code statements;
  statements.mark(call.where);
  statements.line("  {}{{", call.when ? fmt::format("if {} ", term("when", *call.when)) : "");
  if (call.module) {
    arguments.insert(arguments.begin(), "p");
    statements.line("    p = {}({});",
                    qualified_name(fmt::format("{}_{}", call.module->name, placeholder), call.module->name),
                    fmt::join(arguments, ", "));
  } else {
    for (std::size_t i = 0; i < arguments.size(); ++i) statements.line("    let value{} = {};", i, arguments[i]);
    for (std::size_t i = 0; i < arguments.size(); ++i)
      statements.line("    p.{} = value{};", call.arguments[i].name, i);
  }
  statements.line("  }}");
  return statements;
}

Code write_material(ValueWriter& constants, VaryingWriter& varyings, const Draw& draw) {
  Code code;
  Code body;
  if (std::ranges::any_of(draw.material, reads_time)) {
    const Value time = expression_of({text_token("time", draw.where)}, 1, Type::number, draw.where);
    body.line("  time = {};", varyings.add_varying("time", time));
  }
  std::set<const Module*> declared;
  for (std::size_t i = 0; i < draw.material.size(); ++i) {
    const ModuleCall& call = draw.material[i];
    if (call.module && declared.insert(call.module.get()).second)
      declare_module(code, *call.module, fmt::format("{}_{}", call.module->name, placeholder));
    body.append(write_call(code, constants, varyings, call, i));
  }
  code.line("fn {}(start: Surface) -> Surface {{\n  var p = start;", placeholder);
  code.append(body);
  code.line("  return p;\n}}\n");
  return code;
}

}  // namespace

MaterialCode compile_material(Code& code, ValueWriter& values, const Draw& draw, std::size_t index) {
  ValueWriter constants = ValueWriter::per_pixel();
  VaryingWriter varyings(code, values, index);
  MaterialCode material;
  if (!draw.material.empty()) {
    material.per_pixel = write_material(constants, varyings, draw);
    material.id = (hash_of(material.per_pixel.text()) & ~wgsl::MOVES_UV) | wgsl::HAS_MODULES |
                  (may_write(draw.material, "uv") ? wgsl::MOVES_UV : 0);
    material.per_pixel.overwrite(placeholder, material_name(material.id));
    for (const ModuleCall& call : draw.material) material.size += call.module ? call.module->tokens.size() : set_size;
    material.varyings = varyings.vectors();
    material.constants = static_cast<std::uint32_t>(constants.tunables().size());
  }
  varyings.declare_evaluation();
  code.line("const MATERIAL_ID = {:#x}u;", material.id);
  code.line("const VARYING_VECTORS = {}u;", material.varyings);
  code.line("const CONSTANT_VECTORS = {}u;", material.constants);
  code.line("const FIRST_MATERIAL_TUNABLE = {}u;\n",
            material.constants > 0 ? values.add_tunables(constants.tunables(), draw.where) : 0);
  return material;
}

Code declare_materials(std::span<const std::shared_ptr<const MaterialCode>> materials) {
  Code code;
  Code cases;
  Code uv_cases;
  std::size_t size = 0;
  for (const auto& material : materials) {
    size += material->size;
    code.append(material->per_pixel);
    const std::string line =
        fmt::format("    case {:#x}u: {{ return {}(surface); }}", material->id, material_name(material->id));
    cases.line("{}", line);
    if ((material->id & wgsl::MOVES_UV) != 0) uv_cases.line("{}", line);
  }
  code.line("const HAS_SMALL_MATERIALS = {};", materials.size() <= 1 && size <= max_unrolled_size);
  code.line("const MATERIAL_OF_ALL = {:#x}u;", materials.size() == 1 ? materials[0]->id : 0);
  declare_switch(code, "run_material(index: u32, surface: Surface)", "Surface", cases);
  declare_switch(code, "run_material_for_uv(index: u32, surface: Surface)", "Surface", uv_cases);
  return code;
}

}  // namespace mote
