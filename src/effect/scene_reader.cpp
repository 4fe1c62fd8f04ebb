#include "effect/scene_reader.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>

#include "effect/key_table.hpp"

namespace mote {
namespace {

// Far enough for any scene, and near enough that squares of distances stay finite in f32.
constexpr double max_coordinate = 1e9;
constexpr Limits coordinates{.min = -max_coordinate, .max = max_coordinate};
constexpr Limits extents{.min = 0, .max = max_coordinate};
constexpr Limits scales{.min = 1e-9, .max = max_coordinate};
constexpr Limits half_floats{.min = 0, .max = 65504};

/// Reads the keys of one struct of the scene, and records those that are animated.
struct SceneValues : ValueReader {
  Animation& animation;
  ScenePart part;
  const void* target = nullptr;  ///< That struct.

  void read_floats(float* member, const Node& node, const KeySpec& spec) const {
    Value value = read(node, spec.type, spec.limits);
    if (value.form == Value::Form::constant) {
      for (int i = 0; i < width_of(spec.type); ++i) member[i] = static_cast<float>(value.numbers.at(i));
      return;
    }
    const std::ptrdiff_t offset = reinterpret_cast<const std::byte*>(member) - static_cast<const std::byte*>(target);
    animation.view.push_back({part, static_cast<std::size_t>(offset), {std::move(value), spec.limits}});
  }
};

// Key's constructor finds these in place of key_table.hpp's, which take only constants.
void read_member(float& member, const Node& node, const KeySpec& spec, const SceneValues& values) {
  if (node.kind == Node::Kind::string || node.kind == Node::Kind::table) {
    values.read_floats(&member, node, spec);
  } else {
    member = static_cast<float>(node.as_number(spec.limits.min, spec.limits.max));
  }
}

void read_member(std::optional<float>& member, const Node& node, const KeySpec& spec, const SceneValues& values) {
  read_member(member.emplace(1.0F), node, spec, values);
}

void read_member(Vec3& member, const Node& node, const KeySpec& spec, const SceneValues& values) {
  values.read_floats(member.data(), node, spec);
}

template <class T>
struct SceneState {
  T& target;
  SceneValues values;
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
       {KeyInfo::Kind::number,
        {.name = "orbit",
         .help = "Degrees a second by which the eye goes round the vertical axis through the target, anticlockwise "
                 "from above.",
         .limits = {-1e6, 1e6},
         .types = in_3d,
         .constant = true},
        [](SceneState<Camera>& s, const Node& n, const KeySpec& spec) {
          s.values.animation.orbit = n.as_number(spec.limits.min, spec.limits.max);
        },
        "0"},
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
        {.name = "file",
         .help = "A mesh's file. Any colours and textures of its own multiply `color`, which is then white by default.",
         .types = type_set(mesh),
         .example = R"("mesh.obj")",
         .required = true,
         .file = KeyInfo::File::mesh},
        [](State& s, const Node& n, const KeySpec&) {
          s.target.mesh = s.assets.mesh(n);
          if (s.target.mesh->is_colored()) s.target.color = {1, 1, 1};
        }},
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

/// False if it has problems, which leave placeholders in it.
template <class T>
bool read_part(const KeyTable<SceneState<T>>& keys, T& target, ScenePart part, const ViewState& view, const Node& node,
               std::size_t type = 0) {
  SceneState<T> state{target, view.values, view.assets};
  state.values.part = part;
  state.values.target = &target;
  const std::size_t earlier_problems = view.values.problems.count();
  keys.read(state, node, type);
  return view.values.problems.count() == earlier_problems;
}

void read_camera(ViewState& view, const Node& node, const KeySpec& /*spec*/) {
  const std::size_t type = camera_keys().family.type_of(node);
  Camera& camera = view.target.camera = {.type = static_cast<Camera::Type>(type)};
  if (!read_part(camera_keys(), camera, {ScenePart::Kind::camera}, view, node, type)) return;
  const bool moves = std::ranges::any_of(view.values.animation.view, [](const AnimatedKey& key) {
    return key.part.kind == ScenePart::Kind::camera && key.value.value.type == Type::vector;
  });
  if (!moves && is_degenerate(camera)) fail(node.where, "the camera's eye is on its target, so it has no direction");
}

void read_light(ViewState& view, const Node& node, const KeySpec& /*spec*/) {
  Lighting& light = view.target.light.emplace();
  if (!read_part(light_keys(), light, {ScenePart::Kind::light}, view, node)) return;
  if (is_degenerate(light.direction)) fail(node.where, "a light's direction cannot be zero");
}

void read_local_light(ViewState& view, const Node& node, const KeySpec& /*spec*/) {
  const std::size_t type = local_light_keys().family.type_of(node);
  std::vector<Light>& lights = view.target.lights;
  lights.push_back({.type = static_cast<Light::Type>(type)});
  if (!read_part(local_light_keys(), lights.back(), {ScenePart::Kind::local_light, lights.size() - 1}, view, node,
                 type))
    return;
  if (is_degenerate(lights.back().direction)) fail(node.where, "a light's direction cannot be zero");
}

void read_fog(ViewState& view, const Node& node, const KeySpec& /*spec*/) {
  read_part(fog_keys(), view.target.fog, {ScenePart::Kind::fog}, view, node);
}

void read_solid(ViewState& view, const Node& node, const KeySpec& /*spec*/) {
  const std::size_t type = solid_keys().family.type_of(node);
  std::vector<Solid>& solids = view.target.solids;
  solids.push_back({.type = static_cast<Solid::Type>(type)});
  if (!read_part(solid_keys(), solids.back(), {ScenePart::Kind::solid, solids.size() - 1}, view, node, type)) return;
  if (is_degenerate(solids.back().normal)) fail(node.where, "a plane's normal cannot be zero");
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
         .example = "0.1"},
        [](ViewState& s, const Node& n) { s.values.animation.has_animated_trail = n.kind != Node::Kind::number; }},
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

bool has_raw_tonemap(const Node& view) {
  const Node* tonemap = view.find("tonemap");
  return tonemap != nullptr && tonemap->text == "raw";
}

Scene read_scene(const Node& view, Problems& problems, Assets& assets, Animation& animation) {
  Scene scene;
  const ValueReader values{.problems = problems,
                           .scope = {.params = animation.param_names},
                           .curve_input = "time",
                           .site = ValueReader::Site::view};
  ViewState state{scene, {values, animation, {}, &scene}, assets};
  view_keys().read(state, view);
  return scene;
}

void describe_scene(Schema& schema) {
  const std::size_t first = schema.size();
  view_keys().describe(schema);
  light_keys().describe(schema);
  for (std::size_t type = 0; type < camera_keys().family.types.size(); ++type) camera_keys().describe(schema, {}, type);
  for (std::size_t type = 0; type < local_light_keys().family.types.size(); ++type)
    local_light_keys().describe(schema, {}, type);
  fog_keys().describe(schema);
  for (std::size_t type = 0; type < solid_keys().family.types.size(); ++type) solid_keys().describe(schema, {}, type);
  for (TableInfo& table : std::span(schema).subspan(first)) {
    for (KeyInfo& key : table.keys) {
      // A rate that changed would have to be integrated.
      key.is_animated = key.kind <= KeyInfo::Kind::color && key.name != "orbit";
      key.constant &= !key.is_animated;
    }
  }
}

}  // namespace mote
