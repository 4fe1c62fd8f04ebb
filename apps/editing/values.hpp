// The numbers that an effect's values have at one time, and edits that change them without changing their form.
#pragma once

#include <functional>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <optional>
#include <string>
#include <vector>

#include "editing/outline.hpp"
#include "effect/expression.hpp"

namespace mote::editor {

/// The ends of a random range; or one value twice. A number is in all three components.
struct Extent {
  glm::vec3 low{};
  glm::vec3 high{};

  [[nodiscard]] glm::vec3 middle() const { return 0.5F * (low + high); }
};

class ValueEvaluator {
public:
  /// `time` is as shown, without the warm-up. `viewport` is in logical pixels.
  ValueEvaluator(const Outline& of, double time, Vec2 viewport);

  /// Empty if it reads what only the GPU has, such as a particle. A curve that does not follow the time is at its
  /// start.
  [[nodiscard]] std::optional<Extent> at(const Field& field) const;

  [[nodiscard]] bool can_transform(const Field& field) const { return !constants_of(field.path).empty(); }

  /// Applies `change` to a constant, to both ends of a range, to a curve at this time, or to the default of the param
  /// that the value is. `text` is the outline's, with at most other values changed.
  [[nodiscard]] std::string transform(std::string text, const Field& field,
                                      const std::function<glm::vec3(glm::vec3)>& change) const;

  const Outline& outline;

private:
  [[nodiscard]] std::optional<Extent> extent_of(const TomlNode& node, const Path& path) const;
  [[nodiscard]] std::optional<glm::vec3> evaluate(std::string toml) const;
  [[nodiscard]] std::vector<Path> constants_of(const Path& path) const;

  double time_;
  Vec2 viewport_;
  std::vector<Variable> params_;
  std::vector<glm::vec4> param_values_;
};

/// The constant at `path`, or `otherwise`.
double number_at(const TomlNode& root, const Path& path, double otherwise = 0);

/// To the millisecond, as keyframes and bursts are written.
double round_time(double seconds);

std::string short_number(double number);
std::string short_vector(const glm::vec3& vector);

/// Null unless the value at `path` is a plain curve over the time, whose points are keyframes.
const TomlNode* keyframes_at(const TomlNode& root, const Path& path);

/// Gives a curve a keyframe at `time`, which includes the warm-up. Any other value is replaced.
std::string set_at_time(std::string text, const TomlNode& root, const Path& path, double time, const std::string& toml);

}  // namespace mote::editor
