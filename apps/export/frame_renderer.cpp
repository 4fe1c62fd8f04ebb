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
      picture_(gpu, options_.size_in_pixels(),
               kind == Frame::Kind::srgb8 ? WGPUTextureFormat_RGBA8Unorm : WGPUTextureFormat_RGBA16Float) {
  while ((schedule.blur_samples > 1 || schedule.loops) && accumulators_.size() < 2)
    accumulators_.emplace_back(gpu, picture_.size(), WGPUTextureFormat_RGBA32Float);
  // Rendering time 0 now fails early if the image is too large for memory.
  player_.show(0, picture_);
}

void FrameRenderer::render(std::uint64_t frame, const FrameCallback& on_frame) {
  const std::vector<FrameSchedule::Sample> samples = schedule_.samples_of(frame);
  if (!samples.front().is_past_end) {
    crossfade_player_.reset();
  } else if (!crossfade_player_) {
    crossfade_player_ = std::make_unique<Player>(gpu_, file_, options_);
  }
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const auto [time, weight, is_past_end] = samples[i];
    const Picture& target = i + 1 == samples.size() ? picture_ : accumulators_[i % 2];
    (is_past_end ? *crossfade_player_ : player_)
        .show(time, target, weight, i > 0 ? &accumulators_[(i - 1) % 2] : nullptr);
  }

  if (!spare_) spare_ = std::make_unique<Download>(gpu_, picture_.size(), Frame::bytes_per_pixel(kind_));
  spare_->begin(picture_.texture());
  downloads_.emplace_back(frame, std::move(spare_));
  if (downloads_.size() == frames_in_flight) deliver_oldest(on_frame);
}

void FrameRenderer::finish(const FrameCallback& on_frame) {
  while (!downloads_.empty()) deliver_oldest(on_frame);
}

void FrameRenderer::deliver_oldest(const FrameCallback& on_frame) {
  const std::uint64_t number = downloads_.front().first;
  spare_ = std::move(downloads_.front().second);
  downloads_.pop_front();
  on_frame({number, kind_, picture_.size(), spare_->take()});
}

}  // namespace mote::app
