#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "mote/player.hpp"

namespace mote::app {

// What to say of an emitter whose counts have these flags.
inline constexpr std::string_view subsampled_warning =
    "was at times so dense that particles felt only a sample of their neighbours";
inline constexpr std::string_view softened_warning =
    "needed more substeps than the limit, and was made softer or thinner than asked; a wider spacing needs fewer";

/// What to say of DrawStats::dropped_fraction.
inline constexpr std::string_view thinned_warning =
    "more particles were in view than this device has room to sort, so some were left out and the rest made denser";

struct PlayOptions {
  Size size{1280, 720};  ///< In logical pixels.
  float scale = 1;       ///< Pixels along a logical pixel.
  std::optional<std::uint32_t> seed;
  std::vector<std::pair<std::string, std::string>> params;  ///< Names, and values as typed.
  std::vector<PointerKey> pointer;                          ///< As in SeekDesc.

  /// An OfflinePlayer calls it for each of its instances before that starts, as to give it its inputs.
  std::function<void(Engine&, InstanceId)> on_spawn;

  DrawMode mode = DrawMode::automatic;
  bool transparent = false;
  bool is_sprite = false;  ///< As in StageFrame.
  bool timed = false;

  [[nodiscard]] Vec2 viewport() const { return {static_cast<float>(size.width), static_cast<float>(size.height)}; }
  [[nodiscard]] Size size_in_pixels() const;
};

/// Gives an instance the params that were typed. A bad one is a usage error.
void set_params(Engine& engine, EffectId effect, InstanceId instance, const PlayOptions& options);

/// Sets one param to a value as it is typed.
Result<> set_typed_param(Engine& engine, EffectId effect, InstanceId instance, const std::string& name,
                         const std::string& text);

/// A sentence for each emitter that has dropped particles or cut corners, with the reason.
std::vector<std::string> drop_warnings(const EffectInfo& effect, const std::vector<EmitterCounts>& counts);

/// When the last step that ends by `time` does so, allowing for rounding.
double last_step_end(const EffectInfo& effect, double time);

}  // namespace mote::app
