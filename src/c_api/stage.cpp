// The C API: scenes and the stage.
#include <algorithm>

#include "c_api/objects.hpp"

using namespace mote;
using namespace mote::c_api;

struct MoteStage {
  MoteEngine* engine;
  Stage stage;
  Scene scene;  ///< The latest that the host gave.
};

namespace {

static_assert(sizeof(MoteVertex) == sizeof(Mesh::Vertex));

MoteSolid solid_to_c(const Solid& s) {
  const std::span<const Mesh::Vertex> vertices = s.mesh ? s.mesh->vertices : std::span<const Mesh::Vertex>();
  MoteSolid solid{.type = static_cast<MoteSolidType>(s.type),
                  .radius = s.radius,
                  .vertex_count = vertices.size(),
                  .vertices = reinterpret_cast<const MoteVertex*>(vertices.data()),
                  .scale = s.scale};
  std::ranges::copy(s.center, solid.center);
  std::ranges::copy(s.normal, solid.normal);
  std::ranges::copy(s.size, solid.size);
  std::ranges::copy(s.rotation, solid.rotation);
  std::ranges::copy(s.color, solid.color);
  return solid;
}

MoteLight light_to_c(const Light& l) {
  MoteLight light{
      .type = static_cast<MoteLightType>(l.type), .range = l.range, .angle = l.angle, .penumbra = l.penumbra};
  std::ranges::copy(l.position, light.position);
  std::ranges::copy(l.color, light.color);
  std::ranges::copy(l.direction, light.direction);
  return light;
}

/// The stage uploads a mesh once for each object, and an effect's has colours that a MoteSolid lacks. So a mesh with
/// the same vertices as one that is `known` is that one.
std::shared_ptr<const Mesh> mesh_of(const MoteSolid& solid, std::span<const Solid> known) {
  if (solid.vertex_count == 0) return nullptr;
  const auto given = std::as_bytes(std::span(solid.vertices, solid.vertex_count));
  for (const Solid& old : known) {
    if (old.mesh && std::ranges::equal(std::as_bytes(std::span(old.mesh->vertices)), given)) return old.mesh;
  }
  auto mesh = std::make_shared<Mesh>(Mesh{std::vector<Mesh::Vertex>(solid.vertex_count)});
  std::ranges::copy(given, std::as_writable_bytes(std::span(mesh->vertices)).begin());
  return mesh;
}

Scene scene_of(const MoteScene& s, std::span<const Solid> known) {
  Scene scene{.camera = camera_of(s.camera),
              .background = std::to_array(s.background),
              .trail = s.has_trail ? std::optional(s.trail) : std::nullopt,
              .tonemap = static_cast<Tonemap>(s.tonemap),
              .exposure = s.exposure,
              .bloom = s.bloom,
              .bloom_radius = s.has_bloom_radius ? s.bloom_radius : Scene().bloom_radius,
              .bloom_threshold = s.bloom_threshold,
              .lights = lights_of(s.lights, s.light_count),
              .fog = fog_of(s.fog)};
  if (s.has_light)
    scene.light = {std::to_array(s.light_direction), std::to_array(s.light_color), std::to_array(s.ambient)};
  for (const MoteSolid& solid : std::span(s.solids, s.solid_count)) {
    scene.solids.push_back({static_cast<Solid::Type>(solid.type), std::to_array(solid.center),
                            std::to_array(solid.normal), std::to_array(solid.size), solid.radius, mesh_of(solid, known),
                            solid.scale, std::to_array(solid.rotation), std::to_array(solid.color)});
  }
  return scene;
}

/// The vertices of its meshes belong to the effect.
const MoteScene* publish_scene(MoteEngine& engine, const Scene& s) {
  engine.published_solids = s.solids;
  engine.solids.clear();
  engine.lights.clear();
  std::ranges::transform(s.solids, std::back_inserter(engine.solids), solid_to_c);
  std::ranges::transform(s.lights, std::back_inserter(engine.lights), light_to_c);
  MoteScene& scene = engine.scene = {.camera = to_c(s.camera),
                                     .solid_count = engine.solids.size(),
                                     .solids = engine.solids.data(),
                                     .has_light = s.light.has_value(),
                                     .has_trail = s.trail.has_value(),
                                     .trail = s.trail.value_or(0),
                                     .tonemap = static_cast<MoteTonemap>(s.tonemap),
                                     .exposure = s.exposure,
                                     .bloom = s.bloom,
                                     .has_bloom_radius = true,
                                     .bloom_radius = s.bloom_radius,
                                     .bloom_threshold = s.bloom_threshold,
                                     .light_count = engine.lights.size(),
                                     .lights = engine.lights.data(),
                                     .fog = {.density = s.fog.density}};
  const Lighting light = s.light.value_or(Lighting{});
  std::ranges::copy(s.background, scene.background);
  std::ranges::copy(light.direction, scene.light_direction);
  std::ranges::copy(light.color, scene.light_color);
  std::ranges::copy(light.ambient, scene.ambient);
  std::ranges::copy(s.fog.color, scene.fog.color);
  return &scene;
}

/// The instance whose time and params an effect's [view] follows, if that is animated.
std::optional<InstanceId> animating_instance(const Engine& engine, MoteEffect effect) {
  if (!info_of(engine, effect).is_scene_animated) return std::nullopt;
  const std::vector<InstanceId> instances = engine.instances_of(EffectId{effect});
  return instances.empty() ? std::nullopt : std::optional(instances.front());
}

}  // namespace

