#include "compile/render_attributes.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <numbers>

#include "asset/mesh_properties.hpp"
#include "compile/bounds.hpp"
#include "compile/grid_topology.hpp"
#include "compile/packing.hpp"
#include "compile/spin.hpp"

namespace mote {
namespace {

template <class Enum>
std::string_view name_of(Enum value, std::initializer_list<std::string_view> names) {
  return std::data(names)[static_cast<std::size_t>(value)];
}

/// Only billboards and points come in such numbers that a key which the file leaves out must cost nothing.
bool is_default(const Draw& draw, const std::string& name, const Value& value) {
  return (draw.kind == Draw::Kind::billboard || draw.kind == Draw::Kind::point) &&
         value.form == Value::Form::constant && !draw.gives(name) &&
         std::ranges::count(draw.attributes, name, &NamedValue::name) > 0;
}

/// WGSL for the width and height of the sprite that stands for a particle in shadows and emitted light.
std::string silhouette_size(ValueWriter& values, const Emitter& emitter, const Draw& draw) {
  if (!draw.casts_shadow && !draw.gives("emits_light")) return "vec2f()";
  if (draw.kind == Draw::Kind::mesh) {
    // As a disc of that area.
    const double diameter = projected_size(*emitter.assets[draw.mesh].mesh) * 2 * std::numbers::inv_sqrtpi;
    return fmt::format(
        "vec2f(attributes.size * sqrt(dot(abs(attributes.scale), abs(attributes.scale.yzx)) / 3.0) * "
        "bitcast<f32>({}))",
        values.add_identity(std::bit_cast<std::uint32_t>(static_cast<float>(diameter))));
  }
  if (draw.kind != Draw::Kind::billboard) return "vec2f(attributes.size)";
  return "attributes.size * vec2f(1.0, attributes.aspect)";
}

void declare_mesh_constants(Code& code, const Emitter& emitter, const Draw& draw) {
  const Asset* asset = draw.kind == Draw::Kind::mesh ? &emitter.assets[draw.mesh] : nullptr;
  const Mesh* mesh = asset != nullptr ? asset->mesh.get() : nullptr;
  const bool is_animated = mesh != nullptr && asset->skin;
  const bool is_solid = mesh != nullptr && !is_animated && draw.blend == Draw::Blend::opaque && draw.textures.empty() &&
                        !draw.has_material() &&
                        std::ranges::all_of(mesh->colors, [](const Rgba8& c) { return c[3] == 255; });
  code.line("const MESH_ASSET = {}u;", draw.mesh);
  code.line("const MESH_IS_ANIMATED = {};", is_animated);
  code.line("const HAS_MESH_TEXTURES = {};", draw.has_mesh_textures);
  code.line("const MESH_IS_INSIDE_OUT = {};", mesh != nullptr && draw.occludes() && is_inside_out(*mesh));
  code.line("const CLOSED_MESH_RADIUS = {}f;", is_solid ? closed_radius(*mesh) : 0);
  code.line("const MESH_VERTICES = {}u;\n", mesh != nullptr ? mesh->vertices.size() : 0);
}

void declare_draw_constants(Code& code, ValueWriter& values, const Emitter& emitter, const Draw& draw) {
  code.line("const BLEND = {};", name_of(draw.blend, {"ADD", "ALPHA", "PREMULTIPLIED", "OPAQUE", "DISTORT"}));
  code.line("const FACING = {};", name_of(draw.facing, {"CAMERA", "STRETCH", "AXIS", "NORMAL"}));
  code.line("const IS_LIT = {};", draw.lit);
  code.line("const OCCLUDES = {};", draw.occludes());
  code.line("const CASTS_SHADOW = {};", draw.casts_shadow);
  code.line("const EMITS_LIGHT = {};", draw.gives("emits_light"));
  code.line("const SCATTERS = {};", draw.gives("scattering"));
  code.line("const SHEET_COLUMNS = {}u;",
            draw.kind == Draw::Kind::sheet && emitter.topology ? emitter.topology->columns : 1);
  code.line("const TUMBLES = {};", draw.gives("tilt") || draw.gives("tumble"));
  const auto normal = std::ranges::find(draw.attributes, "normal", &NamedValue::name);
  code.line("const NORMAL_VARIES = {};", normal != draw.attributes.end() && emitter.varies_in_life(normal->value));
  code.line("const FRAMES = {}u;", draw.frames.width * draw.frames.height);
  std::vector<std::string> numbers{"attributes.size", "attributes.opacity"};
  std::ranges::copy(components_of({"attributes.color", Type::rgba}), std::back_inserter(numbers));
  for (const auto& [name, value] : draw.attributes) {
    if (value.type != Type::count && value.type != Type::condition)
      std::ranges::copy(components_of({"attributes." + name, value.type}), std::back_inserter(numbers));
  }
  code.line("fn all_finite(attributes: RenderAttributes) -> bool {{\n  return is_finite({});\n}}\n",
            fmt::join(numbers, " + "));
  declare_mesh_constants(code, emitter, draw);
  code.line("fn silhouette_size(attributes: RenderAttributes) -> vec2f {{\n  return {};\n}}\n",
            silhouette_size(values, emitter, draw));
  code.line("fn stretch_of(attributes: RenderAttributes) -> f32 {{\n  return {};\n}}\n",
            draw.facing == Draw::Facing::stretch ? "attributes.stretch" : "0.0");
  code.line("fn strand_of(attributes: RenderAttributes) -> u32 {{\n  return {};\n}}\n",
            draw.kind == Draw::Kind::ribbon ? "attributes.strand" : "0u");
}

}  // namespace

std::vector<NamedValue> render_attributes_of(const Draw& draw) {
  std::vector<NamedValue> members{
      {"size", draw.size}, {"color", draw.color}, {"opacity", draw.opacity}, {"layer", draw.layer}};
  members.insert(members.end(), draw.attributes.begin(), draw.attributes.end());
  return members;
}

std::string render_attribute_function(std::size_t draw, std::string_view key) {
  return fmt::format("draw{}_{}", draw, key);
}

Code declare_render_attributes(Code& extents, ValueWriter& values, const Emitter& emitter, std::size_t index) {
  const Draw& draw = emitter.draws[index];
  const std::vector<NamedValue> members = render_attributes_of(draw);
  Code code;
  code.mark(draw.where);
  code.line("const IS_POINT = {};", draw.kind == Draw::Kind::point);
  code.line("const IS_RIBBON = {};", draw.kind == Draw::Kind::ribbon);
  code.line("const IS_SHEET = {};", draw.kind == Draw::Kind::sheet);
  code.line("const IS_LIQUID = {};", draw.kind == Draw::Kind::liquid);
  code.line("const IS_JOINED = {};", draw.is_joined());
  if (emitter.topology) code.append(topology_constants(*emitter.topology));
  code.line("const SIZE_IN_PIXELS = {};", draw.size_in_pixels);
  declare_draw_constants(code, values, emitter, draw);
  code.line("struct RenderAttributes {{");
  for (const auto& [name, value] : members) code.line("  {}: {},", name, wgsl_type(value.type));
  code.line("}}\n");
  for (const auto& [name, value] : members) {
    if (name == "spin") declare_accumulated_spin(code, emitter, index);
    const std::string function = render_attribute_function(index, name);
    if (is_default(draw, name, value)) {
      // As a literal, so that the compiler removes what depends on it.
      code.line("fn {}(p: Particle) -> {} {{\n  return {};\n}}\n", function, wgsl_type(value.type),
                wgsl_literal(value));
    } else if (name != "spin" || emitter.varying_spin(draw) == nullptr) {
      // A varying spin is declared already, since the step uses it too.
      values.declare(is_evaluated_for_bounds(name, value) ? extents : code, function, value);
    }
  }
  code.line("fn render_attributes_of(p: Particle) -> RenderAttributes {{\n  var attributes = RenderAttributes();");
  for (const NamedValue& member : members) code.line("  attributes.{1} = draw{0}_{1}(p);", index, member.name);
  code.line("  attributes.layer %= {}u;\n  return attributes;\n}}\n", std::max<std::size_t>(draw.textures.size(), 1));
  return code;
}

}  // namespace mote
