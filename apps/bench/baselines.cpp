#include "bench/baselines.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <tuple>

#include "base/failure.hpp"
#include "common/render_target.hpp"
#include "gpu/context.hpp"
#include "gpu/texture.hpp"

namespace mote::bench {
namespace {

constexpr std::uint32_t workgroup_size = 256;

/// A 2D dispatch, since one dimension holds only 65,535 workgroups.
gpu::Workgroups workgroups_for(std::uint64_t invocations) {
  const auto groups = static_cast<std::uint32_t>(divide_up(invocations, workgroup_size));
  const std::uint32_t rows = divide_up(groups, 65535);
  return {divide_up(groups, rows), rows};
}

/// Records and times frames outside any engine.
struct Harness {
  explicit Harness(app::Gpu& host)
      : gpu(host),
        context(host.device(), host.engine_desc().memory_limit, host.engine_desc(true).nanoseconds_per_timestamp) {}

  Timings time(const std::function<void(WGPUCommandEncoder)>& record) {
    return median_frame(gpu, [&] {
      Pending<Timings> timings;
      gpu.submit([&](WGPUCommandEncoder encoder) {
        record(encoder);
        timings = context.timer.read(encoder, context.transfers);
      });
      context.submitted();
      return timings;
    });
  }

  app::Gpu& gpu;
  gpu::Context context;
};

Timings run_copy(Harness& harness, std::uint64_t bytes) {
  gpu::Device& device = harness.context.device;
  const gpu::Kernel fill(device, "fill", files().at("fill.wgsl"));
  const gpu::Kernel copy(device, "copy", files().at("copy.wgsl"));
  const std::uint64_t chunks = divide_up(bytes, device.max_binding_bytes() / 16 * 16);
  std::vector<std::array<gpu::Buffer, 2>> pairs(chunks);
  harness.gpu.submit([&](WGPUCommandEncoder encoder) {
    for (auto& pair : pairs) {
      for (gpu::Buffer& buffer : pair) buffer = gpu::Buffer(device, "copy buffer", bytes / chunks, gpu::storage_usage);
      gpu::ComputePass(harness.context, encoder, gpu::fixed_pass("fill"))
          .run(fill, {{{"words"}, pair[0]}}, workgroups_for(pair[0].size() / 16));
    }
  });
  harness.context.submitted();
  return harness.time([&](WGPUCommandEncoder encoder) {
    gpu::ComputePass pass(harness.context, encoder, gpu::fixed_pass("copy"));
    for (auto& pair : pairs) {
      pass.run(copy, {{{"source"}, pair[0]}, {{"destination"}, pair[1]}}, workgroups_for(pair[0].size() / 16));
      std::swap(pair[0], pair[1]);
    }
  });
}

std::optional<Timings> run_textbook(Harness& harness, const Scene& scene, Size size) {
  constexpr std::uint64_t particle_bytes = 32;
  gpu::Context& context = harness.context;
  gpu::Device& device = context.device;
  if (scene.count * particle_bytes > device.max_binding_bytes()) return std::nullopt;
  const auto source = [](std::string_view name) {
    return fmt::format("{}\n{}", files().at("textbook/common.wgsl"), files().at(name));
  };
  const gpu::Kernel update(device, "textbook update", source("textbook/update.wgsl"));
  gpu::RasterShader draw(device, "textbook draw", source("textbook/draw.wgsl"));
  gpu::RasterShader present(device, "textbook present", files().at("textbook/present.wgsl"));

  std::array<gpu::Buffer, 2> particles;
  for (gpu::Buffer& buffer : particles)
    buffer = gpu::Buffer(device, "particles", scene.count * particle_bytes, gpu::storage_usage);
  const gpu::Buffer alive(device, "alive list", scene.count * sizeof(std::uint32_t), gpu::storage_usage);
  const gpu::Buffer arguments(device, "draw arguments", 4 * sizeof(std::uint32_t), gpu::indirect_usage);
  const gpu::Buffer uniforms(device, "uniforms", 4 * sizeof(float), gpu::uniform_usage);
  const gpu::Texture light(device, {.name = "light", .size = size, .usage = WGPUTextureUsage_RenderAttachment});
  const app::RenderTarget target(harness.gpu, size);

  const bool points = scene.width == 0;
  const gpu::RasterState additive{
      .output = gpu::RasterState::Output::sum,
      .topology = points ? WGPUPrimitiveTopology_PointList : WGPUPrimitiveTopology_TriangleList};
  float frame = 0;
  return harness.time([&](WGPUCommandEncoder encoder) {
    const std::array settings{static_cast<float>(size.width), static_cast<float>(size.height), scene.width, frame++};
    const std::array<std::uint32_t, 4> initial_arguments{points ? 1U : 6U, 0, 0, 0};
    wgpuQueueWriteBuffer(device.queue(), uniforms.get(), 0, settings.data(), sizeof(settings));
    wgpuQueueWriteBuffer(device.queue(), arguments.get(), 0, initial_arguments.data(), sizeof(initial_arguments));
    const gpu::Bindings bindings{{{"uniforms"}, uniforms},  {{"before"}, particles[0]},
                                 {{"after"}, particles[1]}, {{"particles"}, particles[1]},
                                 {{"alive"}, alive},        {{"arguments"}, arguments},
                                 {{"light"}, light},        {{"bilinear"}, device.bilinear_sampler()}};
    gpu::ComputePass(context, encoder, gpu::simulation_pass("simulate"))
        .run(update, bindings, workgroups_for(scene.count));
    gpu::DrawCall(draw, additive, bindings, arguments.get(), 0)
        .record(gpu::RenderPass(context, encoder, gpu::drawing_pass("draw"), {.color = light.view()}));
    gpu::DrawCall(present, {.color = WGPUTextureFormat_RGBA8Unorm}, bindings)
        .record(gpu::RenderPass(context, encoder, gpu::per_pixel_pass("present"), {.color = target.view()}));
    std::swap(particles[0], particles[1]);
  });
}

}  // namespace

Timings median_frame(app::Gpu& gpu, const std::function<Pending<Timings>()>& frame, std::size_t max_frames) {
  using namespace std::chrono_literals;
  constexpr std::size_t warm_up = 2;
  constexpr std::size_t min_frames = 5;
  // The first frames make pipelines and touch memory for the first time.
  for (std::size_t i = 0; i < warm_up; ++i) {
    std::ignore = frame();
    gpu.finish();
  }
  const auto deadline = std::chrono::steady_clock::now() + 1s;
  std::vector<Pending<Timings>> pending;
  while (pending.size() < min_frames || (pending.size() < max_frames && std::chrono::steady_clock::now() < deadline))
    pending.push_back(frame());
  std::vector<Timings> frames;
  gpu.finish();
  for (const Pending<Timings>& result : pending) {
    // A frame with invalid timestamps is skipped, unless none would be left.
    const bool is_only_candidate = frames.empty() && &result == &pending.back();
    if (is_only_candidate || (result.get() != nullptr && *result.get())) frames.push_back(gpu.await(result));
  }
  std::ranges::sort(frames, {}, &Timings::milliseconds);
  return frames[frames.size() / 2];
}

Timings time_copy(app::Gpu& gpu, std::uint64_t bytes) {
  return app::unwrap(attempt([&] {
    Harness harness(gpu);
    return run_copy(harness, std::max<std::uint64_t>(bytes, 16));
  }));
}

std::optional<Timings> time_textbook(app::Gpu& gpu, const Scene& scene, Size size) {
  return app::unwrap(attempt([&] {
    Harness harness(gpu);
    return run_textbook(harness, scene, size);
  }));
}

}  // namespace mote::bench
