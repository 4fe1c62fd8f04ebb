#include "gpu/timer.hpp"

#include <algorithm>

#include "base/failure.hpp"

namespace mote::gpu {
namespace {

constexpr std::uint32_t max_passes = 2048;
// Metal has few query sets, shared by all of a browser's tabs. A longer frame resolves the set and reuses it.
constexpr std::uint32_t passes_per_set = 128;
constexpr std::uint64_t bytes_per_pass = 2 * sizeof(std::uint64_t);

}  // namespace

Timings sum_timestamps(std::span<const std::byte> ticks, std::span<const PassLabel> passes,
                       double nanoseconds_per_tick) {
  const auto between = [&](std::size_t first, std::size_t last) {
    const auto begin = read_at<std::uint64_t>(ticks, first);
    const auto end = read_at<std::uint64_t>(ticks, last);
    if (begin == 0 || end < begin) fail("the GPU's timestamps are zero or run backwards");
    return static_cast<double>(end - begin) * nanoseconds_per_tick * 1e-6;
  };
  Timings timings;
  for (std::size_t i = 0; i < passes.size(); ++i) {
    auto pass = std::ranges::find(timings.passes, passes[i].name, &Timings::Pass::name);
    if (pass == timings.passes.end())
      pass = timings.passes.insert(pass, {.name = std::string(passes[i].name), .category = passes[i].category});
    pass->milliseconds += between(2 * i, (2 * i) + 1);
    // Passes may overlap, but one that ends before the frame begins has an earlier frame's timestamps.
    timings.milliseconds = std::max(timings.milliseconds, between(0, (2 * i) + 1));
  }
  return timings;
}

Timer::Timer(Device& device, double nanoseconds_per_tick) : nanoseconds_per_tick_(nanoseconds_per_tick) {
  if (nanoseconds_per_tick <= 0) {
    *unavailable_ = "timing is off; turn it on with nanoseconds_per_timestamp";
    return;
  }
  if (wgpuDeviceHasFeature(device, WGPUFeatureName_TimestampQuery) == 0) {
    *unavailable_ = "timing needs a device with timestamp queries";
    return;
  }
  *unavailable_ = "the timestamp queries are not ready yet";
  const WGPUQuerySetDescriptor descriptor{.type = WGPUQueryType_Timestamp, .count = 2 * passes_per_set};
  device.watch([&] { queries_ = QuerySetHandle(wgpuDeviceCreateQuerySet(device, &descriptor)); },
               [unavailable = unavailable_](const std::optional<std::string>& error) {
                 *unavailable = std::nullopt;
                 if (error) *unavailable = creation_error("timestamp queries", *error);
               });
  resolved_ =
      Buffer(device, "timestamps", max_passes * bytes_per_pass, WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc);
}

std::optional<Timer::Slots> Timer::time(WGPUCommandEncoder encoder, PassLabel pass) {
  overflowed_ = passes_.size() == max_passes;
  if (unavailable_->has_value() || overflowed_) return std::nullopt;
  const auto begin = static_cast<std::uint32_t>(2 * (passes_.size() % passes_per_set));
  if (begin == 0 && !passes_.empty()) resolve(encoder);
  passes_.push_back(pass);
  return Slots{queries_, begin, begin + 1};
}

void Timer::resolve(WGPUCommandEncoder encoder) {
  const std::size_t first = (passes_.size() - 1) / passes_per_set * passes_per_set;
  wgpuCommandEncoderResolveQuerySet(encoder, queries_, 0, static_cast<std::uint32_t>(2 * (passes_.size() - first)),
                                    resolved_.get(), first * bytes_per_pass);
}

Pending<Timings> Timer::read(WGPUCommandEncoder encoder, Transfers& transfers) {
  if (const std::optional<std::string>& reason = *unavailable_) fail("{}", *reason);
  if (overflowed_) fail("at most {} passes can be timed between two submits", max_passes);
  if (passes_.empty()) return Result(Timings{});
  const Pending<Timings> pending;
  resolve(encoder);
  transfers.download(encoder, resolved_.get(), 0, passes_.size() * bytes_per_pass,
                     [pending, passes = passes_, period = nanoseconds_per_tick_](std::span<const std::byte> ticks) {
                       pending.fulfil(attempt([&] {
                         if (ticks.empty()) fail("{}", read_back_failed);
                         return sum_timestamps(ticks, passes, period);
                       }));
                     });
  return pending;
}

void Timer::submitted() {
  passes_.clear();
  overflowed_ = false;
}

}  // namespace mote::gpu
