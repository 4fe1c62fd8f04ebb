#pragma once

#include <deque>
#include <optional>

#include "common/gpu.hpp"
#include "common/play_options.hpp"

namespace mote::editor {

/// The viewer's effect: loads it, submits the frames of the library's player, and collects their statistics.
class Playback {
public:
  /// The rectangle of a render target that the effect is drawn to.
  struct Viewport {
    WGPUTextureView target = nullptr;
    WGPUTextureFormat format = WGPUTextureFormat_RGBA8Unorm;
    std::array<std::uint32_t, 2> corner{};
    Size size;
    float pixel_ratio = 1;

    [[nodiscard]] Vec2 logical_size() const {
      return {static_cast<float>(size.width) / pixel_ratio, static_cast<float>(size.height) / pixel_ratio};
    }
  };

  /// The latest statistics read back from the GPU.
  struct Stats {
    EmitterCounts counts;  ///< Summed over all emitters.
    MemoryUse memory;
    std::deque<Timings> frames;  ///< Oldest first.
  };

  static constexpr std::size_t timing_history_size = 120;

  Playback(app::Gpu& gpu, app::PlayOptions options);

  /// Loads or hot-reloads the effect. If it has errors, the last good version keeps playing.
  [[nodiscard]] Diagnostics load(const EffectSource& source);

  /// Unloads the effect, so that the next load starts from scratch.
  void close();

  /// Null until a load has succeeded.
  [[nodiscard]] const EffectInfo* info() const { return effect_ ? engine_.info(*effect_) : nullptr; }
  [[nodiscard]] const Schema& schema() const { return schema_; }

  /// The time shown, or the seek target during a seek.
  [[nodiscard]] double time() const { return player_.seek_target().value_or(time_reached()); }
  [[nodiscard]] double time_reached() const { return player_.time(); }
  [[nodiscard]] bool is_seeking() const { return player_.seek_target().has_value(); }

  /// Seeks to the state that `mote simulate` gives for this time. A long seek takes several frames.
  void seek(double time);
  void restart();

  /// Pauses, and steps forward (1) or back (-1).
  void step(int direction);

  PlayerSettings& settings() { return player_.settings(); }
  [[nodiscard]] const PlayerSettings& settings() const { return player_.settings(); }
  Camera& camera() { return player_.camera(); }
  [[nodiscard]] const Camera& camera() const { return player_.camera(); }
  void reset_camera() { player_.reset_camera(); }
  [[nodiscard]] Camera file_camera() const;  ///< At the present time, however the user has moved `camera`.

  /// Submits a frame. `pointer` is in logical pixels of the viewport. Of `real_seconds`, `idle_seconds` were spent
  /// waiting.
  void frame(double real_seconds, const Viewport& viewport, std::optional<Vec2> pointer, double idle_seconds = 0);

  /// Whether the next frame would show the same as the last.
  [[nodiscard]] bool is_still(const Viewport& viewport) const;

  /// Renders the current frame to an image.
  Image screenshot(const Viewport& viewport);

  Particles particles(std::size_t emitter);
  [[nodiscard]] Quality quality() const { return player_.quality(); }
  [[nodiscard]] DrawStats draw_stats() const { return player_.draw_stats(); }

  [[nodiscard]] float simulated_share() const { return player_.simulated_share(); }

  /// Params overridden on the command line, and not changed in the file since.
  [[nodiscard]] const auto& param_overrides() const { return options_.params; }

  /// Those that make `mote render` play the effect as this does.
  [[nodiscard]] std::vector<std::string> command_line_flags() const;

  [[nodiscard]] const Stats& stats() const { return stats_; }

private:
  struct PendingTimings {
    Pending<Timings> measured;
    Pending<Timings> for_player;
  };

  void submit(const std::function<void(WGPUCommandEncoder)>& record);
  [[nodiscard]] PlayerFrame frame_for(const Viewport& viewport) const;
  void continue_seek(const Viewport& viewport);
  void collect_reports(double busy_seconds);

  app::Gpu& gpu_;
  app::PlayOptions options_;
  Engine engine_;
  Player player_;
  Schema schema_ = built_in_schema();
  std::optional<EffectId> effect_;
  InstanceId instance_{};

  Stats stats_;
  std::deque<PendingTimings> pending_timings_;
  std::optional<Pending<std::vector<EmitterCounts>>> pending_counts_;
};

}  // namespace mote::editor
