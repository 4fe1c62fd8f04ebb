#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gpu/texture.hpp"
#include "sim/event_queue.hpp"
#include "sim/interactions.hpp"
#include "sim/pool.hpp"

namespace mote {

/// Resources that all of an engine's emitters share.
struct StepResources {
  explicit StepResources(gpu::Context& context);

  gpu::Kernel schedule;
  WGPUBuffer placeholder;
  gpu::Buffer collision_view;  ///< A wgsl::CollisionView.
  gpu::Texture collision_depth;
};

/// The kernels and constants that step one emitter. It holds no particles.
struct Simulation {
  /// The kernels that send events to one sub-emitter.
  struct EventOutput {
    std::size_t child = 0;
    std::shared_ptr<gpu::Kernel> count;
    std::shared_ptr<gpu::Kernel> write;
  };

  Simulation(gpu::Device& device, const gpu::ShaderFactory& shaders, const Effect& effect, const Emitter& emitter,
             const Program& program, std::shared_ptr<gpu::Texture> asset_texture);

  /// What any shader of this emitter binds, for one chunk of its particles.
  [[nodiscard]] gpu::Bindings bindings(WGPUBuffer table, const Pool& pool, const Pool::Chunk& chunk) const;

  /// Steps the instances whose rows in `table` have the STEPPING flag.
  void step(gpu::ComputePass& pass, const StepResources& resources, WGPUBuffer table, const Pool& pool,
            const EventQueue& queue, const Interactions::Buffers& buffers) const;

  /// Writes the events of that step to a sub-emitter's queue.
  void send_events(gpu::ComputePass& pass, const EventOutput& output, WGPUBuffer table, const Pool& pool,
                   const Pool& child, const EventQueue& queue) const;

  /// The estimated cost of one step with this many slots. See sim/work.hpp.
  [[nodiscard]] double step_work(double slots) const;

  gpu::Buffer tunables;
  gpu::Buffer identity;
  std::vector<std::string> columns;
  std::shared_ptr<gpu::Texture> assets;
  std::shared_ptr<gpu::Kernel> plan_kernel;
  std::shared_ptr<gpu::Kernel> step_kernel;
  std::shared_ptr<gpu::Kernel> export_kernel;
  std::vector<EventOutput> event_outputs;
  std::optional<Interactions> interactions;
};

}  // namespace mote
