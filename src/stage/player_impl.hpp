#pragma once

#include <optional>

#include "mote/player.hpp"
#include "stage/rasteriser_chooser.hpp"
#include "stage/seek.hpp"

namespace mote {

/// As Player, but it throws.
class Player::Impl {
public:
  Impl(Engine engine, const PlayerDesc& desc);

  void play(InstanceId instance);
  void close();
  void restart();
  void seek(double time, const SeekDesc& desc);
  SeekStatus continue_seek(WGPUCommandEncoder encoder, const PlayerFrame& frame);
  void step(bool forwards);
  void frame(WGPUCommandEncoder encoder, double real_seconds, const PlayerFrame& frame);
  void render(WGPUCommandEncoder encoder, const PlayerFrame& frame);
  void watch(Pending<Timings> timings);

  /// Brings everything up to date with a reload, if there has been one. Whatever depends on the effect calls it first.
  void follow_reload();

  [[nodiscard]] double time() const;
  [[nodiscard]] std::optional<double> seek_target() const {
    return seek_ ? std::optional(seek_->target()) : std::nullopt;
  }
  [[nodiscard]] Quality quality() const { return settings.adaptive && governor_ ? governor_->quality() : Quality{}; }
  [[nodiscard]] bool is_still(const PlayerFrame& frame);
  [[nodiscard]] bool is_idle();

  /// Brought up to the present time first, unless the host has changed it.
  Camera& camera();
  void reset_camera() { camera_ = file_camera_; }

  PlayerSettings settings;
  SeekBatches batches;
  float simulated_share = 1;
  DrawStats draw_stats;

private:
  /// Null without an effect, or if that has been unloaded.
  [[nodiscard]] const EffectInfo* effect() const { return engine_.info(effect_); }
  [[nodiscard]] const EffectInfo& required_effect() const;
  [[nodiscard]] bool is_warm() const;
  [[nodiscard]] bool is_scene_animated() const { return effect() != nullptr && effect()->is_scene_animated; }

  /// The camera as it will be in `seconds`, or was.
  [[nodiscard]] Camera camera_after(double seconds) const;
  [[nodiscard]] double frame_seconds(double real_seconds) const;

  [[nodiscard]] bool needs_replay(const EffectInfo& info) const;
  void follow_edited_camera(const EffectInfo& info);
  void reset_state();
  void clear_trails();
  void advance_live(WGPUCommandEncoder encoder, double real_seconds, const EffectInfo& info, const PlayerFrame& frame);
  void render_live(WGPUCommandEncoder encoder, const PlayerFrame& frame);
  void read_draw_stats(WGPUCommandEncoder encoder);
  void follow_frame(const PlayerFrame& frame);
  bool capture_collision_depth(WGPUCommandEncoder encoder, const PlayerFrame& frame);
  bool draw_history(WGPUCommandEncoder encoder, const PlayerFrame& frame);
  void advance(WGPUCommandEncoder encoder, double seconds, std::optional<Vec2> pointer, float fraction);

  Engine engine_;
  AdapterKind adapter_;
  std::optional<Stage> stage_;
  std::optional<Governor> governor_;
  std::uint64_t governed_particles_ = 0;
  RasteriserChooser chooser_;
  std::optional<Pending<DrawStats>> awaited_stats_;

  EffectId effect_{};
  InstanceId instance_{};
  std::uint32_t version_ = 0;
  Camera camera_;
  Camera file_camera_;   ///< At the time last asked for. The host has changed `camera_` if they differ.
  Camera start_camera_;  ///< The file's, at the start.
  Vec2 viewport_{};

  std::optional<Seek> seek_;
  /// The sum of its advances. The engine's time is rounded, which would make seeks depend on their path.
  double clock_ = 0;
  bool is_exact_ = true;  ///< Nothing has disturbed the state since its start, so a seek can go on from it.
  bool is_stepping_ = false;
  bool needs_depth_ = false;  ///< The first steps must have the solids' depth to collide with.

  bool is_drawn_ = false;  ///< Whole, as it is now.
  bool has_drawn_whole_ = false;
  bool awaits_pipelines_ = false;
  double undrawn_seconds_ = 0;
  double idle_seconds_ = 0;
  Camera drawn_camera_;
  double watched_seconds_ = 0;  ///< Of the latest frame; or 0 if its cost says nothing about playing.
  bool is_watched_by_chooser_ = false;
};

}  // namespace mote
