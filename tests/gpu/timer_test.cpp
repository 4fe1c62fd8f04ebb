// Timing passes, and the wording of WebGPU's errors.
#include "gpu/timer.hpp"

#include "base/failure.hpp"
#include "gpu/context.hpp"
#include "support/host.hpp"

namespace mote::test {
namespace {

Result<Timings> sum_of_three_passes(const std::array<std::uint64_t, 6>& ticks) {
  const std::array labels{gpu::simulation_pass("simulate"), gpu::drawing_pass("draw"),
                          gpu::simulation_pass("simulate")};
  return attempt([&] { return gpu::sum_timestamps(std::as_bytes(std::span(ticks)), labels, 1e6); });
}

TEST(Timer, SumsPassesThatOverlapOrTakeNoTime) {
  const Timings timings = unwrap(sum_of_three_passes({10, 13, 12, 20, 19, 19}));
  ASSERT_EQ(timings.passes.size(), 2U);
  EXPECT_DOUBLE_EQ(timings.passes[0].milliseconds, 3);
  EXPECT_DOUBLE_EQ(timings.passes[1].milliseconds, 8);
  EXPECT_DOUBLE_EQ(timings.milliseconds, 10);
}

TEST(Timer, RefusesTimestampsThatAreZeroOrRunBackwards) {
  using Ticks = std::array<std::uint64_t, 6>;
  for (const Ticks& ticks : {Ticks{}, Ticks{0, 13, 13, 20, 20, 21}, Ticks{10, 13, 0, 0, 20, 21},
                             Ticks{10, 13, 13, 20, 20, 0}, Ticks{10, 13, 20, 13, 20, 21}, Ticks{10, 13, 3, 9, 20, 21}})
    EXPECT_TRUE(refused(sum_of_three_passes(ticks), "zero or run backwards")) << testing::PrintToString(ticks);
}

TEST(Timer, TimesMorePassesThanItHasQueriesFor) {
  app::Gpu host("");
  gpu::Context context(host.device(), 1 << 20, host.engine_desc(true).nanoseconds_per_timestamp);
  for (const int passes : {300, 128, 129, 3}) {
    Pending<Timings> pending;
    host.submit([&](WGPUCommandEncoder encoder) {
      for (int i = 0; i < passes; ++i)
        const gpu::ComputePass pass(context, encoder, gpu::fixed_pass(i + 1 < passes ? "most" : "last"));
      pending = context.timer.read(encoder, context.transfers);
    });
    context.submitted();
    // A timestamp that was lost, or resolved to the wrong place, would be zero or out of order.
    const Timings timings = host.await(pending);
    ASSERT_EQ(timings.passes.size(), 2U);
    EXPECT_GE(timings.milliseconds, timings.passes[0].milliseconds + timings.passes[1].milliseconds - 1e-9);
  }
}

TEST(Timer, AnEngineWithoutTimestampQueriesPlaysUntimed) {
  app::Gpu plain("", app::Gpu::Limits::webgpu_default);
  Host host(plain, {.device = plain.device(), .nanoseconds_per_timestamp = 1});
  host.play(burst(7));
  EXPECT_EQ(host.counts().alive, 7U);
  Pending<Timings> timings;
  host.submit([&](WGPUCommandEncoder encoder) { timings = host.engine.read_timings(encoder); });
  ASSERT_NE(timings.get(), nullptr);
  EXPECT_TRUE(refused(*timings.get(), "needs a device with timestamp queries"));
}

TEST(DeviceErrors, KeepTheCauseAndDropTheContext) {
  const app::Gpu host("", app::Gpu::Limits::webgpu_default);
  gpu::Device device(host.device(), 1 << 20);
  const WGPUBufferDescriptor unusable{.usage = WGPUBufferUsage_None, .size = 4};
  const Result<> made = attempt([&] {
    device.check("a buffer", [&] { const gpu::BufferHandle buffer(wgpuDeviceCreateBuffer(device, &unusable)); });
  });
  EXPECT_TRUE(refused(made, "the GPU could not make a buffer: Invalid usage"));
}

}  // namespace
}  // namespace mote::test
