#include "export/shooter.hpp"

namespace mote::app {
namespace {

constexpr std::size_t frames_in_flight = 3;

}  // namespace

Shooter::Shooter(Gpu& gpu, EffectFile file, PlayOptions options, const Reel& reel, Frame::Kind kind)
    : gpu_(gpu),
      file_(std::move(file)),
      options_(std::move(options)),
      reel_(reel),
      kind_(kind),
      player_(gpu, file_, options_),
      picture_(gpu, options_.size_in_pixels(),
               kind == Frame::Kind::screen ? WGPUTextureFormat_RGBA8Unorm : WGPUTextureFormat_RGBA16Float) {
  while ((reel.blur > 1 || reel.loops) && sums_.size() < 2)
    sums_.emplace_back(gpu, picture_.size(), WGPUTextureFormat_RGBA32Float);
  // Drawing the start finds a picture too large for memory before any time is spent.
  player_.show(0, picture_);
}

void Shooter::shoot(std::uint64_t frame, const Receiver& receiver) {
  const std::vector<Reel::Exposure> exposures = reel_.exposures_of(frame);
  if (!exposures.front().is_past_end) {
    past_end_.reset();
  } else if (!past_end_) {
    past_end_ = std::make_unique<Player>(gpu_, file_, options_);
  }
  for (std::size_t i = 0; i < exposures.size(); ++i) {
    const auto [time, share, is_past_end] = exposures[i];
    const Picture& target = i + 1 == exposures.size() ? picture_ : sums_[i % 2];
    (is_past_end ? *past_end_ : player_).show(time, target, share, i > 0 ? &sums_[(i - 1) % 2] : nullptr);
  }

  if (!spare_) spare_ = std::make_unique<Download>(gpu_, picture_.size(), Frame::bytes_per_pixel(kind_));
  spare_->begin(picture_.texture());
  downloads_.emplace_back(frame, std::move(spare_));
  if (downloads_.size() == frames_in_flight) deliver_oldest(receiver);
}

void Shooter::finish(const Receiver& receiver) {
  while (!downloads_.empty()) deliver_oldest(receiver);
}

void Shooter::deliver_oldest(const Receiver& receiver) {
  const std::uint64_t number = downloads_.front().first;
  spare_ = std::move(downloads_.front().second);
  downloads_.pop_front();
  receiver({number, kind_, picture_.size(), spare_->take()});
}

}  // namespace mote::app
