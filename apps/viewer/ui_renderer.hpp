#pragma once

#include <imgui.h>

#include <map>
#include <span>

#include "common/gpu.hpp"

namespace mote::viewer {

/// Draws Dear ImGui's output with WebGPU.
class UiRenderer {
public:
  UiRenderer(app::Gpu& gpu, WGPUTextureFormat format);

  /// For ImGui::Image. It lasts as long as this object.
  ImTextureID add_image(Size size, const void* rgba);
  void remove_image(ImTextureID id) { textures_.erase(id); }

  /// Draws over the existing contents of `target`.
  void draw(const ImDrawData& data, WGPUTextureView target, Size size);

private:
  struct Texture {
    app::Owned<WGPUTexture> texture;
    app::Owned<WGPUBindGroup> bindings;
  };

  void write(ImTextureID id, Size size, const void* rgba);
  void update(ImTextureData& texture);
  void fill(app::Owned<WGPUBuffer>& buffer, WGPUBufferUsage usage, std::span<const std::byte> bytes);
  void record(WGPURenderPassEncoder pass, const ImDrawData& data, Size size) const;

  app::Gpu& gpu_;
  app::Owned<WGPURenderPipeline> pipeline_{nullptr, wgpuRenderPipelineRelease};
  app::Owned<WGPUSampler> sampler_{nullptr, wgpuSamplerRelease};
  app::Owned<WGPUBuffer> vertices_{nullptr, wgpuBufferRelease};
  app::Owned<WGPUBuffer> indices_{nullptr, wgpuBufferRelease};
  std::map<ImTextureID, Texture> textures_;
  ImTextureID last_id_ = 0;
};

}  // namespace mote::viewer
