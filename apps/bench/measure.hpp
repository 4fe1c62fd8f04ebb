#pragma once

#include "common/offline_player.hpp"

namespace mote::bench {

struct Config {
  app::EffectFile file;
  app::PlayOptions options;
  double warm_up_seconds = 0;
  double frame_seconds = 1.0 / 60;
  bool is_steady = false;       ///< Otherwise it is timed over only a few frames, before it has changed much.
  std::uint32_t instances = 1;  ///< All but the first move in circles.
  std::uint32_t out_of_view = 0;

  [[nodiscard]] std::size_t frames() const { return is_steady ? 101 : 7; }
};

struct Measurement {
  std::uint64_t alive = 0;
  std::uint64_t dropped = 0;
  std::uint64_t state_bytes = 0;  ///< Of live particles, not counting the double buffer.
  DrawStats draw_stats;
  MemoryUse memory;
  Timings frame;
  Timings host_frame;  ///< Without the stage: an update, and a view that is drawn in a pass of the host's own.
  double step_milliseconds = 0;      ///< Of a frame that is not drawn.
  double cpu_milliseconds = 0;       ///< To move the instances, record a frame and submit it.
  double host_cpu_milliseconds = 0;  ///< The same for the host's frame.
  double start_milliseconds = 0;     ///< To load the effect and finish its first frame, on an existing device.
};

/// Plays an effect through the public API, as `mote render` does.
Measurement measure(app::Gpu& gpu, Config config);

}  // namespace mote::bench
