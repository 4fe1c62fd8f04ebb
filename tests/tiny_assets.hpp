// The smallest assets that an effect can load, for tests that read many effects and draw none.
#pragma once

#include "mote/model.hpp"

namespace mote::test {

/// A triangle, with an animation called "run".
inline Result<Model> tiny_model(const std::string& /*path*/, ModelUse /*use*/) {
  return Model{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
               .joint_indices = std::vector<std::array<std::uint16_t, 4>>(3),
               .joint_weights = std::vector<Vec4>(3, {1, 0, 0, 0}),
               .indices = {0, 1, 2},
               .nodes = {{}},
               .joints = {{}},
               .animations = {{"run", {{.times = {0, 0.01F}, .values = {0, 0, 0, 1, 0, 0}}}}}};
}

inline Result<TextImage> tiny_text(const std::string& /*text*/, const std::string& /*font*/) {
  return TextImage{{.size = {1, 1}, .rgba = {255, 255, 255, 255}}, 1};
}

}  // namespace mote::test
