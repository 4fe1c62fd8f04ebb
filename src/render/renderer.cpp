#include "render/renderer.hpp"

#include <algorithm>
#include <cstddef>

#include "render/view_uniform.hpp"
#include "wgsl/bindings.hpp"

namespace mote {
namespace {

using Output = gpu::RasterState::Output;

constexpr std::size_t max_views = 64;
constexpr WGPUTextureFormat prepass_depth_format = WGPUTextureFormat_Depth32Float;

gpu::RasterState raster_state(const ViewDesc& desc, Output output) {
  return {.output = output,
          .color = desc.target.color,
          .depth = desc.target.depth,
          .samples = desc.target.samples,
          .reversed_depth = desc.reversed_depth};
}

Output output_of(const Material& material) {
  if (material.blend == Draw::Blend::add) return Output::add;
  return material.blend == Draw::Blend::opaque ? Output::opaque : Output::over;
}

std::uint64_t wide_list_bytes(std::uint64_t items) { return sizeof(wgsl::IndirectArgs) + (items * sizeof(wgsl::u32)); }

bool is_additive(const Batch& batch) { return batch.material->blend == Draw::Blend::add; }
bool is_opaque(const Batch& batch) { return batch.material->blend == Draw::Blend::opaque; }
bool can_use_compute(const Batch& batch) { return batch.material->can_use_compute(); }
bool has_soft_edges(const Batch& batch) { return batch.material->has_soft_edges; }

}  // namespace

Renderer::Renderer(gpu::Context& context)
    : context_(context),
      rasteriser_(context),
      depth_sorter_(context),
      scene_depth_(context),
      liquids_(context),
      overlay_(context.device, "render/overlay.wgsl") {}

ViewResources& Renderer::next_view_resources() {
  if (views_in_use_ == max_views) fail("at most {} views can be prepared before submitted() is called", max_views);
  if (views_in_use_ == view_resources_.size()) view_resources_.emplace_back();
  ViewResources& resources = view_resources_[views_in_use_++];
  resources.reset();
  resources.view.reserve(context_.device, "a view", sizeof(wgsl::View), gpu::uniform_usage);
  return resources;
}

gpu::DrawCall Renderer::hardware_draw(const ViewInProgress& pending, const Batch& batch, const gpu::RasterState& state,
                                      const DepthSorter::Ordering& ordering, const gpu::Buffer* wide_list) {
  const Material& material = *batch.material;
  WGPUBuffer arguments = wide_list != nullptr ? wide_list->get() : ordering.arguments;
  const auto or_placeholder = [&](WGPUBuffer buffer) {
    return buffer != nullptr ? buffer : context_.placeholder.get();
  };
  const gpu::Bindings bindings =
      batch.bindings(pending.resources.view.get(), material.has_soft_edges ? pending.depth : scene_depth_.none())
          .with({{bind::wide_list, wide_list != nullptr ? *wide_list : context_.placeholder},
                 {bind::depth_order, or_placeholder(ordering.by_depth)},
                 {bind::ribbon_order, or_placeholder(ordering.topology)},
                 {bind::sheet_nodes, or_placeholder(ordering.topology)}});
  const bool as_points = material.is_plain && material.kind == Draw::Kind::point && pending.point_width == 1;
  gpu::RasterState with_topology = state;
  if (as_points) with_topology.topology = WGPUPrimitiveTopology_PointList;
  return {*material.hardware, with_topology, bindings, arguments,
          as_points ? offsetof(wgsl::IndirectArgs, points) : ordering.offset};
}

void Renderer::add_draw(ViewInProgress& pending, const Batch& batch, const gpu::Buffer* wide_list) {
  if (batch.material->kind == Draw::Kind::liquid) {
    pending.prepared.draws.push_back(liquids_.prepare(pending.encoder, pending.desc, batch, pending.resources,
                                                      pending.depth, raster_state(pending.desc, Output::over)));
    return;
  }
  const DepthSorter::Ordering ordering =
      depth_sorter_.order(pending.encoder, batch, pending.resources, scene_depth_.none());
  pending.prepared.draws.push_back(
      hardware_draw(pending, batch, raster_state(pending.desc, output_of(*batch.material)), ordering, wide_list));
}

/// The host's pass comes too late to occlude what compute draws, so these can also get a depth prepass.
void Renderer::add_opaque(ViewInProgress& pending, std::span<const Batch> opaque, bool needs_prepass) {
  const ViewDesc& desc = pending.desc;
  const gpu::RasterState depth_only{.output = Output::opaque,
                                    .color = WGPUTextureFormat_Undefined,
                                    .depth = prepass_depth_format,
                                    .reversed_depth = desc.reversed_depth};
  std::vector<gpu::DrawCall> prepass;
  for (const Batch& batch : opaque) {
    const DepthSorter::Ordering ordering =
        depth_sorter_.order(pending.encoder, batch, pending.resources, scene_depth_.none());
    pending.prepared.draws.push_back(
        hardware_draw(pending, batch, raster_state(desc, Output::opaque), ordering, nullptr));
    if (needs_prepass) prepass.push_back(hardware_draw(pending, batch, depth_only, ordering, nullptr));
  }
  if (prepass.empty()) return;
  pending.resources.particles_depth.resize(context_.device, {.name = "opaque particles' depth",
                                                             .size = desc.size,
                                                             .format = prepass_depth_format,
                                                             .usage = WGPUTextureUsage_RenderAttachment});
  const gpu::RenderPass pass(
      context_, pending.encoder, gpu::per_pixel_pass("depth"),
      {.depth = pending.resources.particles_depth.view(), .reversed_depth = desc.reversed_depth});
  for (const gpu::DrawCall& call : prepass) call.record(pass);
}

/// Additive draws commute, so all of them that compute can draw share one layer.
void Renderer::add_additive(ViewInProgress& pending, std::span<const Batch> additive) {
  gpu::Device& device = context_.device;
  const bool is_first = pending.prepared.draws.empty() && !pending.prepared.filled_target;
  std::vector<Batch> compute_batches;
  std::vector<const gpu::Buffer*> wide_lists;
  for (const Batch& batch : additive) {
    if (pending.mode == DrawMode::raster || !can_use_compute(batch)) {
      add_draw(pending, batch);
      continue;
    }
    compute_batches.push_back(batch);
    wide_lists.push_back(batch.material->points ? nullptr
                                                : &pending.resources.buffer(device, "the list of wide sprites",
                                                                            wide_list_bytes(batch.items())));
    if (pending.mode == DrawMode::automatic && wide_lists.back() != nullptr)
      add_draw(pending, batch, wide_lists.back());
  }
  if (compute_batches.empty()) return;

  // Whatever can fail comes first, while the accumulator is still clear.
  rasteriser_.reserve(pending.desc.size, compute_batches);
  WGPUTextureView layer = pending.desc.empty_target;
  if (layer != nullptr && is_first) {
    targets_.borrow(device, layer);
    pending.prepared.filled_target = true;
  } else {
    layer = pending.resources.texture(device, {.name = "an additive layer", .size = pending.desc.size}).view();
    pending.prepared.draws.emplace_back(overlay_, raster_state(pending.desc, Output::overlay),
                                        gpu::Bindings{{bind::layer, layer}});
  }
  const ComputeRasteriser::Target target{
      .encoder = pending.encoder, .view = pending.resources.view.get(), .depth = pending.depth};
  for (std::size_t i = 0; i < compute_batches.size(); ++i) {
    if (wide_lists[i] == nullptr) {
      rasteriser_.add_points(target, compute_batches[i]);
    } else {
      rasteriser_.add_sprites(target, compute_batches[i], *wide_lists[i]);
    }
  }
  rasteriser_.resolve(pending.encoder, layer, pending.desc.size);
}

PreparedView Renderer::prepare(WGPUCommandEncoder encoder, const ViewDesc& desc, std::span<const Batch> batches) {
  if (batches.empty()) return {};
  gpu::check_texture_size(context_.device, desc.size);
  const bool tests_depth = desc.target.depth != WGPUTextureFormat_Undefined;
  const DrawMode mode = tests_depth && desc.depth == nullptr ? DrawMode::raster : desc.mode;

  // Opaque draws go first, so that they occlude what is behind them and do not overwrite what is in front.
  std::vector<Batch> opaque;
  std::vector<Batch> blended;
  for (const Batch& batch : batches) (tests_depth && is_opaque(batch) ? opaque : blended).push_back(batch);
  const bool has_soft_particles = std::ranges::any_of(blended, has_soft_edges);
  const bool reads_depth =
      has_soft_particles || (mode != DrawMode::raster && std::ranges::any_of(blended, can_use_compute));

  wgsl::View view = view_uniform(desc, mode);
  view.has_depth = reads_depth && (desc.depth != nullptr || !opaque.empty()) ? 1 : 0;
  ViewInProgress pending{encoder, desc, mode, view.point_width, next_view_resources(), scene_depth_.none()};
  pending.prepared.resources = &pending.resources;
  context_.transfers.upload(encoder, pending.resources.view.get(), gpu::bytes_of(view));
  add_opaque(pending, opaque, reads_depth);
  if (view.has_depth != 0 && (has_soft_particles || !opaque.empty() || desc.target.samples > 1)) {
    scene_depth_.merge(encoder, desc, opaque.empty() ? nullptr : &pending.resources.particles_depth,
                       pending.resources.merged_depth);
    pending.depth = pending.resources.merged_depth.view();
  } else if (view.has_depth != 0) {
    pending.depth = scene_depth_.borrow(desc);
  }

  for (auto next = blended.begin(); next != blended.end();) {
    const auto end = std::find_if_not(next, blended.end(), is_additive);
    add_additive(pending, {next, end});
    next = end;
    if (next != blended.end()) add_draw(pending, *next++);
  }
  return std::move(pending.prepared);
}

}  // namespace mote
