#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gpu/transfers.hpp"
#include "mote/reports.hpp"
#include "mote/result.hpp"

namespace mote::gpu {

/// The name and category under which a pass's GPU time is reported.
struct PassLabel {
  std::string_view name;  ///< A literal.
  Timings::Category category;
};

constexpr PassLabel simulation_pass(std::string_view name) { return {name, Timings::Category::simulation}; }
constexpr PassLabel drawing_pass(std::string_view name) { return {name, Timings::Category::drawing}; }
constexpr PassLabel per_pixel_pass(std::string_view name) { return {name, Timings::Category::resolution}; }
constexpr PassLabel fixed_pass(std::string_view name) { return {name, Timings::Category::fixed}; }

/// `ticks` has a begin and an end timestamp for each of `passes`. Fails if any is zero or they run backwards, as
/// Metal's can.
Timings sum_timestamps(std::span<const std::byte> ticks, std::span<const PassLabel> passes,
                       double nanoseconds_per_tick);

/// Times passes with timestamp queries. If the device does not support them, passes run untimed and `read` says why.
class Timer {
public:
  struct Slots {
    WGPUQuerySet queries = nullptr;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
  };

  /// With 0 nanoseconds a tick it is off.
  Timer(Device& device, double nanoseconds_per_tick);

  /// Where the next pass of `encoder` should write its timestamps, if anywhere.
  std::optional<Slots> time(WGPUCommandEncoder encoder, PassLabel pass);

  Pending<Timings> read(WGPUCommandEncoder encoder, Transfers& transfers);
  void submitted();

private:
  /// Copies the timestamps that are still in the query set to their place in `resolved_`.
  void resolve(WGPUCommandEncoder encoder);

  double nanoseconds_per_tick_;
  QuerySetHandle queries_;
  /// Why nothing can be timed, if so. Shared with the error scope's callback, which a browser calls later.
  std::shared_ptr<std::optional<std::string>> unavailable_ = std::make_shared<std::optional<std::string>>();
  Buffer resolved_;
  std::vector<PassLabel> passes_;
  bool overflowed_ = false;
};

}  // namespace mote::gpu
