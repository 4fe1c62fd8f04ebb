#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <unordered_map>

#include "engine/loaded_effect.hpp"
#include "mote/engine.hpp"
#include "render/renderer.hpp"
#include "sim/work.hpp"

namespace mote {

struct Engine::Impl {
  struct InstanceRow {
    LoadedEffect* effect = nullptr;
    std::uint32_t row = 0;
  };

  explicit Impl(const EngineDesc& desc);

  LoadedEffect& find(EffectId id);
  [[nodiscard]] InstanceRow find(InstanceId id) const;
  [[nodiscard]] const PreparedView& find(ViewId id) const;
  [[nodiscard]] Timeline& timeline(InstanceId id) const;

  /// Advances every instance, or `only` one.
  void update(WGPUCommandEncoder encoder, double seconds, const Inputs& given, std::optional<InstanceRow> only);

  /// As WarmUpInfo::seconds_left.
  [[nodiscard]] double warm_up_seconds_left() const;

  PreparedView prepare(WGPUCommandEncoder encoder, const ViewDesc& desc);
  void collide_with(WGPUCommandEncoder encoder, const ViewDesc& desc);

  /// Whether `holds` is true of any effect.
  template <class Predicate>
  [[nodiscard]] bool any_effect(Predicate holds) const {
    return std::ranges::any_of(effects, [&](const auto& entry) { return std::invoke(holds, entry.second); });
  }

  gpu::Context context;
  double max_frame_seconds;
  StepResources step_resources;
  AssetTextures asset_textures;
  Renderer renderer;

  Inputs inputs;                         ///< Of the latest update.
  double work_budget = work_per_submit;  ///< For warm-ups, until the next submit.

  /// See Engine::warm_up.
  enum class Deferral : std::uint8_t { none, deferred, taken_by_host };
  Deferral deferral = Deferral::none;

  std::uint64_t last_id = 0;
  std::map<EffectId, LoadedEffect> effects;
  std::unordered_map<InstanceId, InstanceRow> instances;
  std::map<ViewId, PreparedView> views;
};

}  // namespace mote
