#include "viewer/ui_renderer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>

#include "viewer/resources.hpp"

namespace mote::viewer {
namespace {

WGPUStringView view_of(std::string_view text) { return {text.data(), text.size()}; }

}  // namespace

UiRenderer::UiRenderer(app::Gpu& gpu, WGPUTextureFormat format) : gpu_(gpu) {
  const WGPUShaderSourceWGSL source{.chain = {.sType = WGPUSType_ShaderSourceWGSL},
                                    .code = view_of(resources().at("ui.wgsl"))};
  const WGPUShaderModuleDescriptor shader{.nextInChain = &source.chain};
  const app::Owned<WGPUShaderModule> module(wgpuDeviceCreateShaderModule(gpu.device(), &shader),
                                            wgpuShaderModuleRelease);
  const std::array<WGPUVertexAttribute, 3> attributes{{{WGPUVertexFormat_Float32x2, offsetof(ImDrawVert, pos), 0},
                                                       {WGPUVertexFormat_Float32x2, offsetof(ImDrawVert, uv), 1},
                                                       {WGPUVertexFormat_Unorm8x4, offsetof(ImDrawVert, col), 2}}};
  const WGPUVertexBufferLayout layout{.stepMode = WGPUVertexStepMode_Vertex,
                                      .arrayStride = sizeof(ImDrawVert),
                                      .attributeCount = attributes.size(),
                                      .attributes = attributes.data()};
  const WGPUBlendState over{
      .color = {WGPUBlendOperation_Add, WGPUBlendFactor_SrcAlpha, WGPUBlendFactor_OneMinusSrcAlpha},
      .alpha = {WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha}};
  const WGPUColorTargetState target{.format = format, .blend = &over, .writeMask = WGPUColorWriteMask_All};
  const WGPUFragmentState fragment{
      .module = module.get(), .entryPoint = view_of("fragment"), .targetCount = 1, .targets = &target};
  const WGPURenderPipelineDescriptor pipeline{
      .vertex = {.module = module.get(), .entryPoint = view_of("vertex"), .bufferCount = 1, .buffers = &layout},
      .primitive = {.topology = WGPUPrimitiveTopology_TriangleList},
      .multisample = {.count = 1, .mask = ~0U},
      .fragment = &fragment};
  pipeline_.reset(wgpuDeviceCreateRenderPipeline(gpu.device(), &pipeline));
  const WGPUSamplerDescriptor bilinear{
      .magFilter = WGPUFilterMode_Linear, .minFilter = WGPUFilterMode_Linear, .maxAnisotropy = 1};
  sampler_.reset(wgpuDeviceCreateSampler(gpu.device(), &bilinear));
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset | ImGuiBackendFlags_RendererHasTextures;
}

ImTextureID UiRenderer::add_image(Size size, const void* rgba) {
  const WGPUTextureDescriptor descriptor{.usage = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst,
                                         .dimension = WGPUTextureDimension_2D,
                                         .size = {size.width, size.height, 1},
                                         .format = WGPUTextureFormat_RGBA8Unorm,
                                         .mipLevelCount = 1,
                                         .sampleCount = 1};
  app::Owned<WGPUTexture> texture(wgpuDeviceCreateTexture(gpu_.device(), &descriptor), wgpuTextureRelease);
  const app::Owned<WGPUTextureView> view(wgpuTextureCreateView(texture.get(), nullptr), wgpuTextureViewRelease);
  const app::Owned<WGPUBindGroupLayout> layout(wgpuRenderPipelineGetBindGroupLayout(pipeline_.get(), 0),
                                               wgpuBindGroupLayoutRelease);
  const std::array<WGPUBindGroupEntry, 2> entries{
      {{.binding = 0, .textureView = view.get()}, {.binding = 1, .sampler = sampler_.get()}}};
  const WGPUBindGroupDescriptor group{.layout = layout.get(), .entryCount = entries.size(), .entries = entries.data()};
  textures_.emplace(++last_id_, Texture{std::move(texture),
                                        {wgpuDeviceCreateBindGroup(gpu_.device(), &group), wgpuBindGroupRelease}});
  write(last_id_, size, rgba);
  return last_id_;
}

void UiRenderer::write(ImTextureID id, Size size, const void* rgba) {
  const WGPUTexelCopyTextureInfo destination{.texture = textures_.at(id).texture.get(),
                                             .aspect = WGPUTextureAspect_All};
  const WGPUTexelCopyBufferLayout layout{.bytesPerRow = 4 * size.width, .rowsPerImage = size.height};
  const WGPUExtent3D extent{size.width, size.height, 1};
  wgpuQueueWriteTexture(gpu_.queue(), &destination, rgba, std::size_t{layout.bytesPerRow} * size.height, &layout,
                        &extent);
}

void UiRenderer::update(ImTextureData& texture) {
  const Size size{static_cast<std::uint32_t>(texture.Width), static_cast<std::uint32_t>(texture.Height)};
  if (texture.Status == ImTextureStatus_WantCreate) {
    texture.SetTexID(add_image(size, texture.GetPixels()));
    texture.SetStatus(ImTextureStatus_OK);
  } else if (texture.Status == ImTextureStatus_WantUpdates) {
    write(texture.TexID, size, texture.GetPixels());
    texture.SetStatus(ImTextureStatus_OK);
  } else if (texture.Status == ImTextureStatus_WantDestroy && texture.UnusedFrames > 0) {
    textures_.erase(texture.TexID);
    texture.SetTexID(ImTextureID_Invalid);
    texture.SetStatus(ImTextureStatus_Destroyed);
  }
}

void UiRenderer::fill(app::Owned<WGPUBuffer>& buffer, WGPUBufferUsage usage, std::span<const std::byte> bytes) {
  if (!buffer || wgpuBufferGetSize(buffer.get()) < bytes.size()) {
    const WGPUBufferDescriptor descriptor{.usage = usage | WGPUBufferUsage_CopyDst,
                                          .size = std::bit_ceil(bytes.size())};
    buffer.reset(wgpuDeviceCreateBuffer(gpu_.device(), &descriptor));
  }
  wgpuQueueWriteBuffer(gpu_.queue(), buffer.get(), 0, bytes.data(), bytes.size());
}

void UiRenderer::draw(const ImDrawData& data, WGPUTextureView target, Size size) {
  for (ImTextureData* texture : *data.Textures) update(*texture);
  if (data.TotalIdxCount == 0) return;
  std::vector<ImDrawVert> vertices;
  std::vector<std::uint32_t> indices;
  for (const ImDrawList* list : data.CmdLists) {
    vertices.insert(vertices.end(), list->VtxBuffer.begin(), list->VtxBuffer.end());
    indices.insert(indices.end(), list->IdxBuffer.begin(), list->IdxBuffer.end());
  }
  for (ImDrawVert& vertex : vertices)
    vertex.pos = {(2 * vertex.pos.x / data.DisplaySize.x) - 1, 1 - (2 * vertex.pos.y / data.DisplaySize.y)};
  fill(vertices_, WGPUBufferUsage_Vertex, std::as_bytes(std::span(vertices)));
  fill(indices_, WGPUBufferUsage_Index, std::as_bytes(std::span(indices)));

  gpu_.submit([&](WGPUCommandEncoder encoder) {
    const WGPURenderPassColorAttachment color{.view = target,
                                              .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                              .loadOp = WGPULoadOp_Load,
                                              .storeOp = WGPUStoreOp_Store};
    const WGPURenderPassDescriptor descriptor{.colorAttachmentCount = 1, .colorAttachments = &color};
    const app::Owned<WGPURenderPassEncoder> pass(wgpuCommandEncoderBeginRenderPass(encoder, &descriptor),
                                                 wgpuRenderPassEncoderRelease);
    record(pass.get(), data, size);
    wgpuRenderPassEncoderEnd(pass.get());
  });
}

void UiRenderer::record(WGPURenderPassEncoder pass, const ImDrawData& data, Size size) const {
  const auto pixel = [](float place, float scale, std::uint32_t side) {
    return static_cast<std::uint32_t>(std::clamp(place * scale, 0.0F, static_cast<float>(side)));
  };
  wgpuRenderPassEncoderSetPipeline(pass, pipeline_.get());
  wgpuRenderPassEncoderSetVertexBuffer(pass, 0, vertices_.get(), 0, WGPU_WHOLE_SIZE);
  wgpuRenderPassEncoderSetIndexBuffer(pass, indices_.get(), WGPUIndexFormat_Uint32, 0, WGPU_WHOLE_SIZE);
  std::uint32_t first_vertex = 0;
  std::uint32_t first_index = 0;
  for (const ImDrawList* list : data.CmdLists) {
    for (const ImDrawCmd& command : list->CmdBuffer) {
      const std::uint32_t left = pixel(command.ClipRect.x, data.FramebufferScale.x, size.width);
      const std::uint32_t top = pixel(command.ClipRect.y, data.FramebufferScale.y, size.height);
      const std::uint32_t right = pixel(command.ClipRect.z, data.FramebufferScale.x, size.width);
      const std::uint32_t bottom = pixel(command.ClipRect.w, data.FramebufferScale.y, size.height);
      if (right <= left || bottom <= top || command.ElemCount == 0) continue;
      wgpuRenderPassEncoderSetScissorRect(pass, left, top, right - left, bottom - top);
      wgpuRenderPassEncoderSetBindGroup(pass, 0, textures_.at(command.GetTexID()).bindings.get(), 0, nullptr);
      wgpuRenderPassEncoderDrawIndexed(pass, command.ElemCount, 1, first_index + command.IdxOffset,
                                       static_cast<std::int32_t>(first_vertex + command.VtxOffset), 0);
    }
    first_vertex += list->VtxBuffer.Size;
    first_index += list->IdxBuffer.Size;
  }
}

}  // namespace mote::viewer
