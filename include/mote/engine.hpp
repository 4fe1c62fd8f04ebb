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
#include "mote/inputs.hpp"
#include "mote/reports.hpp"
#include "mote/result.hpp"
#include "mote/scene.hpp"
#include "mote/view.hpp"
#include "mote/world.hpp"

namespace mote {

namespace gpu {
struct Context;
struct ViewOutputs;
}  // namespace gpu

class Engine;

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

  /// The most events that one update can report. Those of 16 such updates can wait to be taken.
  std::uint32_t max_events = 8192;

  /// The most steps of a warm-up that one call records. A game sets it low, so that a prewarmed effect appears a few
  /// frames later and no frame is long.
  std::uint32_t max_warm_up_steps = UINT32_MAX;

  /// An engine on the same device, whose pipelines, textures, timer and memory limit this one uses too. Each has its
  /// own effects, and either may be destroyed first. Submit one's frame before recording another's.
  const Engine* shares_with = nullptr;
};

struct InstanceDesc {
  Mat4 world_from_local = identity;   ///< Transforms births, and all of an emitter in local `space`.
  std::optional<std::uint32_t> seed;  ///< By default the file's for the first instance, and another for each later one.
  double start_time = 0;              ///< Its clock's initial value. Nothing earlier happens, bursts included.
  bool destroy_when_done = false;     ///< Fire and forget: the first `update` after `is_done` holds destroys it.
  std::uint32_t layers = 1;           ///< A view draws it if they have a bit in common.
};

/// Restricts one emitter of one instance. Times are as Engine::time gives them.
struct EmitterFilter {
  /// Particles born outside [from, until) are dropped at once, and cause no events. They still take their ids, and
  /// count as spawned, so the others are what they would have been.
  double births_from = -std::numeric_limits<double>::infinity();
  double births_until = std::numeric_limits<double>::infinity();

  bool is_visible = true;  ///< A hidden emitter is still simulated, and triggers its sub-emitters.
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

/// An effect that has been read and compiled, for one `load` or `reload` by the engine that made it. It keeps that
/// alive.
class CompiledEffect {
public:
  CompiledEffect(CompiledEffect&&) noexcept;
  CompiledEffect& operator=(CompiledEffect&&) noexcept;
  ~CompiledEffect();

private:
  friend class Engine;
  struct Impl;
  explicit CompiledEffect(std::unique_ptr<Impl> impl);
  std::unique_ptr<Impl> impl_;
};

/// Simulates and draws effects by recording into the host's encoders. It never submits, waits or throws. Use it from
/// one thread at a time, but for `compile`, and submit every encoder that it was given, in order. A frame is:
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

  /// All that is slow in loading. Any threads may call it, while another records frames; it starts none of its own. The
  /// pipelines that `views` will need are made too, so that no frame waits for a compiler. Their `target`,
  /// `reversed_depth` and `mode` matter, and whether `depth` and `empty_target` are null.
  [[nodiscard]] Result<CompiledEffect> compile(const EffectSource& source, std::span<const ViewDesc> views = {}) const;
  Result<EffectId> load(CompiledEffect compiled);

  /// Hot reload. Only shaders whose code differs are compiled, so changing a number compiles nothing, unless it takes a
  /// capacity past 4,096. Instances carry on, unless the emitters, their stored attributes, the seed or the time step
  /// have changed: then they restart. If the new version is bad, the old one stays.
  Result<> reload(EffectId effect, const EffectSource& source);
  Result<> reload(EffectId effect, CompiledEffect compiled);

  /// Copies a texture of the host's again, outside any pass, after its contents have changed. See Image::texture.
  Result<> refresh_texture(WGPUCommandEncoder encoder, WGPUTextureView texture);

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
  [[nodiscard]] bool exists(InstanceId instance) const;  ///< Until it is destroyed, by the host or by itself.
  Result<> restart(InstanceId instance);                 ///< Back to its start, keeping its seed, transform and params.

  /// Ends its rates and bursts until a restart. Live particles carry on, and still trigger sub-emitters.
  Result<> stop(InstanceId instance);

  /// Whether none of its particles are alive, and none will be born unless the host asks. The GPU's answer comes a few
  /// frames late, so ask in every frame.
  Result<bool> is_done(InstanceId instance);

  /// Whether none of its particles are alive, and none will be born until the host changes a param, the pointer, the
  /// viewport or its transform, or asks for some. If it is `staged`, its scene is still too. It is as late as
  /// `is_done`.
  Result<bool> is_idle(InstanceId instance);

