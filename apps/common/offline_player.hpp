#pragma once

#include <functional>
#include <span>
#include <vector>

#include "common/effect_file.hpp"
#include "common/play_options.hpp"
#include "common/render_target.hpp"

namespace mote::app {

/// Drives the library's player for a program that can block. What it gives for a time does not depend on the times
/// asked for before.
class OfflinePlayer {
public:
  /// One term of a weighted sum of frames. See StageFrame::share.
  struct Accumulation {
    float weight = 1;
    const RenderTarget* earlier = nullptr;
    bool has_later = false;
  };

  OfflinePlayer(Gpu& gpu, const EffectFile& file, const PlayOptions& options);

  /// Plays a new instance in the same engine, with the same seed and params.
  [[nodiscard]] OfflinePlayer another_instance() const;

  [[nodiscard]] const EffectInfo& info() const { return *engine_.info(effect_); }
  [[nodiscard]] MemoryUse memory() const { return engine_.memory(); }

  /// For a caller that adds instances of its own.
  Engine& engine() { return engine_; }
  [[nodiscard]] EffectId effect() const { return effect_; }
  [[nodiscard]] InstanceId instance() const { return instance_; }

  /// With a filter for each emitter.
  void restart(std::span<const EmitterFilter> filters);

  Camera& camera() { return player_.camera(); }
  [[nodiscard]] double time() const { return player_.time(); }

  void seek(double time, SeekDesc::History history);
  void advance_to(double time) { seek(time, SeekDesc::History::none); }

  /// Draws the frame at `time`, and before it whatever its trails need.
  void show(double time, const RenderTarget& target) { show(time, target, {}); }
  void show(double time, const RenderTarget& target, const Accumulation& accumulation);

  /// Updates every instance and draws in one submit, as a host would, and gives the GPU's times. Needs `timed`. Without
  /// a target it only updates.
  Pending<Timings> play_timed_frame(double seconds, const RenderTarget* target);

  std::vector<EmitterCounts> counts() { return counts(instance_); }
  std::vector<EmitterCounts> counts(InstanceId instance);
  Particles particles(std::size_t emitter);
  DrawStats draw_stats();  ///< Since the last call.

  /// Whether particles or their trails can be in the image, by the counts of now.
  [[nodiscard]] bool may_show(const std::vector<EmitterCounts>& counts) const;

  // For a caller that draws the engine with a stage of its own.
  void submit(const std::function<void(WGPUCommandEncoder)>& record);
  [[nodiscard]] PlayerFrame frame_for(const RenderTarget* target) const;
  [[nodiscard]] PlayerFrame frame_for(const RenderTarget* target, const Accumulation& accumulation) const;

private:
  struct LoadedEffect {
    Engine engine;
    EffectId effect{};
  };

  static LoadedEffect load(const Gpu& gpu, const EffectFile& file, bool timed);
  OfflinePlayer(Gpu& gpu, LoadedEffect loaded, PlayOptions options);

  Gpu& gpu_;
  PlayOptions options_;
  Engine engine_;
  EffectId effect_;
  InstanceId instance_;
  Player player_;
};

}  // namespace mote::app
