#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/play_options.hpp"
#include "export/frame_schedule.hpp"

namespace mote::app {

/// A hash of all that decides a frame's pixels, by which `--resume` recognises the frames that it can keep. Paths, the
/// adapter and the range of frames are left out, since they differ between the machines of a render farm.
class Fingerprint {
public:
  Fingerprint(const PlayOptions& options, const FrameSchedule& schedule);

  /// The effect's text, and then each file that it names, in the order in which they are read.
  void add_input(std::string_view bytes);

  [[nodiscard]] std::string of_frame(std::uint64_t frame) const;

private:
  FrameSchedule schedule_;
  std::string description_;
};

}  // namespace mote::app
