// Small models, and arrays as a host gives them.
#pragma once

#include <vector>

#include "mote/inputs.hpp"
#include "mote/model.hpp"

namespace mote::test {

/// The unit square from the origin, in the xy plane, with texture coordinates.
inline Model square_model() {
  return {.positions = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}},
          .uvs = {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
          .indices = {0, 1, 2, 0, 2, 3}};
}

/// That square, whose animation "lift" takes its edge at x = 1 to `lift` in two seconds, and leaves its edge at x = 0.
inline Model hinged_model(const Vec3& lift) {
  Model model = square_model();
  model.joint_indices = {{0, 0, 0, 0}, {1, 0, 0, 0}, {1, 0, 0, 0}, {0, 0, 0, 0}};
  model.joint_weights.assign(4, {1, 0, 0, 0});
  model.nodes = {{}, {.parent = 0}};
  model.joints = {{0}, {1}};
  model.animations = {{"lift", {{.node = 1, .times = {0, 2}, .values = {0, 0, 0, lift[0], lift[1], lift[2]}}}}};
  return model;
}

template <class T>
Attribute attribute_of(const std::vector<T>& elements, Attribute::Type type = Attribute::Type::float32,
                       std::uint32_t components = 0) {
  return {.bytes = std::as_bytes(std::span(elements)), .type = type, .components = components};
}

inline PointsDesc points_of(const std::vector<Vec3>& positions) {
  return {.count = static_cast<std::uint32_t>(positions.size()), .positions = attribute_of(positions)};
}

}  // namespace mote::test
