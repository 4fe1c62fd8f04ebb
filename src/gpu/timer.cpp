#include "gpu/timer.hpp"

#include <algorithm>

#include "base/failure.hpp"

namespace mote::gpu {
namespace {

constexpr std::uint32_t max_passes = 2048;
constexpr std::uint64_t bytes_per_pass = 2 * sizeof(std::uint64_t);

Timings add_up(std::span<const std::byte> ticks, const std::vector<std::string_view>& names,
               double nanoseconds_per_tick) {
  const auto between = [&](std::size_t first, std::size_t last) {
    const auto begin = read_at<std::uint64_t>(ticks, first);
    return static_cast<double>(std::max(read_at<std::uint64_t>(ticks, last), begin) - begin) * nanoseconds_per_tick *
           1e-6;
  };
  Timings timings{.milliseconds = between(0, (2 * names.size()) - 1)};
  for (std::size_t i = 0; i < names.size(); ++i) {
    auto pass = std::ranges::find(timings.passes, names[i], &Timings::Pass::name);
    if (pass == timings.passes.end()) pass = timings.passes.insert(pass, {.name = std::string(names[i])});
    pass->milliseconds += between(2 * i, (2 * i) + 1);
  }
  return timings;
}

}  // namespace

Timer::Timer(Device& device, double nanoseconds_per_tick) : nanoseconds_per_tick_(nanoseconds_per_tick) {
  if (nanoseconds_per_tick <= 0) return;
  if (wgpuDeviceHasFeature(device, WGPUFeatureName_TimestampQuery) == 0)
    fail("timing needs a device with timestamp queries");
  const WGPUQuerySetDescriptor descriptor{.type = WGPUQueryType_Timestamp, .count = 2 * max_passes};
  device.check("timestamp queries", [&] { queries_ = QuerySetHandle(wgpuDeviceCreateQuerySet(device, &descriptor)); });
  resolved_ =
      Buffer(device, "timestamps", max_passes * bytes_per_pass, WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc);
}

std::optional<Timer::Slots> Timer::time(std::string_view name) {
  overflowed_ = names_.size() == max_passes;
  if (queries_ == nullptr || overflowed_) return std::nullopt;
  const auto begin = static_cast<std::uint32_t>(2 * names_.size());
  names_.push_back(name);
  return Slots{queries_, begin, begin + 1};
}

Pending<Timings> Timer::read(WGPUCommandEncoder encoder, Transfers& transfers) {
  if (queries_ == nullptr) fail("timing is off; turn it on with nanoseconds_per_timestamp");
  if (overflowed_) fail("at most {} passes can be timed between two submits", max_passes);
  if (names_.empty()) return Result(Timings{});
  const Pending<Timings> pending;
  wgpuCommandEncoderResolveQuerySet(encoder, queries_, 0, static_cast<std::uint32_t>(2 * names_.size()),
                                    resolved_.get(), 0);
  transfers.download(encoder, resolved_.get(), 0, names_.size() * bytes_per_pass,
                     [pending, names = names_, period = nanoseconds_per_tick_](std::span<const std::byte> ticks) {
                       pending.fulfil(attempt([&] {
                         if (ticks.empty()) fail("{}", read_back_failed);
                         return add_up(ticks, names, period);
                       }));
                     });
  return pending;
}

void Timer::submitted() {
  names_.clear();
  overflowed_ = false;
}

}  // namespace mote::gpu
