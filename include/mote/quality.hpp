// Adaptive quality: particle thinning and dynamic resolution, to hold a frame time on any GPU.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "mote/reports.hpp"
#include "mote/result.hpp"
#include "mote/scene.hpp"

namespace mote {

/// Fractions of full quality, each above 0 and at most 1.
struct Quality {
  float simulated = 1;   ///< For Inputs::simulated_share.
  float drawn = 1;       ///< For ViewDesc::drawn_share.
  float resolution = 1;  ///< Along each side of the image.

  bool operator==(const Quality&) const = default;
};

enum class AdapterKind : std::uint8_t { discrete, integrated, software };

struct GovernorDesc {
  double target_milliseconds = 14;  ///< Of GPU time in a frame.

  // For the first guess.
  AdapterKind adapter = AdapterKind::discrete;
  std::uint64_t particles = 0;  ///< The sum of the capacities will do; 0 if it is not known.
  Size size;
};

/// Chooses the quality from measured GPU times. It lowers whatever costs most, and raises it again when there is
/// headroom; a level that twice proved too slow is not tried again until the load has fallen. Each frame:
///
///     engine.update(encoder, seconds, {.simulated_share = governor.quality().simulated});
///     stage.render(encoder, scene, {..., .quality = governor.quality()});
///     governor.watch(engine.read_timings(encoder), seconds);
class Governor {
public:
  explicit Governor(const GovernorDesc& desc);

  [[nodiscard]] Quality quality() const;

  void set_target(double milliseconds);

  /// Takes the timings of a frame that was made at the current quality, whenever they come. `seconds` is the real time
  /// that the frame covered, also while paused. Timings with only a total will do. Those that fail or are zero are
  /// discarded; while there are no others, `seconds` is used, to hold 60 frames a second or the target, whichever is
  /// slower.
  void watch(Pending<Timings> timings, double seconds);

private:
  static constexpr double least_patience = 1.5;

  /// Notches (factors of √2 in cost) below full quality: of simulation, drawing and resolution.
  using Level = std::array<int, 3>;

  /// Milliseconds in a frame: those that scale with each of the three, and the fixed cost.
  using Costs = std::array<double, 4>;

  struct Frame {
    Pending<Timings> timings;
    double seconds = 0;
    std::uint64_t epoch = 0;
  };

  struct Rise {
    Level from;
    double cost_before = 0;
  };

  /// The target is out of reach, and quality is being probed upwards for what it really costs.
  struct Overload {
    double lowest_cost = 0;
    Level highest{};                   ///< Each knob costs too much above this.
    std::optional<Level> probed_from;  ///< While a probe awaits its timings.
  };

  void record(const Result<Timings>& timings, double seconds);
  void decide_by_clock(double interval, double seconds);
  void decide_by_timings(const Costs& costs, double seconds);
  void decide(const Costs& costs, double seconds);
  void probe(Overload& overload);
  void lower(const Costs& costs);
  void raise(const Costs& costs);
  void move_to(const Level& level);

  double target_;
  Level lowest_;
  Level level_{};
  std::uint64_t epoch_ = 0;  ///< Counts changes of level, to tell which frames were made at this one.
  std::deque<Frame> awaited_;

  std::vector<Costs> window_;      ///< Of the frames that were measured.
  std::vector<double> intervals_;  ///< Of all frames in the window, in milliseconds.
  double previous_interval_ = 0;   ///< Of the latest window that had no GPU timings.
  double interval_floor_ = 0;      ///< The frame interval that even the lowest quality did not shorten.
  double window_seconds_ = 0;
  double seconds_at_level_ = 0;
  double seconds_with_room_ = 0;
  Costs peak_{};  ///< The highest costs while there has been headroom.

  double patience_ = least_patience;  ///< Seconds of headroom needed before a rise.
  std::optional<Rise> on_trial_;      ///< The latest rise, until its trial period ends.
  std::optional<Rise> regretted_;     ///< A rise that had to be reverted.

  double seconds_overloaded_ = 0;  ///< Above the target, with nothing left to lower.
  std::optional<Overload> overload_;
};

}  // namespace mote
