#pragma once

#if __has_include(<webgpu/webgpu.h>)
#include <webgpu/webgpu.h>
#else
#include <webgpu.h>
#endif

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

namespace mote {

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
};

struct InstanceDesc {
  Mat4 world_from_local = identity;   ///< Places births, and all of an emitter whose `space` is local.
  std::optional<std::uint32_t> seed;  ///< By default the file's for the first instance, and another for each later one.
  double start_time = 0;              ///< What its clock reads at first. Nothing earlier happens, bursts included.
};

struct Inputs {
  Vec2 viewport{1280, 720};     ///< In logical pixels.
  std::optional<Vec3> pointer;  ///< In world space.

  /// Below 1, thins the simulation: only about this share of the particles live, and they are drawn brighter to stand
  /// for the rest. Small emitters are spared, and so are lives that are longer than 10 s or that modules can change.
  float simulated_share = 1;
};

/// How additive billboards and points are drawn. The hardware draws all else.
enum class DrawMode : std::uint8_t {
  automatic,  ///< By compute, but for those that are both bright and wider than `dividing_width`.
  raster,     ///< All by hardware.
  compute,    ///< All by compute.
};

/// The attachments of the render pass that `draw` will be given.
struct TargetFormats {
  WGPUTextureFormat color = WGPUTextureFormat_RGBA16Float;
  WGPUTextureFormat depth = WGPUTextureFormat_Undefined;
  std::uint32_t samples = 1;

  bool operator==(const TargetFormats&) const = default;
};

struct ViewDesc {
  Mat4 view_from_world = identity;
  Mat4 clip_from_view = identity;  ///< Depth runs from 0, near, to 1, far. Pixels are square.
  bool reversed_depth = false;     ///< Or it runs from 1, near, to 0, far.
  Size size;                       ///< Of the target, all of which the view covers. An empty one draws nothing.
  float pixel_ratio = 1;           ///< Pixels along a logical pixel, up to 16. Points and sizes in pixels are logical.
  TargetFormats target;

  /// The scene's finished depth, with the target's number of samples, as a view that can be bound as a texture. Where
  /// the target has depth and this is null, everything is drawn by hardware, and edges cannot be soft.
  WGPUTextureView depth = nullptr;

  Lighting light;

  DrawMode mode = DrawMode::automatic;
  float dividing_width = 16;  ///< In pixels. Compute is much slower beyond 16.

  /// The most light that the host will still tell from more: 1 / exposure. Only sprites brighter than 1/32 of this
  /// count as bright, since blending in half floats would lose fainter ones on the way there.
  float white = 1;

  /// Below 1, only about this share of the particles are drawn, brighter. Small emitters are spared.
  float drawn_share = 1;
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

  /// Reads and compiles. Where WebGPU reports shader errors later, they come through `state` and `problems`.
  Result<EffectId> load(const EffectSource& source);

  /// Puts a new version in an effect's place. Only shaders that differ are compiled, which changing a number never
  /// does. Instances carry on, unless the emitters, what their particles store, the seed or the step have changed: then
  /// they restart. If the new version is bad, the old one stays.
  Result<> reload(EffectId effect, const EffectSource& source);

  void unload(EffectId effect);  ///< With its instances.
  [[nodiscard]] EffectState state(EffectId effect) const;
  [[nodiscard]] Diagnostics problems(EffectId effect) const;
  [[nodiscard]] const EffectInfo* info(EffectId effect) const;  ///< Valid until `reload` or `unload`; null after that.
  [[nodiscard]] Schema schema(EffectId effect) const;           ///< With its own modules, if it is loaded.

  /// Reserves the instance's memory. Its clock starts with the next `update`.
  Result<InstanceId> spawn(EffectId effect, const InstanceDesc& desc = {});
  void destroy(InstanceId instance);
  Result<> restart(InstanceId instance);  ///< Back to its start, keeping its seed, place and params.

  /// Ends its rates and bursts until a restart. The living finish their lives, and still trigger their children.
  Result<> stop(InstanceId instance);

  /// Whether none of its particles are alive, and none will be born unless the host asks. The GPU's answer comes a few
  /// frames late, so ask in every frame; nothing is read back for an effect until this is first asked.
  Result<bool> is_done(InstanceId instance);

  /// Gives `count` births at the start of the next step, even if it is stopped. The emitter and all that it triggers
  /// must have a `capacity` in the file.
  Result<> burst(InstanceId instance, std::string_view emitter, std::uint32_t count);

  /// The time that the instance shows, in seconds, less any warm-up. Empty after a start or restart, until an
  /// `update` has begun it and its warm-up is over.
  [[nodiscard]] Result<std::optional<double>> time(InstanceId instance) const;

  /// Where the instance will be at the end of the next `update`. Births are spread along the way there.
  Result<> move(InstanceId instance, const Mat4& world_from_local);
  Result<> teleport(InstanceId instance, const Mat4& world_from_local);  ///< Nothing is born or hit on the way.
  Result<> set_speed(InstanceId instance, double speed);  ///< Of its clock, up to 64. At first 1; 0 pauses.
  Result<> set_param(InstanceId instance, std::string_view name, std::span<const float> value);

  /// Advances every instance by `seconds`, in however many fixed steps that takes. Zero pauses. A warm-up comes
  /// first. One that is too much work for a submit goes on in later ones, and its instance is hidden meanwhile.
  Result<> update(WGPUCommandEncoder encoder, double seconds, const Inputs& inputs = {});

  /// Copies a view's finished depth, outside any pass. `collide_depth` meets that in all later updates, until the next
  /// call; a view without depth takes it away.
  Result<> collide_with(WGPUCommandEncoder encoder, const ViewDesc& desc);

  /// Records a camera's compute work, outside any pass. The view lasts until the next `update` or `submitted`.
  Result<ViewId> prepare(WGPUCommandEncoder encoder, const ViewDesc& desc);

  /// Draws opaque particles, and then the rest in the order in which they were loaded and written. Only the opaque
  /// write depth, and additive light leaves alpha alone. Changes the pass's pipeline and bind group 0.
  Result<> draw(WGPURenderPassEncoder pass, ViewId view);

  /// Call once everything recorded so far has been submitted. Frees the frame's uploads and starts its read-backs.
  void submitted();

  /// The state after the latest step, which ends at the time shown or less than a step beyond it.
  Pending<std::vector<EmitterCounts>> read_counts(WGPUCommandEncoder encoder, InstanceId instance);
  Pending<Particles> read_particles(WGPUCommandEncoder encoder, InstanceId instance, std::size_t emitter);

  /// GPU time of the passes recorded since the last `submitted`.
  Pending<Timings> read_timings(WGPUCommandEncoder encoder);

  [[nodiscard]] MemoryUse memory() const;

private:
  friend class Stage;
  struct Impl;
  explicit Engine(std::shared_ptr<Impl> impl);
  std::shared_ptr<Impl> impl_;
};

}  // namespace mote
