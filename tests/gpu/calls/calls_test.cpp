// The WebGPU calls of a steady-state frame, and resource leaks.
#include <algorithm>
#include <memory>
#include <tuple>

#include "calls/counters.hpp"
#include "support/stage_fixture.hpp"

namespace mote::test {
namespace {

/// The uniforms of a frame, with a row of the instance table for each of its steps, come to less than this.
constexpr std::uint64_t few_bytes = 2048;

struct SteadyFrame : WithParam<StageTest, DrawMode> {
  SteadyFrame() {
    images["a.png"] = solid_image({8, 8}, {255, 0, 0, 255});
    images["b.png"] = solid_image({8, 8}, {0, 255, 0, 255});
    scene = {.solids = {Solid{}}, .trail = 0.1F, .bloom = 0.5F};
  }

  /// Textured sprites, small and wide, and points, all being born and dying.
  EffectId load_busy(int rate) {
    const std::string_view keys = "lifetime = { min = 0.02, max = 0.1 }\nspawn = [{ type = 'sphere', radius = 2 }]";
    const std::string births = std::to_string(rate);
    return load("params.heat = 1" +
                stream(births, keys, "size = 'select(0.1, 2.0, p.id % 99u == 0u)'\ntexture = ['a.png', 'b.png']") +
                stream(births, keys, "type = 'point'\ncolor = 'params.heat'"));
  }

  /// Counts only the engine's calls: the host's submit, which may wait, is left out.
  Calls count_frame(double seconds, bool staged) {
    Calls calls;
    gpu.submit([&](WGPUCommandEncoder encoder) {
      calls = calls_during([&] {
        set("heat", {static_cast<float>(seconds)});
        unwrap(engine.move(latest, translation(seconds)));
        unwrap(engine.update(encoder, seconds));
        if (staged) {
          StageFrame stage_frame = canvas.stage_frame(seconds);
          stage_frame.mode = GetParam();
          unwrap(stage.render(encoder, scene, stage_frame));
        } else {
          canvas.record(encoder, engine, unwrap(engine.prepare(encoder, canvas.view(GetParam(), scene.camera))));
        }
      });
    });
    const Calls after = calls_during([&] { engine.submitted(); });
    calls.creations.insert(after.creations.begin(), after.creations.end());
    calls.waits.insert(after.waits.begin(), after.waits.end());
    calls.uploaded_bytes += after.uploaded_bytes;
    return calls;
  }

  /// Two frames, since trails ping-pong between two textures.
  void warm_up(bool staged) {
    for (int n = 0; n < 2; ++n) count_frame(1.0 / 60, staged);
  }

