// Creates and destroys instances and effects for 100,000 frames, or as many as its argument says, and prints the memory
// in use along the way.
#include <cstdio>
#include <deque>
#include <tuple>

#include "common/render_target.hpp"
#include "mote/stage.hpp"
#include "platform/memory.hpp"

namespace {

using mote::app::unwrap;

constexpr std::string_view effect_toml = R"(
  [[emitter]]
  name = "rocket"
  capacity = 300
  rate = 200
  lifetime = 0.1
  draw = [{ blend = "alpha" }, { type = "point" }]

  [[emitter]]
  capacity = 900
  trigger = { emitter = "rocket", on = "death", count = 2 }
  spawn = [{ type = "radial_velocity" }])";

constexpr int frames_an_effect = 100;
constexpr std::size_t most_instances = 20;

double resident_mebibytes() { return static_cast<double>(mote::platform::resident_memory()) / (1 << 20); }

void soak(int frames) {
  mote::app::Gpu gpu;
  mote::Engine engine = unwrap(mote::Engine::create(gpu.engine_desc()));
  mote::Stage stage = unwrap(mote::Stage::create(engine));
  const mote::app::RenderTarget target(gpu, {64, 64});
  std::deque<mote::EffectId> effects;
  std::deque<mote::InstanceId> instances;
  fmt::print("{}\n{:>8} {:>14} {:>14}\n", gpu.adapter().name, "frames", "process, MiB", "GPU, bytes");
  for (int frame = 0; frame < frames; ++frame) {
    if (frame % frames_an_effect == 0) effects.push_back(unwrap(engine.load({.text = effect_toml})));
    instances.push_back(unwrap(engine.spawn(effects.back())));
    unwrap(engine.burst(instances.back(), "rocket", 50));
    std::ignore = engine.is_done(instances.front());
    for (; instances.size() > most_instances; instances.pop_front()) engine.destroy(instances.front());
    for (; effects.size() > 2; effects.pop_front()) engine.unload(effects.front());
    gpu.submit([&](WGPUCommandEncoder encoder) {
      unwrap(engine.update(encoder, 1.0 / 60));
      unwrap(stage.render(encoder, {}, {.size = target.size(), .target = target.view()}));
      std::ignore = engine.read_counts(encoder, instances.back());
    });
    engine.submitted();
    if ((frame + 1) % std::max(frames / 10, 1) != 0) continue;
    gpu.finish();
    fmt::print("{:8} {:14.1f} {:14}\n", frame + 1, resident_mebibytes(), engine.memory().total);
    std::fflush(stdout);
  }
}

}  // namespace

int main(int argc, char** argv) {
  try {
    soak(argc > 1 ? std::stoi(argv[1]) : 100'000);
    return 0;
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
  }
}
