#pragma once

#include <cstdint>
#include <optional>

#include "mote/player.hpp"

namespace mote {

/// Sizes the batches of submits that a seek takes between two waits for the GPU, so that each takes about as long as a
/// slow frame.
class SeekBatches {
public:
  /// The most that the next submit should take.
  [[nodiscard]] std::uint32_t steps_left() const;

  /// True if the batch is full.
  bool add_submit(std::uint32_t steps);
  void end_batch(double milliseconds);

  /// Keeps the size that has been found.
  void start_batch() { steps_ = submits_ = 0; }

private:
  std::uint32_t batch_steps_ = 1;
  std::uint32_t steps_ = 0;
  std::uint32_t submits_ = 0;
};

/// Divides the way to a time into submits, and says which times on it are drawn for trails.
class Seek {
public:
  /// One submit.
  struct Stride {
    double time = 0;  ///< That it reaches.
    std::uint32_t steps = 0;
    std::optional<Vec2> pointer;
  };

  Seek(double target, SeekDesc desc) : target_(target), desc_(std::move(desc)) {}

  [[nodiscard]] double target() const { return target_; }
  [[nodiscard]] const SeekDesc& desc() const { return desc_; }

  /// Whether the trails at the target will show this time.
  [[nodiscard]] bool is_in_history(const EffectInfo& effect, double time) const;

  /// Of at most `batch_steps`, unless it only goes on to the next tick of the trails.
  [[nodiscard]] Stride next_stride(const EffectInfo& effect, double time, std::uint32_t batch_steps) const;

  [[nodiscard]] std::optional<Vec2> pointer_at(double time) const;

private:
  /// On a tick; or infinite if nothing is drawn.
  [[nodiscard]] double history_start(const EffectInfo& effect) const;

  double target_;
  SeekDesc desc_;
};

/// Whole periods up to `time`. One that ends within rounding of it counts.
double periods_until(double time, double per_second);
bool is_whole_periods(double time, double per_second);

}  // namespace mote
