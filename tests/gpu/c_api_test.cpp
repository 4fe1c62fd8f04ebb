// The C API. The browser's tests use much of the rest of it.
#include <future>
#include <memory>

#include "mote/mote.h"
#include "support/canvas.hpp"

namespace mote::test {
namespace {

using CEngine = std::unique_ptr<MoteEngine, decltype(&mote_engine_destroy)>;

MoteFile text_file(const char* path, std::string_view text) {
  return {.path = path, .byte_count = text.size(), .bytes = reinterpret_cast<const std::uint8_t*>(text.data())};
}

TEST(CApi, AnEngineThatCouldNotBeMadeSaysWhyAndDoesNothing) {
  const MoteEngineDesc desc{};
  const CEngine engine(mote_engine_create(&desc), mote_engine_destroy);
  ASSERT_EQ(mote_outcome(engine.get())->problem_count, 1);
  EXPECT_STREQ(mote_outcome(engine.get())->problems->message, "the device is null");
  EXPECT_FALSE(mote_restart(engine.get(), 1));
}

TEST(CApi, AsksForFilesAndThenPlays) {
  app::Gpu gpu;
  const MoteEngineDesc desc{.device = gpu.device()};
  const CEngine owner(mote_engine_create(&desc), mote_engine_destroy);
  MoteEngine* engine = owner.get();
  MoteSource source{.text = text_file("in/a.toml", "modules = ['same.wgsl']\n[[emitter]]\nrate = 100")};
  EXPECT_EQ(mote_load(engine, &source), 0);
  ASSERT_EQ(mote_outcome(engine)->wanted_count, 1);
  EXPECT_STREQ(mote_outcome(engine)->wanted->path, "in/same.wgsl");

  const MoteFile module = text_file("in/same.wgsl", "fn same(p: Particle) -> Particle { return p; }");
  source.file_count = 1;
  source.files = &module;
  const MoteInstanceDesc plain{};
  const MoteInstance instance = mote_spawn(engine, mote_load(engine, &source), &plain);
  MoteReading* reading = nullptr;
  gpu.submit([&](WGPUCommandEncoder encoder) {
    const MoteInputs inputs{};
    EXPECT_TRUE(mote_update(engine, encoder, 0.2, &inputs));
    reading = mote_read_counts(engine, encoder, instance);
  });
  EXPECT_EQ(mote_answer(reading), nullptr);
  mote_submitted(engine);
  gpu.finish();
  EXPECT_EQ(mote_answer(reading)->emitters->alive, 21);
  mote_reading_destroy(reading);
}

TEST(CApi, CompilesOnAThreadAndReportsABurstThatHitsACollider) {
  app::Gpu gpu;
  const MoteEngineDesc desc{.device = gpu.device()};
  const CEngine owner(mote_engine_create(&desc), mote_engine_destroy);
  MoteEngine* engine = owner.get();
  const CEngine loader(mote_engine_share(engine), mote_engine_destroy);
  const MoteViewDesc view{};
  const MoteCompileDesc compile{
      .source = {.text =
                     text_file("a.toml",
                               "[[emitter]]\nname = 'shot'\ncapacity = 9\nvelocity = [0, 10, 0]\n"
                               "update = [{ type = 'collide_world', kill = true }]\nreport = { on = 'collision' }")},
      .view_count = 1,
      .views = &view};
  MoteCompiledEffect* compiled = std::async(std::launch::async, mote_compile, loader.get(), &compile).get();
  ASSERT_NE(compiled, nullptr) << mote_outcome(loader.get())->text;
  const MoteInstanceDesc fired{.destroy_when_done = true};
  const MoteInstance instance = mote_spawn(engine, mote_load_compiled(engine, compiled), &fired);
  const MoteCollider ball{.type = MoteColliderType_Sphere, .center = {5, 1, 0}, .radius = 2};
  const MoteColliders colliders{1, &ball};
  const MoteBurstDesc shot{.has_position = true, .position = {0, 1, 0}, .has_normal = true, .normal = {1, 0, 0}};
  EXPECT_TRUE(mote_set_colliders(engine, &colliders));
  EXPECT_TRUE(mote_burst_at(engine, instance, "shot", 1, &shot));
  EXPECT_TRUE(mote_shift_origin(engine, Vec3{1, 0, 0}.data()));
  for (int n = 0; n < 6; ++n) {
    const MoteInputs inputs{};
    if (n == 2) {
      EXPECT_NEAR(mote_bounds(engine, instance)->max[0], 1.07, 0.01);
    } else if (n == 0) {
      EXPECT_TRUE(mote_bounds(engine, instance)->is_empty);
    }
    gpu.submit([&](WGPUCommandEncoder encoder) { EXPECT_TRUE(mote_update(engine, encoder, 0.1, &inputs)); });
    mote_submitted(engine);
    gpu.finish();
  }
  EXPECT_FALSE(mote_exists(engine, instance));
  const MoteEvents* taken = mote_take_events(engine);
  ASSERT_EQ(taken->event_count, 1);
  EXPECT_EQ(taken->events->instance, instance);
  EXPECT_EQ(taken->events->type, MoteEventType_Collision);
  EXPECT_NEAR(taken->events->position[0], 2, 1e-4);
  EXPECT_NEAR(taken->events->normal[0], -1, 1e-4);
  EXPECT_NEAR(taken->events->speed, 10, 1e-4);
}

TEST(CApi, ReadsFilesWithNoDevice) {
  EXPECT_EQ(mote_version(), MOTE_VERSION_NUMBER);
  const CEngine owner(mote_engine_create(nullptr), mote_engine_destroy);
  MoteEngine* engine = owner.get();
  const MoteFile module = text_file("own.wgsl", "fn own(p: Particle, gain: f32) -> Particle { return p; }");
  const MoteSource source{.text = text_file("a.toml", "modules = ['own.wgsl', 'gone.wgsl']\nseed = 'x'"),
                          .file_count = 1,
                          .files = &module};
  EXPECT_FALSE(mote_check(engine, &source));
  EXPECT_NE(std::string_view(mote_outcome(engine)->text).find("a.toml:2:8: "), std::string_view::npos);
  EXPECT_EQ(mote_load(engine, &source), 0);

  const MoteSchema* schema = mote_schema(engine, &source);
  const std::span tables(schema->tables, schema->table_count);
  const auto own =
      std::ranges::find(tables, "own", [](const MoteTableInfo& table) { return std::string_view(table.type); });
  ASSERT_NE(own, tables.end());
  EXPECT_STREQ(own->keys[0].name, "gain");
  EXPECT_TRUE(own->keys[0].required);
  EXPECT_EQ(own->keys[1].kind, MoteKeyKind_Condition);

  Vec4 value{};
  EXPECT_EQ(mote_parse_param(engine, "#ff0000", false, value.data()), 3);
  EXPECT_EQ(value, (Vec4{1, 0, 0, 0}));
  EXPECT_TRUE(mote_is_toml("a = 1") && !mote_is_toml("a ="));
}

/// The same effect, through both APIs.
struct BothApis : GpuTest {
  void submit_in_c(const std::function<bool(WGPUCommandEncoder)>& record) {
    gpu.submit([&](WGPUCommandEncoder encoder) { EXPECT_TRUE(record(encoder)) << mote_outcome(c)->text; });
    mote_submitted(c);
  }

