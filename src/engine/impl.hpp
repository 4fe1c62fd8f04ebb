#pragma once

#include <algorithm>
#include <functional>
#include <map>

#include "engine/host_colliders.hpp"
#include "engine/host_events.hpp"
#include "engine/share_group.hpp"
#include "engine/status_readback.hpp"
#include "mote/engine.hpp"
#include "render/renderer.hpp"
#include "sim/work.hpp"

namespace mote {

/// An engine's parts, and the order of a frame.
struct Engine::Impl {
  explicit Impl(const EngineDesc& desc);
  Impl(const Impl&) = delete;
  Impl& operator=(const Impl&) = delete;
  ~Impl();

  LoadedEffect& find(EffectId id);
  [[nodiscard]] const PreparedView& find(ViewId id) const;

  /// Any thread may call it.
  EffectVersion compile(const EffectSource& source, const CompileOptions& options);
  EffectId add(EffectVersion&& version);

  /// Advances every instance, or `only` one.
  void update(WGPUCommandEncoder encoder, double seconds, const Inputs& given, const InstanceHandles::Entry* only);
  void warm_up(WGPUCommandEncoder encoder, const WarmUpGoal& goal);

  /// In each round, every instance that has a step due takes one. All effects share its upload and its pass.
  void run_rounds(WGPUCommandEncoder encoder, std::uint64_t rounds);

  /// Brings the pools and the table up to date, for drawing or reading back.
  void refresh(WGPUCommandEncoder encoder);

  /// As WarmUpInfo::seconds_left.
  [[nodiscard]] double warm_up_seconds_left() const;

  PreparedView prepare(WGPUCommandEncoder encoder, const ViewDesc& desc);
  void end_views();

  /// Whether `holds` is true of any effect.
  template <class Predicate>
  [[nodiscard]] bool any_effect(Predicate holds) const {
    return std::ranges::any_of(effects, [&](const auto& entry) { return std::invoke(holds, entry.second); });
  }

  std::shared_ptr<ShareGroup> shared;
  gpu::Context& context;
  double max_frame_seconds;
  bool avoids_idle_workgroups;
  Renderer renderer;
  EmitterGroups groups;
  HostColliders colliders;
  HostEvents events;
  StatusReadback status;
  gpu::Buffer host_bursts;

  Inputs inputs;  ///< Of the latest update.
  RecentViews recent_views;
  Round round;
  WorkBudget work_budget;

  /// See Engine::warm_up.
  enum class Deferral : std::uint8_t { none, deferred, taken_by_host };
  Deferral deferral = Deferral::none;

  std::uint64_t last_id = 0;
  std::map<EffectId, LoadedEffect> effects;
  InstanceHandles instances;
  std::map<ViewId, PreparedView> views;
};

}  // namespace mote
