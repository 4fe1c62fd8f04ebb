// Evaluates a model's node hierarchy and keyframes, as the glTF 2.0 specification defines them.
#pragma once

#include <glm/mat3x4.hpp>
#include <glm/mat4x4.hpp>
#include <vector>

#include "mote/model.hpp"

namespace mote {

/// Each joint's skinning matrix at `seconds` of an animation, or in the rest pose if that is null.
std::vector<glm::mat4> pose_of(const Model& model, const Model::Animation* animation = nullptr, float seconds = 0);

/// An animation's skinning matrices, sampled evenly from its start to its end, for the GPU to interpolate.
struct BakedAnimation {
  float seconds = 0;
  std::uint32_t joints = 0;
  std::uint32_t frames = 0;           ///< At least 2.
  std::vector<glm::mat3x4> matrices;  ///< As rows. Joints are fastest.

  bool operator==(const BakedAnimation&) const = default;
};

/// Fails if a channel is malformed.
BakedAnimation bake_animation(const Model& model, const Model::Animation& animation);

}  // namespace mote
