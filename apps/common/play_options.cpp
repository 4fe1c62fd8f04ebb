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

void set_params(Engine& engine, EffectId effect, InstanceId instance, const PlayOptions& options) {
  for (const auto& [name, text] : options.params) {
    const Result<std::vector<float>> value = parse_param(text, engine.info(effect)->scene.tonemap == Tonemap::raw);
    const Result<> set = value ? engine.set_param(instance, name, *value) : value.problems();
    if (!set) fail<UsageError>("--set {}: {}", name, set.problems().front().message);
  }
}

double last_step_end(const EffectInfo& effect, double time) {
  const double rate = effect.steps_per_second;
  return std::floor((time * rate) + 1e-6) / rate;
}

}  // namespace mote::app
