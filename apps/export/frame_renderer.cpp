#include "export/frame_renderer.hpp"

namespace mote::app {
namespace {

constexpr std::size_t frames_in_flight = 3;

}  // namespace

FrameRenderer::FrameRenderer(Gpu& gpu, EffectFile file, PlayOptions options, const FrameSchedule& schedule,
                             Frame::Kind kind)
    : gpu_(gpu),
      file_(std::move(file)),
      options_(std::move(options)),
      schedule_(schedule),
      kind_(kind),
      player_(gpu, file_, options_),
      target_(gpu, options_.size_in_pixels(),
              kind == Frame::Kind::srgb8 ? WGPUTextureFormat_RGBA8Unorm : WGPUTextureFormat_RGBA16Float) {
  while ((schedule.blur_samples > 1 || schedule.loops) && accumulators_.size() < 2)
    accumulators_.emplace_back(gpu, target_.size(), WGPUTextureFormat_RGBA32Float);
  // Rendering time 0 now fails early if the image is too large for memory.
  player_.show(0, target_);
}

void FrameRenderer::render(std::uint64_t frame, const FrameCallback& on_frame) {
  const std::vector<FrameSchedule::Sample> samples = schedule_.samples_of(frame);
  if (!samples.front().is_past_end) {
    crossfade_player_.reset();
  } else if (!crossfade_player_) {
    crossfade_player_ = std::make_unique<OfflinePlayer>(gpu_, file_, options_);
  }
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const auto [time, weight, is_past_end] = samples[i];
    const bool is_last = i + 1 == samples.size();
    const RenderTarget& target = is_last ? target_ : accumulators_[i % 2];
    (is_past_end ? *crossfade_player_ : player_)
        .show(time, target, {weight, i > 0 ? &accumulators_[(i - 1) % 2] : nullptr, !is_last});
  }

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
