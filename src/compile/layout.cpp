#include "compile/layout.hpp"

#include <algorithm>
#include <set>

#include "compile/spin.hpp"

namespace mote {
namespace {

using Attribute = Layout::Attribute;

/// The attributes that a birth's position, velocity and spawn modules read or write.
std::set<std::string> used_by_motion(const Emitter& emitter, const std::vector<Attribute>& attributes) {
  Reads reads = reads_of(emitter.position);
  reads.add(reads_of(emitter.velocity));
  if (emitter.inherit_velocity) reads.add(reads_of(*emitter.inherit_velocity));
  reads.add(reads_of(emitter.spawn));
  for (const ModuleCall& call : emitter.spawn) {
    for (const Attribute& attribute : attributes) {
      if (call.may_write(attribute.name) || call.may_read(attribute.name)) reads.attributes.insert(attribute.name);
    }
  }
  return reads.attributes;
}

/// A topological sort: moves to `sorted` every attribute that reads only what is `known`, until none is left that does.
void append_ready(std::vector<Attribute>& waiting, std::set<std::string>& known, std::vector<Attribute>& sorted) {
  const auto is_ready = [&](const Attribute& a) {
    return std::ranges::includes(known, reads_of(*a.initial).attributes);
  };
  for (auto next = std::ranges::find_if(waiting, is_ready); next != waiting.end();
       next = std::ranges::find_if(waiting, is_ready)) {
    known.insert(next->name);
    sorted.push_back(*next);
    waiting.erase(next);
  }
}

void order_initialisers(const Emitter& emitter, Layout& layout) {
  std::vector<Attribute> waiting{{"lifetime", &emitter.lifetime}};
  for (const NamedValue& attribute : emitter.attributes) waiting.push_back({attribute.name, &attribute.value});
  std::set<std::string> known{"id", "age"};
  for (const Variable& input : emitter.birth_inputs) {
    if (!input.name.starts_with("shape.")) known.insert(input.name);
  }
  append_ready(waiting, known, layout.attributes);
  layout.before_motion = layout.attributes.size();

  const std::set<std::string> needed_early = used_by_motion(emitter, waiting);
  known.insert({"position", "velocity", "shape.normal", "shape.color", "shape.grid"});
  append_ready(waiting, known, layout.attributes);
  if (!waiting.empty()) {
    fail(waiting[0].initial->where, "'{}' depends on itself at birth (a curve without 'by' reads the lifetime)",
         waiting[0].name);
  }
  for (const Attribute& late : std::span(layout.attributes).subspan(layout.before_motion)) {
    if (needed_early.contains(late.name)) {
      fail(late.initial->where, "'{}' depends on the birth's position or velocity, and they depend on it", late.name);
    }
  }
}

/// Whether it is "p.position" or "parent.position", and so must follow a shift of the origin.
bool is_copy_of_position(const Value& value) {
  const std::vector<Token>& tokens = value.expression.tokens;
  return value.type == Type::vector && tokens.size() == 3 && tokens[2].text == "position" && tokens[0].text != "params";
}

Reads reads_after_birth(const Emitter& emitter) {
  Reads reads = reads_of(emitter.update);
  for (const Draw& draw : emitter.draws) reads.add(reads_of(draw));
  // A sub-emitter's morph targets are placed where its parent was.
  if (emitter.trigger && emitter.morphs() > 0) reads.attributes.insert("parent.position");
  return reads;
}

std::vector<Packed> birth_inputs_among(const Reads& reads, const Emitter& emitter) {
  std::vector<Packed> birth_inputs;
  for (const Variable& input : emitter.birth_inputs) {
    if (reads.attributes.contains(input.name)) birth_inputs.push_back({input.name, type_of(input)});
  }
  return birth_inputs;
}

void add_unmorphed(std::vector<Packed>& stored) {
  const auto has = [&](std::string_view name) { return std::ranges::count(stored, name, &Packed::name) > 0; };
  if (has("shape.color")) stored.push_back({"unmorphed.color", Type::rgba});
  if (has("shape.normal")) stored.push_back({"unmorphed.normal", Type::vector});
  stored.insert(
      stored.end(),
      {{"unmorphed.position", Type::vector}, {"unmorphed.velocity", Type::vector}, {"unmorphed.sample", Type::count}});
}

}  // namespace

bool are_attributes_fixed(const Emitter& emitter, const Layout& layout) {
  return std::ranges::all_of(layout.stored, [&](const Packed& value) {
    if (value.is_position) return false;
    if (value.name.starts_with("p.")) return !may_write(emitter.update, value.name.substr(2));
    const auto mentions = [&](const ModuleCall& call) {
      return call.module && call.module->birth_inputs.contains(value.name);
    };
    return std::ranges::count(emitter.birth_inputs, value.name, &Variable::name) > 0 &&
           std::ranges::none_of(emitter.update, mentions);
  });
}

Type type_of(const Variable& input) {
  if (input.name == "parent.id") return Type::count;
  return std::array{Type::number, Type::vector, Type::vector, Type::rgba}.at(input.width - 1);
}

std::vector<Packed> inherited_by(const Emitter& emitter) {
  Reads reads = reads_after_birth(emitter);
  reads.add(reads_of(emitter.spawn));
  for (const Value* value : {&emitter.lifetime, &emitter.position, &emitter.velocity}) reads.add(reads_of(*value));
  for (const NamedValue& attribute : emitter.attributes) reads.add(reads_of(attribute.value));
  if (emitter.inherit_velocity) {
    reads.add(reads_of(*emitter.inherit_velocity));
    reads.attributes.insert("parent.velocity");
  }
  if (emitter.has_ribbons()) reads.attributes.insert("parent.id");
  std::erase_if(reads.attributes,
                [](const std::string& name) { return name == "parent.position" || name.starts_with("shape."); });
  return birth_inputs_among(reads, emitter);
}

Layout compute_layout(const Emitter& emitter) {
  Layout layout;
  order_initialisers(emitter, layout);
  std::set<std::string> derived{"id"};
  std::uint32_t words = 0;
  for (Attribute& attribute : layout.attributes) {
    const Reads reads = reads_of(*attribute.initial);
    const bool written = may_write(emitter.spawn, attribute.name) || may_write(emitter.update, attribute.name);
    if (!written && !reads.is_time_varying && std::ranges::includes(derived, reads.attributes)) {
      derived.insert(attribute.name);
    } else {
      attribute.word = words;
      words += width_of(attribute.initial->type);
      layout.stored.push_back(
          {"p." + attribute.name, attribute.initial->type, is_copy_of_position(*attribute.initial)});
    }
  }
  for (Packed input : birth_inputs_among(reads_after_birth(emitter), emitter)) {
    input.is_position = input.name == "parent.position";
    layout.stored.push_back(std::move(input));
  }
  if (emitter.morphs() > 0) add_unmorphed(layout.stored);
  if (emitter.has_ribbons()) layout.stored.push_back({"ribbon_id", Type::count});
  if (const SolverInfo* solver = emitter.solver_info()) {
    for (const char component : std::string_view("xyzw").substr(0, solver->state_words))
      layout.stored.push_back({fmt::format("solver_state.{}", component), Type::count});
  }
  if (emitter.has_colliders() || emitter.solver() != nullptr)
    layout.stored.insert(layout.stored.end(), {{"last_bounce.start", Type::vector, true}, {"last_bounce.steps_ago"}});
  std::ranges::copy(stored_spins(emitter), std::back_inserter(layout.stored));
  layout.arrays += vectors_for(layout.stored);
  return layout;
}

}  // namespace mote
