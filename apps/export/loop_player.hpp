#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "common/offline_player.hpp"
#include "export/loop_plan.hpp"
#include "mote/stage.hpp"

namespace mote::app {

/// Plays a LoopPlan's instances in one engine, so that their particles are sorted together, and draws its two images.
/// They differ only in the faded particles, which in one are those of a period later.
class LoopPlayer {
public:
  /// Destroys the instance of `player`, and uses its engine. Times from `lead` seconds before the start can be shown.
  LoopPlayer(OfflinePlayer& player, LoopSpan span, double lead);

  /// Times must not decrease, and `is_fading` must not come back once it has been false.
  void advance_to(double time, bool is_fading);

  /// The image that is past the end can be drawn only while fading.
  void draw(bool is_past_end, const RenderTarget& target, const OfflinePlayer::Accumulation& accumulation);

  [[nodiscard]] bool has_crossfade() const { return has_crossfade_; }
  [[nodiscard]] const std::vector<EmitterCounts>& counts() const { return counts_; }

private:
  enum class Role : std::uint8_t { wrapped, fades_in, fades_out };

  struct Copy {
    OfflinePlayer player;
    int periods = 0;  ///< How far it is ahead of the loop's time.
    Role role = Role::wrapped;
    bool has_started = false;
  };

  /// One image's trail history.
  struct History {
    Stage stage;
    std::optional<double> time;  ///< Of its latest frame.
  };

  void add_copy(int periods, Role role, std::span<const EmitterFilter> filters);
  void move_copies(double time, bool is_fading);

  /// With the view of the instance that is `periods` ahead, or of the nearest before it.
  void render(bool is_past_end, int periods, StageFrame frame);

  OfflinePlayer& player_;
  LoopSpan span_;
  std::deque<Copy> copies_;
  std::vector<History> histories_;  ///< Without trails, one serves both images.
  std::vector<EmitterCounts> counts_;
  std::optional<std::int64_t> next_tick_;  ///< Empty without trails.
  double time_ = 0;
  bool has_crossfade_ = false;
};

}  // namespace mote::app
