#include "bench/measure.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <tuple>

#include "bench/baselines.hpp"
#include "gpu/context.hpp"
#include "gpu/texture.hpp"

namespace mote::bench {
namespace {

using Clock = std::chrono::steady_clock;

double milliseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

std::vector<Mat4> transforms_on_circle() {
  std::vector<Mat4> transforms(256, identity);
  for (std::size_t i = 0; i < transforms.size(); ++i) {
    const float angle = static_cast<float>(i) * 6.2831853F / static_cast<float>(transforms.size());
    transforms[i][12] = 20 * std::cos(angle);
    transforms[i][13] = 20 * std::sin(angle);
  }
  return transforms;
}

/// Times the last of three frames: the first warms the CPU up, and more would block on the GPU.
double median_on_cpu(app::Gpu& gpu, const std::function<void()>& frame, double gpu_milliseconds) {
  std::vector<double> times(gpu_milliseconds < 20 ? 31 : 1);
  for (double& milliseconds : times) {
    for (int n = 0; n < 3; ++n) {
      const Clock::time_point began = Clock::now();
      frame();
      milliseconds = milliseconds_since(began);
    }
    gpu.finish();
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

/// As a game would draw it: over its HDR image, and against its depth buffer.
void time_in_host_pass(Measurement& result, app::Gpu& gpu, app::OfflinePlayer& player, const Config& config,
                       const std::function<void()>& move_instances) {
  Engine& engine = player.engine();
  gpu::Context& context = engine.context();
  const Size size = config.options.size;
  const auto attachment = [&](WGPUTextureFormat format) {
    return gpu::Texture(
        context.device,
        {.name = "a host's attachment", .size = size, .format = format, .usage = WGPUTextureUsage_RenderAttachment});
  };
  ViewDesc view = view_through(player.info().scene.camera, size);
  view.mode = config.options.mode;
  view.target = {.color = WGPUTextureFormat_RGBA16Float, .depth = WGPUTextureFormat_Depth32Float};
  const gpu::Texture color = attachment(view.target.color);
  const gpu::Texture depth = attachment(view.target.depth);
  view.depth = depth.view();
  const auto frame = [&] {
    Pending<Timings> timings;
    move_instances();
    gpu.submit([&](WGPUCommandEncoder encoder) {
      {
        const gpu::RenderPass clear(context, encoder, gpu::fixed_pass("clear"),
                                    {.color = color.view(), .depth = depth.view()});
      }
      app::unwrap(engine.update(encoder, config.frame_seconds, {.viewport = config.options.viewport()}));
      const ViewId prepared = app::unwrap(engine.prepare(encoder, view));
      app::unwrap(engine.draw(
          gpu::RenderPass(context, encoder, gpu::drawing_pass("draw"),
                          {.color = color.view(), .depth = depth.view(), .keeps_color = true, .keeps_depth = true}),
          prepared));
      timings = engine.read_timings(encoder);
    });
    engine.submitted();
    return timings;
  };
  result.host_frame = median_frame(gpu, frame, config.frames());
  result.host_cpu_milliseconds = median_on_cpu(gpu, [&] { std::ignore = frame(); }, result.host_frame.milliseconds);
}

void count(Measurement& result, const EffectInfo& effect, const std::vector<EmitterCounts>& counts) {
  for (std::size_t i = 0; i < counts.size(); ++i) {
    result.alive += counts[i].alive;
    result.dropped += counts[i].overflowed + counts[i].invalid;
    result.state_bytes += counts[i].alive * effect.emitters[i].state_bytes;
  }
}

}  // namespace

Measurement measure(app::Gpu& gpu, Config config) {
  Measurement result;
  const app::RenderTarget output(gpu, config.options.size);
  config.options.timed = true;
  const Clock::time_point start = Clock::now();
  app::OfflinePlayer player(gpu, config.file, config.options);
  gpu.await(player.play_timed_frame(0, &output));
  result.start_milliseconds = milliseconds_since(start);

  std::vector<InstanceId> others;
  while (others.size() + 1 < config.instances) {
    InstanceDesc desc;
    desc.world_from_local[12] = others.size() < config.out_of_view ? 10'000 : 0;
    others.push_back(app::unwrap(player.engine().spawn(player.effect(), desc)));
  }
  const double step = 1.0 / player.info().steps_per_second;
  for (long n = std::lround(config.warm_up_seconds / step); n > 0; --n)
    std::ignore = player.play_timed_frame(step, nullptr);
  const std::vector<Mat4> transforms = transforms_on_circle();
  std::size_t frame_index = 0;
  const auto move_instances = [&] {
    ++frame_index;
    for (std::size_t i = config.out_of_view; i < others.size(); ++i)
      app::unwrap(player.engine().move(others[i], transforms[(i + frame_index) % transforms.size()]));
  };
  const auto play = [&](double seconds, const app::RenderTarget* target) {
    move_instances();
    return player.play_timed_frame(seconds, target);
  };
  count(result, player.info(), player.counts());
  for (const InstanceId other : others) count(result, player.info(), player.counts(other));
  // A GPU that has idled through a long compile needs about half a second of work to reach its full clock.
  const double busy_milliseconds = gpu.adapter().is_software() ? 0 : std::min(result.start_milliseconds, 1000.0);
  for (const Clock::time_point began = Clock::now(); milliseconds_since(began) < busy_milliseconds;)
    gpu.await(player.play_timed_frame(0, &output));
  const std::size_t frames = config.frames();
  result.frame = median_frame(gpu, [&] { return play(config.frame_seconds, &output); }, frames);
  result.step_milliseconds = median_frame(gpu, [&] { return play(step, nullptr); }, frames).milliseconds;

  result.cpu_milliseconds =
      median_on_cpu(gpu, [&] { std::ignore = play(config.frame_seconds, &output); }, result.frame.milliseconds);
  result.memory = player.memory();
  result.draw_stats = player.draw_stats();
  time_in_host_pass(result, gpu, player, config, move_instances);
  return result;
}

}  // namespace mote::bench
