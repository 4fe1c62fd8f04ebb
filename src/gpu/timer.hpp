#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "gpu/transfers.hpp"
#include "mote/reports.hpp"
#include "mote/result.hpp"

namespace mote::gpu {

/// Times passes with timestamp queries.
class Timer {
public:
  struct Slots {
    WGPUQuerySet queries = nullptr;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
  };

  /// With 0 nanoseconds a tick it is off.
  Timer(Device& device, double nanoseconds_per_tick);

  /// Where a pass should write its timestamps, if anywhere. `name` must be a literal.
  std::optional<Slots> time(std::string_view name);

  Pending<Timings> read(WGPUCommandEncoder encoder, Transfers& transfers);
  void submitted();

private:
  double nanoseconds_per_tick_;
  QuerySetHandle queries_;
  Buffer resolved_;
  std::vector<std::string_view> names_;
  bool overflowed_ = false;
};

}  // namespace mote::gpu
