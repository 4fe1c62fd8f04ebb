#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>

#include "common/offline_player.hpp"
#include "export/frame.hpp"
#include "export/frame_schedule.hpp"

namespace mote::app {

/// Renders a schedule's frames, and reads each back while the GPU renders the next.
class FrameRenderer {
public:
  using FrameCallback = std::function<void(Frame)>;

  /// Fails now if the effect or the image is too large.
  FrameRenderer(Gpu& gpu, EffectFile file, PlayOptions options, const FrameSchedule& schedule, Frame::Kind kind);

  /// Frame numbers must increase. `on_frame` gets them in order, each a few calls late.
  void render(std::uint64_t frame, const FrameCallback& on_frame);
  void finish(const FrameCallback& on_frame);

  OfflinePlayer& player() { return player_; }

private:
  void deliver_oldest(const FrameCallback& on_frame);

  Gpu& gpu_;
  EffectFile file_;
  PlayOptions options_;
  FrameSchedule schedule_;
  Frame::Kind kind_;
  OfflinePlayer player_;
  std::unique_ptr<OfflinePlayer> crossfade_player_;
  RenderTarget target_;
  std::deque<RenderTarget> accumulators_;  ///< A ping-pong pair that sums the samples in 32-bit floats.
  std::deque<std::pair<std::uint64_t, std::unique_ptr<Readback>>> readbacks_;
  std::unique_ptr<Readback> spare_;
};

}  // namespace mote::app
