#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>

#include "common/player.hpp"
#include "export/frame.hpp"
#include "export/reel.hpp"

namespace mote::app {

/// Draws a reel's frames, and reads each back while the GPU is at work on the next.
class Shooter {
public:
  using Receiver = std::function<void(Frame)>;

  /// Fails now if the effect or the picture is too large.
  Shooter(Gpu& gpu, EffectFile file, PlayOptions options, const Reel& reel, Frame::Kind kind);

  /// Frames must not go back. `receiver` gets them in order, each a few calls late.
  void shoot(std::uint64_t frame, const Receiver& receiver);
  void finish(const Receiver& receiver);

  Player& player() { return player_; }

private:
  void deliver_oldest(const Receiver& receiver);

  Gpu& gpu_;
  EffectFile file_;
  PlayOptions options_;
  Reel reel_;
  Frame::Kind kind_;
  Player player_;
  std::unique_ptr<Player> past_end_;
  Picture picture_;
  std::deque<Picture> sums_;  ///< The exposures so far, in full floats. Each is read while the other is written.
  std::deque<std::pair<std::uint64_t, std::unique_ptr<Download>>> downloads_;
  std::unique_ptr<Download> spare_;
};

}  // namespace mote::app
