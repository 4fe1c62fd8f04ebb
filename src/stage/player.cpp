#include "mote/player.hpp"

#include "base/failure.hpp"
#include "stage/player_impl.hpp"

namespace mote {

Result<Player> Player::create(Engine& engine, const PlayerDesc& desc) {
  return attempt([&] { return Player(std::make_unique<Impl>(engine.share(), desc)); });
}

Player::Player(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Player::Player(Player&&) noexcept = default;
Player& Player::operator=(Player&&) noexcept = default;
Player::~Player() = default;

/// A reload cannot be followed if the instance is gone, which the next call that can fail will say.
Player::Impl& Player::current() const {
  (void)attempt([&] { impl_->follow_reload(); });
  return *impl_;
}

Result<> Player::play(InstanceId instance) {
  return attempt([&] { impl_->play(instance); });
}

void Player::close() { impl_->close(); }
PlayerSettings& Player::settings() { return current().settings; }
const PlayerSettings& Player::settings() const { return impl_->settings; }
Camera& Player::camera() { return current().camera(); }
const Camera& Player::camera() const { return current().camera(); }
void Player::reset_camera() { current().reset_camera(); }
double Player::time() const { return impl_->time(); }

Result<> Player::restart() {
  return attempt([&] { impl_->restart(); });
}

Result<> Player::seek(double time, const SeekDesc& desc) {
  return attempt([&] { impl_->seek(time, desc); });
}

std::optional<double> Player::seek_target() const { return current().seek_target(); }

Result<SeekStatus> Player::continue_seek(WGPUCommandEncoder encoder, const PlayerFrame& frame) {
  return attempt([&] { return impl_->continue_seek(encoder, frame); });
}

void Player::end_seek_batch(double milliseconds) { impl_->batches.end_batch(milliseconds); }

Result<> Player::step(bool forwards) {
  return attempt([&] { impl_->step(forwards); });
}

Result<> Player::frame(WGPUCommandEncoder encoder, double real_seconds, const PlayerFrame& frame) {
  return attempt([&] { impl_->frame(encoder, real_seconds, frame); });
}

Result<> Player::render(WGPUCommandEncoder encoder, const PlayerFrame& frame) {
  return attempt([&] { current().render(encoder, frame); });
}

void Player::watch(Pending<Timings> timings) { impl_->watch(std::move(timings)); }
Quality Player::quality() const { return impl_->quality(); }
DrawStats Player::draw_stats() const { return impl_->draw_stats; }
float Player::simulated_share() const { return impl_->simulated_share; }
bool Player::is_still(const PlayerFrame& frame) const { return current().is_still(frame); }
bool Player::is_idle() const { return current().is_idle(); }

}  // namespace mote
