// Command recording: scoped compute and render passes, and deferred draw calls.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "base/math.hpp"
#include "gpu/shader_cache.hpp"
#include "gpu/source_buffers.hpp"
#include "gpu/stock_shaders.hpp"
#include "gpu/timer.hpp"
#include "gpu/transfers.hpp"
#include "gpu/uniforms.hpp"

namespace mote::gpu {

struct Context {
  Context(WGPUDevice host_device, std::uint64_t memory_limit, double nanoseconds_per_tick)
      : device(host_device, memory_limit),
        shaders(device),
        stock_shaders(device),
        transfers(device),
        sources(device),
        uniforms(device),
        timer(device, nanoseconds_per_tick),
        placeholder(device, "a placeholder", 256, storage_usage) {}

  void submitted() {
    transfers.submitted();
    sources.submitted();
    uniforms.submitted();
    timer.submitted();
  }

  Device device;
  ShaderCache shaders;
  StockShaders stock_shaders;
  Transfers transfers;
  SourceBuffers sources;
  Uniforms uniforms;
  Timer timer;
  Buffer placeholder;  ///< For a read-only binding that a shader declares but will not read.
};

struct Workgroups {
  std::uint32_t x = 1;
  std::uint32_t y = 1;
};

/// The dispatch size for a kernel with one invocation a pixel, in workgroups of 32 by 8.
inline Workgroups pixel_workgroups(Size size) { return {divide_up(size.width, 32), divide_up(size.height, 8)}; }

/// At least `count` workgroups, which may be more than one dimension allows.
inline Workgroups many_workgroups(std::uint32_t count) {
  constexpr std::uint32_t max_row = 32768;
  const std::uint32_t rows = std::max(divide_up(count, max_row), 1U);
  return {divide_up(count, rows), rows};
}

/// Ends when it goes out of scope.
class ComputePass {
public:
  ComputePass(Context& context, WGPUCommandEncoder encoder, PassLabel pass_label);
  ComputePass(const ComputePass&) = delete;
  ComputePass& operator=(const ComputePass&) = delete;
  ~ComputePass();

  void run(const Kernel& kernel, const Bindings& bindings, Workgroups workgroups);

  /// An indirect dispatch, whose arguments are at `offset`.
  void run_indirect(const Kernel& kernel, const Bindings& bindings, WGPUBuffer arguments, std::uint64_t offset = 0);

private:
  void set_kernel(const Kernel& kernel, const Bindings& bindings);

  ComputePassEncoderHandle pass_;
};

/// Ends when it goes out of scope. Attachments that it does not keep (load) are cleared: colour to zero, depth to the
/// far plane.
class RenderPass {
public:
  struct Attachments {
    WGPUTextureView color = nullptr;
    WGPUTextureView depth = nullptr;
    bool keeps_color = false;
    bool keeps_depth = false;
    bool reversed_depth = false;
    WGPUTextureView resolved = nullptr;  ///< The MSAA resolve target.
  };

  RenderPass(Context& context, WGPUCommandEncoder encoder, PassLabel pass_label, const Attachments& attachments);
  RenderPass(const RenderPass&) = delete;
  RenderPass& operator=(const RenderPass&) = delete;
  ~RenderPass();

  operator WGPURenderPassEncoder() const { return pass_; }

private:
  RenderPassEncoderHandle pass_;
};

/// A draw that holds references to all it needs, so that it can be built now and recorded later.
class DrawCall {
public:
  /// By default, a fullscreen triangle.
  DrawCall(RasterShader& shader, const RasterState& state, const Bindings& bindings, std::uint32_t vertices = 3);

  /// An indirect draw, whose arguments are at `offset`.
  DrawCall(RasterShader& shader, const RasterState& state, const Bindings& bindings, WGPUBuffer arguments,
           std::uint64_t offset);

  void record(WGPURenderPassEncoder pass) const;

private:
  RenderPipelineHandle pipeline_;
  BindGroupHandle bind_group_;
  BufferHandle arguments_;
  std::uint64_t offset_;
  std::uint32_t vertices_ = 0;
};

}  // namespace mote::gpu
