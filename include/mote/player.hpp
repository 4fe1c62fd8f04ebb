// Playing one instance as a media player would: pausing, seeking, pacing and adaptive quality.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "mote/stage.hpp"

namespace mote {

struct PlayerDesc {
  AdapterKind adapter = AdapterKind::discrete;  ///< For the frame budget, and the first guess at quality.

  /// Compiles the stage only when something is first drawn. Not for drawing in a browser, where that takes a while.
  bool lazy_stage = false;
};

struct PlayerSettings {
  bool paused = false;
  double speed = 1;  ///< From 0 to 64.
  bool adaptive =
      true;  ///< Whether to give up quality to hold the frame rate, and to choose the rasteriser by timing both.
  std::uint32_t sharers = 1;  ///< The frame budget is divided among this many players.
};

struct PlayerFrame {
  /// Its `quality` is the player's to choose. Its `seconds` is added to the time that the player has advanced since it
  /// last drew, and is for a host that updates the engine itself. The player sets `earlier_camera` while the camera is
  /// the file's and is animated.
  StageFrame picture;

  std::optional<Vec2> viewport;  ///< In logical pixels; by default the picture's size over its pixel ratio.
  std::optional<Vec2> pointer;   ///< In logical pixels.
};

struct PointerKey {
  double time = 0;
  Vec2 pixel{};
};

/// As for its scene; but for an animated `trail`, the longest that any can be.
double trail_seconds(const EffectInfo& effect);

struct SeekDesc {
  /// How much of the way is drawn, for a scene that has trails.
  enum class History : std::uint8_t {
    none,
    visible,  ///< The last `trail_seconds`.
    all,      ///< Every tick, so that the picture does not depend on earlier seeks, to the bit.
  };

  History history = History::visible;
  bool is_thinned = false;  ///< Simulates at the present quality, and not in full.

  /// A scripted pointer, in order of time. There is none before the first key; it moves in straight lines, and stays on
  /// the last.
  std::vector<PointerKey> pointer;
};

enum class SeekStatus : std::uint8_t {
  done,
  more,  ///< Submit, and call `continue_seek` again.
  wait,  ///< Submit, let the GPU catch up, and call `end_seek_batch` first.
};

/// Records into the host's encoders, as an Engine does, and never submits or waits. It follows reloads of its effect,
/// and replays it where an edit would not otherwise show: up to the present time if it is paused and the simulation has
/// changed, and from the start if it is playing and has finished, or births that do not recur have changed.
///
/// Each frame, with a submit and Engine::submitted after each call that takes an encoder:
///
///     if (player.seek_target()) player.continue_seek(encoder, frame);  // as often as there is time for
///     player.frame(encoder, seconds, frame);
///     player.watch(engine.read_timings(encoder));
///
/// Load the effect as `staged`; otherwise a seek draws nothing on the way, and so leaves no trails. The stage draws all
/// of an engine's instances, so give each player an engine of its own unless they are to share a picture.
class Player {
public:
  static Result<Player> create(Engine& engine, const PlayerDesc& desc = {});

  Player(Player&&) noexcept;
  Player& operator=(Player&&) noexcept;
  ~Player();

  /// Takes over the clock of an instance, from its start. The host still sets its params, moves it and destroys it.
  Result<> play(InstanceId instance);

  /// Stops playing, and goes back to the default scene. The instance stays in the picture until the host destroys it.
  void close();

  PlayerSettings& settings();
  [[nodiscard]] const PlayerSettings& settings() const;

  /// The file's, at the present time. Once the host changes it, it stays as the host leaves it, until `reset_camera` or
  /// a reload that changes the file's.
  Camera& camera();
  [[nodiscard]] const Camera& camera() const;
  void reset_camera();

  /// The time reached, in seconds.
  [[nodiscard]] double time() const;

  /// Also ends a seek.
  Result<> restart();

  /// Starts a seek to the state that playing from the start with no pointer gives. It goes on from the present state if
  /// that is on the way; so restart first if the host has changed the instance since its start.
  Result<> seek(double time, const SeekDesc& desc = {});

  /// Empty unless a seek is under way. A reload that restarts a paused effect starts one, back to where it was.
  [[nodiscard]] std::optional<double> seek_target() const;

  /// Records one submit's worth of the seek. `frame` gives the viewport and the size of the trails; its target is
  /// unused.
  Result<SeekStatus> continue_seek(WGPUCommandEncoder encoder, const PlayerFrame& frame);

  /// Sizes the next batch of submits, from how long the last took. A host that does not wait gives 0.
  void end_seek_batch(double milliseconds);

  /// Pauses, and goes on by one step in the next frame, or back by one with a seek.
  Result<> step(bool forwards);

  /// Advances by `real_seconds` times the speed, and draws. A long frame drops the rest of its time. Time does not
  /// advance while paused or seeking, nor from a start until all pipelines have compiled.
  Result<> frame(WGPUCommandEncoder encoder, double real_seconds, const PlayerFrame& frame);

  /// Draws the present state.
  Result<> render(WGPUCommandEncoder encoder, const PlayerFrame& frame);

  /// Gives adaptive quality the cost of the latest frame, as Governor::watch takes it.
  void watch(Pending<Timings> timings);

  [[nodiscard]] Quality quality() const;

  /// Of some recent frames. `frame` reads the engine's, so a host should not.
  [[nodiscard]] DrawStats draw_stats() const;

  /// The fraction of the particles that were last simulated. Unlike the quality, it does not change while paused.
  [[nodiscard]] float simulated_share() const;

  /// Whether another frame like this would show the same as the last, so that the host can stop drawing.
  [[nodiscard]] bool is_still(const PlayerFrame& frame) const;

  /// Whether the instance is idle, as in Engine::is_idle, and the last frame showed nothing of it. Until something
  /// changes, more frames would only advance the time.
  [[nodiscard]] bool is_idle() const;

private:
  class Impl;
  explicit Player(std::unique_ptr<Impl> impl);
  [[nodiscard]] Impl& current() const;

  std::unique_ptr<Impl> impl_;
};

}  // namespace mote
