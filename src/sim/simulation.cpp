#include "sim/simulation.hpp"

#include "sim/emitter_group.hpp"
#include "sim/work.hpp"
#include "wgsl/bindings.hpp"

namespace mote {

/// Dawn validates each indirect dispatch, which takes its CPU as long as thousands of idle workgroups take a GPU.
void StepPass::run_on_blocks(const gpu::Kernel& kernel, const gpu::Bindings& all, const Pool& pool,
                             const Pool::Chunk& chunk, std::uint64_t arguments_offset) const {
  const std::uint32_t blocks = chunk.segments * pool.segment_blocks();
  if (blocks <= (avoids_idle_workgroups ? 8U : 8192U)) {
    pass.run(kernel, all, {blocks});
  } else {
    pass.run_indirect(kernel, all, chunk.block_list.get(), arguments_offset);
  }
}

Simulation::Simulation(gpu::Device& device, const gpu::ShaderFactory& shaders, const Effect& effect,
                       const Emitter& emitter, const Program& program, std::shared_ptr<gpu::Texture> asset_texture)
    : storage(program.storage),
      tunables(program.tunables),
      identity(program.identity),
      arrays(program.arrays),
      max_members(program.max_members),
      row_param_vectors((effect.interpolates_inputs() ? 3 : 1) * param_vectors(effect)),
      is_triggered(emitter.trigger.has_value()),
      columns(program.columns),
      assets(std::move(asset_texture)),
      plan_kernel(is_small() ? nullptr : shaders.kernel("sim/plan.wgsl", program.plan)),
      schedule_kernel(is_small() ? nullptr : shaders.kernel("sim/schedule.wgsl")),
      step_kernel(shaders.kernel(is_small() ? "sim/step_small.wgsl" : "sim/step.wgsl", program.step)),
      report_kernel(emitter.reports.empty() ? nullptr : shaders.kernel("sim/report_events.wgsl", program.report)),
      export_kernel(shaders.kernel("sim/export.wgsl", program.export_rows)) {
  for (const Program::EventOutput& output : program.event_outputs) {
    const gpu::ShaderFactory to_child = shaders.nested(effect.emitters[output.child].name);
    event_outputs.push_back({output.child, to_child.kernel("sim/count_events.wgsl", output.count),
                             to_child.kernel("sim/write_events.wgsl", output.write)});
  }
  if (emitter.has_interactions()) interactions.emplace(device, shaders, effect, emitter, program);
  if (emitter.morphs() > 0) pairing.emplace(shaders, program.step, emitter.morphs());
}

void Simulation::step(const StepPass& step, const EmitterGroup& group, const EventQueue& queue,
                      const Interactions::Buffers& buffers) const {
  const Pool& pool = group.pool();
  for (const Pool::Chunk& chunk : pool.chunks()) {
    gpu::Bindings all = group.bindings(chunk);
    if (is_triggered) all.add(bind::event_queue, queue.records);
    all = step.bindings.with(all);
    if (is_small()) {
      step.pass.run(*step_kernel, all, {chunk.segments});
    } else {
      // One plan serves all the chunks.
      if (&chunk == pool.chunks().data()) step.pass.run(*plan_kernel, all, {pool.rows()});
      step.pass.run(*schedule_kernel, all, {chunk.segments});
      if (interactions) interactions->step(step.pass, buffers, all, chunk.block_list.get());
      step.run_on_blocks(*step_kernel, all, pool, chunk, offsetof(wgsl::IndirectArgs, step_workgroups));
    }
    if (report_kernel) step.run_on_blocks(*report_kernel, all, pool, chunk);
  }
}

void Simulation::send_events(const StepPass& step, const EventOutput& output, const EmitterGroup& group,
                             const Pool& child, const EventQueue& queue) {
  const gpu::Bindings to_child{{bind::event_routing, queue.routing},
                               {bind::block_events, queue.block_events},
                               {bind::segment_events, queue.segment_events},
                               {bind::event_queue, queue.records},
                               {bind::child_emissions, child.emissions()}};
  for (const gpu::Kernel* kernel : {output.count.get(), output.write.get()}) {
    for (const Pool::Chunk& chunk : group.pool().chunks())
      step.run_on_blocks(*kernel, to_child.with(group.bindings(chunk)), group.pool(), chunk);
  }
}

/// The weights are ratios measured on the benchmark's scenes.
double Simulation::step_work(double slots) const {
  const double work = work_of(3, slots) + (static_cast<double>(event_outputs.size()) * work_of(2, slots));
  return work + (interactions ? interactions->work(slots) : 0);
}

}  // namespace mote
