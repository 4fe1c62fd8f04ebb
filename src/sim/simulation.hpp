#pragma once

#include <memory>
#include <string>
#include <vector>

#include "gpu/context.hpp"
#include "gpu/texture.hpp"
#include "sim/crowd.hpp"
#include "sim/inbox.hpp"
#include "sim/pool.hpp"

namespace mote {

/// What every emitter of an engine steps with.
struct Surroundings {
  explicit Surroundings(gpu::Device& device);

  gpu::Kernel schedule;
  gpu::Buffer no_events;
  gpu::Buffer seen_scene;  ///< A wgsl::SeenScene.
  gpu::Texture scene_depth;
};

/// The kernels and numbers that step one emitter. They are shared with the next version of the effect, where they do
/// not change.
struct Simulation {
  /// The way to an emitter that this one triggers.
  struct Outlet {
    std::size_t child = 0;
    std::shared_ptr<gpu::Kernel> tally;
    std::shared_ptr<gpu::Kernel> deliver;
  };

  /// Steps those instances whose rows in `table` say so.
  void step(gpu::ComputePass& pass, const Surroundings& surroundings, WGPUBuffer table, const Pool& pool,
            const Inbox& inbox, const Crowd& crowd) const;

  /// Takes the events of that step to a child, which then steps.
  void send(gpu::ComputePass& pass, const Outlet& outlet, WGPUBuffer table, const Pool& pool, const Pool& child,
            const Inbox& inbox) const;

  /// Of one step, with room for this many particles. See sim/work.hpp.
  [[nodiscard]] double step_work(double slots) const;

  gpu::Buffer tunables;
  std::vector<std::string> columns;
  std::shared_ptr<gpu::Texture> assets;
  std::shared_ptr<gpu::Kernel> plan_kernel;
  std::shared_ptr<gpu::Kernel> step_kernel;
  std::shared_ptr<gpu::Kernel> export_kernel;
  std::vector<Outlet> outlets;
  std::optional<CrowdNeeds> crowd_needs;
  Crowd::Kernels crowd_kernels;
};

}  // namespace mote
