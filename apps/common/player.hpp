#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/effect_file.hpp"
#include "common/render_target.hpp"
#include "mote/stage.hpp"

namespace mote::app {

struct PointerKey {
  double time = 0;
  Vec2 pixel{};
};

// What to say of an emitter whose counts have these flags.
inline constexpr std::string_view crowded_remark =
    "was at times so dense that particles felt only a sample of their neighbours";
inline constexpr std::string_view softened_remark =
    "needed more substeps than the limit, and was made softer or thinner than asked; a wider spacing needs fewer";

struct PlayOptions {
  Size size{1280, 720};  ///< In logical pixels.
  float scale = 1;       ///< Pixels along a logical pixel.
  std::optional<std::uint32_t> seed;
  std::vector<std::pair<std::string, std::string>> params;  ///< Names, and values as typed.

  /// In order of time. There is no pointer before the first key; it moves in straight lines, and stays on the last.
  std::vector<PointerKey> pointer;

  DrawMode mode = DrawMode::automatic;
  bool transparent = false;
  bool is_sprite = false;  ///< As in StageFrame.
  bool timed = false;

  [[nodiscard]] Vec2 viewport() const { return {static_cast<float>(size.width), static_cast<float>(size.height)}; }
  [[nodiscard]] Size size_in_pixels() const;
};

/// Gives an instance the params that were typed. A bad one is a usage error.
void set_params(Engine& engine, EffectId effect, InstanceId instance, const PlayOptions& options);

/// Plays one instance of an effect, off line: what it gives for a time does not depend on the times asked for before.
class Player {
public:
  Player(Gpu& gpu, const EffectFile& file, PlayOptions options);

  [[nodiscard]] const EffectInfo& info() const { return *engine_.info(effect_); }
  [[nodiscard]] MemoryUse memory() const { return engine_.memory(); }

  /// For a caller that adds instances of its own.
  Engine& engine() { return engine_; }
  [[nodiscard]] EffectId effect() const { return effect_; }

  /// Times must not go back.
  void advance_to(double time);

  /// Draws the frame at `time` into `picture`, and before it whatever its trails need. `share` and `underlay` are as in
  /// StageFrame; a picture of 32-bit floats is taken to be a later frame's underlay.
  void show(double time, const RenderTarget& picture, float share = 1, const RenderTarget* underlay = nullptr);

  /// Advances and draws in one submit, as a live program would, and gives the GPU's times. Needs `timed`. Without a
  /// picture it only advances.
  Pending<Timings> play_timed_frame(double seconds, const RenderTarget* picture);

  std::vector<EmitterCounts> counts() { return counts(instance_); }
  std::vector<EmitterCounts> counts(InstanceId instance);
  Particles particles(std::size_t emitter);

  /// Whether particles or their trails can be in the picture, by the counts of now.
  [[nodiscard]] bool may_show(const std::vector<EmitterCounts>& counts) const;

private:
  void submit(const std::function<void(WGPUCommandEncoder)>& record);
  void warm_up(bool draws_trails);
  void update(WGPUCommandEncoder encoder, double time, double step_end);
  void render(WGPUCommandEncoder encoder, const RenderTarget* target, float share = 1,
              const RenderTarget* underlay = nullptr);
  [[nodiscard]] std::optional<Vec3> pointer_at(double time) const;

  Gpu& gpu_;
  PlayOptions options_;
  Engine engine_;
  EffectId effect_;
  InstanceId instance_{};
  std::optional<Stage> stage_;
  double time_ = 0;
  double time_drawn_ = 0;
  std::uint64_t next_tick_ = 0;
};

}  // namespace mote::app
