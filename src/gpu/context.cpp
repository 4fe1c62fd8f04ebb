#include "gpu/context.hpp"

#include <type_traits>

namespace mote::gpu {
namespace {

/// The struct has different names in different versions of webgpu.h.
template <class Descriptor>
using TimestampWrites = std::remove_cvref_t<decltype(*Descriptor::timestampWrites)>;

template <class Descriptor>
std::optional<TimestampWrites<Descriptor>> timestamp_writes(Timer& timer, WGPUCommandEncoder encoder,
                                                            PassLabel pass_label) {
  const std::optional<Timer::Slots> slots = timer.time(encoder, pass_label);
  if (!slots) return std::nullopt;
  return TimestampWrites<Descriptor>{
      .querySet = slots->queries, .beginningOfPassWriteIndex = slots->begin, .endOfPassWriteIndex = slots->end};
}

}  // namespace

ComputePass::ComputePass(Context& context, WGPUCommandEncoder encoder, PassLabel pass_label) {
  const auto writes = timestamp_writes<WGPUComputePassDescriptor>(context.timer, encoder, pass_label);
  const WGPUComputePassDescriptor descriptor{.label = label(pass_label.name),
                                             .timestampWrites = writes ? &*writes : nullptr};
  pass_ = ComputePassEncoderHandle(wgpuCommandEncoderBeginComputePass(encoder, &descriptor));
}

ComputePass::~ComputePass() { wgpuComputePassEncoderEnd(pass_); }

void ComputePass::set_kernel(const Kernel& kernel, const Bindings& bindings) {
  wgpuComputePassEncoderSetBindGroup(pass_, 0, kernel.bind(bindings), 0, nullptr);
  wgpuComputePassEncoderSetPipeline(pass_, kernel.pipeline());
}

void ComputePass::run(const Kernel& kernel, const Bindings& bindings, Workgroups workgroups) {
  set_kernel(kernel, bindings);
  wgpuComputePassEncoderDispatchWorkgroups(pass_, workgroups.x, workgroups.y, 1);
}

void ComputePass::run_indirect(const Kernel& kernel, const Bindings& bindings, WGPUBuffer arguments,
                               std::uint64_t offset) {
  set_kernel(kernel, bindings);
  wgpuComputePassEncoderDispatchWorkgroupsIndirect(pass_, arguments, offset);
}

RenderPass::RenderPass(Context& context, WGPUCommandEncoder encoder, PassLabel pass_label,
                       const Attachments& attachments) {
  const WGPURenderPassColorAttachment color{.view = attachments.color,
                                            .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                            .resolveTarget = attachments.resolved,
                                            .loadOp = attachments.keeps_color ? WGPULoadOp_Load : WGPULoadOp_Clear,
                                            .storeOp = WGPUStoreOp_Store};
  const WGPURenderPassDepthStencilAttachment depth{
      .view = attachments.depth,
      .depthLoadOp = attachments.keeps_depth ? WGPULoadOp_Load : WGPULoadOp_Clear,
      .depthStoreOp = WGPUStoreOp_Store,
      .depthClearValue = attachments.reversed_depth ? 0.0F : 1.0F};
  const auto writes = timestamp_writes<WGPURenderPassDescriptor>(context.timer, encoder, pass_label);
  const WGPURenderPassDescriptor descriptor{.label = label(pass_label.name),
                                            .colorAttachmentCount = attachments.color != nullptr ? 1U : 0U,
                                            .colorAttachments = &color,
                                            .depthStencilAttachment = attachments.depth != nullptr ? &depth : nullptr,
                                            .timestampWrites = writes ? &*writes : nullptr};
  pass_ = RenderPassEncoderHandle(wgpuCommandEncoderBeginRenderPass(encoder, &descriptor));
}

RenderPass::~RenderPass() { wgpuRenderPassEncoderEnd(pass_); }

DrawCall::DrawCall(RasterShader& shader, const RasterState& state, const Bindings& bindings, std::uint32_t vertices)
    : DrawCall(shader, state, bindings, nullptr, 0) {
  vertices_ = vertices;
}

DrawCall::DrawCall(RasterShader& shader, const RasterState& state, const Bindings& bindings, WGPUBuffer arguments,
                   std::uint64_t offset)
    : pipeline_(RenderPipelineHandle::share(shader.pipeline(state))),
      bind_group_(BindGroupHandle::share(shader.bind(bindings))),
      arguments_(BufferHandle::share(arguments)),
      offset_(offset) {}

void DrawCall::record(WGPURenderPassEncoder pass) const {
  wgpuRenderPassEncoderSetPipeline(pass, pipeline_);
  wgpuRenderPassEncoderSetBindGroup(pass, 0, bind_group_, 0, nullptr);
  if (arguments_ != nullptr) {
    wgpuRenderPassEncoderDrawIndirect(pass, arguments_, offset_);
  } else {
    wgpuRenderPassEncoderDraw(pass, vertices_, 1, 0, 0);
  }
}

}  // namespace mote::gpu
