#include "compile/bounds.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "base/math.hpp"
#include "compile/render_attributes.hpp"
#include "wgsl/particles.hpp"

namespace mote {
namespace {

/// The largest absolute value of any component. It is infinite for an expression.
double max_magnitude(const Value& value) {
  if (value.form == Value::Form::expression) return infinity;
  if (value.form == Value::Form::product) {
    const double first = max_magnitude(value.parts[0]);
    const double second = max_magnitude(value.parts[1]);
    return std::isinf(first) || std::isinf(second) ? infinity : first * second;
  }
  double largest = 0;
  for (const double number : std::span(value.numbers).first(width_of(value.type)))
    largest = std::max(largest, std::abs(number));
  // A curve's last part is its input.
  const std::size_t parts = value.form == Value::Form::curve ? value.knots.size() : value.parts.size();
  for (const Value& part : std::span(value.parts).first(parts)) largest = std::max(largest, max_magnitude(part));
  return largest;
}

float radius_of(const Asset& asset) {
  if (asset.skin) return asset.skin->radius;
  float radius = 0;
  for (const Mesh::Vertex& vertex : asset.mesh->vertices)
    radius = std::max(radius, glm::length(to_glm(vertex.position)));
  return radius;
}

/// It is kept out of the code, so that changing it compiles nothing.
std::string uniform_number(ValueWriter& values, double number) {
  const auto finite = static_cast<float>(std::min<double>(number, wgsl::LARGE_FLOAT));
  return fmt::format("bitcast<f32>({})", values.add_identity(std::bit_cast<std::uint32_t>(finite)));
}

void write_draw_radius(Code& code, ValueWriter& values, const Emitter& emitter, std::size_t index) {
  const Draw& draw = emitter.draws[index];
  const std::vector<NamedValue> members = render_attributes_of(draw);
  const auto most = [&](std::string_view key) -> std::string {
    const auto member = std::ranges::find(members, key, &NamedValue::name);
    if (member == members.end()) return "0.0";
    if (!is_evaluated_for_bounds(key, member->value)) return uniform_number(values, max_magnitude(member->value));
    return fmt::format("largest_of(abs(vec3f({}(p))))", render_attribute_function(index, key));
  };
  const std::string size = most("size");
  std::string radius = size;
  if (draw.kind == Draw::Kind::billboard) {
    const std::string aspect = most("aspect");
    radius = fmt::format("{} * length(vec2f(1.0, {})) * (0.5 + {})", size, aspect, most("pivot"));
  } else if (draw.kind == Draw::Kind::mesh) {
    const std::string scale = most("scale");
    radius = fmt::format("{} * {} * {}", size, scale, uniform_number(values, radius_of(emitter.assets[draw.mesh])));
  }
  const std::string streak = draw.facing == Draw::Facing::stretch ? most("stretch") : "0.0";
  code.line("  radius = max(radius, {} * vec2f({}) + vec2f({} * length(p.velocity), 0.0));", radius,
            draw.size_in_pixels ? "0.0, 1.0" : "1.0, 0.0", streak);
}

}  // namespace

bool is_evaluated_for_bounds(std::string_view key, const Value& value) {
  constexpr auto keys = std::to_array<std::string_view>({"size", "aspect", "pivot", "stretch", "scale"});
  return std::ranges::count(keys, key) > 0 && std::isinf(max_magnitude(value));
}

bool bounds_read_inputs(const Emitter& emitter) {
  if (emitter.strand_length > 1) return true;
  return std::ranges::any_of(emitter.draws, [](const Draw& draw) {
    return std::ranges::any_of(render_attributes_of(draw), [](const NamedValue& member) {
      return is_evaluated_for_bounds(member.name, member.value) && reads_of(member.value).is_time_varying;
    });
  });
}

bool drawn_radius_varies(const Emitter& emitter) {
  return std::ranges::any_of(emitter.draws, [](const Draw& draw) {
    return std::ranges::any_of(render_attributes_of(draw), [](const NamedValue& member) {
      const Reads reads = reads_of(member.value);
      return is_evaluated_for_bounds(member.name, member.value) &&
             (reads.is_time_varying || reads.attributes.contains("age"));
    });
  });
}

void declare_drawn_radius(Code& code, ValueWriter& values, const Emitter& emitter) {
  code.line("fn drawn_radius(p: Particle) -> vec2f {{\n  var radius = vec2f();");
  for (std::size_t index = 0; index < emitter.draws.size(); ++index) {
    const Draw::Kind kind = emitter.draws[index].kind;
    if (kind != Draw::Kind::point && kind != Draw::Kind::sheet) write_draw_radius(code, values, emitter, index);
  }
  code.line("  return radius;\n}}\n");
}

}  // namespace mote
