#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include "common/offline_player.hpp"
#include "export/frame.hpp"
#include "export/frame_schedule.hpp"
#include "export/loop_player.hpp"

namespace mote::app {

/// Renders a schedule's frames, and reads each back while the GPU renders the next.
class FrameRenderer {
public:
  using FrameCallback = std::function<void(Frame)>;

  /// Fails now if the effect or the image is too large.
  FrameRenderer(Gpu& gpu, const EffectFile& file, const PlayOptions& options, const FrameSchedule& schedule,
                Frame::Kind kind);

  /// Frame numbers must increase. `on_frame` gets them in order, each a few calls late.
  void render(std::uint64_t frame, const FrameCallback& on_frame);
  void finish(const FrameCallback& on_frame);

  OfflinePlayer& player() { return player_; }
  std::vector<EmitterCounts> counts() { return loop_ ? loop_->counts() : player_.counts(); }

private:
  void draw(std::uint64_t frame);
  void deliver_oldest(const FrameCallback& on_frame);

  Gpu& gpu_;
  FrameSchedule schedule_;
  Frame::Kind kind_;
  OfflinePlayer player_;
  std::unique_ptr<LoopPlayer> loop_;
  RenderTarget target_;
  std::deque<RenderTarget> accumulators_;  ///< A ping-pong pair that sums the samples in 32-bit floats.
  std::deque<std::pair<std::uint64_t, std::unique_ptr<Readback>>> readbacks_;
  std::unique_ptr<Readback> spare_;
};

}  // namespace mote::app
