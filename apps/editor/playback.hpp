#pragma once

#include <deque>
#include <optional>

#include "common/player.hpp"
#include "mote/quality.hpp"

namespace mote::editor {

/// Plays one effect live: in real time, at a quality that the GPU can hold, and able to go back to any time exactly.
class Playback {
public:
  /// Where the picture goes.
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
  [[nodiscard]] double time() const { return sought_.value_or(time_reached()); }
  [[nodiscard]] double time_reached() const;
  [[nodiscard]] bool is_seeking() const { return sought_.has_value(); }

  /// Goes to the state that `mote simulate` gives for this time. A long way takes several frames.
  void seek(double time);
  void restart();

  /// Pauses, and goes one step on (1) or back (-1).
  void step(int direction);

  void reset_camera();

  /// Submits a frame. `pointer` is in logical pixels of the picture. Of `real_seconds`, `idle_seconds` were spent
  /// waiting.
  void frame(double real_seconds, const Screen& screen, std::optional<Vec2> pointer, double idle_seconds = 0);

  /// Whether the next frame would show the same as the last.
  [[nodiscard]] bool is_still(const Screen& screen) const;

  /// The picture as it is now.
  Image screenshot(const Screen& screen);

  Particles particles(std::size_t emitter);
  [[nodiscard]] Quality quality() const { return adaptive && governor_ ? governor_->quality() : Quality{}; }

  /// The share of the particles that were last simulated. Unlike the quality, it does not change while paused.
  [[nodiscard]] float simulated_share() const { return simulated_share_; }

  /// Params that the command line has set, and the file has not changed since.
  [[nodiscard]] const auto& set_params() const { return options_.params; }

  [[nodiscard]] const Costs& costs() const { return costs_; }

  bool paused = false;
  double speed = 1;
  bool adaptive = true;
  Camera camera;  ///< The file's, until the user moves it.

private:
  struct AwaitedTimings {
    Pending<Timings> measured;
    Pending<Timings> for_governor;
  };

  [[nodiscard]] bool has_begun() const;
  void submit(const std::function<void(WGPUCommandEncoder)>& record);
  void update(WGPUCommandEncoder encoder, double seconds, const Inputs& inputs);
  void render(WGPUCommandEncoder encoder, const Screen& screen);
  /// Takes in what the steps depend on: the viewport, and the depth that particles collide with.
  void meet(const Screen& screen);
  void pursue(double sought, const Screen& screen);
  void collect_reports(double busy_seconds);

  app::Gpu& gpu_;
  app::PlayOptions options_;
  Engine engine_;
  Stage stage_;
  Schema schema_ = built_in_schema();
  std::optional<EffectId> effect_;
  InstanceId instance_{};
  std::optional<Governor> governor_;

  std::optional<double> sought_;
  bool stepping_ = false;
  bool needs_depth_ = false;  ///< It may have started again, and its first steps must have something to collide with.
  bool is_exact_ = true;      ///< Nothing has disturbed the state since its start, so a seek can go on from it.
  bool is_drawn_ = false;     ///< As it is now.
  float simulated_share_ = 1;
  Vec2 viewport_{};
  double undrawn_seconds_ = 0;
  Camera drawn_camera_;

  Costs costs_;
  std::deque<AwaitedTimings> awaited_timings_;
  std::optional<Pending<std::vector<EmitterCounts>>> awaited_counts_;
};

}  // namespace mote::editor
