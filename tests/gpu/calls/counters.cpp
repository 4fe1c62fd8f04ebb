#include "calls/counters.hpp"

#if __has_include(<webgpu/wgpu.h>)
#include <webgpu/wgpu.h>
#else
#include <wgpu.h>
#endif

namespace {

mote::test::Calls calls;

void created(const char* function, std::int64_t references = 0) {
  ++calls.creations[function];
  calls.references += references;
}

}  // namespace

mote::test::Calls mote::test::calls_during(const std::function<void()>& action) {
  calls = {};
  action();
  return calls;
}

// The linker gives these names their meaning. CMakeLists.txt reads the functions to wrap from the lines below.
// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses, readability-identifier-naming)
#define COUNT(function, parameters, arguments, note)                           \
  extern "C" decltype(function) __real_##function;                             \
  extern "C" auto __wrap_##function parameters->decltype(function arguments) { \
    [[maybe_unused]] const char* const name = #function;                       \
    note;                                                                      \
    return __real_##function arguments;                                        \
  }

// clang-format off
COUNT(wgpuDeviceCreateBuffer, (WGPUDevice a, const WGPUBufferDescriptor* b), (a, b), created(name, 1))
COUNT(wgpuDeviceCreateTexture, (WGPUDevice a, const WGPUTextureDescriptor* b), (a, b), created(name, 1))
COUNT(wgpuTextureCreateView, (WGPUTexture a, const WGPUTextureViewDescriptor* b), (a, b), created(name))
COUNT(wgpuDeviceCreateSampler, (WGPUDevice a, const WGPUSamplerDescriptor* b), (a, b), created(name))
COUNT(wgpuDeviceCreateQuerySet, (WGPUDevice a, const WGPUQuerySetDescriptor* b), (a, b), created(name))
COUNT(wgpuDeviceCreateBindGroup, (WGPUDevice a, const WGPUBindGroupDescriptor* b), (a, b), created(name))
COUNT(wgpuDeviceCreateShaderModule, (WGPUDevice a, const WGPUShaderModuleDescriptor* b), (a, b), created(name))
COUNT(wgpuDeviceCreateComputePipeline, (WGPUDevice a, const WGPUComputePipelineDescriptor* b), (a, b), created(name))
COUNT(wgpuDeviceCreateRenderPipeline, (WGPUDevice a, const WGPURenderPipelineDescriptor* b), (a, b), created(name))

COUNT(wgpuBufferAddRef, (WGPUBuffer a), (a), ++calls.references)
COUNT(wgpuBufferRelease, (WGPUBuffer a), (a), --calls.references)
COUNT(wgpuTextureAddRef, (WGPUTexture a), (a), ++calls.references)
COUNT(wgpuTextureRelease, (WGPUTexture a), (a), --calls.references)

COUNT(wgpuQueueWriteBuffer, (WGPUQueue a, WGPUBuffer b, uint64_t c, const void* d, size_t bytes),
      (a, b, c, d, bytes), calls.uploaded_bytes += bytes)
COUNT(wgpuQueueWriteTexture, (WGPUQueue a, const WGPUTexelCopyTextureInfo* b, const void* c, size_t bytes,
                              const WGPUTexelCopyBufferLayout* d, const WGPUExtent3D* e),
      (a, b, c, bytes, d, e), calls.uploaded_bytes += bytes)

COUNT(wgpuDevicePoll, (WGPUDevice a, WGPUBool b, const WGPUSubmissionIndex* c), (a, b, c), ++calls.waits[name])
COUNT(wgpuInstanceProcessEvents, (WGPUInstance a), (a), ++calls.waits[name])
COUNT(wgpuInstanceWaitAny, (WGPUInstance a, size_t b, WGPUFutureWaitInfo* c, uint64_t d), (a, b, c, d),
      ++calls.waits[name])
COUNT(wgpuQueueOnSubmittedWorkDone, (WGPUQueue a, WGPUQueueWorkDoneCallbackInfo b), (a, b), ++calls.waits[name])
COUNT(wgpuBufferMapAsync, (WGPUBuffer a, WGPUMapMode b, size_t c, size_t d, WGPUBufferMapCallbackInfo e),
      (a, b, c, d, e), ++calls.waits[name])
COUNT(wgpuQueueSubmit, (WGPUQueue a, size_t b, const WGPUCommandBuffer* c), (a, b, c), ++calls.waits[name])

COUNT(wgpuComputePassEncoderDispatchWorkgroups, (WGPUComputePassEncoder a, uint32_t x, uint32_t y, uint32_t z),
      (a, x, y, z), ++calls.work[name])
COUNT(wgpuComputePassEncoderDispatchWorkgroupsIndirect, (WGPUComputePassEncoder a, WGPUBuffer b, uint64_t c),
      (a, b, c), ++calls.work[name])
COUNT(wgpuRenderPassEncoderDraw, (WGPURenderPassEncoder a, uint32_t b, uint32_t c, uint32_t d, uint32_t e),
      (a, b, c, d, e), ++calls.work[name])
COUNT(wgpuRenderPassEncoderDrawIndirect, (WGPURenderPassEncoder a, WGPUBuffer b, uint64_t c), (a, b, c),
      ++calls.work[name])
// clang-format on
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses, readability-identifier-naming)
