#include "effect/animation.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <glm/geometric.hpp>

#include "base/math.hpp"
#include "effect/shader_functions.hpp"
#include "mote/curve.hpp"

namespace mote {
namespace {

glm::vec4 evaluate_value(const Value& value, const CpuInputs& inputs);

/// Only the points around the input matter, so the others are not evaluated.
glm::vec4 evaluate_curve(const Value& curve, const CpuInputs& inputs) {
  constexpr std::size_t window = 4;
  const float x = evaluate_value(curve.parts.back(), inputs).x;
  const auto next = std::ranges::upper_bound(curve.knots, x, {}, [](double knot) { return static_cast<float>(knot); });
  const auto end = static_cast<std::size_t>(next - curve.knots.begin());
  const std::size_t reach = curve.ease == Ease::smooth ? 2 : 1;
  const std::size_t first = std::max(end, reach) - reach;
  const std::size_t count = std::min(end + reach, curve.knots.size()) - first;
  std::array<float, window> knots{};
  std::array<std::array<float, window>, 4> components{};
  for (std::size_t i = 0; i < count; ++i) {
    knots.at(i) = static_cast<float>(curve.knots[first + i]);
    const glm::vec4 point = evaluate_value(curve.parts[first + i], inputs);
    for (int c = 0; c < 4; ++c) components.at(c).at(i) = point[c];
  }
  glm::vec4 result(0);
  for (int c = 0; c < width_of(curve.type); ++c)
    result[c] = sample_curve(curve.ease, std::span(knots).first(count), std::span(components.at(c)).first(count), x);
  return result;
}

/// As the code of compile/values.cpp does. The reader admits no ranges here.
glm::vec4 evaluate_value(const Value& value, const CpuInputs& inputs) {
  glm::vec4 result(value.numbers[0], value.numbers[1], value.numbers[2], value.numbers[3]);
  if (value.form == Value::Form::curve) return evaluate_curve(value, inputs);
  if (value.form == Value::Form::expression) {
    result = evaluate(value.expression, inputs);
    if (value.expression.width == 1) result = glm::vec4(result.x);
    if (value.expression.width < 4) result.w = 1;
  } else if (value.form == Value::Form::components) {
    for (int i = 0; i < width_of(value.type); ++i) result[i] = evaluate_value(value.parts[i], inputs).x;
  } else if (value.form == Value::Form::product) {
    const glm::vec4 factor = evaluate_value(value.parts[1], inputs);
    result = evaluate_value(value.parts[0], inputs) *
             (value.parts[1].type == Type::number ? glm::vec4(glm::vec3(factor.x), 1) : factor);
  }
  return result;
}

void write_key(const AnimatedKey& key, void* part, const CpuInputs& inputs) {
  key.value.write(inputs, reinterpret_cast<float*>(static_cast<std::byte*>(part) + key.offset));
}

/// Keeps the direction that it had at the start, or else the default, if the animation takes it through zero.
void write_direction_key(const AnimatedKey& key, void* part, const CpuInputs& inputs, Vec3& direction) {
  const Vec3 before = direction;
  write_key(key, part, inputs);
  if (is_degenerate(direction)) direction = before;
}

}  // namespace

bool is_degenerate(const Vec3& direction) { return glm::length(to_glm(direction)) < 1e-9F; }

bool is_degenerate(const Camera& camera) {
  return is_degenerate(std::bit_cast<Vec3>(to_glm(camera.eye) - to_glm(camera.target)));
}

void AnimatedValue::write(const CpuInputs& inputs, float* components) const {
  const glm::vec4 result = evaluate_value(value, inputs);
  for (int i = 0; i < width_of(value.type); ++i) {
    if (std::isfinite(result[i]))
      components[i] = static_cast<float>(std::clamp<double>(result[i], limits.min, limits.max));
  }
}

void Animation::animate(Camera& camera, double time_shown, std::span<const glm::vec4> values) const {
  const CpuInputs inputs{static_cast<float>(time_shown + warm_up), param_names, values};
  const glm::vec3 start_offset =
      is_degenerate(camera) ? to_glm(Camera().eye) : to_glm(camera.eye) - to_glm(camera.target);
  for (const AnimatedKey& key : view) {
    if (key.part.kind == ScenePart::Kind::camera) write_key(key, &camera, inputs);
  }
  const glm::vec3 target = to_glm(camera.target);
  if (const auto angle = static_cast<float>(std::fmod(orbit * time_shown, 360)); angle != 0)
    camera.eye = std::bit_cast<Vec3>(target + rotate_by_euler_angles(to_glm(camera.eye) - target, {0, angle, 0}));
  if (!is_degenerate(camera)) return;
  // Far from the origin, a short offset would be lost in rounding.
  const float scale = std::max(1e-5F * glm::length(target) / glm::length(start_offset), 1.0F);
  camera.eye = std::bit_cast<Vec3>(target + scale * start_offset);
}

bool Animation::view_reads_clock() const {
  return orbit != 0 || std::ranges::any_of(view, [&](const AnimatedKey& key) {
           return !params.empty() || reads_of(key.value.value).reads_clock;
         });
}

void Animation::animate(Scene& scene, double time_shown, std::span<const glm::vec4> values) const {
  using Kind = ScenePart::Kind;
  animate(scene.camera, time_shown, values);
  const CpuInputs inputs{static_cast<float>(time_shown + warm_up), param_names, values};
  for (const AnimatedKey& key : view) {
    const auto [kind, index] = key.part;
    if (kind == Kind::view) write_key(key, &scene, inputs);
    if (kind == Kind::fog) write_key(key, &scene.fog, inputs);
    if (kind == Kind::light && scene.light) write_direction_key(key, &*scene.light, inputs, scene.light->direction);
    if (kind == Kind::local_light)
      write_direction_key(key, &scene.lights[index], inputs, scene.lights[index].direction);
    if (kind == Kind::solid) write_direction_key(key, &scene.solids[index], inputs, scene.solids[index].normal);
  }
}

}  // namespace mote
