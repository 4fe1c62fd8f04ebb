#include "export/frame_renderer.hpp"

#include <utility>
#include <vector>

namespace mote::app {
namespace {

constexpr std::size_t frames_in_flight = 3;

}  // namespace

FrameRenderer::FrameRenderer(Gpu& gpu, const EffectFile& file, const PlayOptions& options,
                             const FrameSchedule& schedule, Frame::Kind kind)
    : gpu_(gpu),
      schedule_(schedule),
      kind_(kind),
      player_(gpu, file, options),
      target_(gpu, options.size_in_pixels(),
              kind == Frame::Kind::srgb8 ? WGPUTextureFormat_RGBA8Unorm : WGPUTextureFormat_RGBA16Float) {
  if (schedule.loops) {
    loop_ = std::make_unique<LoopPlayer>(player_, LoopSpan{schedule.start, schedule.duration()},
                                         schedule.start - schedule.times_of(0).front());
  }
  while ((schedule.blur_samples > 1 || (loop_ && loop_->has_crossfade())) && accumulators_.size() < 2)
    accumulators_.emplace_back(gpu, target_.size(), WGPUTextureFormat_RGBA32Float);
  // Rendering time 0 now fails early if the image is too large for memory.
  if (!loop_) player_.show(0, target_);
}

void FrameRenderer::draw(std::uint64_t frame) {
  const std::vector<double> times = schedule_.times_of(frame);
  const double past_end = loop_ && loop_->has_crossfade() ? schedule_.crossfade_weight(frame) : 0;
  const std::size_t terms = times.size() * (past_end > 0 && past_end < 1 ? 2 : 1);
  std::size_t term = 0;
  for (const double time : times) {
    if (loop_) loop_->advance_to(time, past_end > 0);
    for (const auto& [is_past_end, weight] : {std::pair(true, past_end), std::pair(false, 1 - past_end)}) {
      if (weight == 0) continue;
      const OfflinePlayer::Accumulation sum{.weight = static_cast<float>(weight / schedule_.blur_samples),
                                            .earlier = term > 0 ? &accumulators_[(term - 1) % 2] : nullptr,
                                            .has_later = term + 1 < terms};
      const RenderTarget& target = sum.has_later ? accumulators_[term % 2] : target_;
      if (loop_) {
        loop_->draw(is_past_end, target, sum);
      } else {
        player_.show(time, target, sum);
      }
      ++term;
    }
  }
}

void FrameRenderer::render(std::uint64_t frame, const FrameCallback& on_frame) {
  draw(frame);
  if (!spare_) spare_ = std::make_unique<Readback>(gpu_, target_.size(), Frame::bytes_per_pixel(kind_));
  spare_->begin(target_.texture());
  readbacks_.emplace_back(frame, std::move(spare_));
  if (readbacks_.size() == frames_in_flight) deliver_oldest(on_frame);
}

void FrameRenderer::finish(const FrameCallback& on_frame) {
  while (!readbacks_.empty()) deliver_oldest(on_frame);
}

void FrameRenderer::deliver_oldest(const FrameCallback& on_frame) {
  const std::uint64_t number = readbacks_.front().first;
  spare_ = std::move(readbacks_.front().second);
  readbacks_.pop_front();
  on_frame({number, kind_, target_.size(), spare_->take()});
}

}  // namespace mote::app
