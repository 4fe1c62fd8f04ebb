#include "support/canvas.hpp"

#include <cstring>
#include <glm/packing.hpp>

#include "common/render_target.hpp"

namespace mote::test {
namespace {

using app::Owned;

constexpr WGPUTextureFormat depth_format = WGPUTextureFormat_Depth32Float;

constexpr const char* covering_triangle = R"(
  @vertex fn main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4f(f32(i & 1u) * 4.0 - 1.0, f32(i & 2u) * 2.0 - 1.0, 0.0, 1.0);
  })";

Owned<WGPURenderPipeline> make_wall_pipeline(WGPUDevice device, std::uint32_t samples) {
  const WGPUShaderSourceWGSL source{.chain = {.sType = WGPUSType_ShaderSourceWGSL},
                                    .code = {.data = covering_triangle, .length = WGPU_STRLEN}};
  const WGPUShaderModuleDescriptor module_descriptor{.nextInChain = &source.chain};
  const Owned<WGPUShaderModule> shader(wgpuDeviceCreateShaderModule(device, &module_descriptor),
                                       wgpuShaderModuleRelease);
  const WGPUDepthStencilState depth{
      .format = depth_format, .depthWriteEnabled = WGPUOptionalBool_True, .depthCompare = WGPUCompareFunction_Always};
  const WGPURenderPipelineDescriptor descriptor{
      .vertex = {.module = shader.get(), .entryPoint = {.data = "main", .length = WGPU_STRLEN}},
      .primitive = {.topology = WGPUPrimitiveTopology_TriangleList},
      .depthStencil = &depth,
      .multisample = {.count = samples, .mask = ~0U}};
  return {wgpuDeviceCreateRenderPipeline(device, &descriptor), wgpuRenderPipelineRelease};
}

template <class Word>
std::vector<Word> words_of(const std::vector<std::uint8_t>& bytes) {
  std::vector<Word> words(bytes.size() / sizeof(Word));
  std::memcpy(words.data(), bytes.data(), bytes.size());
  return words;
}

}  // namespace

Canvas::Canvas(app::Gpu& gpu, const CanvasDesc& desc)
    : gpu_(gpu), desc_(desc), color_(make_attachment(desc.format, 1)) {
  if (desc.samples > 1) multisampled_ = make_attachment(desc.format, desc.samples);
  if (desc.has_depth) {
    depth_ = make_attachment(depth_format, desc.samples);
    fill_depth({.width = 1, .height = 1}, 1);
  }
}

Canvas::Attachment Canvas::make_attachment(WGPUTextureFormat format, std::uint32_t samples) const {
  const bool is_stored = desc_.has_storage && format == desc_.format && samples == 1;
  const WGPUTextureDescriptor descriptor{
      .usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_TextureBinding |
               (is_stored ? WGPUTextureUsage_StorageBinding : WGPUTextureUsage_None) |
               (samples == 1 ? WGPUTextureUsage_CopySrc : WGPUTextureUsage_None),
      .dimension = WGPUTextureDimension_2D,
      .size = {desc_.size.width, desc_.size.height, 1},
      .format = format,
      .mipLevelCount = 1,
      .sampleCount = samples};
  Attachment attachment;
  attachment.texture.reset(wgpuDeviceCreateTexture(gpu_.device(), &descriptor));
  attachment.view.reset(wgpuTextureCreateView(attachment.texture.get(), nullptr));
  return attachment;
}

ViewDesc Canvas::view(DrawMode mode, const Camera& camera) const {
  ViewDesc desc = view_through(camera, desc_.size);
  desc.target = {.color = desc_.format,
                 .depth = desc_.has_depth ? depth_format : WGPUTextureFormat_Undefined,
                 .samples = desc_.samples};
  desc.depth = depth_.view.get();
  desc.mode = mode;
  desc.reversed_depth = desc_.reversed_depth;
  for (std::size_t z = 2; z < 16 && desc_.reversed_depth; z += 4)
    desc.clip_from_view.at(z) = desc.clip_from_view.at(z + 1) - desc.clip_from_view.at(z);
  return desc;
}

StageFrame Canvas::stage_frame(double seconds) const {
  return {.size = desc_.size, .seconds = seconds, .target = color_.view.get(), .format = desc_.format};
}

