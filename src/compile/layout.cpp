#include "compile/layout.hpp"

#include <algorithm>
#include <set>

#include "base/math.hpp"

namespace mote {
namespace {

using Attribute = Layout::Attribute;

/// The attributes that a birth's position, velocity and spawn modules read or write.
std::set<std::string> used_by_motion(const Emitter& emitter, const std::vector<Attribute>& attributes) {
  Reads reads = reads_of(emitter.position);
  reads.add(reads_of(emitter.velocity));
  for (const Action& action : emitter.spawn) {
    for (const NamedValue& argument : action.arguments) reads.add(reads_of(argument.value));
    reads.add(reads_of(action.when.value_or(Value{})));
    for (const Attribute& attribute : attributes) {
      if (action.may_write(attribute.name) || (action.module && action.module->mentions.contains(attribute.name)))
        reads.attributes.insert(attribute.name);
    }
  }
  return reads.attributes;
}

/// Moves to `placed` every attribute that reads only what is `known`, until no more can go.
void place_ready(std::vector<Attribute>& waiting, std::set<std::string>& known, std::vector<Attribute>& placed) {
  const auto is_ready = [&](const Attribute& a) {
    return std::ranges::includes(known, reads_of(*a.initial).attributes);
  };
  for (auto next = std::ranges::find_if(waiting, is_ready); next != waiting.end();
       next = std::ranges::find_if(waiting, is_ready)) {
    known.insert(next->name);
    placed.push_back(*next);
    waiting.erase(next);
  }
}

void order_births(const Emitter& emitter, Layout& layout) {
  std::vector<Attribute> waiting{{"lifetime", &emitter.lifetime}};
  for (const NamedValue& attribute : emitter.attributes) waiting.push_back({attribute.name, &attribute.value});
  std::set<std::string> known{"id", "age"};
  place_ready(waiting, known, layout.attributes);
  layout.before_motion = layout.attributes.size();

  const std::set<std::string> needed_early = used_by_motion(emitter, waiting);
  known.insert({"position", "velocity"});
  place_ready(waiting, known, layout.attributes);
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

}  // namespace

Layout lay_out(const Emitter& emitter) {
  Layout layout;
  order_births(emitter, layout);
  std::set<std::string> derived{"id"};
  std::uint32_t words = 0;
  for (Attribute& attribute : layout.attributes) {
    const Reads reads = reads_of(*attribute.initial);
    const bool written = may_write(emitter.spawn, attribute.name) || may_write(emitter.update, attribute.name);
    if (!written && !reads.moment && std::ranges::includes(derived, reads.attributes)) {
      derived.insert(attribute.name);
    } else {
      attribute.word = words;
      words += width_of(attribute.initial->type);
    }
  }
  layout.arrays += divide_up(words, 4);
  return layout;
}

}  // namespace mote
