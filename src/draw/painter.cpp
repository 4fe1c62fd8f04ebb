#include "draw/painter.hpp"

#include <algorithm>
#include <cstddef>

#include "draw/view_uniform.hpp"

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

std::uint64_t wide_list_bytes(std::uint64_t items) { return sizeof(wgsl::Launch) + (items * sizeof(wgsl::u32)); }

bool is_additive(const Batch& batch) { return batch.material->blend == Draw::Blend::add; }
bool is_opaque(const Batch& batch) { return batch.material->blend == Draw::Blend::opaque; }
bool can_be_summed(const Batch& batch) { return batch.material->can_be_summed(); }
bool has_soft_edges(const Batch& batch) { return batch.material->has_soft_edges; }

}  // namespace

Painter::Painter(gpu::Context& context)
    : context_(context),
      rasteriser_(context),
      orderer_(context),
      depths_(context),
      liquids_(context),
      overlay_(context.device, "draw/overlay.wgsl"),
      no_wide_list_(context.device, "a stand-in for wide sprites", wide_list_bytes(1), gpu::storage_usage) {}

Easel& Painter::next_easel() {
  if (easels_in_use_ == max_views) fail("at most {} views can be prepared before submitted() is called", max_views);
  if (easels_in_use_ == easels_.size()) easels_.emplace_back();
  Easel& easel = easels_[easels_in_use_++];
  easel.start_over();
  easel.view.reserve(context_.device, "a view", sizeof(wgsl::View), gpu::uniform_usage);
  return easel;
}

gpu::DrawCall Painter::hardware_draw(const Work& work, const Batch& batch, const gpu::RasterState& state,
                                     const Orderer::Ordering& ordering, const gpu::Buffer* wide_list) {
  const Material& material = *batch.material;
  WGPUBuffer arguments = wide_list != nullptr ? wide_list->get() : ordering.arguments;
  gpu::Resource particular = wide_list != nullptr ? *wide_list : no_wide_list_;
  if (material.is_plain) {
    const bool points = material.kind == Draw::Kind::point && work.point_width == 1;
    gpu::RasterState shaped = state;
    if (points) shaped.topology = WGPUPrimitiveTopology_PointList;
    return {*material.hardware,
            shaped,
            {batch.table, batch.tunables, batch.list, batch.state, work.easel.view, *material.layers, material.sampler,
             particular},
            arguments,
            points ? offsetof(wgsl::Launch, points) : ordering.offset};
  }
  if (ordering.chain != nullptr) particular = ordering.chain;
  if (material.kind == Draw::Kind::mesh) particular = *material.assets;
  return {*material.hardware,
          state,
          {batch.table, batch.tunables, batch.list, batch.state, work.easel.view, *material.layers, material.sampler,
           material.is_sorted ? ordering.by_depth : orderer_.no_pairs(),
           material.has_soft_edges ? work.depth : depths_.none(), particular, *material.alpha_moments},
          arguments,
          ordering.offset};
}

void Painter::add_draw(Work& work, const Batch& batch, const gpu::Buffer* wide_list) {
  if (batch.material->kind == Draw::Kind::liquid) {
    work.prepared.draws.push_back(liquids_.prepare(work.encoder, work.desc, batch, work.easel, work.depth,
                                                   raster_state(work.desc, Output::over)));
    return;
  }
  const Orderer::Ordering ordering = orderer_.order(work.encoder, batch, work.easel, depths_.none());
  work.prepared.draws.push_back(
      hardware_draw(work, batch, raster_state(work.desc, output_of(*batch.material)), ordering, wide_list));
}

