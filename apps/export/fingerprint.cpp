#include "export/fingerprint.hpp"

#include <fmt/ranges.h>

#include <functional>
#include <map>

namespace mote::app {

Fingerprint::Fingerprint(const PlayOptions& options, const FrameSchedule& schedule) : schedule_(schedule) {
  // The structured binding stops compiling when an option is added, so none is left out of the hash. Only the
  // command line resumes, and it has no `on_spawn`.
  const auto& [size, scale, seed, params, pointer, on_spawn, mode, transparent, is_sprite, timed] = options;
  // The order of `--set` matters only between values of one param.
  std::map<std::string, std::string> last_values;
  for (const auto& [name, value] : params) last_values[name] = value;
  description_ =
      fmt::format("{} {}x{} {} {} {} {} {} {}", MOTE_VERSION, size.width, size.height, scale,
                  seed ? std::int64_t{*seed} : -1, last_values, fmt::underlying(mode), transparent, is_sprite);
  for (const PointerKey& key : pointer) description_ += fmt::format(" {}:{}", key.time, key.pixel);
  if (schedule.loops)
    description_ += fmt::format(" loop {} {} {} {}", schedule.start, schedule.frames, schedule.fps, schedule.shutter);
}

void Fingerprint::add_input(std::string_view bytes) {
  description_ += fmt::format(" {:x}", std::hash<std::string_view>()(bytes));
}

std::string Fingerprint::of_frame(std::uint64_t frame) const {
  // By its times and not its number, so that one instant gives the same file alone and in any sequence.
  std::string description = description_;
  for (const double time : schedule_.times_of(frame)) description += fmt::format(" {:.9f}", time);
  return fmt::format("{:016x}", std::hash<std::string>()(description));
}

}  // namespace mote::app