  Canvas canvas{gpu, {.has_depth = true}};
};

TEST_P(SteadyFrame, CreatesNothingNeverWaitsAndUploadsLittle) {
  spawn(load_busy(10'000));
  for (const bool staged : {false, true}) {
    warm_up(staged);
    for (int n = 0; n < 20; ++n) {
      // From no steps in a frame to several.
      const Calls calls = count_frame(n % 5 / 90.0, staged);
      EXPECT_EQ(calls.creations, Calls::Tally{});
      EXPECT_EQ(calls.waits, Calls::Tally{});
      EXPECT_LT(calls.uploaded_bytes, few_bytes);
    }
    EXPECT_GT(canvas.read().total().g, 10);
  }
}

TEST_P(SteadyFrame, ChangingANumberCompilesNothing) {
  const auto text = [](double number) {
    return fmt::format("params.heat = {}", number) +
           stream("1000", fmt::format("update = [{{ type = 'drag', rate = {} }}]", number),
                  fmt::format("size = {{ curve = [[0, 1], [{0}, {0}]] }}\ntexture = 'a.png'", number));
  };
  const EffectId effect = load(text(0.5));
  spawn(effect);
  warm_up(true);
  for (const double number : {0.0, 1.0, 2.5}) {
    const Calls calls = calls_during([&] { unwrap(try_reload(effect, text(number))); });
    for (const Calls& some : {calls, count_frame(1.0 / 60, true)}) {
      for (const auto& [function, count] : some.creations)
        EXPECT_TRUE(function.ends_with("CreateBuffer") || function.ends_with("CreateBindGroup")) << function;
    }
  }
}

TEST_P(SteadyFrame, AMovingCameraCreatesNothingEither) {
  spawn(load_busy(1000));
  warm_up(true);
  for (int n = 0; n < 5; ++n) {
    scene.camera.eye[0] += 0.1F;
    EXPECT_EQ(count_frame(1.0 / 60, true).creations, Calls::Tally{});
  }
}

TEST_P(SteadyFrame, ItsUploadsAndCommandsDoNotGrowWithTheParticles) {
  std::vector<Calls> frames;
  for (const int rate : {50'000, 1'000'000}) {
    const EffectId effect = load_busy(rate);
    spawn(effect);
    warm_up(true);
    frames.push_back(count_frame(1.0 / 60, true));
    EXPECT_GT(counts().alive, rate / 50);
    engine.unload(effect);
  }
  EXPECT_GT(frames[0].uploaded_bytes, 0);
  EXPECT_EQ(frames[0].uploaded_bytes, frames[1].uploaded_bytes);
  EXPECT_EQ(frames[0].work, frames[1].work);
}

TEST_P(SteadyFrame, MoreInstancesTakeNoMoreCommandsButForCulling) {
  const EffectId effect = load_busy(100);
  spawn(effect);
  warm_up(false);
  Calls one = count_frame(1.0 / 60, false);
  EXPECT_FALSE(one.work.empty());
  // From a few dozen, each of the two emitters is culled.
  one.work["wgpuComputePassEncoderDispatchWorkgroups"] += 2;
  for (int n = 1; n < 40; ++n) spawn(effect);
  warm_up(false);
  const Calls some = count_frame(1.0 / 60, false);
  for (int n = 40; n < 400; ++n) spawn(effect);
  warm_up(false);
  const Calls many = count_frame(1.0 / 60, false);
  EXPECT_EQ(some.work, one.work);
  EXPECT_EQ(many.work, some.work);
  EXPECT_EQ(many.creations, Calls::Tally{});
}

INSTANTIATE_TEST_SUITE_P(Mode, SteadyFrame, testing::ValuesIn(all_modes), mode_name);

using Counters = GpuTest;

/// Touches everything that holds GPU memory, and leaves a read-back in flight.
void use_everything(Host& host) {
  host.images["a.png"] = solid_image({64, 64}, {255, 255, 255, 255});
  const EffectId effect = host.load(burst(10, "", "texture = 'a.png'"));
  host.engine.destroy(host.spawn(effect));
  for (int n = 0; n < 3; ++n) host.spawn(effect);
  Stage stage = unwrap(Stage::create(host.engine));
  const Canvas canvas(host.gpu);
  host.submit([&](WGPUCommandEncoder encoder) {
    unwrap(host.engine.update(encoder, 0.1));
    unwrap(stage.render(encoder, {.solids = {Solid{}}, .trail = 0.1F, .bloom = 1}, canvas.stage_frame()));
    std::ignore = host.engine.read_particles(encoder, host.latest, 0);
  });
}

TEST_F(Counters, TheyCountWhatTheEngineDoesAtFirst) {
  Calls calls = calls_during([&] {
    use_everything(*this);
    gpu.finish();
  });
  for (const char* made : {"Buffer", "Texture", "BindGroup", "ShaderModule", "ComputePipeline", "RenderPipeline"}) {
    EXPECT_GT(calls.creations[fmt::format("wgpuDeviceCreate{}", made)], 1) << made;
  }
  EXPECT_GT(calls.waits["wgpuBufferMapAsync"], 0);
  EXPECT_GT(calls.waits["wgpuDevicePoll"], 0);
  EXPECT_GT(calls.uploaded_bytes, 64 * 64 * 4);
  EXPECT_GT(calls.references, 0);
}

TEST_F(Counters, EmittersAndEffectsThatDifferOnlyInNumbersSharePipelines) {
  const auto emitter = [](int n) {
    return stream(std::to_string(10 + n), "", fmt::format("size = {}", 0.1 * (n + 1)));
  };
  load(emitter(0));
  std::string many;
  for (int n = 0; n < 64; ++n) many += emitter(n);
  Calls calls = calls_during([&] { load(many); });
  EXPECT_EQ(calls.creations["wgpuDeviceCreateShaderModule"], 0);
}

TEST_F(Counters, ASmallEmitterIsOneDirectDispatchLikeOnesShareItAndAnIdleOneHasNone) {
  const auto step = [&] { return calls_during([&] { frame(1.0 / 60); }).work; };
  const auto direct = [](int count) { return Calls::Tally{{"wgpuComputePassEncoderDispatchWorkgroups", count}}; };
  const auto text = [](int n) {
    return stream(std::to_string(280 + n), "", fmt::format("size = {}", n + 1)) +
           burst(50, "lifetime = 0.1\nspawn = [{ type = 'sphere' }]", "blend = 'alpha'");
  };
  std::vector instances{play(text(0))};
  EXPECT_EQ(step(), direct(2));
  for (int n = 1; n < 40; ++n) instances.push_back(play(text(n)));
  EXPECT_EQ(step(), direct(2));
  run_and_wait(10);
  EXPECT_EQ(step(), direct(1));
  for (const InstanceId instance : instances) unwrap(engine.stop(instance));
  run_and_wait(8, 0.2);
  EXPECT_EQ(step(), Calls::Tally{});
  const Canvas canvas(gpu);
  EXPECT_EQ(calls_during([&] { canvas.draw(*this, DrawMode::compute); }).work, Calls::Tally{});
}

TEST_F(Counters, AFrameAfterCompilingForItsViewCompilesNothing) {
  texts["wedge.obj"] = "v 1 0 0\nv 0 1 0\nv 0 0 1\nv -1 -1 -1\nf 1 2 3\nf 1 4 2\nf 2 4 3\nf 3 4 1";
  std::string text;
  for (const char* draw : {"type = 'point'", "blend = 'alpha'\nsoftness = 1", "blend = 'opaque'", "type = 'liquid'",
                           "type = 'mesh'\nfile = 'wedge.obj'", "type = 'mesh'\nfile = 'wedge.obj'\nblend = 'alpha'"})
    text += burst(5, "", draw);
  const std::array canvases{Canvas(gpu, {.has_depth = true, .samples = 4, .reversed_depth = true}), Canvas(gpu)};
  std::vector<ViewDesc> views;
  for (const DrawMode mode : all_modes) {
    for (const Canvas& canvas : canvases) views.push_back(canvas.view(mode, {}));
  }
  CompiledEffect compiled = unwrap(engine.compile(source(text), views));
  Calls calls = calls_during([&] {
    spawn(unwrap(engine.load(std::move(compiled))));
    frame(0);
    for (std::size_t i = 0; i < views.size(); ++i) {
      submit([&](WGPUCommandEncoder encoder) {
        canvases.at(i % 2).record(encoder, engine, unwrap(engine.prepare(encoder, views[i])));
      });
    }
  });
  EXPECT_GT(canvases[1].read().total().r, 1);
  for (const char* made : {"ShaderModule", "ComputePipeline", "RenderPipeline"})
    EXPECT_EQ(calls.creations[fmt::format("wgpuDeviceCreate{}", made)], 0) << made;
}

TEST_F(Counters, AnEngineThatIsDestroyedReleasesEveryBufferAndTexture) {
  const Calls calls = calls_during([&] {
    {
      Host short_lived(gpu);
      use_everything(short_lived);
    }
    gpu.finish();
  });
  EXPECT_EQ(calls.references, 0);
}

TEST_F(Counters, EnginesThatShareMakePipelinesAndTexturesOnce) {
  EngineDesc desc = gpu.engine_desc();
  desc.shares_with = &engine;
  const Canvas canvas(gpu);
  const auto show = [&](Host& host, int x) {
    host.images["a.png"] = solid_image({512, 512}, {255, 0, 0, 255});
    host.play(burst(1, fmt::format("position = [{}, 32]", x), "size = 8\ntexture = 'a.png'"));
    return canvas.draw(host, DrawMode::compute);
  };
  const auto pipelines = [](const Calls& calls) {
    return std::ranges::count_if(calls.creations, [](const auto& each) { return each.first.ends_with("Pipeline"); });
  };
  auto first = std::make_unique<Host>(gpu, desc);
  EXPECT_GT(pipelines(calls_during([&] { show(*first, 16); })), 0);
  const std::uint64_t memory = engine.memory().total;
  std::unique_ptr<Host> second;
  EXPECT_EQ(pipelines(calls_during(
                [&] { EXPECT_EQ(show(*(second = std::make_unique<Host>(gpu, desc)), 48).at(16, 32).r, 0); })),
            0);
  EXPECT_LT(engine.memory().total - memory, memory - (std::uint64_t{512} * 512 * 4));

  first.reset();
  EXPECT_NEAR(canvas.draw(*second, DrawMode::compute).at(48, 32).r, 1, 0.01);
  second.reset();
  EXPECT_EQ(pipelines(calls_during([&] { show(*std::make_unique<Host>(gpu, desc), 16); })), 0);
}

TEST_F(Counters, RepeatedLoadingAndUnloadingLeaksNothing) {
  const auto cycle = [&] {
    const EffectId effect = load(burst(1000, "", "size = 4"));
    spawn(effect);
    frame(0.1);
    Canvas(gpu).draw(*this, DrawMode::automatic);
    engine.unload(effect);
  };
  cycle();
  const std::uint64_t memory = engine.memory().total;
  for (int n = 0; n < 2; ++n) EXPECT_EQ(calls_during(cycle).references, 0);
  EXPECT_EQ(engine.memory().total, memory);
}

}  // namespace
}  // namespace mote::test