Camera mote::c_api::camera_of(const MoteCamera& camera) {
  return {static_cast<Camera::Type>(camera.type),
          std::to_array(camera.eye),
          std::to_array(camera.target),
          camera.fov,
          camera.height,
          camera.zoom,
          camera.focus != 0 ? std::optional(camera.focus) : std::nullopt,
          camera.aperture,
          camera.shutter};
}

MoteCamera mote::c_api::to_c(const Camera& camera) {
  MoteCamera result{.type = static_cast<MoteCameraType>(camera.type),
                    .fov = camera.fov,
                    .height = camera.height,
                    .zoom = camera.zoom,
                    .focus = camera.focus.value_or(0),
                    .aperture = camera.aperture,
                    .shutter = camera.shutter};
  std::ranges::copy(camera.eye, result.eye);
  std::ranges::copy(camera.target, result.target);
  return result;
}

StageFrame mote::c_api::stage_frame_of(const MoteStageFrame& frame) {
  return {.size = {frame.width, frame.height},
          .seconds = frame.seconds,
          .target = frame.target,
          .format = or_default(frame.format, StageFrame().format),
          .mode = static_cast<DrawMode>(frame.mode),
          .storage_size =
              frame.storage_width > 0 ? std::optional(Size{frame.storage_width, frame.storage_height}) : std::nullopt,
          .corner = frame.has_corner ? std::optional(std::array{frame.corner_x, frame.corner_y}) : std::nullopt,
          .pixel_ratio = or_default(frame.pixel_ratio, 1.0F),
          .quality = {.drawn = or_default(frame.quality.drawn, 1.0F),
                      .resolution = or_default(frame.quality.resolution, 1.0F)},
          .transparent = frame.transparent,
          .straight_alpha = frame.straight_alpha,
          .is_sprite = frame.is_sprite,
          .linear = frame.linear,
          .share = frame.has_share ? frame.share : 1,
          .underlay = frame.underlay,
          .is_underlay = frame.is_underlay,
          .earlier_camera = frame.has_earlier_camera ? std::optional(camera_of(frame.earlier_camera)) : std::nullopt};
}

const MoteScene* mote_scene(MoteEngine* engine, MoteEffect effect) {
  return engine->call(
      [&](const Engine& e) { return publish_scene(*engine, effect != 0 ? info_of(e, effect).scene : Scene{}); });
}

const MoteScene* mote_instance_scene(MoteEngine* engine, MoteInstance instance) {
  return engine->call([&](const Engine& e) { return publish_scene(*engine, value_of(e.scene(InstanceId{instance}))); });
}

const MoteCamera* mote_instance_camera(MoteEngine* engine, MoteInstance instance, double seconds) {
  return engine->call([&](const Engine& e) {
    engine->camera = to_c(value_of(e.camera(InstanceId{instance}, seconds)));
    return &engine->camera;
  });
}

void mote_view_through(const MoteCamera* camera, MoteViewDesc* view) {
  const ViewDesc made =
      view_through(camera_of(*camera), {view->width, view->height}, or_default(view->pixel_ratio, 1.0F));
  std::ranges::copy(made.view_from_world, view->view_from_world);
  std::ranges::copy(made.clip_from_view, view->clip_from_view);
  view->reversed_depth = made.reversed_depth;
}

void mote_point_under(const MoteCamera* camera, float x, float y, MoteInputs* inputs) {
  const Vec2 viewport = or_default(std::to_array(inputs->viewport), Inputs().viewport);
  std::ranges::copy(point_under(camera_of(*camera), viewport, {x, y}), inputs->pointer);
  inputs->has_pointer = true;
}

bool mote_aim_pointer(MoteEngine* engine, MoteEffect effect, float x, float y, MoteInputs* inputs) {
  return engine->call([&](const Engine& e) {
    const std::optional<InstanceId> instance = animating_instance(e, effect);
    const MoteCamera camera = to_c(instance ? value_of(e.camera(*instance)) : info_of(e, effect).scene.camera);
    mote_point_under(&camera, x, y, inputs);
    return true;
  });
}

MoteStage* mote_stage_create(MoteEngine* engine) {
  return engine->call([&](Engine& e) { return new MoteStage{engine, value_of(Stage::create(e))}; });
}

void mote_stage_destroy(MoteStage* stage) { delete stage; }
void mote_stage_clear_trails(MoteStage* stage) { stage->stage.clear_trails(); }

bool mote_stage_render(MoteStage* stage, WGPUCommandEncoder encoder, MoteEffect effect, const MoteStageFrame* frame) {
  return stage->engine->call([&](const Engine& e) {
    StageFrame picture = stage_frame_of(*frame);
    const std::optional<InstanceId> instance = animating_instance(e, effect);
    if (!instance) return done(stage->stage.render(encoder, info_of(e, effect).scene, picture));
    const Scene scene = value_of(e.scene(*instance));
    if (scene.camera.shutter > 0 && !picture.earlier_camera)
      picture.earlier_camera = value_of(e.camera(*instance, -scene.camera.shutter));
    return done(stage->stage.render(encoder, scene, picture));
  });
}

bool mote_stage_render_scene(MoteStage* stage, WGPUCommandEncoder encoder, const MoteScene* scene,
                             const MoteStageFrame* frame) {
  return stage->engine->call([&](const Engine&) {
    std::vector<Solid> known = stage->engine->published_solids;
    std::ranges::copy(stage->scene.solids, std::back_inserter(known));
    stage->scene = scene_of(*scene, known);
    return done(stage->stage.render(encoder, stage->scene, stage_frame_of(*frame)));
  });
}
