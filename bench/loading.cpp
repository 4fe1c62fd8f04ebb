// Loads every shipped effect on another thread while frames are drawn, as a game would, and prints what each costs the
// thread that draws.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <future>

#include "common/effect_file.hpp"
#include "common/gpu.hpp"
#include "gpu/context.hpp"
#include "gpu/texture.hpp"
#include "mote/stage.hpp"

namespace mote {
namespace {

using app::unwrap;

constexpr Size size{1920, 1080};

template <class Work>
double milliseconds_for(Work&& work) {
  const auto start = std::chrono::steady_clock::now();
  std::forward<Work>(work)();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

class Game {
public:
  Game() {
    view_.target.depth = WGPUTextureFormat_Depth32Float;
    color_ = attachment(view_.target.color);
    depth_ = attachment(view_.target.depth);
    view_.depth = depth_.view();
    unwrap(engine_.spawn(unwrap(engine_.load({.text = "[[emitter]]\nrate = 1000"}))));
    frame();
  }

  void load(const std::string& name) {
    const app::EffectFile file = app::EffectFile::open(name);
    Result<CompiledEffect> compiled = Diagnostics{};
    std::future<double> compiling = std::async(std::launch::async, [&] {
      return milliseconds_for([&] { compiled = engine_.compile(file.source(), {&view_, 1}); });
    });
    double longest = 0;
    while (compiling.wait_for(std::chrono::milliseconds(4)) != std::future_status::ready)
      longest = std::max(longest, frame());

    EffectId effect{};
    const double loading = milliseconds_for([&] { effect = unwrap(engine_.load(unwrap(std::move(compiled)))); });
    InstanceId instance{};
    const double spawning = milliseconds_for([&] { instance = unwrap(engine_.spawn(effect)); });
    double starting = frame();
    while (!unwrap(engine_.time(instance))) starting = std::max(starting, frame());
    frame();
    fmt::print("{:<12}{:9.0f}{:9.2f}{:9.2f}{:9.2f}{:9.2f}{:9.2f}\n", name, compiling.get(), longest, loading, spawning,
               starting, frame());
    engine_.unload(effect);
  }

private:
  [[nodiscard]] EngineDesc engine_desc() const {
    EngineDesc desc = gpu_.engine_desc();
    desc.max_warm_up_steps = 8;
    return desc;
  }

  gpu::Texture attachment(WGPUTextureFormat format) {
    return {engine_.context().device,
            {.name = "an attachment", .size = size, .format = format, .usage = WGPUTextureUsage_RenderAttachment}};
  }

  /// The CPU's time to record and submit it.
  double frame() {
    const double milliseconds = milliseconds_for([&] {
      gpu_.submit([&](WGPUCommandEncoder encoder) {
        unwrap(engine_.update(encoder, 1.0 / 60));
        const ViewId prepared = unwrap(engine_.prepare(encoder, view_));
        unwrap(engine_.draw(gpu::RenderPass(engine_.context(), encoder, gpu::drawing_pass("draw"),
                                            {.color = color_.view(), .depth = depth_.view(), .keeps_depth = true}),
                            prepared));
      });
      engine_.submitted();
    });
    gpu_.finish();
    return milliseconds;
  }

  app::Gpu gpu_{""};
  Engine engine_ = unwrap(Engine::create(engine_desc()));
  ViewDesc view_ = view_through({}, size);
  gpu::Texture color_;
  gpu::Texture depth_;
};

}  // namespace
}  // namespace mote

int main() {
  try {
    mote::Game game;
    fmt::print(
        "Milliseconds of CPU time. `longest` is of the frames during `compile`, and `starting` the longest until it "
        "shows.\n");
    fmt::print("{:<12}{:>9}{:>9}{:>9}{:>9}{:>9}{:>9}\n", "effect", "compile", "longest", "load", "spawn", "starting",
               "later");
    for (const std::string& name : mote::app::shipped_effects()) game.load(name);
    return 0;
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
  }
}
