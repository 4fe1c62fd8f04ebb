#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <unordered_map>
#include <vector>

#include "engine/loaded_effect.hpp"
#include "mote/engine.hpp"
#include "render/renderer.hpp"
#include "sim/work.hpp"

namespace mote {

/// Shared with any Stage, which records through the same context and may outlive the Engine object.
struct Engine::Impl {
  struct Placement {
    LoadedEffect* effect = nullptr;
    std::uint32_t row = 0;
  };

  explicit Impl(const EngineDesc& desc);

  LoadedEffect& find(EffectId id);
  [[nodiscard]] Placement find(InstanceId id) const;
  [[nodiscard]] Timeline& timeline(InstanceId id) const;

  /// As Renderer::prepare, for every effect.
  PreparedView prepare(WGPUCommandEncoder encoder, const ViewDesc& desc, const gpu::Texture* layer = nullptr);

  /// Updates every effect, with the latest inputs.
  void advance(WGPUCommandEncoder encoder, double seconds, const WarmUpGoal& goal);

  /// The most seconds of warm-up that an instance has left; or 0 if any is warm, since a picture with that one in it
  /// cannot go back in time.
  [[nodiscard]] double shared_warm_up() const;

  void collide_with(WGPUCommandEncoder encoder, const ViewDesc& desc);

  /// Whether `holds` is true of any effect.
  template <class Predicate>
  [[nodiscard]] bool any_effect(Predicate holds) const {
    return std::ranges::any_of(effects, [&](const auto& entry) { return std::invoke(holds, entry.second); });
  }

  gpu::Context context;
  double max_frame_seconds;
  StepResources step_resources;
  Renderer renderer;

  /// A warm-up that leaves trails is offered to a Stage, which draws as it steps. If none has taken it by the next
  /// update, that runs it.
  enum class Handover : std::uint8_t { none, offered, taken };

  Handover handover = Handover::none;
  Inputs inputs;
  double work_left = work_per_submit;  ///< For warm-ups, until the next submit.

  std::uint64_t last_id = 0;
  std::map<EffectId, LoadedEffect> effects;
  std::unordered_map<InstanceId, Placement> instances;
  std::map<ViewId, PreparedView> views;
};

}  // namespace mote
