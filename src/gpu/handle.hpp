// RAII handles to WebGPU's reference-counted objects.
#pragma once

#if __has_include(<webgpu/webgpu.h>)
#include <webgpu/webgpu.h>
#else
#include <webgpu.h>
#endif

#include <string_view>
#include <utility>

namespace mote::gpu {

template <class Raw, void (*AddRef)(Raw), void (*Release)(Raw)>
class Handle {
public:
  Handle() = default;

  /// Takes over the reference that a `Create` call returned.
  explicit Handle(Raw raw) : raw_(raw) {}

  /// Adds a reference to an object that is owned elsewhere.
  static Handle share(Raw raw) {
    if (raw != nullptr) AddRef(raw);
    return Handle(raw);
  }

  Handle(const Handle& other) : Handle(share(other.raw_)) {}
  Handle(Handle&& other) noexcept : raw_(std::exchange(other.raw_, nullptr)) {}

  Handle& operator=(Handle other) noexcept {
    std::swap(raw_, other.raw_);
    return *this;
  }

  ~Handle() {
    if (raw_ != nullptr) Release(raw_);
  }

  operator Raw() const { return raw_; }

private:
  Raw raw_ = nullptr;
};

#define MOTE_HANDLE(Name) using Name##Handle = Handle<WGPU##Name, wgpu##Name##AddRef, wgpu##Name##Release>
MOTE_HANDLE(BindGroup);
MOTE_HANDLE(BindGroupLayout);
MOTE_HANDLE(Buffer);
MOTE_HANDLE(ComputePassEncoder);
MOTE_HANDLE(ComputePipeline);
MOTE_HANDLE(Device);
MOTE_HANDLE(PipelineLayout);
MOTE_HANDLE(QuerySet);
MOTE_HANDLE(Queue);
MOTE_HANDLE(RenderPassEncoder);
MOTE_HANDLE(RenderPipeline);
MOTE_HANDLE(Sampler);
MOTE_HANDLE(ShaderModule);
MOTE_HANDLE(Texture);
MOTE_HANDLE(TextureView);
#undef MOTE_HANDLE

inline WGPUStringView label(std::string_view text) { return {.data = text.data(), .length = text.size()}; }

}  // namespace mote::gpu
