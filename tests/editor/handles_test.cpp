// Gizmos, and what dragging their handles writes.
#include "editing/handles.hpp"

#include <gmock/gmock.h>

#include <glm/geometric.hpp>
#include <random>

#include "parsed_effect.hpp"

namespace mote::editor {
namespace {

constexpr Vec2 test_viewport{400, 400};

/// A unit is 40 pixels, and the origin is in the middle.
constexpr Camera front_camera{.type = Camera::Type::orthographic, .height = 10};

struct Viewed {
  explicit Viewed(const std::string& text, const Camera& camera = front_camera, double time = 0)
      : effect(text), values(effect.outline, time, test_viewport), projection(camera, test_viewport) {
    gizmos = gizmos_of(values, 1, [](const std::string&, KeyInfo::File) { return Extent{{0, 0, 0}, {2, 1, 0}}; });
  }

  [[nodiscard]] const Gizmo& gizmo(const std::string& label) const {
    return gizmos.at(std::ranges::find(gizmos, label, &Gizmo::label) - gizmos.begin());
  }

  /// Empty if there is no handle at `from`.
  [[nodiscard]] std::string dragged(const std::string& label, glm::vec2 from, glm::vec2 to, bool snaps = false) const {
    const std::vector<Handle> handles = handles_of(gizmo(label), projection);
    const Handle* handle = pick_handle(handles, from);
    return handle != nullptr ? drag_handle(values, gizmo(label), *handle, projection, {from, to, snaps}) : "";
  }

