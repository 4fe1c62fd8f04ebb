#include "effect/strands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "base/failure.hpp"

namespace mote {
namespace {

constexpr double max_strand_length = 65536;

}  // namespace

void declare_strands(Emitter& emitter, const ModuleCall& call, ValueReader& values) {
  const std::string& name = call.module->name;
  const std::string& key = call.module->strand_length_key;
  const Value& length = *call.argument(key);
  if (emitter.strand_length > 1) fail(call.where, "another module places this emitter's strands already");
  if (length.form != Value::Form::constant) fail(length.where, "'{}' must be a constant, since it sizes memory", key);
  if (length.numbers[0] < 2 || length.numbers[0] > max_strand_length)
    fail(call.where, "'{}' must be from 2 to {}", key, max_strand_length);
  const auto own = std::ranges::find(emitter.attributes, "along", &NamedValue::name);
  if (own != emitter.attributes.end())
    fail(call.where, "'{}' sets the attribute 'along', so give the emitter's own another name", name);

  emitter.strand_length = static_cast<std::uint32_t>(length.numbers[0]);
  const std::string along = fmt::format("f32(p.id % {}u) / {}.0", emitter.strand_length, emitter.strand_length - 1);
  emitter.attributes.push_back({"along", values.implied(along, Type::number, call.where)});
  values.scope.attributes.push_back({"along"});
}

void imply_strand_defaults(Emitter& emitter, const ValueReader& values) {
  if (const auto morph = std::ranges::find_if(emitter.update, &ModuleCall::is_morph); morph != emitter.update.end())
    fail(morph->where, "strands cannot morph, since they are placed again when they are drawn");
  for (Draw& draw : emitter.draws) {
    if (draw.kind == Draw::Kind::ribbon && !draw.gives("along"))
      draw.attribute("along") = values.implied("p.along", Type::number, draw.where);
  }
}

}  // namespace mote
