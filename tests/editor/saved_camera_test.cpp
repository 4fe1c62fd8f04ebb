#include "editing/saved_camera.hpp"

#include <gtest/gtest.h>

namespace mote::editor {
namespace {

TEST(SavedCamera, ReplacesConstants) {
  EXPECT_EQ(save_camera("view.camera = { eye = [0, 0, 5] }\n", {}, {.eye = {1, 2, 3.00001F}}, 7),
            "view.camera = { eye = [1, 2, 3], target = [0, 0, 0] }\n");
}

TEST(SavedCamera, UndoesTheOrbitSoFar) {
  const Camera present{.eye = {5, 0, 0}};
  EXPECT_EQ(save_camera("view.camera = { eye = [0, 0, 5], target = 0, orbit = 45 }\n", present, {.eye = {2, 1, 0}}, 2),
            "view.camera = { eye = [0, 1, 2], target = 0, orbit = 45 }\n");
}

TEST(SavedCamera, GivesACurveAPointAndKeepsAnExpressionThatStillHolds) {
  const auto text = [](const std::string& points) {
    return "warm_up = 1\nview.camera = { eye = { curve = [" + points + "] }, target = 'time * 0' }\n";
  };
  const Camera wanted{.eye = {1, 2, 3}};
  EXPECT_EQ(save_camera(text("[0, 5], [4, 6]"), {}, wanted, 1.5), text("[0, 5], [2.5, [1, 2, 3]], [4, 6]"));
  EXPECT_EQ(save_camera(text("[0, 5], [4, 6]"), {}, wanted, 3), text("[0, 5], [4, [1, 2, 3]]"));
}

}  // namespace
}  // namespace mote::editor
