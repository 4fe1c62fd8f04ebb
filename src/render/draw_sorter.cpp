#include "render/draw_sorter.hpp"

#include <cstddef>
#include <vector>

#include "wgsl/bindings.hpp"
#include "wgsl/sort.hpp"

namespace mote {
namespace {

/// As SortArgs in shaders/render/geometry/sort_keys.wgsl: the sort's job, and then a draw's indirect arguments.
constexpr std::uint64_t sort_args_bytes = sizeof(wgsl::SortJob) + sizeof(wgsl::vec4u);

/// The sort is stable, so the last key is the most significant.
std::vector<std::uint32_t> sort_keys_of(const Batch& batch) {
  if (batch.material->kind != Draw::Kind::ribbon) return {wgsl::BY_DEPTH};
  if (batch.is_in_birth_order) return {wgsl::BY_STRAND};
  return {wgsl::BY_AGE, wgsl::BY_INSTANCE, wgsl::BY_STRAND};
}

const gpu::Buffer& find_sheet_nodes(const ViewPass& view, const Batch& batch) {
  const Material& material = *batch.material;
  const std::uint64_t size = std::uint64_t{batch.instances} * material.sheet_nodes * sizeof(wgsl::u32);
  const gpu::Buffer& items = view.resources.buffer(view.context.device, "the nodes of sheets", size);
  wgpuCommandEncoderClearBuffer(view.encoder, items.get(), 0, size);
  gpu::ComputePass(view.context, view.encoder, gpu::drawing_pass("order"))
      .run(*material.sheet_nodes_kernel, view.bindings_for(batch).with({{bind::sheet_nodes, items}}), {batch.blocks});
  return items;
}

}  // namespace

DrawSorter::Ordering DrawSorter::order(const ViewPass& view, const Batch& batch, bool has_arguments) const {
  const Material& material = *batch.material;
  gpu::Context& context = view.context;
  Ordering ordering{.bindings = {{bind::depth_order, context.placeholder}},
                    .arguments = batch.chunk->block_list,
                    .offset = offsetof(wgsl::IndirectArgs, quads)};
  if (material.sheet_nodes_kernel) ordering.bindings.add(bind::sheet_nodes, find_sheet_nodes(view, batch));
  if (!material.keys || (!material.sort && !has_arguments)) return ordering;

  if (material.sort) gpu::RadixSort::reserve(context.device, scratch_, batch.items());
  const gpu::Buffer& sort_args = view.resources.buffer(context.device, "a draw's sort arguments", sort_args_bytes);
  const gpu::Buffer& pairs =
      view.resources.buffer(context.device, "sorted particles", batch.items() * sizeof(wgsl::vec2u));
  wgpuCommandEncoderClearBuffer(view.encoder, sort_args.get(), 0, sort_args_bytes);
  const gpu::Bindings bindings = view.bindings_for(batch).with({{bind::sort_args, sort_args}, {bind::pairs, pairs}});
  gpu::ComputePass pass(context, view.encoder, gpu::drawing_pass("order"));
  std::uint32_t is_first = 1;
  for (const std::uint32_t by : sort_keys_of(batch)) {
    const wgsl::SortKeyParams params{by, std::exchange(is_first, 0)};
    pass.run(*material.keys, bindings.with({{bind::sort_key_params, context.uniforms.add(params)}}), {batch.blocks});
    if (material.sort) material.sort->sort(pass, scratch_, sort_args, pairs, view.sort_options(batch.items()));
  }
  return {ordering.bindings.with({{bind::depth_order, pairs}, {bind::ribbon_order, pairs}}), sort_args.get(),
          sizeof(wgsl::SortJob)};
}

}  // namespace mote