/// The host's pass comes too late for what compute must hide behind these, so their depth is also drawn now.
void Painter::add_opaque(Work& work, std::span<const Batch> opaque, bool keep_depth) {
  const ViewDesc& desc = work.desc;
  const gpu::RasterState depth_alone{.output = Output::solid,
                                     .color = WGPUTextureFormat_Undefined,
                                     .depth = own_depth_format,
                                     .reversed_depth = desc.reversed_depth};
  std::vector<gpu::DrawCall> early;
  for (const Batch& batch : opaque) {
    const Orderer::Ordering ordering = orderer_.order(work.encoder, batch, work.easel, depths_.none());
    work.prepared.draws.push_back(hardware_draw(work, batch, raster_state(desc, Output::solid), ordering, nullptr));
    if (keep_depth) early.push_back(hardware_draw(work, batch, depth_alone, ordering, nullptr));
  }
  if (early.empty()) return;
  work.easel.particles_depth.resize(context_.device, {.name = "opaque particles' depth",
                                                      .size = desc.size,
                                                      .format = own_depth_format,
                                                      .usage = WGPUTextureUsage_RenderAttachment});
  const gpu::RenderPass pass(context_, work.encoder, "depth",
                             {.depth = work.easel.particles_depth.view(), .reversed_depth = desc.reversed_depth});
  for (const gpu::DrawCall& call : early) call.record(pass);
}

/// Draws that only add can go in any order, so all that compute can draw of them share one layer.
void Painter::add_light(Work& work, std::span<const Batch> additive, const gpu::Texture* layer) {
  gpu::Device& device = context_.device;
  const bool is_first = work.prepared.draws.empty() && !work.prepared.wrote_layer;
  std::vector<Batch> summed;
  std::vector<const gpu::Buffer*> wide_lists;
  for (const Batch& batch : additive) {
    if (work.mode == DrawMode::raster || !can_be_summed(batch)) {
      add_draw(work, batch);
      continue;
    }
    summed.push_back(batch);
    wide_lists.push_back(batch.material->points
                             ? nullptr
                             : &work.easel.buffer(device, "the list of wide sprites", wide_list_bytes(batch.items())));
    if (work.mode == DrawMode::automatic && wide_lists.back() != nullptr) add_draw(work, batch, wide_lists.back());
  }
  if (summed.empty()) return;

  // Whatever can fail comes first, while the sums are still clear.
  rasteriser_.reserve(work.desc.size, summed);
  if (layer != nullptr && is_first) {
    work.prepared.wrote_layer = true;
  } else {
    layer = &work.easel.texture(device, {.name = "a summed layer", .size = work.desc.size});
    work.prepared.draws.emplace_back(overlay_, raster_state(work.desc, Output::overlay), gpu::Resources{*layer});
  }
  const Rasteriser::Target target{.encoder = work.encoder, .view = work.easel.view.get(), .depth = work.depth};
  for (std::size_t i = 0; i < summed.size(); ++i) {
    if (wide_lists[i] == nullptr) {
      rasteriser_.add_points(target, summed[i]);
    } else {
      rasteriser_.add_sprites(target, summed[i], *wide_lists[i]);
    }
  }
  rasteriser_.resolve(work.encoder, *layer);
}

PreparedView Painter::prepare(WGPUCommandEncoder encoder, const ViewDesc& desc, std::span<const Batch> batches,
                              const gpu::Texture* layer) {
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
  Work work{encoder, desc, mode, view.point_width, next_easel(), depths_.none()};
  context_.transfers.upload(encoder, work.easel.view.get(), gpu::bytes_of(view));
  add_opaque(work, opaque, reads_depth);
  if (view.has_depth != 0 && (fades || !opaque.empty() || desc.target.samples > 1)) {
    depths_.merge(encoder, desc, opaque.empty() ? nullptr : &work.easel.particles_depth, work.easel.merged_depth);
    work.depth = work.easel.merged_depth.view();
  } else if (view.has_depth != 0) {
    work.depth = depths_.borrow(desc);
  }

  for (auto next = rest.begin(); next != rest.end();) {
    const auto end = std::find_if_not(next, rest.end(), is_additive);
    add_light(work, {next, end}, layer);
    next = end;
    if (next != rest.end()) add_draw(work, *next++);
  }
  return std::move(work.prepared);
}

}  // namespace mote