  /// Around all that it draws, leaving out sizes in pixels; empty while that is nothing. It comes a few frames late,
  /// from the first step after this is asked of the effect.
  Result<std::optional<Bounds>> bounds(InstanceId instance);

  /// Spawns `count` particles at the start of the next step, even if it is stopped. Each call keeps its own place. The
  /// emitter and all that it triggers must have a `capacity` in the file.
  Result<> burst(InstanceId instance, std::string_view emitter, std::uint32_t count, const BurstDesc& desc = {});

  /// The time that the instance shows, in seconds, less any warm-up. Empty after a start or restart, until an
  /// `update` has begun it and its warm-up is over.
  [[nodiscard]] Result<std::optional<double>> time(InstanceId instance) const;

  [[nodiscard]] Result<EffectId> effect_of(InstanceId instance) const;
  [[nodiscard]] std::vector<InstanceId> instances_of(EffectId effect) const;

  /// Its effect's `[view]`, at the time that it shows and with its params. Its transform does not apply.
  [[nodiscard]] Result<Scene> scene(InstanceId instance) const;

  /// The camera alone, `seconds` later. Give minus its `shutter` for StageFrame::earlier_camera.
  [[nodiscard]] Result<Camera> camera(InstanceId instance, double seconds = 0) const;

  /// Where the instance will be at the end of the next `update`. Births are interpolated along the path.
  Result<> move(InstanceId instance, const Mat4& world_from_local);
  Result<> teleport(InstanceId instance, const Mat4& world_from_local);  ///< No births or hits along the path.
  Result<> set_speed(InstanceId instance, double speed);  ///< Of its clock, up to 64. At first 1; 0 pauses.
  Result<> set_param(InstanceId instance, std::string_view name, std::span<const float> value);
  Result<> reset_param(InstanceId instance, std::string_view name);  ///< To its default, which may be animated.
  Result<> set_visible(InstanceId instance, bool is_visible);        ///< A hidden instance is still simulated.
  Result<> set_layers(InstanceId instance, std::uint32_t layers);

  /// These give a module's `input` as it will be at the end of the next `update`. They compile nothing and read nothing
  /// back. An input lasts until it is replaced, through restarts and reloads, and an emitter has no births until all of
  /// its are there. An emitter with no rate or bursts replaces its particles with the new points.
  Result<> set_points(InstanceId instance, std::string_view input, const PointsDesc& desc);
  /// The surface has a velocity if the last frame gave as many triangles, or as many joints.
  Result<> set_mesh(InstanceId instance, std::string_view input, const MeshDesc& desc);
  Result<> set_pose(InstanceId instance, std::string_view input, const PoseDesc& desc);

  /// It lasts through restarts. `mote render --loop` makes its loops from filtered instances.
  Result<> set_filter(InstanceId instance, std::size_t emitter, const EmitterFilter& filter);

  /// Replaces the colliders that `collide_world` meets. Give them as they will be at the end of the next `update`.
  Result<> set_colliders(std::span<const Collider> colliders);

  /// Floating origin: the point `offset` becomes the origin. It is subtracted from the positions of all instances,
  /// particles, colliders and waiting bursts and events. Points that an effect's file or params give are not changed.
  Result<> shift_origin(const Vec3& offset);

  /// The events that have arrived since the last call, each once. They come a few frames late, while the host processes
  /// WebGPU's events, and nothing waits for them.
  EventList take_events();

  /// Advances every instance by `seconds`, in however many fixed steps that takes. Zero pauses. A warm-up (prewarm)
  /// comes first. One that is too much work for a submit goes on in later ones, and its instance is hidden meanwhile.
  Result<> update(WGPUCommandEncoder encoder, double seconds, const Inputs& inputs = {});

  /// The same for one instance alone, whatever its speed, with no sleep or distance LOD, and with no limit on
  /// `seconds`. Keep to EffectInfo::steps_per_submit.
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
  /// For a Stage too: the lights, shadows and refraction of a view that has not expired.
  [[nodiscard]] const gpu::ViewOutputs& outputs(ViewId view) const;

private:
  friend class CompiledEffect;
  struct Impl;
  explicit Engine(std::shared_ptr<Impl> impl);
  std::shared_ptr<Impl> impl_;
};

}  // namespace mote