void Canvas::fill_depth(const Region& region, float depth) {
  const Owned<WGPURenderPipeline> pipeline = make_wall_pipeline(gpu_.device(), desc_.samples);
  gpu_.submit([&](WGPUCommandEncoder encoder) {
    const WGPURenderPassDepthStencilAttachment attachment{.view = depth_.view.get(),
                                                          .depthLoadOp = WGPULoadOp_Clear,
                                                          .depthStoreOp = WGPUStoreOp_Store,
                                                          .depthClearValue = desc_.reversed_depth ? 0.0F : 1.0F};
    const WGPURenderPassDescriptor descriptor{.depthStencilAttachment = &attachment};
    const Owned<WGPURenderPassEncoder> pass(wgpuCommandEncoderBeginRenderPass(encoder, &descriptor),
                                            wgpuRenderPassEncoderRelease);
    wgpuRenderPassEncoderSetPipeline(pass.get(), pipeline.get());
    wgpuRenderPassEncoderSetViewport(pass.get(), 0, 0, static_cast<float>(desc_.size.width),
                                     static_cast<float>(desc_.size.height), desc_.reversed_depth ? 1 - depth : depth,
                                     1);
    wgpuRenderPassEncoderSetScissorRect(pass.get(), region.x, region.y, region.width, region.height);
    wgpuRenderPassEncoderDraw(pass.get(), 3, 1, 0, 0);
    wgpuRenderPassEncoderEnd(pass.get());
  });
}

void Canvas::record(WGPUCommandEncoder encoder, Engine& engine, ViewId view) const {
  const bool resolves = desc_.samples > 1;
  const WGPURenderPassColorAttachment color{.view = (resolves ? multisampled_ : color_).view.get(),
                                            .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                            .resolveTarget = resolves ? color_.view.get() : nullptr,
                                            .loadOp = WGPULoadOp_Clear,
                                            .storeOp = WGPUStoreOp_Store,
                                            .clearValue = desc_.clear};
  // Writable, so that a write would show.
  const WGPURenderPassDepthStencilAttachment depth{
      .view = depth_.view.get(), .depthLoadOp = WGPULoadOp_Load, .depthStoreOp = WGPUStoreOp_Store};
  const WGPURenderPassDescriptor descriptor{.colorAttachmentCount = 1,
                                            .colorAttachments = &color,
                                            .depthStencilAttachment = desc_.has_depth ? &depth : nullptr};
  const Owned<WGPURenderPassEncoder> pass(wgpuCommandEncoderBeginRenderPass(encoder, &descriptor),
                                          wgpuRenderPassEncoderRelease);
  const Result<> drawn = engine.draw(pass.get(), view);
  wgpuRenderPassEncoderEnd(pass.get());
  unwrap(drawn);
}

HdrImage Canvas::draw(Host& host, const ViewDesc& desc) const {
  host.submit(
      [&](WGPUCommandEncoder encoder) { record(encoder, host.engine, unwrap(host.engine.prepare(encoder, desc))); });
  return read();
}

std::vector<std::uint8_t> Canvas::read_bytes() const { return app::read_texture(gpu_, color_.texture.get(), 4); }

std::vector<float> Canvas::read_channels() const {
  std::vector<float> channels;
  if (desc_.format != WGPUTextureFormat_RGBA16Float) {
    for (const std::uint8_t stored : read_bytes()) {
      channels.push_back(static_cast<float>(stored) / 255);
    }
    return channels;
  }
  for (const std::uint32_t halves : words_of<std::uint32_t>(app::read_texture(gpu_, color_.texture.get(), 8))) {
    const glm::vec2 pair = glm::unpackHalf2x16(halves);
    channels.push_back(pair.x);
    channels.push_back(pair.y);
  }
  return channels;
}

HdrImage Canvas::read() const {
  const std::vector<float> channels = read_channels();
  HdrImage image(desc_.size);
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    image.pixels[i] = {channels[4 * i], channels[(4 * i) + 1], channels[(4 * i) + 2]};
  }
  return image;
}

std::vector<float> Canvas::read_alpha() const {
  const std::vector<float> channels = read_channels();
  std::vector<float> alpha;
  for (std::size_t i = 3; i < channels.size(); i += 4) alpha.push_back(channels[i]);
  return alpha;
}

std::vector<float> Canvas::read_depth() const {
  return words_of<float>(app::read_texture(gpu_, depth_.texture.get(), sizeof(float)));
}

std::string name_of(DrawMode mode) {
  return std::array{"automatic", "raster", "compute"}.at(static_cast<std::size_t>(mode));
}

Image solid_image(Size size, std::array<std::uint8_t, 4> rgba) {
  Image image{.size = size};
  for (std::uint32_t i = 0; i < size.width * size.height; ++i) {
    image.rgba.insert(image.rgba.end(), rgba.begin(), rgba.end());
  }
  return image;
}

}  // namespace mote::test
