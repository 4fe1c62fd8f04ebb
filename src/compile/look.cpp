#include "compile/look.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "compile/crowd.hpp"
#include "compile/packing.hpp"

namespace mote {
namespace {

template <class Enum>
std::string_view name_of(Enum value, std::initializer_list<std::string_view> names) {
  return std::data(names)[static_cast<std::size_t>(value)];
}

void declare_choices(Code& code, const Emitter& emitter, const Draw& draw) {
  code.line("const BLEND = {};", name_of(draw.blend, {"ADD", "ALPHA", "PREMULTIPLIED", "OPAQUE"}));
  code.line("const FACING = {};", name_of(draw.facing, {"CAMERA", "STRETCH", "AXIS", "NORMAL"}));
  code.line("const IS_LIT = {};", draw.lit);
  code.line("const HAS_SOFT_EDGES = {};", draw.has_soft_edges);
  const std::uint32_t frames = draw.frames.width * draw.frames.height;
  code.line("const FRAMES = {}u;", frames);
  code.line("const BLENDS_FRAMES = {};", frames > 1 && draw.blends_frames);
  const bool is_mesh = draw.kind == Draw::Kind::mesh;
  std::vector<std::string> numbers{"look.size", "look.opacity"};
  std::ranges::copy(components_of({"look.color", Type::rgba}), std::back_inserter(numbers));
  for (const auto& [name, value] : draw.details) {
    if (value.type != Type::count)
      std::ranges::copy(components_of({"look." + name, value.type}), std::back_inserter(numbers));
  }
  code.line("fn is_sound(look: Look) -> bool {{\n  return is_finite({});\n}}\n", fmt::join(numbers, " + "));
  code.line("const MESH = {}u;", draw.mesh);
  code.line("const MESH_VERTICES = {}u;\n", is_mesh ? emitter.assets[draw.mesh].mesh->vertices.size() : 0);
  code.line("fn strand_of(look: Look) -> u32 {{\n  return {};\n}}\n",
            draw.kind == Draw::Kind::ribbon ? "look.strand" : "0u");
}

}  // namespace

Code declare_look(ValueWriter& values, const Emitter& emitter, std::size_t index) {
  const Draw& draw = emitter.draws[index];
  std::vector<NamedValue> members{
      {"size", draw.size}, {"color", draw.color}, {"opacity", draw.opacity}, {"layer", draw.layer}};
  members.insert(members.end(), draw.details.begin(), draw.details.end());

  Code code;
  code.mark(draw.where);
  code.line("const IS_POINT = {};", draw.kind == Draw::Kind::point);
  code.line("const IS_RIBBON = {};", draw.kind == Draw::Kind::ribbon);
  code.line("const IS_JOINED = {};", draw.is_joined());
  if (emitter.weave) code.append(weave_constants(*emitter.weave));
  code.line("const SIZE_IN_PIXELS = {};", draw.size_in_pixels);
  code.append(shape_of(draw));
  if (!draw.is_plain()) declare_choices(code, emitter, draw);
  code.line("struct Look {{");
  for (const auto& [name, value] : members) code.line("  {}: {},", name, wgsl_type(value.type));
  code.line("}}\n");
  for (const auto& [name, value] : members) values.declare(code, fmt::format("draw{}_{}", index, name), value);
  code.line("fn look_of(p: Particle) -> Look {{\n  var look = Look();");
  for (const NamedValue& member : members) code.line("  look.{1} = draw{0}_{1}(p);", index, member.name);
  code.line("  look.layer %= {}u;\n  return look;\n}}\n", std::max<std::size_t>(draw.textures.size(), 1));
  return code;
}

Code shape_of(const Draw& draw) {
  Code code;
  code.line("const SHAPE = {};", name_of(draw.shape, {"SOFT", "DISC", "SQUARE"}));
  code.line("const TEXTURED = {};\n", !draw.textures.empty());
  return code;
}

}  // namespace mote
