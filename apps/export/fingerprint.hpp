#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/player.hpp"
#include "export/reel.hpp"

namespace mote::app {

/// A hash of all that decides a frame's pixels, by which `--resume` knows its own frames. Paths, the adapter and the
/// range of frames are left out, since they differ between the machines of a farm.
class Fingerprint {
public:
  Fingerprint(const PlayOptions& options, const Reel& reel);

  /// The effect's text, and then each file that it names, in the order in which they are read.
  void add_input(std::string_view bytes);

  [[nodiscard]] std::string of_frame(std::uint64_t frame) const;

private:
  Reel reel_;
  std::string description_;
};

}  // namespace mote::app
