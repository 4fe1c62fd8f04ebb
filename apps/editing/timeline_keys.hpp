// The bursts and the camera's keyframes, as marks on a timeline. Times are as shown, without the warm-up.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "editing/actions.hpp"

namespace mote::editor {

struct TimelineKey {
  enum class Kind : std::uint8_t { burst, camera };

  Kind kind = Kind::burst;
  std::string label;
  double time = 0;
  std::vector<double> repeats;  ///< Later times at which a burst fires.

  /// A burst's table; or the points of the camera's curves that are at this time.
  std::vector<Path> paths;

  double offset = 0;  ///< Added to the time that the file gives.
  double earliest = 0;
  double latest = std::numeric_limits<double>::infinity();
};

/// Those whose times are constants. Repeats are listed up to `until`.
std::vector<TimelineKey> timeline_keys(const Outline& outline, double until);

/// A key stays between its neighbours, or within its emitter's duration.
std::string move_key(std::string text, const TimelineKey& key, double time);

/// A curve that loses its only point becomes that point's value.
Action remove_key_action(const Outline& outline, const TimelineKey& key, const Validator& check);

Action add_burst_action(const Outline& outline, const Path& emitter, double time);

}  // namespace mote::editor
