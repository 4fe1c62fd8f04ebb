// The game's own renderer, which draws nothing but boxes.
#pragma once

#include <vector>

#include "host.hpp"

struct Box {
  mote::Vec3 center;
  mote::Vec3 size;
  mote::Vec4 color;  ///< Premultiplied. With an alpha below 1 it writes no depth.
};

class BoxRenderer {
public:
  BoxRenderer(WGPUDevice device, mote::TargetFormats formats) : queue_(wgpuDeviceGetQueue(device)) {
    // NOLINTNEXTLINE(misc-const-correctness): later versions of webgpu.h chain through pointers that are not const.
    WGPUShaderSourceWGSL source{.chain = {.sType = WGPUSType_ShaderSourceWGSL}, .code = text(wgsl)};
    const WGPUShaderModuleDescriptor module{.nextInChain = &source.chain};
    WGPUShaderModule shader = wgpuDeviceCreateShaderModule(device, &module);
    const WGPUBufferDescriptor buffer{.usage = WGPUBufferUsage_Storage | WGPUBufferUsage_CopyDst,
                                      .size = max_draws * sizeof(Draw)};
    draws_ = wgpuDeviceCreateBuffer(device, &buffer);

    const WGPUBlendComponent over{WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha};
    const WGPUBlendState blend{over, over};
    const WGPUColorTargetState color{.format = formats.color, .blend = &blend, .writeMask = WGPUColorWriteMask_All};
    const WGPUFragmentState fragment{
        .module = shader, .entryPoint = text("fragment"), .targetCount = 1, .targets = &color};
    for (const WGPUOptionalBool writes_depth : {WGPUOptionalBool_True, WGPUOptionalBool_False}) {
      const WGPUDepthStencilState depth{
          .format = formats.depth, .depthWriteEnabled = writes_depth, .depthCompare = WGPUCompareFunction_Less};
      const WGPURenderPipelineDescriptor descriptor{.vertex = {.module = shader, .entryPoint = text("vertex")},
                                                    .primitive = {.topology = WGPUPrimitiveTopology_TriangleList},
                                                    .depthStencil = &depth,
                                                    .multisample = {.count = 1, .mask = ~0U},
                                                    .fragment = &fragment};
      WGPURenderPipeline pipeline = wgpuDeviceCreateRenderPipeline(device, &descriptor);
      const WGPUBindGroupEntry entry{.buffer = draws_, .size = buffer.size};
      const WGPUBindGroupDescriptor group{
          .layout = wgpuRenderPipelineGetBindGroupLayout(pipeline, 0), .entryCount = 1, .entries = &entry};
      pipelines_.emplace_back(pipeline, wgpuDeviceCreateBindGroup(device, &group));
    }
  }

  void draw(WGPURenderPassEncoder pass, const mote::ViewDesc& view, const Box& box) {
    const auto padded = [](const mote::Vec3& v) { return mote::Vec4{v[0], v[1], v[2], 0}; };
    const Draw draw{view.view_from_world, view.clip_from_view, padded(box.center), padded(box.size), box.color};
    next_ = (next_ + 1) % max_draws;
    wgpuQueueWriteBuffer(queue_, draws_, next_ * sizeof(Draw), &draw, sizeof(Draw));
    const auto [x, y, size] = view.viewport.value_or(mote::Viewport{.size = view.size});
    const auto [pipeline, group] = pipelines_[box.color[3] < 1 ? 1 : 0];
    wgpuRenderPassEncoderSetViewport(pass, static_cast<float>(x), static_cast<float>(y), static_cast<float>(size.width),
                                     static_cast<float>(size.height), 0, 1);
    wgpuRenderPassEncoderSetPipeline(pass, pipeline);
    wgpuRenderPassEncoderSetBindGroup(pass, 0, group, 0, nullptr);
    wgpuRenderPassEncoderDraw(pass, 36, 1, 0, next_);
  }

private:
  struct Draw {
    mote::Mat4 view_from_world;
    mote::Mat4 clip_from_view;
    mote::Vec4 center;
    mote::Vec4 size;
    mote::Vec4 color;
  };

  static constexpr std::uint32_t max_draws = 64;  ///< In one submit.
  static constexpr std::string_view wgsl = R"(
    struct Draw { view_from_world: mat4x4f, clip_from_view: mat4x4f, center: vec3f, size: vec3f, color: vec4f }
    struct VertexOutput { @builtin(position) clip: vec4f, @location(0) color: vec4f }
    @group(0) @binding(0) var<storage> draws: array<Draw>;

    @vertex fn vertex(@builtin(vertex_index) i: u32, @builtin(instance_index) index: u32) -> VertexOutput {
      let draw = draws[index];
      let axis = i / 12;
      let bits = (vec3u(i / 6, 0x32u >> (i % 6), 0x2cu >> (i % 6)) & vec3u(1));
      let corner = vec3f(select(select(bits, bits.zxy, axis == 1), bits.yzx, axis == 2)) - 0.5;
      let view = draw.view_from_world * vec4f(draw.center + corner * draw.size, 1);
      let shade = select(select(0.5, 1.0, axis == 1), 0.75, axis == 2);
      return VertexOutput(draw.clip_from_view * view, vec4f(draw.color.rgb * shade, draw.color.a));
    }

    @fragment fn fragment(in: VertexOutput) -> @location(0) vec4f { return in.color; })";

  WGPUQueue queue_;
  WGPUBuffer draws_ = nullptr;
  std::vector<std::pair<WGPURenderPipeline, WGPUBindGroup>> pipelines_;
  std::uint32_t next_ = 0;
};
