#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mote/effect.hpp"
#include "mote/reports.hpp"
#include "mote/result.hpp"
#include "mote/scene.hpp"
#include "mote/view.hpp"

namespace mote {

namespace gpu {
struct Context;
}

/// Handles are never reused, so one that has outlived its object is refused.
enum class EffectId : std::uint64_t {};
enum class InstanceId : std::uint64_t {};
enum class ViewId : std::uint64_t {};

struct EngineDesc {
  WGPUDevice device = nullptr;  ///< Default limits and no features are enough.

  /// The most seconds that one `update` advances; a longer stall drops the rest.
  double max_frame_seconds = 0.25;

  /// Bytes of buffers and textures past which the engine refuses work. WebGPU does not tell how much there is, and a
  /// software adapter will promise more than the machine has.
  std::uint64_t memory_limit = UINT64_MAX;

  /// Above 0, passes are timed for `read_timings`. Needs the timestamp-query feature.
  double nanoseconds_per_timestamp = 0;

  /// Set it for SwiftShader, on which a workgroup that has nothing to do costs as much as any other. Drawing then makes
  /// fewer of those, and more indirect dispatches.
  bool avoids_idle_workgroups = false;
};

struct InstanceDesc {
  Mat4 world_from_local = identity;   ///< Transforms births, and all of an emitter in local `space`.
  std::optional<std::uint32_t> seed;  ///< By default the file's for the first instance, and another for each later one.
  double start_time = 0;              ///< Its clock's initial value. Nothing earlier happens, bursts included.
};

struct Inputs {
  Vec2 viewport{1280, 720};     ///< In logical pixels.
  std::optional<Vec3> pointer;  ///< In world space.

  /// Below 1, thins the simulation: only about this fraction of the particles live, and they are drawn brighter to
  /// compensate. Small emitters are exempt, and so are lifetimes that are longer than 10 s or that modules can change.
  float simulated_share = 1;
};

/// What the loaded effects need of a host's frame.
struct FrameNeeds {
  bool depth_attachment = false;  ///< There are opaque draws, meshes or sheets. Their hard edges gain from MSAA too.
  bool collision_depth = false;   ///< `collide_with` should be called.
};

/// Where Engine::warm_up stops, unless the submit's work budget runs out first.
struct WarmUpGoal {
  double seconds_left = 0;
  bool is_shown = false;  ///< Instances that have got there are drawn, although they are not warm yet.
};

/// For a host that draws the trails of a warm-up.
struct WarmUpInfo {
  /// The most that any instance has left; or 0 if any is warm, since an image that shows that one cannot go back in
  /// time.
  double seconds_left = 0;
  bool is_deferred = false;  ///< The latest update left it to `warm_up`.
  bool has_budget = false;   ///< This submit can take more work.
};

enum class EffectState : std::uint8_t {
  pending,  ///< Its shaders are still being checked. Instances wait at their start.
  ready,
  failed,
};

/// Simulates and draws effects by recording into the host's encoders. It never submits, waits or throws. Use it from
/// one thread at a time, and submit every encoder that it was given, in order. A frame is:
///
///     engine.update(encoder, seconds);
///     auto view = engine.prepare(encoder, {...});
///     engine.draw(pass, *view);
///     engine.submitted();  // after the queue's submit
class Engine {
public:
  static Result<Engine> create(const EngineDesc& desc);

  Engine(Engine&&) noexcept;
  Engine& operator=(Engine&&) noexcept;
  ~Engine();

  /// Another handle to the same engine, which lives as long as any does.
  [[nodiscard]] Engine share() const;

  /// Reads and compiles. Where WebGPU reports shader errors later, they come through `state` and `problems`.
  Result<EffectId> load(const EffectSource& source);

  /// Hot reload. Only shaders whose code differs are compiled, so changing a number compiles nothing. Instances carry
  /// on, unless the emitters, their stored attributes, the seed or the time step have changed: then they restart. If
  /// the new version is bad, the old one stays.
  Result<> reload(EffectId effect, const EffectSource& source);

  /// A version whose shaders were pending takes over in the first `update` after they are ready. This does so sooner.
  Result<> finish_reload(EffectId effect);

  void unload(EffectId effect);  ///< With its instances.
  [[nodiscard]] EffectState state(EffectId effect) const;
  [[nodiscard]] Diagnostics problems(EffectId effect) const;
  [[nodiscard]] const EffectInfo* info(EffectId effect) const;  ///< Valid until `reload` or `unload`; null after that.
  [[nodiscard]] Schema schema(EffectId effect) const;           ///< With its own modules, if it is loaded.

