// What hosts do with instances, views and handles.
#include <limits>
#include <tuple>

#include "support/canvas.hpp"

namespace mote::test {
namespace {

constexpr std::string_view point = "type = 'point'";

struct Instances : WithParam<GpuTest, std::uint32_t> {
  /// Each has a pixel of its own.
  static InstanceDesc numbered(std::uint32_t n) {
    const std::uint32_t row = n / 64;
    return {.world_from_local = translation((n % 64) + 0.5, row + 0.5), .seed = n};
  }

  static std::vector<InstanceId> populate(Host& host, EffectId effect) {
    std::vector<InstanceId> instances(GetParam());
    for (std::uint32_t n = 0; n < GetParam(); ++n) instances[n] = host.spawn(effect, numbered(n));
    host.frame(0.05);
    return instances;
  }

  static std::vector<ParticleSnapshot> read_all(Host& host, const std::vector<InstanceId>& instances) {
    std::vector<Pending<Particles>> readbacks;
    host.submit([&](WGPUCommandEncoder encoder) {
      for (const InstanceId instance : instances) readbacks.push_back(host.engine.read_particles(encoder, instance, 0));
    });
    std::vector<ParticleSnapshot> snapshots;
    snapshots.reserve(readbacks.size());
    for (const Pending<Particles>& readback : readbacks) snapshots.push_back(snapshot_of(host.gpu.await(readback)));
    return snapshots;
  }
};

TEST_P(Instances, AllAreDrawnAndReplacingOneChangesNoOther) {
  const std::string text = burst(3, "spawn = [{ type = 'radial_velocity' }]", point);
  Host undisturbed(gpu);
  std::vector<InstanceId> controls = populate(undisturbed, undisturbed.load(text));
  const EffectId effect = load(text);
  std::vector<InstanceId> instances = populate(*this, effect);

  const std::uint32_t removed = GetParam() / 2;
  engine.destroy(instances[removed]);
  spawn(effect, numbered(4095));
  frame(0.05);
  undisturbed.frame(0.05);

  HdrImage expected({64, 64});
  for (std::uint32_t n = 0; n < GetParam(); ++n) expected.pixels[n] = dvec3(n == removed ? 0 : 3);
  expected.pixels.back() = dvec3(3);
  for (const DrawMode mode : all_modes) EXPECT_EQ(largest_difference(Canvas(gpu).draw(*this, mode), expected), 0);

  instances.erase(instances.begin() + removed);
  controls.erase(controls.begin() + removed);
  const std::vector<ParticleSnapshot> seen = read_all(*this, instances);
  const std::vector<ParticleSnapshot> wanted = read_all(undisturbed, controls);
  for (std::size_t n = 0; n < seen.size(); ++n) ASSERT_TRUE(same_bits(seen[n], wanted[n])) << "instance " << n;
}

INSTANTIATE_TEST_SUITE_P(Count, Instances, testing::Values(65, 257, 1000), testing::PrintToStringParamName());

using Views = EveryMode;

TEST_P(Views, SeveralStepsAndCamerasInOneSubmitEachSeeTheirOwnUniforms) {
  play("params.speed = 0" + burst(1, R"(
    position = [16, 16]
    update = [{ type = "set", velocity = ["params.speed", 0] }])",
                                  "shape = 'square'\nsize = 4"));
  const std::array canvases{Canvas(gpu), Canvas(gpu, {.size = {48, 32}}), Canvas(gpu)};
  ViewDesc shifted = canvases[1].view(GetParam());
  shifted.view_from_world[12] += 5;
  submit([&](WGPUCommandEncoder encoder) {
    // A new speed takes effect after the integration of the first step that sees it.
    set("speed", {60});
    unwrap(engine.update(encoder, 11.0 / 60));
    const ViewId first = unwrap(engine.prepare(encoder, canvases[0].view(GetParam())));
    const ViewId second = unwrap(engine.prepare(encoder, shifted));
    canvases[0].record(encoder, engine, first);
    canvases[1].record(encoder, engine, second);
    set("speed", {120});
    unwrap(engine.update(encoder, 11.0 / 60));
    canvases[2].record(encoder, engine, unwrap(engine.prepare(encoder, canvases[2].view(GetParam()))));
  });
  EXPECT_TRUE(near(canvases[0].read().centroid(), {26, 16, 0}, 0.01));
  EXPECT_TRUE(near(canvases[1].read().centroid(), {31, 16, 0}, 0.01));
  EXPECT_TRUE(near(canvases[2].read().centroid(), {47, 16, 0}, 0.01));
}

TEST_P(Views, TwoEnginesShareADeviceAndAnEncoder) {
  const std::string text = burst(1, "position = [8.5, 8.5]\nvelocity = [100, 0]", point);
  Host other(gpu);
  spawn(load(text));
  other.spawn(other.load(text), {.world_from_local = translation(0, 20)});
  const std::array canvases{Canvas(gpu), Canvas(gpu, {.size = {32, 32}})};
  submit([&](WGPUCommandEncoder encoder) {
    unwrap(engine.update(encoder, 0.2));
    unwrap(other.engine.update(encoder, 0.1));
    const ViewId ours = unwrap(engine.prepare(encoder, canvases[0].view(GetParam())));
    const ViewId theirs = unwrap(other.engine.prepare(encoder, canvases[1].view(GetParam())));
    canvases[0].record(encoder, engine, ours);
    canvases[1].record(encoder, other.engine, theirs);
  });
  other.engine.submitted();
  EXPECT_TRUE(near(canvases[0].read().centroid(), {28.5, 8.5, 0}, 0));
  EXPECT_TRUE(near(canvases[1].read().centroid(), {18.5, 28.5, 0}, 0));
}

TEST_P(Views, AnEmptyOneDrawsNothing) {
  play(burst(1, "position = [8, 8]", point));
  const Canvas canvas(gpu);
  for (const Size size : {Size{64, 64}, Size{800, 0}, Size{0, 0}, Size{64, 64}}) {
    ViewDesc view = view_through(pixel_camera, size);
    view.mode = GetParam();
    frame(0.01);
    EXPECT_EQ(canvas.draw(*this, view).total().r, size.height > 0 ? 1 : 0);
  }
}

TEST_P(Views, TheyShowNothingOfInstancesThatAreGoneOrHaveNotBegun) {
  EXPECT_EQ(draw().total().r, 0);
  const EffectId effect = load(burst(1, "position = [8, 8]", "shape = 'square'\nsize = 2"));
  const InstanceId first = spawn(effect);
  EXPECT_EQ(draw().total().r, 0);
  spawn(effect);
  frame(0.1);
  EXPECT_TRUE(near_f16(draw().total().r, 8));
  engine.destroy(latest);
  EXPECT_TRUE(near_f16(draw().total().r, 4));
  // These take over the memory of the last, and make the pool grow.
  for (int n = 0; n < 3; ++n) spawn(effect);
  EXPECT_TRUE(near_f16(draw().total().r, 4));
  EXPECT_EQ(counts().alive, 0);
  unwrap(engine.restart(first));
  EXPECT_EQ(draw().total().r, 0);
  frame(0);
  EXPECT_TRUE(near_f16(draw().total().r, 16));
  engine.unload(effect);
  EXPECT_EQ(draw().total().r, 0);
}

TEST_P(Views, AnEffectCanBeUnloadedBetweenPrepareAndDraw) {
  const EffectId effect = load(burst(1, "position = [32, 32]", "shape = 'square'\nsize = 20"));
  spawn(effect);
  const Canvas canvas(gpu);
  submit([&](WGPUCommandEncoder encoder) {
    unwrap(engine.update(encoder, 0.1));
    const ViewId view = unwrap(engine.prepare(encoder, canvas.view(GetParam())));
    engine.unload(effect);
    canvas.record(encoder, engine, view);
  });
  EXPECT_TRUE(near_f16(canvas.read().total().r, 400));
}

INSTANTIATE_TEST_SUITE_P(Mode, Views, testing::ValuesIn(all_modes), mode_name);

using Handles = GpuTest;

TEST_F(Handles, AnInstanceCanBeRestartedOrDestroyedBeforeItsFirstStep) {
  const EffectId effect = load(burst(5));
  engine.destroy(spawn(effect));
  frame(0.1);
  unwrap(engine.restart(spawn(effect)));
  EXPECT_TRUE(particles().empty());
  frame(0.1);
  EXPECT_EQ(counts().spawned, 5);
}

TEST_F(Handles, AnInstanceThatIsStoppedBeforeItsFirstStepHasNoBirthsAndIsSoonDone) {
  const EffectId effect = load(stream("100", "bursts = [{ count = 5 }]"));
  spawn(effect);
  unwrap(engine.stop(latest));
  EXPECT_FALSE(unwrap(engine.is_done(latest)));
  frame(0.1);
  EXPECT_EQ(counts().spawned, 0);
  EXPECT_TRUE(unwrap(engine.is_done(latest)));

  // With the read-back still in flight, the instance that reuses its slot is not mistaken for it.
  unwrap(engine.restart(latest));
  unwrap(engine.stop(latest));
  frame(0.1);
  const InstanceId gone = latest;
  engine.destroy(gone);
  spawn(effect);
  gpu.finish();
  EXPECT_FALSE(unwrap(engine.is_done(latest)));
  EXPECT_TRUE(refused(engine.stop(gone), "destroyed"));
  EXPECT_TRUE(refused(engine.is_done(gone), "destroyed"));
  EXPECT_TRUE(refused(engine.burst(gone, "emitter0", 1), "destroyed"));
}

TEST_F(Handles, AStaleInstanceIsRefusedAfterItsSlotIsReused) {
  const EffectId effect = load("params.a = 0" + burst(5));
  const InstanceId stale = spawn(effect);
  engine.destroy(stale);
  spawn(effect);
  engine.destroy(stale);
  EXPECT_TRUE(refused(engine.restart(stale), "destroyed"));
  EXPECT_TRUE(refused(engine.move(stale, identity), "destroyed"));
  EXPECT_TRUE(refused(engine.teleport(stale, identity), "destroyed"));
  EXPECT_TRUE(refused(engine.set_param(stale, "a", std::vector{1.0F}), "destroyed"));
  EXPECT_THROW(counts(stale), app::Error);
  EXPECT_THROW(particles(stale), app::Error);
  frame(0);
  EXPECT_EQ(counts().alive, 5);
}

TEST_F(Handles, AnUnloadedEffectTakesItsInstancesAndMemoryWithIt) {
  const EffectId effect = load(burst(5));
  spawn(effect);
  frame(0);
  engine.unload(effect);
  engine.unload(effect);
  EXPECT_EQ(engine.info(effect), nullptr);
  EXPECT_EQ(engine.state(effect), EffectState::failed);
  EXPECT_TRUE(refused(engine.spawn(effect), "unloaded"));
  EXPECT_TRUE(refused(engine.restart(latest), "destroyed"));
  EXPECT_EQ(engine.memory().particle_state, 0);
}

TEST_F(Handles, AViewExpiresWithItsFrame) {
  play(burst(1, "", point));
  const Canvas canvas(gpu);
  ViewId view{};
  submit([&](WGPUCommandEncoder encoder) { view = unwrap(engine.prepare(encoder, canvas.view(DrawMode::automatic))); });
  submit([&](WGPUCommandEncoder encoder) { EXPECT_THROW(canvas.record(encoder, engine, view), app::Error); });
}

TEST_F(Handles, NumbersThatAreNotFiniteAreRefused) {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  const EffectId effect = load(burst(1));
  spawn(effect);
  EXPECT_TRUE(refused(engine.spawn(effect, {.world_from_local = translation(nan)}), "not finite"));
  EXPECT_TRUE(refused(engine.spawn(effect, {.start_time = nan}), "start_time"));
  EXPECT_TRUE(refused(engine.move(latest, translation(nan)), "not finite"));
  submit([&](WGPUCommandEncoder encoder) {
    EXPECT_TRUE(refused(engine.update(encoder, nan), "time"));
    EXPECT_TRUE(refused(engine.update(encoder, -1), "time"));
  });
  frame(0.1);
  EXPECT_TRUE(near(particles().at(0).position, {0, 0, 0}, 0));
}

using ReadBack = GpuTest;

TEST_F(ReadBack, OneInFlightOutlivesItsEngine) {
  Pending<Particles> readback;
  {
    Host short_lived(gpu);
    short_lived.play(burst(1000));
    short_lived.submit([&](WGPUCommandEncoder encoder) {
      readback = short_lived.engine.read_particles(encoder, short_lived.latest, 0);
      std::ignore = short_lived.engine.read_counts(encoder, short_lived.latest);
    });
  }
  EXPECT_EQ(gpu.await(readback).ids.size(), 1000);
}

TEST_F(ReadBack, OneThatWasNeverStartedFailsWhenItsEngineGoes) {
  Pending<Particles> readback;
  {
    Host short_lived(gpu);
    short_lived.play(burst(1000));
    gpu.submit([&](WGPUCommandEncoder encoder) {
      readback = short_lived.engine.read_particles(encoder, short_lived.latest, 0);
    });
  }
  ASSERT_NE(readback.get(), nullptr);
  EXPECT_FALSE(*readback.get());
}

TEST_F(ReadBack, EachReturnsTheStateWhenItWasRequested) {
  const InstanceId instance = play(stream("60"));
  std::vector<Pending<std::vector<EmitterCounts>>> readbacks;
  for (int n = 0; n < 10; ++n) {
    submit([&](WGPUCommandEncoder encoder) {
      for (int half = 0; half < 2; ++half) {
        readbacks.push_back(engine.read_counts(encoder, instance));
        unwrap(engine.update(encoder, 1.0 / 60));
      }
    });
  }
  engine.destroy(instance);
  for (std::size_t n = 0; n < readbacks.size(); ++n) EXPECT_EQ(gpu.await(readbacks[n]).at(0).alive, n + 1);
}

}  // namespace
}  // namespace mote::test
