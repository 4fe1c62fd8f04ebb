#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gpu/texture.hpp"
#include "sim/event_queue.hpp"
#include "sim/interactions.hpp"
#include "sim/pairing.hpp"
#include "sim/pool.hpp"

namespace mote {

class EmitterGroup;

/// What all the emitters of one round of steps share.
struct StepPass {
  gpu::ComputePass& pass;
  /// The host's colliders, depth, bursts and events, and placeholders.
  const gpu::Bindings& bindings;
  bool avoids_idle_workgroups = false;

  /// Dispatches a workgroup for each listed block. The kernel must end early in any more.
  void run_on_blocks(const gpu::Kernel& kernel, const gpu::Bindings& all, const Pool& pool, const Pool::Chunk& chunk,
                     std::uint64_t arguments_offset = 0) const;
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

  /// Steps the group's rows that have the STEPPING flag, and reports their events to the host.
  void step(const StepPass& step, const EmitterGroup& group, const EventQueue& queue,
            const Interactions::Buffers& buffers) const;

  /// Writes the events of that step to a sub-emitter's queue.
  static void send_events(const StepPass& step, const EventOutput& output, const EmitterGroup& group, const Pool& child,
                          const EventQueue& queue);

  /// The estimated cost of one step with this many slots. See sim/work.hpp.
  [[nodiscard]] double step_work(double slots) const;

  [[nodiscard]] bool is_small() const { return storage == Storage::small; }

  Storage storage;
  std::vector<Tunable> tunables;
  std::vector<Tunable> identity;
  std::uint32_t arrays = 0;
  std::uint32_t max_members = 1;
  std::uint32_t row_param_vectors = 0;
  bool is_triggered = false;
  std::vector<std::string> columns;
  std::shared_ptr<gpu::Texture> assets;
  std::shared_ptr<gpu::Kernel> plan_kernel;
  std::shared_ptr<gpu::Kernel> schedule_kernel;
  std::shared_ptr<gpu::Kernel> step_kernel;
  std::shared_ptr<gpu::Kernel> report_kernel;  ///< Null unless it reports events.
  std::shared_ptr<gpu::Kernel> export_kernel;
  std::vector<EventOutput> event_outputs;
  std::optional<Interactions> interactions;
  std::optional<Pairing> pairing;  ///< Of its morphs.
};

}  // namespace mote