  /// Reserves the instance's memory. Its clock starts with the next `update`.
  Result<InstanceId> spawn(EffectId effect, const InstanceDesc& desc = {});
  void destroy(InstanceId instance);
  Result<> restart(InstanceId instance);  ///< Back to its start, keeping its seed, transform and params.

  /// Ends its rates and bursts until a restart. Live particles carry on, and still trigger sub-emitters.
  Result<> stop(InstanceId instance);

  /// Whether none of its particles are alive, and none will be born unless the host asks. The GPU's answer comes a few
  /// frames late, so ask in every frame; nothing is read back for an effect until this is first asked.
  Result<bool> is_done(InstanceId instance);

  /// Spawns `count` particles at the start of the next step, even if it is stopped. The emitter and all that it
  /// triggers must have a `capacity` in the file.
  Result<> burst(InstanceId instance, std::string_view emitter, std::uint32_t count);

  /// The time that the instance shows, in seconds, less any warm-up. Empty after a start or restart, until an
  /// `update` has begun it and its warm-up is over.
  [[nodiscard]] Result<std::optional<double>> time(InstanceId instance) const;

  [[nodiscard]] Result<EffectId> effect_of(InstanceId instance) const;

  /// Where the instance will be at the end of the next `update`. Births are interpolated along the path.
  Result<> move(InstanceId instance, const Mat4& world_from_local);
  Result<> teleport(InstanceId instance, const Mat4& world_from_local);  ///< No births or hits along the path.
  Result<> set_speed(InstanceId instance, double speed);  ///< Of its clock, up to 64. At first 1; 0 pauses.
  Result<> set_param(InstanceId instance, std::string_view name, std::span<const float> value);

  /// Advances every instance by `seconds`, in however many fixed steps that takes. Zero pauses. A warm-up (prewarm)
  /// comes first. One that is too much work for a submit goes on in later ones, and its instance is hidden meanwhile.
  Result<> update(WGPUCommandEncoder encoder, double seconds, const Inputs& inputs = {});

  /// The same for one instance alone, whatever its speed, and with no limit on `seconds`. Keep to
  /// EffectInfo::steps_per_submit.
  Result<> advance(WGPUCommandEncoder encoder, InstanceId instance, double seconds, const Inputs& inputs = {});

  /// While no instance is warm, an update defers the warm-up of a staged effect with trails, so that a host can advance
  /// it with this and draw as it goes. If the host does not call it before the next update, that runs the warm-up.
  Result<> warm_up(WGPUCommandEncoder encoder, const WarmUpGoal& goal);
  [[nodiscard]] WarmUpInfo warm_up_info() const;

  [[nodiscard]] FrameNeeds needs() const;

  /// Of the views prepared since the last call.
  Pending<DrawStats> read_draw_stats(WGPUCommandEncoder encoder);

  /// Copies a view's finished depth, outside any pass. `collide_depth` collides with it in all later updates, until the
  /// next call; a view without depth clears it.
  Result<> collide_with(WGPUCommandEncoder encoder, const ViewDesc& desc);

  /// Records a camera's compute work, outside any pass. The view lasts until the next `update` or `submitted`.
  Result<ViewId> prepare(WGPUCommandEncoder encoder, const ViewDesc& desc);

  /// Draws opaque particles, and then the rest from back to front. Only opaque draws
  /// write depth, and additive blending leaves alpha alone. Changes the pass's pipeline and bind group 0.
  Result<> draw(WGPURenderPassEncoder pass, ViewId view);

  [[nodiscard]] Result<ViewInfo> view_info(ViewId view) const;

  /// Ends a view whose draws have been recorded. If it is the latest, the next one reuses its memory.
  void release(ViewId view);

  /// A browser compiles pipelines in the background, and skips the draws that need them meanwhile.
  [[nodiscard]] bool is_compiling() const;

  /// Call once everything recorded so far has been submitted. Frees the frame's uploads and starts its read-backs.
  void submitted();

  /// The state after the latest step, which ends at the time shown or less than a step beyond it.
  Pending<std::vector<EmitterCounts>> read_counts(WGPUCommandEncoder encoder, InstanceId instance);
  Pending<Particles> read_particles(WGPUCommandEncoder encoder, InstanceId instance, std::size_t emitter);

  /// GPU time of the passes recorded since the last `submitted`.
  Pending<Timings> read_timings(WGPUCommandEncoder encoder);

  [[nodiscard]] MemoryUse memory() const;

  /// The device, with the memory limit, staging buffers and pass timer, which a Stage shares. It holds no particles.
  [[nodiscard]] gpu::Context& context() const;

private:
  struct Impl;
  explicit Engine(std::shared_ptr<Impl> impl);
  std::shared_ptr<Impl> impl_;
};

}  // namespace mote
