#include "render/depth_sorter.hpp"

#include <cstddef>
#include <vector>

#include "wgsl/bindings.hpp"
#include "wgsl/sort.hpp"
#include "wgsl/view.hpp"

namespace mote {
namespace {

/// As SortArgs in shaders/render/sort_keys.wgsl: the sort's job, and then a draw's indirect arguments.
constexpr std::uint64_t sort_args_bytes = sizeof(wgsl::SortJob) + sizeof(wgsl::vec4u);

/// The sort is stable, so the last key is the most significant.
std::vector<std::uint32_t> ribbon_sort_keys(const Batch& batch) {
  if (batch.material->kind != Draw::Kind::ribbon) return {};
  if (batch.is_in_birth_order) return {wgsl::BY_STRAND};
  return {wgsl::BY_AGE, wgsl::BY_INSTANCE, wgsl::BY_STRAND};
}

}  // namespace

const gpu::Buffer& DepthSorter::sort_key_params(std::uint32_t by, bool is_first) {
  const wgsl::SortKeyParams contents{by, is_first ? 1U : 0U};
  return sort_key_params_.try_emplace({by, is_first}, context_.device, "sort key parameters", gpu::bytes_of(contents))
      .first->second;
}

WGPUBuffer DepthSorter::find_sheet_nodes(WGPUCommandEncoder encoder, const Batch& batch, ViewResources& resources,
                                         WGPUTextureView no_depth) {
  const Material& material = *batch.material;
  const std::uint64_t size = std::uint64_t{batch.instances} * material.sheet_nodes * sizeof(wgsl::u32);
  const gpu::Buffer& items = resources.buffer(context_.device, "the nodes of sheets", size);
  wgpuCommandEncoderClearBuffer(encoder, items.get(), 0, size);
  gpu::ComputePass(context_, encoder, gpu::drawing_pass("order"))
      .run_indirect(*material.sheet_nodes_kernel,
                    batch.bindings(resources.view.get(), no_depth).with({{bind::sheet_nodes, items}}),
                    batch.block_list);
  return items.get();
}

DepthSorter::Ordering DepthSorter::order(WGPUCommandEncoder encoder, const Batch& batch, ViewResources& resources,
                                         WGPUTextureView no_depth) {
  const Material& material = *batch.material;
  WGPUBuffer nodes = material.sheet_nodes_kernel ? find_sheet_nodes(encoder, batch, resources, no_depth) : nullptr;
  if (!material.keys)
    return {.arguments = batch.block_list, .offset = offsetof(wgsl::IndirectArgs, quads), .topology = nodes};
  gpu::Device& device = context_.device;
  if (material.sort) gpu::RadixSort::reserve(device, scratch_, batch.items());
  const gpu::Buffer& sort_args = resources.buffer(device, "a draw's sort arguments", sort_args_bytes);
  wgpuCommandEncoderClearBuffer(encoder, sort_args.get(), 0, sort_args_bytes);

  Ordering ordering{.arguments = sort_args.get(), .offset = sizeof(wgsl::SortJob), .topology = nodes};
  gpu::ComputePass pass(context_, encoder, gpu::drawing_pass("order"));
  bool is_first = true;
  const auto sorted_by = [&](std::span<const std::uint32_t> keys) {
    const gpu::Buffer& pairs = resources.buffer(device, "sorted particles", batch.items() * sizeof(wgsl::vec2u));
    for (const std::uint32_t by : keys) {
      const gpu::Bindings sort_bindings{
          {bind::sort_key_params, sort_key_params(by, std::exchange(is_first, false))},
          {bind::sort_args, sort_args},
          {bind::pairs, pairs},
          {bind::ribbon_order, ordering.topology != nullptr ? ordering.topology : context_.placeholder.get()}};
      pass.run_indirect(*material.keys, batch.bindings(resources.view.get(), no_depth).with(sort_bindings),
                        batch.block_list);
      if (material.sort) material.sort->sort(pass, scratch_, sort_args, pairs);
    }
    return pairs.get();
  };
  if (material.kind == Draw::Kind::ribbon) ordering.topology = sorted_by(ribbon_sort_keys(batch));
  // Meshes that are not sorted still need counting.
  if (material.is_sorted || is_first) ordering.by_depth = sorted_by(std::array{wgsl::BY_DEPTH});
  return ordering;
}

}  // namespace mote
