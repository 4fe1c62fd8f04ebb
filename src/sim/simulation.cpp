#include "sim/simulation.hpp"

#include "sim/work.hpp"

namespace mote {

Surroundings::Surroundings(gpu::Device& device)
    : schedule(device, "sim/schedule.wgsl"),
      no_events(device, "a stand-in for events", sizeof(wgsl::vec4u), gpu::storage_usage),
      seen_scene(device, "the view that particles collide with", sizeof(wgsl::SeenScene), gpu::uniform_usage),
      scene_depth(device, {.name = "a stand-in for depth", .size = {1, 1}, .format = WGPUTextureFormat_R32Float}) {}

void Simulation::step(gpu::ComputePass& pass, const Surroundings& surroundings, WGPUBuffer table, const Pool& pool,
                      const Inbox& inbox, const Crowd& crowd) const {
  pass.run(*plan_kernel, {table, tunables, pool.chunks()[0].shape, pool.emissions(), pool.segments()},
           {pool.instances()});
  const gpu::Buffer& events = inbox.records.size() > 0 ? inbox.records : surroundings.no_events;
  for (const Pool::Chunk& chunk : pool.chunks()) {
    pass.run(surroundings.schedule,
             {chunk.shape, pool.segments(), chunk.deaths, chunk.gaps, chunk.list, pool.emissions()}, {chunk.segments});
    if (crowd_needs) {
      crowd.carry(pass, {crowd_kernels, *crowd_needs, pool, table, tunables.get(), assets->view(),
                         surroundings.seen_scene.get(), surroundings.scene_depth.view()});
    }
    pass.run_indirect(*step_kernel,
                      {table, tunables, chunk.list, chunk.gaps, chunk.state, chunk.deaths, pool.segments(),
                       pool.emissions(), events, *assets, surroundings.seen_scene, surroundings.scene_depth},
                      chunk.list.get());
  }
}

/// The weights are the ratios of the benchmark's scenes.
double Simulation::step_work(double slots) const {
  double work = work_of(3, slots) + (static_cast<double>(outlets.size()) * work_of(2, slots));
  if (!crowd_needs) return work;
  if (crowd_needs->seeks_neighbours) work += work_of(16, 40 * slots);
  return work + (crowd_needs->cloth_substeps * work_of(1, 2 * slots)) +
         (crowd_needs->fluid_rounds * work_of(24, 40 * slots));
}

void Simulation::send(gpu::ComputePass& pass, const Outlet& outlet, WGPUBuffer table, const Pool& pool,
                      const Pool& child, const Inbox& inbox) const {
  const auto run = [&](const gpu::Kernel& kernel, WGPUBuffer output) {
    for (const Pool::Chunk& chunk : pool.chunks()) {
      pass.run_indirect(
          kernel,
          {table, tunables, inbox.route, chunk.list, chunk.state, inbox.block_events, inbox.segment_events, output},
          chunk.list.get());
    }
  };
  run(*outlet.tally, child.emissions().get());
  run(*outlet.deliver, inbox.records.get());
}

}  // namespace mote
