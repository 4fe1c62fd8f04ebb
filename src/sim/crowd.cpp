#include "sim/crowd.hpp"

#include <algorithm>
#include <bit>

#include "base/failure.hpp"
#include "wgsl/particles.hpp"

namespace mote {
namespace {

constexpr std::uint64_t vector_bytes = sizeof(wgsl::vec4u);
constexpr std::uint64_t max_invocations = 65535ULL * wgsl::BLOCK_SLOTS;

std::uint32_t roll_planes(const CrowdNeeds& needs) {
  if (!needs.has_solver()) return wgsl::DUTY_PLANE;
  return wgsl::TOUCH_PLANE + (needs.has_colliders ? wgsl::TOUCH_PLANES : 0);
}

/// In the largest of its buffers.
std::uint64_t bytes_for_an_item(const CrowdNeeds& needs) {
  if (needs.fluid_rounds > 0) return wgsl::LISTED_NEIGHBOURS * sizeof(wgsl::u32);
  return std::max(roll_planes(needs), 3U) * vector_bytes;
}

void check_fit(const gpu::Device& device, std::uint64_t count, std::uint64_t bytes_each) {
  const std::uint64_t most = std::min(device.largest_binding() / bytes_each, max_invocations);
  if (count <= most) return;
  fail(
      "particles that feel each other must fit in one buffer. On this device that is {} slots for all instances "
      "together, and these would need {}",
      most, count);
}

}  // namespace

void Crowd::reserve(gpu::Device& device, const CrowdNeeds& needs, const Pool& pool, std::uint32_t instances) {
  const std::uint64_t items = instances * pool.instance_slots();
  const std::uint64_t nodes = std::uint64_t{instances} * needs.cloth_nodes;
  if (items == 0) return;
  check_fit(device, items, bytes_for_an_item(needs));
  check_fit(device, nodes, wgsl::NODE_PLANES * vector_bytes);
  const wgsl::Crowd shape{.items = static_cast<std::uint32_t>(items),
                          .buckets = static_cast<std::uint32_t>(std::bit_floor(pool.instance_slots())),
                          .segment_blocks = pool.segment_blocks(),
                          .instance_segments = pool.instance_segments(),
                          .instances = instances};
  roll_.reserve(device, "a crowd's roll", items * roll_planes(needs) * vector_bytes);
  neighbours_.cells.reserve(device, "a stand-in for a grid", vector_bytes);
  if (needs.seeks_neighbours) neighbours_.reserve(device, shape);
  if (nodes > 0) {
    nodes_.reserve(device, "nodes of cloth", nodes * wgsl::NODE_PLANES * vector_bytes);
    for (gpu::Buffer& places : places_) places.reserve(device, "places of cloth", nodes * vector_bytes);
  }
  if (needs.fluid_rounds > 0) {
    fluid_grid_.reserve(device, shape);
    rounds_.reserve(device, "a fluid's rounds", sizeof(wgsl::Rounds), gpu::indirect_usage);
    drops_.reserve(device, "drops of fluid", items * wgsl::DROP_PLANES * vector_bytes);
    lists_.reserve(device, "drops' neighbours", items * wgsl::LISTED_NEIGHBOURS * sizeof(wgsl::u32));
    pressed_.reserve(device, "drops' pressures", 2 * items * vector_bytes);
  }
  if (std::ranges::equal(gpu::bytes_of(shape), gpu::bytes_of(shape_))) return;
  uniform_ = gpu::Buffer(device, "a crowd's shape", gpu::bytes_of(shape));
  shape_ = shape;
}

void Crowd::clear(WGPUCommandEncoder encoder) const {
  if (places_[0].size() > 0) wgpuCommandEncoderClearBuffer(encoder, places_[0].get(), 0, places_[0].size());
}

std::vector<gpu::Resource> Crowd::common(const Step& step, const Grid& grid, gpu::Resources own) const {
  std::vector<gpu::Resource> all{step.table,
                                 step.tunables,
                                 uniform_,
                                 step.pool.chunks()[0].state,
                                 roll_,
                                 step.pool.emissions(),
                                 step.assets,
                                 step.seen_scene,
                                 step.scene_depth,
                                 grid.cells};
  all.insert(all.end(), own.begin(), own.end());
  return all;
}

void Crowd::build(gpu::ComputePass& pass, const Step& step, const Grid& grid, const char* keys,
                  WGPUBuffer launch) const {
  const Kernels& k = step.kernels;
  grid.build(pass, {k.at(keys), {k.at("count"), k.at("offsets"), k.at("scatter")}, k.at("gather")},
             {uniform_.get(), step.pool.chunks()[0].list.get(), roll_.get(), step.pool.emissions().get()}, launch);
}

void Crowd::solve_cloth(gpu::ComputePass& pass, const Step& step) const {
  const Kernels& k = step.kernels;
  const gpu::GrowingBuffer& list = step.pool.chunks()[0].list;
  const gpu::Workgroups all_nodes{divide_up(shape_.instances * step.needs.cloth_nodes, wgsl::BLOCK_SLOTS)};
  pass.run_indirect(*k.at("enlist"), common(step, neighbours_, {list, nodes_, places_[0]}), list.get());
  for (const char* job : {"tether rows", "tether columns"})
    pass.run(*k.at(job), {uniform_, places_[0], places_[1], nodes_}, all_nodes);
  const std::array turns{common(step, neighbours_, {nodes_, places_[0], places_[1]}),
                         common(step, neighbours_, {nodes_, places_[1], places_[0]})};
  for (std::uint32_t n = 0; n < step.needs.cloth_substeps; ++n) pass.run(*k.at("substep"), turns.at(n % 2), all_nodes);
}

void Crowd::solve_fluid(gpu::ComputePass& pass, const Step& step) const {
  const Kernels& k = step.kernels;
  const gpu::GrowingBuffer& list = step.pool.chunks()[0].list;
  const gpu::GrowingBuffer& emissions = step.pool.emissions();
  pass.run_indirect(*k.at("enlist"), common(step, neighbours_, {list}), list.get());
  pass.run(*k.at("pace"), {uniform_, emissions, step.pool.segments(), rounds_},
           {divide_up(shape_.instances, wgsl::BLOCK_SLOTS)});
  const std::vector<gpu::Resource> surveyed = common(step, fluid_grid_, {drops_, lists_});
  const std::vector<gpu::Resource> flowing = common(step, fluid_grid_, {drops_, lists_, pressed_});
  for (std::uint32_t round = 0; round < step.needs.fluid_rounds; ++round) {
    pass.run(*k.at("next round"), {list, rounds_, fluid_grid_.orders}, {});
    build(pass, step, fluid_grid_, "fluid keys", rounds_.get());
    pass.run_indirect(*k.at("survey"), surveyed, rounds_.get());
    for (std::uint32_t n = 0; n < wgsl::ROUND_SUBSTEPS; ++n) {
      pass.run_indirect(*k.at("press"), {uniform_, emissions, fluid_grid_.cells, lists_, drops_, pressed_},
                        rounds_.get());
      pass.run_indirect(*k.at("flow"), flowing, rounds_.get());
    }
  }
}

void Crowd::carry(gpu::ComputePass& pass, const Step& step) const {
  const Pool::Chunk& chunk = step.pool.chunks()[0];
  pass.run_indirect(*step.kernels.at("muster"), common(step, neighbours_, {chunk.list, chunk.gaps}), chunk.list.get());
  if (step.needs.seeks_neighbours) build(pass, step, neighbours_, "keys", chunk.list.get());
  if (step.needs.cloth_nodes > 0) solve_cloth(pass, step);
  if (step.needs.fluid_rounds > 0) solve_fluid(pass, step);
  pass.run_indirect(*step.kernels.at("carry"),
                    common(step, neighbours_, {chunk.gaps, chunk.deaths, step.pool.segments()}), chunk.list.get());
}

}  // namespace mote
