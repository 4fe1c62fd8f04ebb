#include "draw/painter.hpp"

#include <algorithm>
#include <cstddef>

#include "base/math.hpp"
#include "wgsl/particles.hpp"
#include "wgsl/view.hpp"

namespace mote {
namespace {

constexpr std::size_t max_views = 64;

// Blending in half floats would lose more than 1% of fainter sprites before a pixel is white.
constexpr float faintest_blended = 1.0F / 32;

DrawMode possible_mode(const ViewDesc& desc) {
  const bool hides_depth =
      desc.target.depth != WGPUTextureFormat_Undefined && (desc.depth == nullptr || desc.target.samples > 1);
  return hides_depth ? DrawMode::raster : desc.mode;
}

std::uint32_t point_width(const ViewDesc& desc) {
  return static_cast<std::uint32_t>(std::max(std::lround(desc.pixel_ratio), 1L));
}

wgsl::View view_uniform(const ViewDesc& desc, DrawMode mode) {
  const glm::mat4 clip_from_view = to_glm(desc.clip_from_view);
  const glm::mat4 view_from_world = to_glm(desc.view_from_world);
  const float view_scale = glm::length(glm::vec3(view_from_world[0][1], view_from_world[1][1], view_from_world[2][1]));
  return {.clip_from_world = clip_from_view * view_from_world,
          .size = {desc.size.width, desc.size.height},
          .tiles = {divide_up(desc.size.width, wgsl::TILE), divide_up(desc.size.height, wgsl::TILE)},
          .pixels_per_unit = 0.5F * static_cast<float>(desc.size.height) * std::abs(clip_from_view[1][1]) * view_scale,
          .pixel_ratio = desc.pixel_ratio,
          .point_width = point_width(desc),
          .drawn_share = desc.drawn_share,
          .dividing_width = desc.dividing_width,
          .dividing_light = mode == DrawMode::compute ? wgsl::FOREVER : faintest_blended * desc.white,
          .has_depth = desc.depth != nullptr ? 1U : 0U,
          .wide_only = mode == DrawMode::automatic ? 1U : 0U};
}

gpu::RasterState raster_state(const TargetFormats& target, gpu::RasterState::Output output) {
  return {.output = output, .color = target.color, .depth = target.depth, .samples = target.samples};
}

std::uint64_t wide_list_bytes(std::uint64_t blocks) {
  return sizeof(wgsl::Launch) + (blocks * wgsl::BLOCK_SLOTS * sizeof(wgsl::u32));
}

}  // namespace

Painter::Painter(gpu::Context& context)
    : context_(context),
      rasteriser_(context),
      overlay_(context.device, "draw/overlay.wgsl"),
      no_depth_(context.device, {.name = "a stand-in for depth",
                                 .size = {1, 1},
                                 .format = WGPUTextureFormat_Depth32Float,
                                 .usage = WGPUTextureUsage_RenderAttachment}),
      no_wide_list_(context.device, "a stand-in for wide sprites", wide_list_bytes(1), gpu::storage_usage) {}

Painter::Canvas& Painter::next_canvas() {
  if (canvases_in_use_ == max_views) fail("at most {} views can be prepared before submitted() is called", max_views);
  if (canvases_in_use_ == canvases_.size()) {
    canvases_.push_back({.uniform = gpu::Buffer(context_.device, "a view", sizeof(wgsl::View), gpu::uniform_usage)});
  }
  return canvases_[canvases_in_use_++];
}

gpu::DrawCall Painter::hardware_draw(const Canvas& canvas, const ViewDesc& desc, const Batch& batch,
                                     const gpu::Buffer* wide_list) {
  const bool points = batch.material->kind == Draw::Kind::point && point_width(desc) == 1;
  gpu::RasterState state = raster_state(desc.target, gpu::RasterState::Output::add);
  if (points) state.topology = WGPUPrimitiveTopology_PointList;
  return {*batch.material->hardware,
          state,
          {batch.table, batch.tunables, batch.list, batch.state, canvas.uniform, *batch.material->layers,
           context_.device.bilinear_sampler(), wide_list != nullptr ? *wide_list : no_wide_list_},
          wide_list != nullptr ? wide_list->get() : batch.list,
          points ? offsetof(wgsl::Launch, points) : offsetof(wgsl::Launch, quads)};
}

PreparedView Painter::prepare(WGPUCommandEncoder encoder, const ViewDesc& desc, std::span<const Batch> batches,
                              const gpu::Texture* layer) {
  if (batches.empty()) return {};
  gpu::Device& device = context_.device;
  gpu::check_texture_size(device, desc.size);
  const DrawMode mode = possible_mode(desc);
  Canvas& canvas = next_canvas();
  context_.transfers.upload(encoder, canvas.uniform.get(), gpu::bytes_of(view_uniform(desc, mode)));
  std::vector<gpu::DrawCall> draws;
  if (mode == DrawMode::raster) {
    for (const Batch& batch : batches) draws.push_back(hardware_draw(canvas, desc, batch, nullptr));
    return {std::move(draws)};
  }

  // Whatever can fail comes first, while the sums are still clear.
  rasteriser_.reserve(desc.size, batches);
  canvas.wide_lists.resize(batches.size());
  for (std::size_t i = 0; i < batches.size(); ++i) {
    if (batches[i].material->kind == Draw::Kind::point) continue;
    canvas.wide_lists[i].reserve(device, "the list of wide sprites", wide_list_bytes(batches[i].blocks),
                                 gpu::indirect_usage);
    if (mode == DrawMode::automatic) draws.push_back(hardware_draw(canvas, desc, batches[i], &canvas.wide_lists[i]));
  }
  if (layer == nullptr) {
    canvas.layer.resize(device, {.name = "the summed layer", .size = desc.size});
    layer = &canvas.layer;
    draws.emplace_back(overlay_, raster_state(desc.target, gpu::RasterState::Output::overlay), gpu::Resources{*layer});
  }

  const Rasteriser::Target target{
      .encoder = encoder,
      .view = canvas.uniform.get(),
      .depth = desc.depth != nullptr ? depths_.borrow(device, desc.depth) : no_depth_.view()};
  for (std::size_t i = 0; i < batches.size(); ++i) {
    if (batches[i].material->kind == Draw::Kind::point) {
      rasteriser_.add_points(target, batches[i]);
    } else {
      rasteriser_.add_sprites(target, batches[i], canvas.wide_lists[i]);
    }
  }
  rasteriser_.resolve(encoder, *layer);
  return {.draws = std::move(draws), .wrote_layer = true};
}

}  // namespace mote
