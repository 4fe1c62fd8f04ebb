#pragma once

#include <deque>
#include <optional>

#include "common/gpu.hpp"
#include "common/play_options.hpp"

namespace mote::editor {

/// The viewer's effect: loads it, submits the frames of the library's player, and collects what they cost.
class Playback {
public:
  /// Where the frame goes.
  struct Screen {
    WGPUTextureView target = nullptr;
    WGPUTextureFormat format = WGPUTextureFormat_RGBA8Unorm;
    std::array<std::uint32_t, 2> corner{};
    Size size;
    float pixel_ratio = 1;

    [[nodiscard]] Vec2 viewport() const {
      return {static_cast<float>(size.width) / pixel_ratio, static_cast<float>(size.height) / pixel_ratio};
    }
  };

  /// The latest that the GPU has reported.
  struct Costs {
    EmitterCounts counts;  ///< Of all emitters.
    MemoryUse memory;
    std::deque<Timings> frames;  ///< Oldest first.
  };

  static constexpr std::size_t remembered_frames = 120;

  Playback(app::Gpu& gpu, app::PlayOptions options);

  /// A new version of the effect, or the first. If it is bad, the last good one goes on playing.
  [[nodiscard]] Diagnostics load(const EffectSource& source);

  /// Forgets the effect, so that the next load starts afresh.
  void close();

  /// Null until a load has worked.
  [[nodiscard]] const EffectInfo* info() const { return effect_ ? engine_.info(*effect_) : nullptr; }
  [[nodiscard]] const Schema& schema() const { return schema_; }

  /// The time shown, or the one being sought.
  [[nodiscard]] double time() const { return player_.seek_target().value_or(time_reached()); }
  [[nodiscard]] double time_reached() const { return player_.time(); }
  [[nodiscard]] bool is_seeking() const { return player_.seek_target().has_value(); }

  /// Goes to the state that `mote simulate` gives for this time. A long way takes several frames.
  void seek(double time);
  void restart();

  /// Pauses, and goes one step on (1) or back (-1).
  void step(int direction);

  PlayerSettings& settings() { return player_.settings(); }
  [[nodiscard]] const PlayerSettings& settings() const { return player_.settings(); }
  Camera& camera() { return player_.camera(); }
  [[nodiscard]] const Camera& camera() const { return player_.camera(); }
  void reset_camera();

  /// Submits a frame. `pointer` is in logical pixels of the picture. Of `real_seconds`, `idle_seconds` were spent
  /// waiting.
  void frame(double real_seconds, const Screen& screen, std::optional<Vec2> pointer, double idle_seconds = 0);

  /// Whether the next frame would show the same as the last.
  [[nodiscard]] bool is_still(const Screen& screen) const;

  /// The picture as it is now.
  Image screenshot(const Screen& screen);

  Particles particles(std::size_t emitter);
  [[nodiscard]] Quality quality() const { return player_.quality(); }

  [[nodiscard]] float simulated_share() const { return player_.simulated_share(); }

  /// Params that the command line has set, and the file has not changed since.
  [[nodiscard]] const auto& set_params() const { return options_.params; }

  [[nodiscard]] const Costs& costs() const { return costs_; }

private:
  struct AwaitedTimings {
    Pending<Timings> measured;
    Pending<Timings> for_player;
  };

  void submit(const std::function<void(WGPUCommandEncoder)>& record);
  [[nodiscard]] PlayerFrame frame_for(const Screen& screen) const;
  void continue_seek(const Screen& screen);
  void collect_reports(double busy_seconds);

  app::Gpu& gpu_;
  app::PlayOptions options_;
  Engine engine_;
  Player player_;
  Schema schema_ = built_in_schema();
  std::optional<EffectId> effect_;
  InstanceId instance_{};

  Costs costs_;
  std::deque<AwaitedTimings> awaited_timings_;
  std::optional<Pending<std::vector<EmitterCounts>>> awaited_counts_;
};

}  // namespace mote::editor
