#include "compile/spin.hpp"

namespace mote {
namespace {

/// How a kind of draw represents its orientation.
struct Orientation {
  Type type;
  std::string_view identity;
  std::string_view integrator;
};

Orientation orientation_of(const Draw& draw) {
  if (draw.kind == Draw::Kind::mesh) return {Type::rgba, "vec4f(0.0, 0.0, 0.0, 1.0)", "spin_quaternion"};
  return {Type::number, "0.0", "spin_angle"};
}

std::string orientation_name(std::size_t draw) { return fmt::format("draw{}_orientation", draw); }

}  // namespace

std::vector<Packed> stored_spins(const Emitter& emitter) {
  std::vector<Packed> stored;
  for (std::size_t i = 0; i < emitter.draws.size(); ++i) {
    if (emitter.varying_spin(emitter.draws[i]) != nullptr)
      stored.push_back({orientation_name(i), orientation_of(emitter.draws[i]).type});
  }
  return stored;
}

void declare_spins(Code& code, ValueWriter& values, const Emitter& emitter) {
  for (const Packed& spin : stored_spins(emitter)) code.line("var<private> {}: {};", spin.name, wgsl_type(spin.type));
  for (std::size_t i = 0; i < emitter.draws.size(); ++i) {
    if (const Value* spin = emitter.varying_spin(emitter.draws[i]))
      values.declare(code, fmt::format("draw{}_spin", i), *spin);
  }
}

void declare_spin_integration(Code& code, const Emitter& emitter) {
  Code resets;
  Code updates;
  for (std::size_t i = 0; i < emitter.draws.size(); ++i) {
    if (emitter.varying_spin(emitter.draws[i]) == nullptr) continue;
    const Orientation orientation = orientation_of(emitter.draws[i]);
    resets.line("  {} = {};", orientation_name(i), orientation.identity);
    updates.line("  {0} = {1}({0}, draw{2}_spin(p), seconds);", orientation_name(i), orientation.integrator, i);
  }
  code.line("const INTEGRATES_SPIN = {};\n", !updates.text().empty());
  code.line("fn reset_spins() {{\n{}}}\n", resets.text());
  code.line("fn integrate_spins(p: Particle, seconds: f32) {{\n{}}}\n", updates.text());
}

void declare_accumulated_spin(Code& code, const Emitter& emitter, std::size_t draw) {
  const Orientation orientation = orientation_of(emitter.draws[draw]);
  code.line("fn accumulated_spin(p: Particle, attributes: RenderAttributes) -> {} {{", wgsl_type(orientation.type));
  if (emitter.varying_spin(emitter.draws[draw]) != nullptr) {
    code.line("  return {}({}, attributes.spin, -clock_steps_ago * STEP_SECONDS);\n}}\n", orientation.integrator,
              orientation_name(draw));
  } else {
    code.line("  return {}({}, attributes.spin, p.age);\n}}\n", orientation.integrator, orientation.identity);
  }
}

}  // namespace mote
