// The host's own points, meshes and poses.
#include <cmath>

#include "support/canvas.hpp"
#include "support/models.hpp"

namespace mote::test {
namespace {

using Type = Attribute::Type;

struct HostInputs : GpuTest {
  void set_points(const std::vector<Vec3>& positions) { unwrap(engine.set_points(latest, "in", points_of(positions))); }

  app::Owned<WGPUBuffer> buffer_of(std::span<const std::byte> bytes, WGPUBufferUsage usage = WGPUBufferUsage_Storage) {
    const WGPUBufferDescriptor desc{.usage = usage | WGPUBufferUsage_CopyDst, .size = bytes.size()};
    app::Owned<WGPUBuffer> buffer(wgpuDeviceCreateBuffer(gpu.device(), &desc), wgpuBufferRelease);
    wgpuQueueWriteBuffer(gpu.queue(), buffer.get(), 0, bytes.data(), bytes.size());
    return buffer;
  }
};

constexpr const char* host_cloud =
    "[[emitter]]\nspawn = { type = 'points', input = 'in' }\ndraw = { type = 'point' }\n";

std::string host_surface() {
  return stream("6000", R"(
  lifetime = 0.05
  inherit_velocity = 1
  attributes = { at = "p.position", when_born = "time", c = "shape.color", n = "shape.normal" }
  spawn = { type = "mesh", input = "in" })");
}

TEST_F(HostInputs, NewPointsReplaceTheOldInEachInstanceAndTheCapacityGrows) {
  const EffectId effect = load(host_cloud);
  const InstanceId first = spawn(effect);
  set_points({{1, 2, 3}});
  spawn(effect, {.world_from_local = translation(0, 5)});
  run_and_wait(5);
  EXPECT_EQ(counts().alive, 0);
  for (const std::uint32_t count : {3U, 70'000U, 2U, 0U, 5U}) {
    std::vector<Vec3> positions(count);
    for (std::uint32_t i = 0; i < count; ++i) positions[i] = {static_cast<float>(i), 0, static_cast<float>(count)};
    set_points(positions);
    run_and_wait(3);
    const ParticleSnapshot all = particles();
    ASSERT_EQ(all.size(), count);
    for (const Particle& p : all) ASSERT_EQ(p.position, dvec3(p.id, 5, count));
  }
  EXPECT_EQ(particles(first).at(0).position, dvec3(1, 2, 3));
}

TEST_F(HostInputs, PointsSetInEveryFrameAreAlwaysDrawn) {
  play(host_cloud);
  for (int i = 0; i < 8; ++i) {
    set_points({{static_cast<float>(i) + 0.5F, 4.5F, 0}, {9.5F, 9.5F, 0}});
    frame(0.021);
    const HdrImage image = Canvas(gpu).draw(*this, DrawMode::automatic);
    EXPECT_EQ(image.total().r, 2);
    EXPECT_EQ(image.at(i, 4).r, 1);
  }
}

TEST_F(HostInputs, TheyLastThroughRestartsReloadsAndWarmUps) {
  const EffectId effect = load(std::string("warm_up = 0.5\n") + host_cloud);
  spawn(effect);
  set_points(std::vector<Vec3>(10, {1, 2, 3}));
  frame(0);
  EXPECT_EQ(counts().alive, 10);
  unwrap(engine.restart(latest));
  frame(0);
  EXPECT_EQ(counts().alive, 10);
  unwrap(try_reload(effect, "[[emitter]]\nname = 'other'\nspawn = { type = 'points', input = 'in', scale = 2 }"));
  frame(0);
  EXPECT_EQ(particles().at(9).position, dvec3(2, 4, 6));
}

TEST_F(HostInputs, InterleavedArraysReadAlikeFromMemoryAndFromABuffer) {
  struct Vertex {
    Vec3 position;
    Rgba8 color;
    Vec3 normal;
    Vec2 velocity;
  };
  const std::vector<Vertex> vertices(30, {{1, 2, 3}, {255, 128, 0, 51}, {0, 0, -3}, {4, 5}});
  const std::span bytes = std::as_bytes(std::span(vertices));
  const auto buffer = buffer_of(bytes);
  const EffectId effect = load(burst(5, R"(
    inherit_velocity = 1
    attributes = { c = "shape.color", n = "shape.normal" }
    spawn = { type = "points", input = "in" })"));
  for (const Attribute& whole : {Attribute{.bytes = bytes}, Attribute{.buffer = buffer.get()}}) {
    const auto member = [&](std::size_t offset, Type type, std::uint32_t components) {
      return Attribute{whole.bytes, whole.buffer, (20 * sizeof(Vertex)) + offset, sizeof(Vertex), type, components};
    };
    unwrap(engine.set_points(spawn(effect), "in",
                             {3, member(0, Type::float32, 3), member(12, Type::uint8, 4), member(16, Type::float32, 3),
                              member(28, Type::float32, 2)}));
    frame(0);
    const Particle p = particles().at(4);
    EXPECT_EQ(p.position, dvec3(1, 2, 3));
    EXPECT_EQ(p.velocity, dvec3(4, 5, 0));
    EXPECT_TRUE(near(p.color("c"), {1, linear_from_srgb(128 / 255.0), 0}, 1e-5));
    EXPECT_NEAR(p["c.a"], 0.2, 1e-6);
    EXPECT_TRUE(near(p.vector("n"), {0, 0, -1}, 1e-6));
  }
}

TEST_F(HostInputs, FloatColoursAreExactAndTwoUpdatesInASubmitEachSeeTheirOwn) {
  spawn(load(stream("60", "attributes = { c = 'shape.color' }\nspawn = { type = 'points', input = 'in' }")));
  const std::vector<Vec3> positions(1);
  submit([&](WGPUCommandEncoder encoder) {
    for (const float red : {7.25F, 0.001F}) {
      const std::vector<Vec3> colors{{red, 0, 0}};
      unwrap(engine.set_points(latest, "in", {1, attribute_of(positions), attribute_of(colors)}));
      unwrap(engine.update(encoder, 1.0 / 60));
    }
  });
  EXPECT_EQ(particles().front()["c.r"], 7.25F);
  EXPECT_EQ(particles().back()["c.r"], 0.001F);
}

TEST_F(HostInputs, BirthsOnAMeshFollowItsAreaAndSkipBadTriangles) {
  // One of area 8, 2,000 of area 0.001, and two that are broken.
  const std::vector<Vec3> positions{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}, {0, 0, 1}, {0, 0.002F, 1}, {1, 0, 1}, {NAN, 0, 0}};
  std::vector<std::uint16_t> indices{0, 1, 6, 0, 1, 2};
  for (int i = 0; i < 2000; ++i) indices.insert(indices.end(), {3, 4, 5});
  indices.insert(indices.end(), {0, 1, 7});
  spawn(load(burst(50'000, "spawn = { type = 'mesh', input = 'in', speed = 1 }")));
  unwrap(engine.set_mesh(latest, "in",
                         {.vertex_count = 7,
                          .positions = attribute_of(positions),
                          .index_count = static_cast<std::uint32_t>(indices.size()),
                          .indices = attribute_of(indices, Type::uint16)}));
  frame(0);
  const ParticleSnapshot all = particles();
  EXPECT_EQ(all.size(), 50'000);
  EXPECT_NEAR(fraction(all, [](const Particle& p) { return p.position.z == 1; }), 0.2, 0.008);
  EXPECT_LT(max_abs(all, [](const Particle& p) { return p.velocity.z - 1 + (2 * p.position.z); }), 1e-6);
}

TEST_F(HostInputs, AMeshThatMovesGivesItsVelocityAndSpreadsBirthsOverTheFrame) {
  play(host_surface());
  const std::vector<Vec3> colors(3, {0.25F, 0, 1});
  for (int i = 1; i <= 12; ++i) {
    const float z = 3 * 0.013F * static_cast<float>(i);
    const std::vector<Vec3> positions{{0, 0, z}, {1, 0, z}, {0, 1, z}};
    unwrap(engine.set_mesh(latest, "in", {3, attribute_of(positions), attribute_of(colors)}));
    frame(0.013);
  }
  const ParticleSnapshot all = particles();
  EXPECT_LT(max_abs(all, [](const Particle& p) { return p["at.z"] - (3 * p["when_born"]); }), 1e-4);
  EXPECT_LT(max_abs(all, [](const Particle& p) { return p.velocity.z - 3; }), 1e-3);
  EXPECT_LT(max_abs(all, [](const Particle& p) { return p["c.r"] - 0.25; }), 0.004);
  run(0.2, 60);
  EXPECT_EQ(max_abs(particles(), column("vz")), 0);
}

TEST_F(HostInputs, APoseSkinsTheMesh) {
  play(host_surface());
  const Model model = hinged_model({});
  unwrap(engine.set_mesh(latest, "in",
                         {.vertex_count = 4,
                          .positions = attribute_of(model.positions),
                          .joint_indices = attribute_of(model.joint_indices, Type::uint16),
                          .joint_weights = attribute_of(model.joint_weights),
                          .index_count = 6,
                          .indices = attribute_of(model.indices, Type::uint32)}));
  for (int i = 1; i <= 10; ++i) {
    unwrap(engine.set_pose(latest, "in", {2, attribute_of(std::vector{identity, translation(0, 0, i / 30.0)})}));
    frame(1.0 / 60);
  }
  const ParticleSnapshot all = particles();
  EXPECT_LT(max_abs(all, [](const Particle& p) { return p["at.z"] - (2 * p["when_born"] * p["at.x"]); }), 1e-4);
  EXPECT_LT(max_abs(all, [](const Particle& p) { return p.velocity.z - (2 * p["at.x"]); }), 1e-3);
}

TEST_F(HostInputs, PointsCanBeAMorphsTarget) {
  play(stream("60", "update = { type = 'morph', to = { type = 'points', input = 'in' }, amount = 1 }"));
  run(0.2);
  EXPECT_EQ(counts().spawned, 0);
  for (const float x : {1.0F, 2.0F}) {
    set_points({{x, 0, 0}});
    run(0.2);
    EXPECT_EQ(max_abs(particles(), [&](const Particle& p) { return p.position.x - x; }), 0);
  }
}

TEST_F(HostInputs, BadOnesAreRefusedByName) {
  play(host_cloud);
  const std::vector<Vec3> three(3);
  const auto refuses = [&](const PointsDesc& desc, std::string_view words) {
    return refused(engine.set_points(latest, "in", desc), words);
  };
  EXPECT_TRUE(refused(engine.set_points(latest, "inn", points_of(three)), "unknown input 'inn'"));
  EXPECT_TRUE(refused(engine.set_mesh(latest, "in", {}), "takes points"));
  EXPECT_TRUE(refuses({3}, "positions has neither"));
  EXPECT_TRUE(refuses({4, attribute_of(three)}, "positions has 36 bytes"));
  EXPECT_TRUE(refuses({3, attribute_of(three, Type::uint8)}, "that type"));
  EXPECT_TRUE(refuses({3, attribute_of(three), attribute_of(three, Type::float32, 2)}, "colors cannot have 2"));
  EXPECT_TRUE(refuses({1, {.bytes = attribute_of(three).bytes, .offset = 2}}, "multiples of 4"));
  const auto buffer = buffer_of(attribute_of(three).bytes, WGPUBufferUsage_Vertex);
  EXPECT_TRUE(refuses({3, {.buffer = buffer.get()}}, "Storage usage"));
  EXPECT_TRUE(refused(try_load(burst(1, "spawn = { type = 'points', input = 'a', file = 'b' }")), "not both"));
  EXPECT_TRUE(refused(try_load(burst(1, "spawn = [{ type = 'points', input = 'a' }, { type = 'mesh', input = 'a' }]")),
                      "both"));
}

}  // namespace
}  // namespace mote::test
