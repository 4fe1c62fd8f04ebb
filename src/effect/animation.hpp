// The params and the keys of [view] that are curves or expressions, and their evaluation on the CPU.
#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "effect/cpu_expression.hpp"
#include "effect/value_reader.hpp"
#include "mote/scene.hpp"

namespace mote {

struct AnimatedValue {
  Value value;
  Limits limits;

  /// Writes the components of its type, clamped to the limits. One that is not finite is left as it was.
  void write(const CpuInputs& inputs, float* components) const;
};

/// One of the structs that make up a Scene.
struct ScenePart {
  enum class Kind : std::uint8_t { view, camera, light, local_light, fog, solid };

  Kind kind = Kind::view;
  std::size_t index = 0;  ///< Of a local light or a solid.
};

struct AnimatedKey {
  ScenePart part;
  std::size_t offset = 0;  ///< Of its first float in that struct, in bytes.
  AnimatedValue value;
};

struct AnimatedParam {
  std::size_t index = 0;
  AnimatedValue value;
};

struct Animation {
  std::vector<Variable> param_names;  ///< Of all params.
  std::vector<AnimatedParam> params;
  std::vector<AnimatedKey> view;
  double orbit = 0;    ///< The camera's, in degrees a second.
  double warm_up = 0;  ///< Seconds by which `time` is ahead of the time shown.
  bool has_animated_trail = false;

  [[nodiscard]] bool animates_view() const { return !view.empty() || orbit != 0; }
  [[nodiscard]] bool view_reads_clock() const;  ///< Directly, or perhaps through an animated param.

  /// These take the scene or the camera as it is at the start to a time shown, where the params have these values.
  void animate(Scene& scene, double time_shown, std::span<const glm::vec4> values) const;
  void animate(Camera& camera, double time_shown, std::span<const glm::vec4> values) const;
};

/// Whether a vector is too short to be a direction.
bool is_degenerate(const Vec3& direction);
bool is_degenerate(const Camera& camera);

}  // namespace mote
