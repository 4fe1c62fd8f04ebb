#include "compile/program.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/shaders.hpp"
#include "compile/behaviour.hpp"
#include "compile/layout.hpp"

namespace mote {
namespace {

constexpr std::string_view axes = "xyzw";

int width_of(const Layout::Attribute& attribute) { return width_of(attribute.initial->type); }

/// `p.spin`, or `p.tint.x`, `p.tint.y` and so on.
std::vector<std::string> components_of(const std::string& name, int width) {
  std::vector<std::string> components;
  for (const char axis : axes.substr(0, width)) {
    components.push_back(fmt::format("p.{}{}", member_name(name), width > 1 ? std::string{'.', axis} : ""));
  }
  return components;
}

void declare_types(Code& code, const Effect& effect, const Emitter& emitter) {
  code.line("struct Params {{");
  for (const ParamInfo& param : effect.params) {
    const std::string type = param.value.size() == 1 ? "f32" : fmt::format("vec{}f", param.value.size());
    code.line("  @align(16) {}: {},", member_name(param.name), type);
  }
  if (effect.params.empty()) code.line("  none: vec4f,");
  code.line("}}\n");
  code.line(
      "struct Particle {{\n  position: vec3f,\n  velocity: vec3f,\n  age: f32,\n  lifetime: f32,\n  id: u32,\n  alive: "
      "bool,");
  for (const NamedValue& attribute : emitter.attributes) {
    code.line("  {}: {},", member_name(attribute.name), wgsl_type(attribute.value.type));
  }
  code.line("}}\n");
}

void declare_loading(Code& code, ValueWriter& values, const Layout& layout) {
  for (const Layout::Attribute& attribute : layout.attributes) {
    if (!attribute.word) values.declare(code, initial_name(attribute.name), *attribute.initial);
  }
  code.line("fn load_attributes(particle: Particle, at: u32) -> Particle {{\n  var p = particle;");
  for (std::uint32_t array = fixed_arrays; array < layout.arrays; ++array) {
    code.line("  let stored{0} = bitcast<vec4f>(state[at + {0}u * BLOCK_SLOTS]);", array);
  }
  for (const Layout::Attribute& attribute : layout.attributes) {
    if (!attribute.word) {
      code.line("  p.{} = {}(p);", member_name(attribute.name), initial_name(attribute.name));
      continue;
    }
    std::uint32_t word = *attribute.word;
    for (const std::string& component : components_of(attribute.name, width_of(attribute))) {
      code.line("  {} = stored{}.{};", component, fixed_arrays + (word / 4), axes[word % 4]);
      ++word;
    }
  }
  code.line("  return p;\n}}\n");
}

void declare_storing(Code& code, const Layout& layout) {
  std::vector<std::string> words(std::size_t{4} * (layout.arrays - fixed_arrays), "0.0");
  std::vector<std::string> stored{"0.0"};
  std::vector<std::string> derived{"0.0"};
  for (const Layout::Attribute& attribute : layout.attributes) {
    const std::vector<std::string> components = components_of(attribute.name, width_of(attribute));
    if (attribute.word) std::ranges::copy(components, words.begin() + *attribute.word);
    // A lifetime may be infinite, so it is checked apart.
    if (attribute.name != "lifetime")
      std::ranges::copy(components, std::back_inserter(attribute.word ? stored : derived));
  }
  code.line("fn store_attributes(p: Particle, at: u32) {{");
  for (std::size_t word = 0; word < words.size(); word += 4) {
    code.line("  state[at + {}u * BLOCK_SLOTS] = bitcast<vec4u>(vec4f({}));", fixed_arrays + (word / 4),
              fmt::join(std::span(words).subspan(word, 4), ", "));
  }
  code.line("}}\n");
  code.line("fn stored_sum(p: Particle) -> f32 {{\n  return {};\n}}\n", fmt::join(stored, " + "));
  code.line("fn derived_sum(p: Particle) -> f32 {{\n  return {};\n}}\n", fmt::join(derived, " + "));
}

void declare_emission(Code& code, ValueWriter& values, const Emitter& emitter) {
  values.declare(code, "emitter_rate", emitter.rate);
  for (std::size_t i = 0; i < emitter.bursts.size(); ++i) {
    values.declare(code, fmt::format("burst{}_time", i), emitter.bursts[i].time);
    values.declare(code, fmt::format("burst{}_count", i), emitter.bursts[i].count);
  }
  code.line("const BURST_COUNT = {}u;\n", emitter.bursts.size());
  code.line("fn burst(index: u32) -> Burst {{\n  switch index {{");
  for (std::size_t i = 0; i < emitter.bursts.size(); ++i) {
    code.line("    case {0}u: {{ return Burst(burst{0}_time(Particle()), burst{0}_count(Particle())); }}", i);
  }
  code.line("    default: {{ return Burst(); }}\n  }}\n}}\n");
}

std::vector<std::string> declare_columns(Code& code, const Emitter& emitter) {
  std::vector<std::string> columns{"x", "y", "z", "vx", "vy", "vz", "age", "lifetime"};
  std::vector<std::string> cells{"p.position.x", "p.position.y", "p.position.z", "p.velocity.x",
                                 "p.velocity.y", "p.velocity.z", "p.age",        "p.lifetime"};
  for (const auto& [name, value] : emitter.attributes) {
    const int width = width_of(value.type);
    std::ranges::copy(components_of(name, width), std::back_inserter(cells));
    for (const char letter : (value.type == Type::vector ? axes : "rgba").substr(0, width)) {
      columns.push_back(width > 1 ? fmt::format("{}.{}", name, letter) : name);
    }
  }
  code.line("const COLUMN_COUNT = {}u;\n", columns.size());
  code.line("fn columns(p: Particle) -> array<f32, COLUMN_COUNT> {{\n  return array({});\n}}\n",
            fmt::join(cells, ", "));
  return columns;
}

Code declare_look(ValueWriter& values, const Draw& draw, std::size_t index) {
  const std::string name = fmt::format("draw{}", index);
  Code code;
  code.mark(draw.where);
  code.line("const IS_POINT = {};", draw.kind == Draw::Kind::point);
  code.line("const SIZE_IN_PIXELS = {};", draw.size_in_pixels);
  code.append(shape_of(draw));
  values.declare(code, name + "_size", draw.size);
  values.declare(code, name + "_color", draw.color);
  values.declare(code, name + "_opacity", draw.opacity);
  values.declare(code, name + "_layer", draw.layer);
  code.line("fn look_of(p: Particle) -> Look {{");
  code.line("  return Look({0}_color(p), {0}_opacity(p), {0}_size(p), {0}_layer(p) % {1}u);\n}}\n", name,
            std::max<std::size_t>(draw.textures.size(), 1));
  return code;
}

Code join(std::initializer_list<const Code*> pieces) {
  Code code;
  for (const Code* piece : pieces) code.append(*piece);
  return code;
}

}  // namespace

Program compile(const Effect& effect, const Emitter& emitter) {
  const Layout layout = lay_out(emitter);
  ValueWriter values(emitter.name);
  Program program{.arrays = layout.arrays};

  for (const Layout::Attribute& attribute : layout.attributes) {
    if (attribute.word) program.stored.push_back({attribute.name, width_of(attribute)});
  }

  Code loading;
  Code emission;
  Code behaviour;
  Code columns;
  declare_loading(loading, values, layout);
  declare_emission(emission, values, emitter);
  declare_storing(behaviour, layout);
  declare_behaviour(behaviour, values, emitter, layout);
  program.columns = declare_columns(columns, emitter);
  for (const Draw& draw : emitter.draws) program.looks.push_back(declare_look(values, draw, program.looks.size()));
  program.tunables = values.tunables();

  Code common;
  common.mark(emitter.where);
  common.line("const STEPS_PER_SECOND = {}.0f;", effect.steps_per_second);
  common.line("const STATE_ARRAYS = {}u;", layout.arrays);
  const bool age_is_set = may_write(emitter.update, "age");
  common.line("const AGE_IS_SET = {};", age_is_set);
  common.line("const DEATH_IS_FORESEEN = {};", !age_is_set && !may_write(emitter.update, "lifetime"));
  common.line("const TUNABLE_COUNT = {}u;\n", program.tunables.size());
  declare_types(common, effect, emitter);

  const auto finish = [&](Code code) {
    code.mark(emitter.where);
    return code;
  };
  program.plan = with_kernel(finish(join({&common, &emission})), "sim/plan.wgsl");
  program.step = with_kernel(finish(join({&common, &loading, &emission, &behaviour})), "sim/step.wgsl");
  program.export_rows = with_kernel(finish(join({&common, &loading, &columns})), "sim/export.wgsl");
  for (Code& look : program.looks) look = finish(join({&common, &loading, &look}));
  return program;
}

Code shape_of(const Draw& draw) {
  Code code;
  code.line("const SHAPE = {};", std::array{"SOFT", "DISC", "SQUARE"}.at(static_cast<std::size_t>(draw.shape)));
  code.line("const TEXTURED = {};\n", !draw.textures.empty());
  return code;
}

Code with_kernel(const Code& declarations, std::string_view path) {
  Code code = declarations;
  code.append(shader_source(path));
  return code;
}

}  // namespace mote