  auto expected_image(const std::function<void(Scene&)>& change) {
    const EffectId effect = load(text);
    spawn(effect, {.world_from_local = translation(0.5)});
    Scene scene = engine.info(effect)->scene;
    change(scene);
    Stage stage = unwrap(Stage::create(engine));
    submit([&](WGPUCommandEncoder encoder) {
      unwrap(engine.update(encoder, 0.2));
      unwrap(stage.render(encoder, scene, canvas.stage_frame()));
    });
    return canvas.read();
  }

  [[nodiscard]] MoteInstance spawn_in_c() const {
    MoteInstanceDesc desc{};
    std::ranges::copy(translation(0.5), desc.world_from_local);
    return mote_spawn(c, c_effect, &desc);
  }

  std::string text =
      "view = { bloom = 0.5, light.ambient = 0.4, solids = [{ type = 'box', rotation = [10, 20, 0] }] }" +
      stream("500", "velocity = { min = [-5, -5], max = [5, 5] }", "size = 0.2");
  Canvas canvas{gpu};
  MoteStageFrame picture{
      .width = 64, .height = 64, .target = canvas.stage_frame().target, .format = canvas.stage_frame().format};
  MoteEngineDesc engine_desc{.device = gpu.device()};
  CEngine owner{mote_engine_create(&engine_desc), mote_engine_destroy};
  MoteEngine* c = owner.get();
  MoteSource source{.text = text_file("test.toml", text)};
  MoteEffect c_effect = mote_load(c, &source);
};

TEST_F(BothApis, AHostsOwnSceneGivesTheSameImage) {
  const auto expected = expected_image([](Scene& scene) {
    scene.camera.eye = {1, 2, 3};
    scene.solids.push_back({.type = Solid::Type::mesh,
                            .mesh = std::make_shared<Mesh>(
                                Mesh{{{{-2, 0, 0}, {0, 0, 1}}, {{0, 2, 0}, {0, 0, 1}}, {{0, 0, 0}, {0, 0, 1}}}})});
  });
  MoteScene scene = *mote_scene(c, c_effect);
  std::ranges::copy(Vec3{1, 2, 3}, scene.camera.eye);
  const std::array<MoteVertex, 3> triangle{{{{-2, 0, 0}, {0, 0, 1}}, {{0, 2, 0}, {0, 0, 1}}, {{0, 0, 0}, {0, 0, 1}}}};
  const std::array solids{scene.solids[0], MoteSolid{.type = MoteSolidType_Mesh,
                                                     .vertex_count = 3,
                                                     .vertices = triangle.data(),
                                                     .scale = 1,
                                                     .color = {0.2F, 0.2F, 0.2F}}};
  scene.solid_count = solids.size();
  scene.solids = solids.data();
  ASSERT_NE(spawn_in_c(), 0U);
  const std::unique_ptr<MoteStage, decltype(&mote_stage_destroy)> stage(mote_stage_create(c), mote_stage_destroy);
  submit_in_c([&](WGPUCommandEncoder encoder) {
    const MoteInputs defaults{};
    return mote_update(c, encoder, 0.2, &defaults) && mote_stage_render_scene(stage.get(), encoder, &scene, &picture);
  });
  ASSERT_GT(expected.total().r, 10);
  EXPECT_EQ(largest_difference(canvas.read(), expected), 0);
}

TEST_F(BothApis, AnAnimatedSceneIsThatOfTheInstancesTime) {
  text = R"toml(params.gain = "10 * time"
    [view]
    tonemap = "raw"
    background = [0, "time", 0]
    bloom_radius = 0
    fog.density = "params.gain"
    lights = [{ type = "spot", position = ["time", 2, 3], range = 4 }]
    camera = { eye = ["time", 0, 5], aperture = 0.5 }
    )toml" +
         burst(1);
  source.text = text_file("test.toml", text);
  c_effect = mote_load(c, &source);
  const MoteInstance instance = spawn_in_c();
  const std::unique_ptr<MoteStage, decltype(&mote_stage_destroy)> stage(mote_stage_create(c), mote_stage_destroy);
  submit_in_c([&](WGPUCommandEncoder encoder) {
    const MoteInputs defaults{};
    return mote_update(c, encoder, 0.25, &defaults) && mote_set_param_text(c, instance, c_effect, "gain", "0") &&
           mote_stage_render(stage.get(), encoder, c_effect, &picture);
  });
  EXPECT_NEAR(canvas.read().at(1, 1).g, 0.25, 0.005);
  EXPECT_TRUE(mote_reset_param(c, instance, "gain"));
  const MoteScene& scene = *mote_instance_scene(c, instance);
  EXPECT_EQ(scene.fog.density, 2.5);
  EXPECT_TRUE(scene.has_bloom_radius && scene.bloom_radius == 0);
  EXPECT_EQ(scene.camera.aperture, 0.5);
  ASSERT_EQ(scene.light_count, 1);
  EXPECT_EQ(scene.lights->type, MoteLightType_Spot);
  EXPECT_EQ(std::to_array(scene.lights->position), (Vec3{0.25, 2, 3}));
  EXPECT_EQ(mote_instance_camera(c, instance, 1)->eye[0], 1.25);
  EXPECT_EQ(mote_scene(c, c_effect)->fog.density, 0);
  EXPECT_TRUE(mote_info(c, c_effect)->is_scene_animated && mote_info(c, c_effect)->params->is_animated);
}

TEST_F(BothApis, AViewsLightsOfZerosAreValidAndBadOnesAreNamed) {
  std::array<MoteLight, 2> lights{{{}, {.type = MoteLightType_Spot}}};
  const MoteViewDesc view{.width = 8, .height = 8, .light_count = 2, .lights = lights.data(), .lens = {.aperture = 1}};
  submit_in_c([&](WGPUCommandEncoder encoder) { return mote_prepare(c, encoder, &view) != 0; });
  lights[1].penumbra = 2;
  submit_in_c([&](WGPUCommandEncoder encoder) { return mote_prepare(c, encoder, &view) == 0; });
  EXPECT_STREQ(mote_outcome(c)->problems->message, "lights[1].penumbra must be from 0 to 1, not 2");
}

TEST_F(BothApis, APlayersSeekGivesTheSameImage) {
  const auto expected = expected_image([](Scene&) {});
  const MotePlayerDesc desc{};
  const std::unique_ptr<MotePlayer, decltype(&mote_player_destroy)> owned(mote_player_create(c, &desc),
                                                                          mote_player_destroy);
  MotePlayer* player = owned.get();
  const MoteSeekDesc seek{};
  const MotePlayerFrame player_frame{.picture = picture};
  ASSERT_TRUE(mote_player_play(player, spawn_in_c()) && mote_player_seek(player, 0.2, &seek));
  MotePlayerState state{};
  for (mote_player_state(player, &state); state.is_seeking; mote_player_state(player, &state)) {
    submit_in_c([&](WGPUCommandEncoder encoder) {
      return mote_player_continue_seek(player, encoder, &player_frame) != MoteSeekStatus_Failed;
    });
  }
  EXPECT_DOUBLE_EQ(state.time, 0.2);
  state.settings.paused = true;
  mote_player_configure(player, &state.settings);
  submit_in_c([&](WGPUCommandEncoder encoder) { return mote_player_frame(player, encoder, 1, &player_frame); });
  EXPECT_TRUE(mote_player_is_still(player, &player_frame));
  EXPECT_EQ(largest_difference(canvas.read(), expected), 0);
}

TEST_F(BothApis, ShadersAndAViewsMatricesAreTheSame) {
  const std::vector<Shader>& shaders = engine.info(load(text))->shaders;
  MoteShader shader{};
  for (std::size_t i = 0; i < shaders.size(); ++i) {
    ASSERT_TRUE(mote_shader(c, c_effect, i, &shader));
    EXPECT_EQ(shader.wgsl, shaders[i].wgsl);
  }
  EXPECT_FALSE(mote_shader(c, c_effect, shaders.size(), &shader));
  MoteViewDesc view{.width = 30, .height = 20};
  mote_view_through(&mote_scene(c, 0)->camera, &view);
  EXPECT_EQ(std::to_array(view.clip_from_view), view_through({}, {30, 20}).clip_from_view);
}

}  // namespace
}  // namespace mote::test
