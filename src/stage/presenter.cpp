#include "stage/presenter.hpp"

#include "wgsl/bindings.hpp"
#include "wgsl/stage.hpp"

namespace mote {
namespace {

bool encodes_srgb(WGPUTextureFormat format) {
  return format == WGPUTextureFormat_RGBA8UnormSrgb || format == WGPUTextureFormat_BGRA8UnormSrgb;
}

wgsl::ToneMapParams tone_map_params_of(const Scene& scene, const StageFrame& frame) {
  const bool is_sprite = frame.transparent && frame.is_sprite;
  return {.background = frame.transparent ? glm::vec3(0) : to_glm(scene.background),
          .has_backdrop = scene.solids.empty() || is_sprite ? 0U : 1U,
          .exposure = scene.exposure,
          .bloom = scene.bloom,
          .tonemap = std::array{wgsl::FILMIC, wgsl::CLAMP, wgsl::RAW}.at(static_cast<std::size_t>(scene.tonemap)),
          .target_is_srgb = encodes_srgb(frame.format) ? 1U : 0U,
          .transparent = frame.transparent ? 1U : 0U,
          .straight_alpha = frame.straight_alpha ? 1U : 0U,
          .is_sprite = is_sprite ? 1U : 0U,
          .is_linear = frame.linear ? 1U : 0U,
          .frame_weight = frame.share,
          .has_underlay = frame.underlay != nullptr ? 1U : 0U,
          .is_underlay = frame.is_underlay ? 1U : 0U};
}

}  // namespace

Presenter::Presenter(gpu::Context& context)
    : context_(context),
      present_(context.stock_shaders.raster("stage/present.wgsl")),
      upscale_(context.stock_shaders.raster("stage/enlarge.wgsl")),
      store_(context.stock_shaders.kernel("stage/store.wgsl")),
      params_(context.device, "tone mapping parameters", sizeof(wgsl::ToneMapParams), gpu::uniform_usage) {}

void Presenter::present(WGPUCommandEncoder encoder, const Scene& scene, const StageFrame& frame, const Layers& layers) {
  context_.transfers.upload(encoder, params_.get(), gpu::bytes_of(tone_map_params_of(scene, frame)));
  WGPUSampler sampler = context_.device.bilinear_sampler();
  WGPUTextureView underlay =
      frame.underlay != nullptr ? targets_.borrow(context_.device, frame.underlay) : layers.hdr_color.view();
  const gpu::Bindings bindings = layers.refraction.with({{bind::tone_map_params, params_},
                                                         {bind::light, layers.hdr_color},
                                                         {bind::backdrop, layers.backdrop},
                                                         {bind::bloom_texture, layers.bloom},
                                                         {bind::bilinear, sampler},
                                                         {bind::underlay, underlay}});
  const auto store = [&](WGPUTextureView image, Size size) {
    gpu::ComputePass(context_, encoder, gpu::per_pixel_pass("present"))
        .run(store_, bindings.with({{bind::ldr_image, image}}), gpu::pixel_workgroups(size));
  };
  if (frame.storage_size) {
    store(targets_.borrow(context_.device, frame.target), *frame.storage_size);
  } else if (frame.quality.resolution < 1 && !frame.linear && !encodes_srgb(frame.format)) {
    // Dynamic resolution: tone mapping before the upscale minimises the work at the target's full size.
    low_resolution_image_.resize(
        context_.device,
        {.name = "the tone-mapped image", .size = layers.hdr_color.size(), .format = WGPUTextureFormat_RGBA8Unorm});
    store(low_resolution_image_.view(), low_resolution_image_.size());
    draw(encoder, gpu::fixed_pass("enlarge"), frame,
         {upscale_, {.color = frame.format}, bindings.with({{bind::ldr_image, low_resolution_image_}})});
  } else {
    draw(encoder, gpu::per_pixel_pass("present"), frame, {present_, {.color = frame.format}, bindings});
  }
}

void Presenter::draw(WGPUCommandEncoder encoder, gpu::PassLabel label, const StageFrame& frame,
                     const gpu::DrawCall& call) {
  // Creates both pipelines now: a browser compiles in the background, and a change of quality must not drop a frame.
  for (gpu::RasterShader* shader : {&present_, &upscale_}) shader->pipeline({.color = frame.format});
  const gpu::RenderPass pass(context_, encoder, label, {.color = frame.target});
  if (frame.corner) {
    const auto [x, y] = *frame.corner;
    const glm::vec4 area(x, y, frame.size.width, frame.size.height);
    wgpuRenderPassEncoderSetViewport(pass, area[0], area[1], area[2], area[3], 0, 1);
    wgpuRenderPassEncoderSetScissorRect(pass, x, y, frame.size.width, frame.size.height);
  }
  call.record(pass);
}

}  // namespace mote