  ParsedEffect effect;
  ValueEvaluator values;
  Projection projection;
  std::vector<Gizmo> gizmos;
};

std::string with_update(const std::string& module) { return "emitter.update = [{ " + module + " }]"; }

TEST(Handles, MoveAlongAnAxisOrAcrossTheView) {
  const Viewed viewed("[emitter]\nposition = [0.0, 0]   # here\n");
  EXPECT_EQ(viewed.dragged("emitter0", {250, 200}, {310, 120}), "[emitter]\nposition = [1.5, 0]   # here\n");
  EXPECT_EQ(viewed.dragged("emitter0", {200, 200}, {200, 150}), "[emitter]\nposition = [0.0, 1.25]   # here\n");
  EXPECT_EQ(viewed.dragged("emitter0", {200, 200}, {245, 200}, true), "[emitter]\nposition = [1, 0]   # here\n");
  EXPECT_EQ(viewed.dragged("emitter0", {100, 100}, {0, 0}), "");
}

TEST(Handles, KeepAValuesForm) {
  const auto moved = [](const std::string& before, const std::string& after, double time = 0) {
    EXPECT_EQ(Viewed(before, front_camera, time).dragged("emitter0", {200, 200}, {240, 200}), after);
  };
  moved("emitter.position = { min = [-1, 0], max = [1, 0] }", "emitter.position = { min = [0, 0], max = [2, 0] }");
  moved("params.at = [0, 0, 0]\nemitter.position = 'params.at'",
        "params.at = [1, 0, 0]\nemitter.position = 'params.at'");
  moved("emitter.position = [0, 'sin(time)']", "emitter.position = [1, 'sin(time)']");
  moved("emitter.position = { curve = [[0, [-1, 0]], [2, [1, 0]]], by = 'time' }",
        "emitter.position = { curve = [[0, [-1, 0]], [1, [1, 0, 0]], [2, [1, 0]]], by = 'time' }", 1);
  moved("emitter.position = 'vec3f(0)'", "");
}

TEST(Handles, SizeAndTurn) {
  EXPECT_EQ(Viewed(with_update("type = 'collide_sphere'")).dragged("collide_sphere", {160, 200}, {100, 230}),
            with_update("type = 'collide_sphere', radius = 2.5"));
  EXPECT_EQ(Viewed(with_update("type = 'collide_sphere'")).dragged("collide_sphere", {160, 200}, {300, 200}),
            with_update("type = 'collide_sphere', radius = 0"));
  const Viewed box(with_update("type = 'collide_box', size = [2, 4, 1]"));
  EXPECT_EQ(box.dragged("collide_box", {200, 280}, {200, 320}), with_update("type = 'collide_box', size = [2, 6, 1]"));
  EXPECT_EQ(box.dragged("collide_box", {241, 159}, {159, 159}),
            with_update("type = 'collide_box', size = [2, 4, 1], rotation = [0, 0, 90]"));
  EXPECT_EQ(Viewed(with_update("type = 'collide_plane'")).dragged("collide_plane", {241, 159}, {159, 159}),
            with_update("type = 'collide_plane', normal = [-1, 0, 0]"));
  EXPECT_EQ(Viewed(with_update("type = 'collide_capsule', start = [-2, 0], end = [2, 0]"))
                .dragged("collide_capsule", {241, 159}, {159, 159}),
            with_update("type = 'collide_capsule', start = [0, -2], end = [0, 2]"));
  EXPECT_EQ(Viewed(with_update("type = 'bounds', min = [-inf, 0, -inf], max = inf"))
                .dragged("bounds", {200, 150}, {200, 110}),
            with_update("type = 'bounds', min = [-inf, 1, -inf], max = inf"));
}

TEST(Handles, InPixelsYIsDown) {
  const Viewed viewed("emitter.position = [100, 50]\nemitter.update = [{ type = 'attract', center = 'viewport / 2' }]",
                      {.type = Camera::Type::pixels});
  EXPECT_EQ(viewed.dragged("emitter0", {100, 50}, {130, 90}).substr(0, 28), "emitter.position = [130, 90]");
  EXPECT_EQ(viewed.gizmo("attract").origin, glm::vec3(200, 200, 0));
}

TEST(Handles, WhatIsDraggedStaysUnderThePointerFromAnyCamera) {
  std::mt19937 random(7);  // NOLINT(cert-msc*, bugprone-random-generator-seed): it must repeat.
  const auto uniform = [&](float reach) { return std::uniform_real_distribution(-reach, reach)(random); };
  for (int trial = 0; trial < 50; ++trial) {
    const Camera camera{.eye = {uniform(8), uniform(8), 4 + uniform(1)}};
    const Viewed before("emitter.position = [0.5, 0.2, -0.4]", camera);
    const glm::vec2 from = before.projection.project(before.gizmos[0].origin).value_or(glm::vec2());
    const glm::vec2 to = from + glm::vec2(uniform(100), uniform(100));
    const Viewed after(before.dragged("emitter0", from, to), camera);
    EXPECT_LT(glm::distance(after.projection.project(after.gizmos.at(0).origin).value_or(glm::vec2()), to), 2);

    const glm::mat3 rotation = rotation_of({uniform(180), trial < 2 ? 90 : uniform(180), uniform(180)});
    const glm::mat3 again = rotation_of(euler_angles_of(rotation));
    for (int axis = 0; axis < 3; ++axis) EXPECT_LT(glm::distance(rotation[axis], again[axis]), 1e-3);
  }
}

TEST(Gizmos, AreWhereTheirPartsAreAndArePickedByTheirOutlines) {
  const Viewed viewed(R"toml(view.lights = [{ position = [-4, 4, 0] }]
[[emitter]]
name = "a"
position = [2, 0]
spawn = [{ type = "sphere", radius = { min = 1, max = 2 } }, { type = "image", file = "a.png", width = 1 }]
update = [{ type = "drag" }, { type = "attract", center = "pointer" }]
[[emitter]]
trigger = { emitter = "a", on = "death" }
spawn = [{ type = "box" }]
[[emitter]]
enabled = false
)toml");
  std::vector<std::string> labels;
  labels.reserve(viewed.gizmos.size());
  for (const Gizmo& gizmo : viewed.gizmos) labels.push_back(gizmo.label);
  EXPECT_THAT(labels, testing::ElementsAre("a", "sphere", "image", "point"));
  const auto picked = [&](glm::vec2 pixel) {
    const std::vector<const Gizmo*> hits = pick_gizmos(viewed.gizmos, viewed.projection, pixel);
    return hits.empty() ? "" : hits[0]->label;
  };
  EXPECT_EQ(picked({280, 200}), "a");
  EXPECT_EQ(picked({280 + 57, 200 - 57}), "sphere");
  EXPECT_EQ(picked({300, 190}), "image");
  EXPECT_EQ(picked({40, 40}), "point");
  EXPECT_EQ(picked({320, 160}), "");
}

TEST(Gizmos, EveryHandleOfEveryModuleLeavesAnEffectThatLoads) {
  const ParsedEffect empty("[emitter]\ncapacity = 9\n");
  std::size_t drags = 0;
  for (const Path& list :
       {Path{"emitter", "spawn"}, Path{"emitter", "update"}, Path{"view", "lights"}, Path{"view", "solids"}}) {
    for (const Action& action :
         add_element_actions(empty.outline, {list, empty.outline.key_at(list).value_or(KeyInfo{})})) {
      if (!action.is_enabled()) continue;
      std::vector<std::string> files;
      files.reserve(action.files.size());
      for (const Field& file : action.files) files.push_back(parse_value(file.key.fallback).text);
      const Viewed viewed(apply_action(empty.outline, action, problems_of, files), {.eye = {3, 4, 5}});
      const Gizmo& gizmo = viewed.gizmos.back();
      for (const Handle& handle : handles_of(gizmo, viewed.projection)) {
        const glm::vec2 from = handle.shape.front()[0];
        const std::string text =
            drag_handle(viewed.values, gizmo, handle, viewed.projection, {from, from + glm::vec2(-11, 4)});
        EXPECT_EQ(to_string(problems_of(text)), "") << text;
        drags += text != viewed.effect.text ? 1 : 0;
      }
    }
  }
  EXPECT_GT(drags, 200);
}

}  // namespace
}  // namespace mote::editor
