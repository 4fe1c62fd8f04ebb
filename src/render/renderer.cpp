#include "render/renderer.hpp"

#include <algorithm>
#include <cstddef>

#include "render/view_uniform.hpp"
#include "wgsl/bindings.hpp"

namespace mote {
namespace {

using Output = gpu::RasterState::Output;

constexpr std::size_t max_views = 64;
constexpr WGPUTextureFormat own_depth_format = WGPUTextureFormat_Depth32Float;

gpu::RasterState raster_state(const ViewDesc& desc, Output output) {
  return {.output = output,
          .color = desc.target.color,
          .depth = desc.target.depth,
          .samples = desc.target.samples,
          .reversed_depth = desc.reversed_depth};
}

Output output_of(const Material& material) {
  if (material.blend == Draw::Blend::add) return Output::add;
  return material.blend == Draw::Blend::opaque ? Output::solid : Output::over;
}

std::uint64_t wide_list_bytes(std::uint64_t items) { return sizeof(wgsl::IndirectArgs) + (items * sizeof(wgsl::u32)); }

bool is_additive(const Batch& batch) { return batch.material->blend == Draw::Blend::add; }
bool is_opaque(const Batch& batch) { return batch.material->blend == Draw::Blend::opaque; }
bool can_be_summed(const Batch& batch) { return batch.material->can_be_summed(); }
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

gpu::DrawCall Renderer::hardware_draw(const ViewInProgress& work, const Batch& batch, const gpu::RasterState& state,
                                      const DepthSorter::Ordering& ordering, const gpu::Buffer* wide_list) {
  const Material& material = *batch.material;
  WGPUBuffer arguments = wide_list != nullptr ? wide_list->get() : ordering.arguments;
  const auto or_placeholder = [&](WGPUBuffer buffer) {
    return buffer != nullptr ? buffer : context_.placeholder.get();
  };
  const gpu::Bindings bindings =
      batch.bindings(work.resources.view.get(), material.has_soft_edges ? work.depth : scene_depth_.none())
          .with({{bind::wide_list, wide_list != nullptr ? *wide_list : context_.placeholder},
                 {bind::depth_order, or_placeholder(ordering.by_depth)},
                 {bind::ribbon_order, or_placeholder(ordering.topology)},
                 {bind::sheet_nodes, or_placeholder(ordering.topology)}});
  const bool as_points = material.is_plain && material.kind == Draw::Kind::point && work.point_width == 1;
  gpu::RasterState shaped = state;
  if (as_points) shaped.topology = WGPUPrimitiveTopology_PointList;
  return {*material.hardware, shaped, bindings, arguments,
          as_points ? offsetof(wgsl::IndirectArgs, points) : ordering.offset};
}

void Renderer::add_draw(ViewInProgress& work, const Batch& batch, const gpu::Buffer* wide_list) {
  if (batch.material->kind == Draw::Kind::liquid) {
    work.prepared.draws.push_back(liquids_.prepare(work.encoder, work.desc, batch, work.resources, work.depth,
                                                   raster_state(work.desc, Output::over)));
    return;
  }
  const DepthSorter::Ordering ordering = depth_sorter_.order(work.encoder, batch, work.resources, scene_depth_.none());
  work.prepared.draws.push_back(
      hardware_draw(work, batch, raster_state(work.desc, output_of(*batch.material)), ordering, wide_list));
}

/// The host's pass comes too late for what compute must hide behind these, so their depth is also drawn now.
void Renderer::add_opaque(ViewInProgress& work, std::span<const Batch> opaque, bool keep_depth) {
  const ViewDesc& desc = work.desc;
  const gpu::RasterState depth_alone{.output = Output::solid,
                                     .color = WGPUTextureFormat_Undefined,
                                     .depth = own_depth_format,
                                     .reversed_depth = desc.reversed_depth};
  std::vector<gpu::DrawCall> early;
  for (const Batch& batch : opaque) {
    const DepthSorter::Ordering ordering =
        depth_sorter_.order(work.encoder, batch, work.resources, scene_depth_.none());
    work.prepared.draws.push_back(hardware_draw(work, batch, raster_state(desc, Output::solid), ordering, nullptr));
    if (keep_depth) early.push_back(hardware_draw(work, batch, depth_alone, ordering, nullptr));
  }
  if (early.empty()) return;
  work.resources.particles_depth.resize(context_.device, {.name = "opaque particles' depth",
                                                          .size = desc.size,
                                                          .format = own_depth_format,
                                                          .usage = WGPUTextureUsage_RenderAttachment});
  const gpu::RenderPass pass(context_, work.encoder, gpu::per_pixel_pass("depth"),
                             {.depth = work.resources.particles_depth.view(), .reversed_depth = desc.reversed_depth});
  for (const gpu::DrawCall& call : early) call.record(pass);
}

/// Draws that only add can go in any order, so all that compute can draw of them share one layer.
void Renderer::add_light(ViewInProgress& work, std::span<const Batch> additive) {
  gpu::Device& device = context_.device;
  const bool is_first = work.prepared.draws.empty() && !work.prepared.filled_target;
  std::vector<Batch> summed;
  std::vector<const gpu::Buffer*> wide_lists;
  for (const Batch& batch : additive) {
    if (work.mode == DrawMode::raster || !can_be_summed(batch)) {
      add_draw(work, batch);
      continue;
    }
    summed.push_back(batch);
    wide_lists.push_back(batch.material->points ? nullptr
                                                : &work.resources.buffer(device, "the list of wide sprites",
                                                                         wide_list_bytes(batch.items())));
    if (work.mode == DrawMode::automatic && wide_lists.back() != nullptr) add_draw(work, batch, wide_lists.back());
  }
  if (summed.empty()) return;

  // Whatever can fail comes first, while the sums are still clear.
  rasteriser_.reserve(work.desc.size, summed);
  WGPUTextureView layer = work.desc.empty_target;
  if (layer != nullptr && is_first) {
    targets_.borrow(device, layer);
    work.prepared.filled_target = true;
  } else {
    layer = work.resources.texture(device, {.name = "a summed layer", .size = work.desc.size}).view();
    work.prepared.draws.emplace_back(overlay_, raster_state(work.desc, Output::overlay),
                                     gpu::Bindings{{bind::layer, layer}});
  }
  const ComputeRasteriser::Target target{
      .encoder = work.encoder, .view = work.resources.view.get(), .depth = work.depth};
  for (std::size_t i = 0; i < summed.size(); ++i) {
    if (wide_lists[i] == nullptr) {
      rasteriser_.add_points(target, summed[i]);
    } else {
      rasteriser_.add_sprites(target, summed[i], *wide_lists[i]);
    }
  }
  rasteriser_.resolve(work.encoder, layer, work.desc.size);
}

PreparedView Renderer::prepare(WGPUCommandEncoder encoder, const ViewDesc& desc, std::span<const Batch> batches) {
  if (batches.empty()) return {};
  gpu::check_texture_size(context_.device, desc.size);
  const bool tests_depth = desc.target.depth != WGPUTextureFormat_Undefined;
  const DrawMode mode = tests_depth && desc.depth == nullptr ? DrawMode::raster : desc.mode;

  // What writes depth goes first, so that all else is hidden by it, and it hides nothing that is in front.
  std::vector<Batch> opaque;
  std::vector<Batch> rest;
  for (const Batch& batch : batches) (tests_depth && is_opaque(batch) ? opaque : rest).push_back(batch);
  const bool fades = std::ranges::any_of(rest, has_soft_edges);
  const bool reads_depth = fades || (mode != DrawMode::raster && std::ranges::any_of(rest, can_be_summed));

  wgsl::View view = view_uniform(desc, mode);
  view.has_depth = reads_depth && (desc.depth != nullptr || !opaque.empty()) ? 1 : 0;
  ViewInProgress work{encoder, desc, mode, view.point_width, next_view_resources(), scene_depth_.none()};
  work.prepared.resources = &work.resources;
  context_.transfers.upload(encoder, work.resources.view.get(), gpu::bytes_of(view));
  add_opaque(work, opaque, reads_depth);
  if (view.has_depth != 0 && (fades || !opaque.empty() || desc.target.samples > 1)) {
    scene_depth_.merge(encoder, desc, opaque.empty() ? nullptr : &work.resources.particles_depth,
                       work.resources.merged_depth);
    work.depth = work.resources.merged_depth.view();
  } else if (view.has_depth != 0) {
    work.depth = scene_depth_.borrow(desc);
  }

  for (auto next = rest.begin(); next != rest.end();) {
    const auto end = std::find_if_not(next, rest.end(), is_additive);
    add_light(work, {next, end});
    next = end;
    if (next != rest.end()) add_draw(work, *next++);
  }
  return std::move(work.prepared);
}

}  // namespace mote
