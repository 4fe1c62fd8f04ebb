// Capacities at the edges of workgroups, dispatches and bindings, and the limits on memory.
#include "support/canvas.hpp"

namespace mote::test {
namespace {

struct Capacity : WithParam<GpuTest, std::uint32_t> {};

TEST_P(Capacity, TheLastParticleMovesAndIsDrawn) {
  const std::uint32_t capacity = GetParam();
  // The others are off screen. The last is drawn as a red point, a small green square and a wide blue one.
  play(fmt::format(R"toml(
    steps_per_second = 4
    [[emitter]]
    capacity = {}
    bursts = [{{ count = 20_000_000 }}]
    position = "vec2f(select(-99.0, 20.5, p.id == {}u))"
    velocity = [40, 0]
    draw = [
      {{ type = "point", color = [1, 0, 0] }},
      {{ shape = "square", size = 3, color = [0, 1, 0] }},
      {{ shape = "square", size = 21, color = [0, 0, 1] }},
    ])toml",
                   capacity, capacity - 1));
  frame(0.25);
  EXPECT_EQ(counts().alive, capacity);
  EXPECT_EQ(counts().overflowed, 20'000'000 - capacity);
  for (const DrawMode mode : all_modes) {
    // Two hundred million vertices are too many for a software rasteriser.
    if (capacity > 1'000'000 && mode != DrawMode::compute) continue;
    const HdrImage image = Canvas(gpu).draw(*this, mode);
    EXPECT_TRUE(near_f16(image.total(), {1, 3 * 3, 21 * 21})) << name_of(mode);
    for (int channel = 0; channel < 3; ++channel) EXPECT_TRUE(near(image.centroid(channel), {30.5, 20.5, 0}, 0.01));
  }
}

INSTANTIATE_TEST_SUITE_P(Of, Capacity, testing::Values(1, 63, 65, 257, 65'537, 16'777'217),
                         testing::PrintToStringParamName());

using Chunks = GpuTest;

TEST_F(Chunks, InstancesInSeveralBindingsAreAllDrawnAndRead) {
  // A binding of 128 MiB holds two million particles, so the second instance lies across two.
  const EffectId effect = load("steps_per_second = 4" + burst(1'200'000, R"(
    position = [0.5, 0.5]
    update = [{ type = "kill", when = "p.id % 100000u != 99999u" }])",
                                                              "type = 'point'"));
  for (int x = 0; x < 2; ++x) {
    spawn(effect, {.world_from_local = translation(x)});
    frame(0.25);
  }
  const ParticleSnapshot snapshot = particles();
  ASSERT_EQ(snapshot.size(), 12);
  EXPECT_EQ(snapshot.back().id, 1'199'999);
  for (const DrawMode mode : all_modes) {
    const HdrImage image = Canvas(gpu).draw(*this, mode);
    EXPECT_EQ(image.at(0, 0).r, 12) << name_of(mode);
    EXPECT_EQ(image.at(1, 0).r, 12) << name_of(mode);
  }
}

struct Limits : GpuTest {
  Limits() {
    engine = unwrap(Engine::create({.device = gpu.device(), .memory_limit = memory_limit}));
    small = play(burst(3, "position = [8, 8]", "shape = 'square'\nsize = 2"));
  }

  Result<ViewId> prepare(Size size) {
    Result<ViewId> view;
    submit([&](WGPUCommandEncoder encoder) { view = engine.prepare(encoder, view_through(pixel_camera, size)); });
    return view;
  }

  void expect_still_usable() {
    EXPECT_LE(engine.memory().total, memory_limit);
    frame(0.05);
    EXPECT_EQ(counts(small).alive, 3);
    EXPECT_TRUE(near_f16(Canvas(gpu).draw(*this, DrawMode::automatic).total().r, 12));
  }

  static constexpr std::uint64_t memory_limit = 32 << 20;
  InstanceId small{};
};

TEST_F(Limits, ACapacityPastTheMemoryLimitIsRefusedAtItsLine) {
  const Result<InstanceId> huge = engine.spawn(load("[[emitter]]\ncapacity = 2_000_000_000"));
  ASSERT_TRUE(refused(huge, "the limit is 32.0 MiB"));
  EXPECT_EQ(huge.problems().front().line, 2);
  expect_still_usable();
}

TEST_F(Limits, ARefusedSpawnKeepsNoMemory) {
  const EffectId effect = load(burst(400'000) + burst(400'000));
  const std::uint64_t before = engine.memory().total;
  EXPECT_TRUE(refused(engine.spawn(effect), "the limit is 32.0 MiB"));
  EXPECT_EQ(engine.memory().total, before);
  expect_still_usable();
}

TEST_F(Limits, InstancesAreRefusedOnceMemoryIsFullAndFitAgainAfterADestroy) {
  const EffectId effect = load(burst(100, "capacity = 50_000"));
  const InstanceId first = spawn(effect);
  int spawned = 1;
  for (; spawned < 100 && engine.spawn(effect); ++spawned) frame(0);
  EXPECT_GE(spawned, 4);
  EXPECT_TRUE(refused(engine.spawn(effect), "the limit is 32.0 MiB"));
  engine.destroy(first);
  spawn(effect);
  expect_still_usable();
  EXPECT_EQ(counts().alive, 100);
}

TEST_F(Limits, AViewTooLargeIsRefusedByTheLimitThatItPasses) {
  EXPECT_TRUE(refused(prepare({8193, 16}), "8192"));
  EXPECT_TRUE(refused(prepare({2000, 2000}), "the limit is 32.0 MiB"));
  EXPECT_TRUE(refused(prepare({1250, 1250}), "the limit is 32.0 MiB"));
  expect_still_usable();
}

TEST_F(Limits, AStageTooLargeIsRefusedAndThenWorks) {
  Stage stage = unwrap(Stage::create(engine));
  const Canvas canvas(gpu);
  const Scene scene{.camera = pixel_camera, .trail = 0.1F, .tonemap = Tonemap::raw};
  submit([&](WGPUCommandEncoder encoder) {
    EXPECT_TRUE(refused(stage.render(encoder, scene, {.size = {16, 8193}}), "8192"));
    EXPECT_TRUE(refused(stage.render(encoder, scene, {.size = {4000, 4000}}), "the limit is 32.0 MiB"));
    unwrap(stage.render(encoder, scene, canvas.stage_frame()));
  });
  EXPECT_TRUE(near_f16(canvas.read().total().r, 4));
}

using Memory = GpuTest;

TEST_F(Memory, PlainParticlesTakeAtMost80BytesEach) {
  spawn(load(burst(1'000'000, "lifetime = { min = 1, max = 2 }")));
  EXPECT_GE(engine.memory().particle_state, 64'000'000);
  EXPECT_LE(engine.memory().particle_state, 80'000'000);
}

TEST_F(Memory, AViewOf4kFitsTheDefaultLimits) {
  play(burst(1, "position = [3839.5, 2159.5]", "shape = 'square'\nsize = 1"));
  const Canvas canvas(gpu, {.size = {3840, 2160}, .format = WGPUTextureFormat_RGBA8Unorm});
  EXPECT_EQ(canvas.draw(*this, DrawMode::automatic).at(3839, 2159).r, 1);
}

}  // namespace
}  // namespace mote::test
