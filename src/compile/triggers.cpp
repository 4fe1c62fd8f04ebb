#include "compile/triggers.hpp"

namespace mote {
namespace {

std::string_view name_of(Trigger::On on) {
  return std::array{"BIRTH", "DEATH", "COLLISION", "LIFE"}.at(static_cast<std::size_t>(on));
}

}  // namespace

std::uint32_t record_vectors(const Emitter& child) { return 1 + vectors_for(inherited_by(child)); }

void declare_triggers(Code& code, ValueWriter& values, std::span<const Trigger* const> triggers) {
  Code on;
  Code conditions;
  Code rate;
  for (std::size_t i = 0; i < triggers.size(); ++i) {
    const Trigger& trigger = *triggers[i];
    values.declare(code, fmt::format("trigger{}_when", i), trigger.when);
    values.declare(code, fmt::format("trigger{}_rate", i), trigger.rate);
    on.line("    case {}u: {{ return {}; }}", i, name_of(trigger.on));
    conditions.line("    case {0}u: {{ return trigger{0}_when(p); }}", i);
    rate.line("    case {0}u: {{ return trigger{0}_rate(p); }}", i);
  }
  code.line("const TRIGGER_COUNT = {}u;\n", triggers.size());
  declare_switch(code, "trigger_on(index: u32)", "u32", on);
  declare_switch(code, "trigger_condition(index: u32, p: Particle)", "bool", conditions);
  declare_switch(code, "trigger_rate(index: u32, p: Particle)", "f32", rate);
}

void declare_inherited_stores(Code& code, const Emitter& child) {
  std::vector<Packed> inherited = inherited_by(child);
  for (Packed& value : inherited) {
    if (value.name.starts_with("parent.")) value.name.replace(0, value.name.find('.'), "p");
  }
  code.line("const TRIGGER_ON = {};", name_of(child.required_trigger().on));
  code.line("const CHILD_IS_LOCAL = {};", child.is_local);
  code.line("const CHILD_RECORD_VECTORS = {}u;\n", record_vectors(child));
  code.line("fn write_inherited(p: Particle, at: u32) {{");
  write_stores(code, inherited, {.buffer = "event_queue", .first = 1});
  code.line("}}\n");
}

void declare_inheritance(Code& code, const Emitter& child) {
  code.line("const RECORD_VECTORS = {}u;\n", record_vectors(child));
  code.line("fn load_inherited(at: u32) {{");
  write_loads(code, inherited_by(child), {.buffer = "event_queue", .first = 1});
  code.line("}}\n");
}

}  // namespace mote
