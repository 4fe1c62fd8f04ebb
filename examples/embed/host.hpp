// What any WebGPU host has of its own: a device, attachments, passes and submits.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <mote/engine.hpp>

template <class T>
T take(mote::Result<T> result) {
  if (result) return *std::move(result);
  std::fputs(mote::to_string(result.problems()).c_str(), stderr);
  std::exit(1);
}

inline WGPUStringView text(std::string_view view) { return {view.data(), view.size()}; }

inline WGPUDevice request_device(WGPUInstance instance) {
  const auto keep = [](auto /*status*/, auto handle, WGPUStringView why, void* slot, void*) {
    if (handle == nullptr) take<int>(mote::Diagnostics{{.message = std::string(why.data, why.length)}});
    *static_cast<decltype(handle)*>(slot) = handle;
  };
  constexpr WGPUCallbackMode mode = WGPUCallbackMode_AllowProcessEvents;
  WGPUAdapter adapter = nullptr;
  wgpuInstanceRequestAdapter(instance, nullptr, {.mode = mode, .callback = keep, .userdata1 = &adapter});
  while (adapter == nullptr) wgpuInstanceProcessEvents(instance);
  WGPUDevice device = nullptr;
  wgpuAdapterRequestDevice(adapter, nullptr, {.mode = mode, .callback = keep, .userdata1 = &device});
  while (device == nullptr) wgpuInstanceProcessEvents(instance);
  return device;
}

inline WGPUTexture make_attachment(WGPUDevice device, mote::Size size, WGPUTextureFormat format,
                                   WGPUTextureUsage usage) {
  const WGPUTextureDescriptor texture{.usage = WGPUTextureUsage_RenderAttachment | usage,
                                      .dimension = WGPUTextureDimension_2D,
                                      .size = {size.width, size.height, 1},
                                      .format = format,
                                      .mipLevelCount = 1,
                                      .sampleCount = 1};
  return wgpuDeviceCreateTexture(device, &texture);
}

void record_pass(WGPUCommandEncoder encoder, WGPUTextureView color, WGPUTextureView depth, WGPULoadOp load,
                 const auto& draw) {
  const WGPURenderPassColorAttachment colors{
      .view = color, .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED, .loadOp = load, .storeOp = WGPUStoreOp_Store};
  const WGPURenderPassDepthStencilAttachment depths{
      .view = depth, .depthLoadOp = load, .depthStoreOp = WGPUStoreOp_Store, .depthClearValue = 1};
  const WGPURenderPassDescriptor descriptor{
      .colorAttachmentCount = 1, .colorAttachments = &colors, .depthStencilAttachment = &depths};
  WGPURenderPassEncoder pass = wgpuCommandEncoderBeginRenderPass(encoder, &descriptor);
  draw(pass);
  wgpuRenderPassEncoderEnd(pass);
  wgpuRenderPassEncoderRelease(pass);
}

void submit(WGPUDevice device, const auto& record) {
  WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, nullptr);
  record(encoder);
  WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, nullptr);
  WGPUQueue queue = wgpuDeviceGetQueue(device);
  wgpuQueueSubmit(queue, 1, &commands);
  wgpuQueueRelease(queue);
  wgpuCommandBufferRelease(commands);
  wgpuCommandEncoderRelease(encoder);
}

inline void save(WGPUInstance instance, WGPUDevice device, WGPUTexture texture, const char* path) {
  const mote::Size size{wgpuTextureGetWidth(texture), wgpuTextureGetHeight(texture)};
  const WGPUBufferDescriptor buffer{.usage = WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst,
                                    .size = std::uint64_t{4} * size.width * size.height};
  const WGPUTexelCopyTextureInfo from{.texture = texture, .aspect = WGPUTextureAspect_All};
  const WGPUTexelCopyBufferInfo to{{0, 4 * size.width, size.height}, wgpuDeviceCreateBuffer(device, &buffer)};
  const WGPUExtent3D extent{size.width, size.height, 1};
  submit(device,
         [&](WGPUCommandEncoder encoder) { wgpuCommandEncoderCopyTextureToBuffer(encoder, &from, &to, &extent); });
  bool is_mapped = false;
  const auto note = [](WGPUMapAsyncStatus, WGPUStringView, void* flag, void*) { *static_cast<bool*>(flag) = true; };
  wgpuBufferMapAsync(to.buffer, WGPUMapMode_Read, 0, buffer.size,
                     {.mode = WGPUCallbackMode_AllowProcessEvents, .callback = note, .userdata1 = &is_mapped});
  while (!is_mapped) wgpuInstanceProcessEvents(instance);
  const auto* rgba = static_cast<const char*>(wgpuBufferGetConstMappedRange(to.buffer, 0, buffer.size));
  std::ofstream file(path, std::ios::binary);
  file << "P6 " << size.width << ' ' << size.height << " 255\n";
  for (std::uint64_t at = 0; at < buffer.size; at += 4) file.write(rgba + at, 3);
}
