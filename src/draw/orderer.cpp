#include "draw/orderer.hpp"

#include <cstddef>
#include <vector>

#include "wgsl/sort.hpp"
#include "wgsl/view.hpp"

namespace mote {
namespace {

/// As Orders in shaders/draw/keys.wgsl: the sort's job, and then a draw's indirect arguments.
constexpr std::uint64_t orders_bytes = sizeof(wgsl::SortJob) + sizeof(wgsl::vec4u);

/// The sort is stable, so the last key counts most.
std::vector<std::uint32_t> keys_of_chain(const Batch& batch) {
  if (batch.material->kind != Draw::Kind::ribbon) return {};
  if (batch.is_in_birth_order) return {wgsl::BY_STRAND};
  return {wgsl::BY_AGE, wgsl::BY_INSTANCE, wgsl::BY_STRAND};
}

}  // namespace

Orderer::Orderer(gpu::Context& context)
    : context_(context),
      no_pairs_(context.device, "a stand-in for an order", sizeof(wgsl::vec2u), gpu::storage_usage) {}

const gpu::Buffer& Orderer::keying(std::uint32_t by, bool is_first) {
  const wgsl::Keying contents{by, is_first ? 1U : 0U};
  return keyings_.try_emplace({by, is_first}, context_.device, "what to sort by", gpu::bytes_of(contents))
      .first->second;
}

WGPUBuffer Orderer::weave(WGPUCommandEncoder encoder, const Batch& batch, Easel& easel, WGPUTextureView no_depth) {
  const Material& material = *batch.material;
  const std::uint64_t size = std::uint64_t{batch.instances} * material.sheet_nodes * sizeof(wgsl::u32);
  const gpu::Buffer& items = easel.buffer(context_.device, "the nodes of sheets", size);
  wgpuCommandEncoderClearBuffer(encoder, items.get(), 0, size);
  gpu::ComputePass(context_, encoder, "order")
      .run_indirect(*material.weave,
                    {batch.table, batch.tunables, batch.list, batch.state, easel.view, *material.layers,
                     context_.device.bilinear_sampler(), items, no_depth},
                    batch.list);
  return items.get();
}

Orderer::Ordering Orderer::order(WGPUCommandEncoder encoder, const Batch& batch, Easel& easel,
                                 WGPUTextureView no_depth) {
  const Material& material = *batch.material;
  WGPUBuffer woven = material.weave ? weave(encoder, batch, easel, no_depth) : nullptr;
  if (!material.keys) return {.arguments = batch.list, .offset = offsetof(wgsl::Launch, quads), .chain = woven};
  gpu::Device& device = context_.device;
  if (material.sort.count) sorter_.reserve(device, batch.items());
  const gpu::Buffer& orders = easel.buffer(device, "a draw's orders", orders_bytes);
  wgpuCommandEncoderClearBuffer(encoder, orders.get(), 0, orders_bytes);

  Ordering ordering{.arguments = orders.get(), .offset = sizeof(wgsl::SortJob), .chain = woven};
  gpu::ComputePass pass(context_, encoder, "order");
  bool is_first = true;
  const auto sorted_by = [&](std::span<const std::uint32_t> keys) {
    const gpu::Buffer& pairs = easel.buffer(device, "sorted particles", batch.items() * sizeof(wgsl::vec2u));
    for (const std::uint32_t by : keys) {
      pass.run_indirect(*material.keys,
                        {batch.table, batch.tunables, batch.list, batch.state, easel.view, *material.layers,
                         device.bilinear_sampler(), keying(by, std::exchange(is_first, false)), orders, pairs,
                         ordering.chain != nullptr ? ordering.chain : no_pairs(), no_depth},
                        batch.list);
      if (material.sort.count) sorter_.sort(pass, material.sort, orders, pairs);
    }
    return pairs.get();
  };
  if (material.kind == Draw::Kind::ribbon) ordering.chain = sorted_by(keys_of_chain(batch));
  // Meshes that are not sorted still need counting.
  if (material.is_sorted || is_first) ordering.by_depth = sorted_by(std::array{wgsl::BY_DEPTH});
  return ordering;
}

}  // namespace mote
