#include "effect/scene_reader.hpp"

#include <glm/geometric.hpp>

#include "base/math.hpp"
#include "effect/key_table.hpp"

namespace mote {
namespace {

// Far enough for any scene, and near enough that squares of distances stay finite in f32.
constexpr double max_coordinate = 1e9;
constexpr Limits coordinates{.min = -max_coordinate, .max = max_coordinate};
constexpr Limits extents{.min = 0, .max = max_coordinate};
constexpr Limits scales{.min = 1e-9, .max = max_coordinate};
constexpr Limits half_floats{.min = 0, .max = 65504};

template <class T>
struct SceneState {
  T& target;
  ValueReader values;
  Assets& assets;
};

const KeyTable<SceneState<Camera>>& camera_keys() {
  using enum Camera::Type;
  constexpr TypeSet in_3d = type_set(perspective, orthographic);
  static const KeyTable<SceneState<Camera>> table{
      {"camera",
       {{"perspective", "the perspective camera", "A perspective projection."},
        {"orthographic", "the orthographic camera", "Size does not depend on distance."},
        {"pixels", "the pixels camera", "2D: one unit a logical pixel, origin top left, y down."}}},
      {{&Camera::eye,
        {.name = "eye", .help = "The camera's position.", .limits = coordinates, .types = in_3d, .type = Type::vector}},
       {&Camera::target,
        {.name = "target",
         .help = "The point that it looks at.",
         .limits = coordinates,
         .types = in_3d,
         .type = Type::vector}},
       {&Camera::fov,
        {.name = "fov",
         .help = "The vertical field of view, in degrees.",
         .limits = {0.01, 179},
         .types = type_set(perspective)}},
       {&Camera::height,
        {.name = "height",
         .help = "World units from bottom to top.",
         .limits = scales,
         .types = type_set(orthographic)}},
       {&Camera::focus,
        {.name = "focus",
         .help = "The distance that is sharp, if there is an aperture.",
         .limits = scales,
         .types = type_set(perspective),
         .example = "5",
         .if_absent = "the distance to the target"}},
       {&Camera::aperture,
        {.name = "aperture",
         .help = "Depth of field: the lens's diameter, in world units.",
         .limits = extents,
         .types = type_set(perspective)}},
       {&Camera::shutter,
        {.name = "shutter", .help = "Motion blur: seconds for which the shutter is open.", .limits = {0, 1}}}}};
  return table;
}

const KeyTable<SceneState<Lighting>>& light_keys() {
  static const KeyTable<SceneState<Lighting>> table{
      {"light", {{.noun = "a light", .help = "One directional light."}}},
      {{&Lighting::direction,
        {.name = "direction",
         .help = "The direction in which it shines.",
         .limits = coordinates,
         .type = Type::vector}},
       {&Lighting::color,
        {.name = "color", .help = "On a surface that faces it.", .limits = half_floats, .type = Type::rgb}},
       {&Lighting::ambient,
        {.name = "ambient", .help = "On every surface.", .limits = half_floats, .type = Type::rgb}}}};
  return table;
}

const KeyTable<SceneState<Light>>& local_light_keys() {
  using enum Light::Type;
  static const KeyTable<SceneState<Light>> table{
      {"local_light",
       {{"point", "a point light", "It shines in all directions."}, {"spot", "a spot light", "It shines in a cone."}}},
      {{&Light::position, {.name = "position", .help = "Its position.", .limits = coordinates, .type = Type::vector}},
       {&Light::color,
        {.name = "color",
         .help = "On a white surface that faces it from 1 unit away. It falls with the distance squared.",
         .limits = extents,
         .type = Type::rgb}},
       {&Light::range,
        {.name = "range",
         .help = "The distance at which its light has faded to nothing.",
         .limits = scales,
         .example = "10",
         .if_absent = "there is no limit"}},
       {&Light::direction,
        {.name = "direction",
         .help = "The direction in which it shines.",
         .limits = coordinates,
         .types = type_set(spot),
         .type = Type::vector}},
       {&Light::angle,
        {.name = "angle",
         .help = "Degrees from its axis to the edge of its cone.",
         .limits = {0, 180},
         .types = type_set(spot)}},
       {&Light::penumbra,
        {.name = "penumbra",
         .help = "The fraction of that angle over which it fades out.",
         .limits = {0, 1},
         .types = type_set(spot)}}}};
  return table;
}

const KeyTable<SceneState<Fog>>& fog_keys() {
  static const KeyTable<SceneState<Fog>> table{
      {"fog", {{.noun = "fog", .help = "Exponential fog."}}},
      {{&Fog::color,
        {.name = "color", .help = "What distant things fade to.", .limits = half_floats, .type = Type::rgb}},
       {&Fog::density,
        {.name = "density", .help = "exp(-density * distance) of the light gets through.", .limits = extents}}}};
  return table;
}

const KeyTable<SceneState<Solid>>& solid_keys() {
  using enum Solid::Type;
  using State = SceneState<Solid>;
  static const KeyTable<State> table{
      {.name = "solid",
       .types = {{"plane", "a plane", "An infinite plane."},
                 {"box", "a box", "A box."},
                 {"sphere", "a sphere", "A sphere."},
                 {"mesh", "a mesh", "A triangle mesh."}},
       .needs_type = true},
      {{KeyInfo::Kind::text,
        {.name = "file", .help = "An OBJ file.", .types = type_set(mesh), .example = R"("mesh.obj")", .required = true},
        [](State& s, const Node& n, const KeySpec&) { s.target.mesh = s.assets.mesh(n); }},
       {&Solid::center,
        {.name = "center",
         .help = "Its position.",
         .limits = coordinates,
         .types = ~type_set(plane),
         .type = Type::vector}},
       {&Solid::center,
        {.name = "point",
         .help = "Any point on it.",
         .limits = coordinates,
         .types = type_set(plane),
         .type = Type::vector}},
       {&Solid::normal,
        {.name = "normal",
         .help = "The direction that it faces.",
         .limits = coordinates,
         .types = type_set(plane),
         .type = Type::vector}},
       {&Solid::radius, {.name = "radius", .help = "Of the sphere.", .limits = extents, .types = type_set(sphere)}},
       {&Solid::size,
        {.name = "size", .help = "Full extents.", .limits = extents, .types = type_set(box), .type = Type::vector}},
       {&Solid::scale, {.name = "scale", .help = "Multiplies its size.", .limits = scales, .types = type_set(mesh)}},
       {&Solid::rotation,
        {.name = "rotation",
         .help = "Euler angles in degrees: about x, then y, then z.",
         .limits = coordinates,
         .types = type_set(box, mesh),
         .type = Type::vector}},
       {&Solid::color, {.name = "color", .help = "Its diffuse colour.", .limits = half_floats, .type = Type::rgb}}}};
  return table;
}

using ViewState = SceneState<Scene>;

template <class T>
T read_part(const KeyTable<SceneState<T>>& keys, T part, const ViewState& view, const Node& node, std::size_t type) {
  SceneState<T> state{part, view.values, view.assets};
  keys.read(state, node, type);
  return part;
}

bool is_zero(const glm::vec3& vector) { return glm::length(vector) < 1e-9F; }

void read_camera(ViewState& view, const Node& node, const KeySpec& /*spec*/) {
  const std::size_t type = camera_keys().family.type_of(node);
  const Camera camera = read_part(camera_keys(), {.type = static_cast<Camera::Type>(type)}, view, node, type);
  if (is_zero(to_glm(camera.eye) - to_glm(camera.target)))
    fail(node.where, "the camera's eye is on its target, so it has no direction");
  view.target.camera = camera;
}

void read_light(ViewState& view, const Node& node, const KeySpec& /*spec*/) {
  const Lighting light = read_part(light_keys(), {}, view, node, 0);
  if (is_zero(to_glm(light.direction))) fail(node.where, "a light's direction cannot be zero");
  view.target.light = light;
}

void read_local_light(ViewState& view, const Node& node, const KeySpec& /*spec*/) {
  const std::size_t type = local_light_keys().family.type_of(node);
  const Light light = read_part(local_light_keys(), {.type = static_cast<Light::Type>(type)}, view, node, type);
  if (is_zero(to_glm(light.direction))) fail(node.where, "a light's direction cannot be zero");
  view.target.lights.push_back(light);
}

void read_fog(ViewState& view, const Node& node, const KeySpec& /*spec*/) {
  view.target.fog = read_part(fog_keys(), {}, view, node, 0);
}

void read_solid(ViewState& view, const Node& node, const KeySpec& /*spec*/) {
  const std::size_t type = solid_keys().family.type_of(node);
  const Solid solid = read_part(solid_keys(), {.type = static_cast<Solid::Type>(type)}, view, node, type);
  if (is_zero(to_glm(solid.normal))) fail(node.where, "a plane's normal cannot be zero");
  view.target.solids.push_back(solid);
}

const KeyTable<ViewState>& view_keys() {
  using Kind = KeyInfo::Kind;
  static const KeyTable<ViewState> table{
      {"view", {{.noun = "[view]", .help = "How mote's own tools show the effect."}}},
      {{Kind::table,
        {.name = "camera", .help = "The projection and the viewpoint.", .family = "camera", .if_absent = "perspective"},
        read_camera},
       {&Scene::background,
        {.name = "background", .help = "The clear colour.", .limits = half_floats, .type = Type::rgb}},
       {&Scene::tonemap,
        {.name = "tonemap",
         .help = "How HDR light becomes the screen's colours.",
         .choices = {"filmic", "clamp", "raw"},
         .pass = -1},
        [](ViewState& s, const Node&) { s.values.raw_colors = s.target.tonemap == Tonemap::raw; }},
       {&Scene::exposure, {.name = "exposure", .help = "Multiplies all light.", .limits = half_floats}},
       {&Scene::bloom,
        {.name = "bloom", .help = "How much of the particles' light is added again, blurred.", .limits = half_floats}},
       {&Scene::bloom_radius,
        {.name = "bloom_radius", .help = "Multiplies how far the bloom spreads.", .limits = {0, 16}}},
       {&Scene::bloom_threshold,
        {.name = "bloom_threshold", .help = "Only light above this blooms.", .limits = half_floats}},
       {&Scene::trail,
        {.name = "trail",
         .help = "Frame feedback: the fraction of the light that fades in each 1/60 s.",
         .limits = {0, 1},
         .example = "0.1"}},
       {Kind::table,
        {.name = "light", .help = "For solids, and for draws that are lit.", .family = "light", .example = "{}"},
        read_light},
       {Kind::tables,
        {.name = "lights",
         .help = "Point and spot lights, which add to `light`.",
         .family = "local_light",
         .max_entries = max_lights},
        read_local_light},
       {Kind::table, {.name = "fog", .help = "It hides what is far away.", .family = "fog"}, read_fog},
       {Kind::tables,
        {.name = "solids",
         .help = "Opaque shapes that occlude particles.",
         .family = "solid",
         .max_entries = Scene::max_solids},
        read_solid}}};
  return table;
}

}  // namespace

Scene read_scene(const Node& view, Problems& problems, Assets& assets) {
  Scene scene;
  ViewState state{scene, {.problems = problems}, assets};
  view_keys().read(state, view);
  return scene;
}

void describe_scene(Schema& schema) {
  view_keys().describe(schema);
  light_keys().describe(schema);
  for (std::size_t type = 0; type < camera_keys().family.types.size(); ++type) camera_keys().describe(schema, {}, type);
  for (std::size_t type = 0; type < local_light_keys().family.types.size(); ++type)
    local_light_keys().describe(schema, {}, type);
  fog_keys().describe(schema);
  for (std::size_t type = 0; type < solid_keys().family.types.size(); ++type) solid_keys().describe(schema, {}, type);
}

}  // namespace mote
