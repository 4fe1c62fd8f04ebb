#include "common/play_options.hpp"

#include <algorithm>
#include <cmath>

#include "common/error.hpp"

namespace mote::app {

Size PlayOptions::size_in_pixels() const {
  const auto scaled = [&](std::uint32_t side) {
    return static_cast<std::uint32_t>(std::clamp(std::round(side * double{scale}), 1.0, 4294967295.0));
  };
  return {scaled(size.width), scaled(size.height)};
}

Result<> set_typed_param(Engine& engine, EffectId effect, InstanceId instance, const std::string& name,
                         const std::string& text) {
  const Result<std::vector<float>> value = parse_param(text, engine.info(effect)->scene.tonemap == Tonemap::raw);
  return value ? engine.set_param(instance, name, *value) : value.problems();
}

void set_params(Engine& engine, EffectId effect, InstanceId instance, const PlayOptions& options) {
  for (const auto& [name, text] : options.params) {
    const Result<> set = set_typed_param(engine, effect, instance, name, text);
    if (!set) fail<UsageError>("--set {}: {}", name, set.problems().front().message);
  }
}

std::vector<std::string> drop_warnings(const EffectInfo& effect, const std::vector<EmitterCounts>& counts) {
  std::vector<std::string> warnings;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const EmitterInfo& emitter = effect.emitters[i];
    const auto warn = [&](std::string_view what) {
      warnings.push_back(fmt::format("emitter {:?} {}", emitter.name, what));
    };
    if (counts[i].overflowed > 0) {
      warn(fmt::format("dropped {} birth{} {}; its capacity is {}", counts[i].overflowed,
                       counts[i].overflowed > 1 ? "s" : "",
                       counts[i].had_too_many_events ? "past the limits on events in one step, or because it was full"
                                                     : "because it was full",
                       emitter.capacity));
    }
    if (counts[i].invalid > 0) {
      warn(fmt::format("dropped {} particle{} whose values were NaN or infinite", counts[i].invalid,
                       counts[i].invalid > 1 ? "s" : ""));
    }
    if (counts[i].was_crowded) warn(subsampled_warning);
    if (counts[i].was_softened) warn(softened_warning);
  }
  return warnings;
}

double last_step_end(const EffectInfo& effect, double time) {
  const double rate = effect.steps_per_second;
  return std::floor((time * rate) + 1e-6) / rate;
}

}  // namespace mote::app
