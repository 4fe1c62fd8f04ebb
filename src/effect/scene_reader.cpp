#include "effect/scene_reader.hpp"

#include <glm/geometric.hpp>

#include "base/math.hpp"
#include "effect/value_reader.hpp"

namespace mote {
namespace {

// Far enough for any scene, and near enough that squares of distances stay finite in f32.
constexpr double farthest = 1e9;
constexpr Limits anywhere{.min = -farthest, .max = farthest};
constexpr Limits extents{.min = 0, .max = farthest};
constexpr double brightest = 65504;
constexpr Limits colors{.min = 0, .max = brightest};

auto into(float& field, double least, double most) {
  return [&field, least, most](const Node& node) { field = static_cast<float>(node.as_number(least, most)); };
}

auto into(Vec3& field, const ValueReader& values, Type type, const Limits& limits) {
  return [&field, &values, type, limits](const Node& node) {
    const Numbers numbers = values.read_constant(node, type, limits);
    field = {static_cast<float>(numbers[0]), static_cast<float>(numbers[1]), static_cast<float>(numbers[2])};
  };
}

Camera read_camera(const Node& node, const ValueReader& values) {
  const std::vector<std::string> types{"perspective", "orthographic", "pixels"};
  Camera camera;
  Fields fields(node, values.problems);
  if (const Node* type = node.find("type")) camera.type = choose<Camera::Type>(*type, "camera", types);
  fields.read("type", [](const Node&) {});
  if (camera.type != Camera::Type::pixels) {
    fields.read("eye", into(camera.eye, values, Type::vector, anywhere));
    fields.read("target", into(camera.target, values, Type::vector, anywhere));
  }
  if (camera.type == Camera::Type::perspective) fields.read("fov", into(camera.fov, 0.01, 179));
  if (camera.type == Camera::Type::orthographic) fields.read("height", into(camera.height, 1e-9, farthest));
  fields.finish(fmt::format("the {} camera", types[static_cast<std::size_t>(camera.type)]));
  if (glm::distance(to_glm(camera.eye), to_glm(camera.target)) < 1e-9F) {
    fail(node.where, "the camera's eye is on its target, so it faces no way");
  }
  return camera;
}

Lighting read_lighting(const Node& node, const ValueReader& values) {
  Lighting light;
  Fields fields(node, values.problems);
  fields.read("direction", into(light.direction, values, Type::vector, anywhere));
  fields.read("color", into(light.color, values, Type::rgb, colors));
  fields.read("ambient", into(light.ambient, values, Type::rgb, colors));
  fields.finish("a light");
  if (glm::length(to_glm(light.direction)) < 1e-9F) fail(node.where, "a light's direction cannot be zero");
  return light;
}

Solid read_solid(const Node& node, const ValueReader& values, Assets& assets) {
  const std::vector<std::string> types{"plane", "box", "sphere", "mesh"};
  Fields fields(node, values.problems);
  const Node* type = node.find("type");
  if (type == nullptr) fail(node.where, "a solid needs 'type': plane, box, sphere or mesh");
  fields.read("type", [](const Node&) {});
  Solid solid{.type = choose<Solid::Type>(*type, "solid", types)};
  fields.read(solid.type == Solid::Type::plane ? "point" : "center",
              into(solid.center, values, Type::vector, anywhere));
  if (solid.type == Solid::Type::plane) fields.read("normal", into(solid.normal, values, Type::vector, anywhere));
  if (solid.type == Solid::Type::box) fields.read("size", into(solid.size, values, Type::vector, extents));
  if (solid.type == Solid::Type::sphere) fields.read("radius", into(solid.radius, 0, farthest));
  if (solid.type == Solid::Type::mesh) {
    fields.require("file", [&](const Node& n) { solid.mesh = assets.mesh(n); });
    fields.read("scale", into(solid.scale, 1e-9, farthest));
  }
  if (solid.type == Solid::Type::mesh || solid.type == Solid::Type::box)
    fields.read("rotation", into(solid.rotation, values, Type::vector, anywhere));
  fields.read("color", into(solid.color, values, Type::rgb, colors));
  fields.finish("a " + type->text);
  if (glm::length(to_glm(solid.normal)) < 1e-9F) fail(node.where, "a plane's normal cannot be zero");
  return solid;
}

}  // namespace

Scene read_scene(const Node& view, Problems& problems, Assets& assets) {
  Scene scene;
  Fields fields(view, problems);
  fields.read("tonemap",
              [&](const Node& n) { scene.tonemap = choose<Tonemap>(n, "tonemap", {"filmic", "clamp", "raw"}); });
  const ValueReader values{.problems = problems, .raw_colors = scene.tonemap == Tonemap::raw};
  fields.read("camera", [&](const Node& n) { scene.camera = read_camera(n, values); });
  fields.read("background", into(scene.background, values, Type::rgb, colors));
  fields.read("light", [&](const Node& n) { scene.light = read_lighting(n, values); });
  fields.read("trail", [&](const Node& n) { scene.trail = static_cast<float>(n.as_number(0, 1)); });
  fields.read("exposure", into(scene.exposure, 0, brightest));
  fields.read("bloom", into(scene.bloom, 0, brightest));
  fields.read_each("solids", Scene::max_solids,
                   [&](const Node& n) { scene.solids.push_back(read_solid(n, values, assets)); });
  fields.finish("[view]", "view");
  return scene;
}

}  // namespace mote
