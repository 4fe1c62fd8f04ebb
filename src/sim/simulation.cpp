#include "sim/simulation.hpp"

#include "sim/work.hpp"
#include "wgsl/bindings.hpp"

namespace mote {

StepResources::StepResources(gpu::Context& context)
    : schedule(context.device, "sim/schedule.wgsl"),
      placeholder(context.placeholder.get()),
      collision_view(context.device, "the collision view", sizeof(wgsl::CollisionView), gpu::uniform_usage),
      collision_depth(context.device,
                      {.name = "a placeholder", .size = {1, 1}, .format = WGPUTextureFormat_RGBA32Float}) {}

Simulation::Simulation(gpu::Device& device, const gpu::ShaderFactory& shaders, const Effect& effect,
                       const Emitter& emitter, const Program& program, std::shared_ptr<gpu::Texture> asset_texture)
    : tunables(device, "an emitter's numbers", std::as_bytes(std::span(program.tunables))),
      identity(device, "an emitter's seeds", std::as_bytes(std::span(program.identity))),
      columns(program.columns),
      assets(std::move(asset_texture)),
      plan_kernel(shaders.kernel("sim/plan.wgsl", program.plan)),
      step_kernel(shaders.kernel("sim/step.wgsl", program.step)),
      export_kernel(shaders.kernel("sim/export.wgsl", program.export_rows)) {
  for (const Program::EventOutput& output : program.event_outputs) {
    const gpu::ShaderFactory to_child = shaders.nested(effect.emitters[output.child].name);
    event_outputs.push_back({output.child, to_child.kernel("sim/count_events.wgsl", output.count),
                             to_child.kernel("sim/write_events.wgsl", output.write)});
  }
  if (emitter.has_interactions()) interactions.emplace(device, shaders, effect, emitter, program);
}

gpu::Bindings Simulation::bindings(WGPUBuffer table, const Pool& pool, const Pool::Chunk& chunk) const {
  return {{bind::table, table},
          {bind::tunables, tunables},
          {bind::emitter_identity, identity},
          {bind::block_list, chunk.block_list},
          {bind::state, chunk.state},
          {bind::assets, *assets},
          {bind::chunk, chunk.uniform},
          {bind::deaths, chunk.deaths},
          {bind::death_scan, chunk.death_scan},
          {bind::segments, pool.segments()},
          {bind::emissions, pool.emissions()}};
}

void Simulation::step(gpu::ComputePass& pass, const StepResources& resources, WGPUBuffer table, const Pool& pool,
                      const EventQueue& queue, const Interactions::Buffers& buffers) const {
  const gpu::Bindings inputs{
      {bind::event_queue, queue.records.size() > 0 ? queue.records.get() : resources.placeholder},
      {bind::spatial_hash, resources.placeholder},
      {bind::collision_view, resources.collision_view},
      {bind::collision_depth, resources.collision_depth}};
  for (const Pool::Chunk& chunk : pool.chunks()) {
    const gpu::Bindings all = inputs.with(bindings(table, pool, chunk));
    // One plan serves all the chunks.
    if (&chunk == pool.chunks().data()) pass.run(*plan_kernel, all, {pool.instances()});
    pass.run(resources.schedule, all, {chunk.segments});
    if (interactions) interactions->step(pass, buffers, all, chunk.block_list.get());
    pass.run_indirect(*step_kernel, all, chunk.block_list.get());
  }
}

void Simulation::send_events(gpu::ComputePass& pass, const EventOutput& output, WGPUBuffer table, const Pool& pool,
                             const Pool& child, const EventQueue& queue) const {
  const gpu::Bindings to_child{{bind::event_routing, queue.routing},
                               {bind::block_events, queue.block_events},
                               {bind::segment_events, queue.segment_events},
                               {bind::event_queue, queue.records},
                               {bind::child_emissions, child.emissions()}};
  for (const gpu::Kernel* kernel : {output.count.get(), output.write.get()}) {
    for (const Pool::Chunk& chunk : pool.chunks())
      pass.run_indirect(*kernel, to_child.with(bindings(table, pool, chunk)), chunk.block_list.get());
  }
}

/// The weights are ratios measured on the benchmark's scenes.
double Simulation::step_work(double slots) const {
  const double work = work_of(3, slots) + (static_cast<double>(event_outputs.size()) * work_of(2, slots));
  return work + (interactions ? interactions->work(slots) : 0);
}

}  // namespace mote
