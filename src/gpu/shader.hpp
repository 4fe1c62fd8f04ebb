// Shaders and their pipelines. A shader has one bind group, whose layout is read from its own declarations.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gpu/device.hpp"

namespace mote::gpu {

/// Tags a constructor that makes only the layouts, and leaves `compile` to the caller.
struct Uncompiled {};

class Shader {
public:
  Shader() = default;

  /// Makes only the layouts.
  Shader(Device& device, std::string_view name, std::string_view wgsl, WGPUShaderStage stages);

  /// Makes the module, and a compute shader's pipeline. It uses nothing but WebGPU, so several can run at once.
  void compile(std::string_view wgsl);

  /// Fails, naming the binding, if the shader declares one that is missing or of another kind.
  [[nodiscard]] WGPUBindGroup bind(const Bindings& bindings) const;

protected:
  struct Slot {
    std::string name;
    Resource kind;  ///< A null handle of the type that it takes.
  };

  Device* device_ = nullptr;
  std::string name_;
  Allocation allocation_;
  ShaderModuleHandle module_;
  std::vector<Slot> slots_;
  BindGroupLayoutHandle group_layout_;
  PipelineLayoutHandle layout_;
  bool is_compute_ = false;
  ComputePipelineHandle compute_pipeline_;
};

/// A compute shader whose entry point is `main`.
class Kernel : public Shader {
public:
  Kernel() = default;
  Kernel(Uncompiled tag, Device& device, std::string_view name, std::string_view wgsl);
  Kernel(Device& device, std::string_view name, std::string_view wgsl);

  [[nodiscard]] WGPUComputePipeline pipeline() const { return compute_pipeline_; }
};

struct RasterState {
  enum class Output : std::uint8_t {
    replace,    ///< Writes colour and any depth.
    sum,        ///< Adds to colour and alpha.
    over,       ///< Blends premultiplied colour and alpha over the target's, where the depth test passes.
    composite,  ///< The same, whatever the depth.
    opaque,     ///< Writes colour and depth where the test passes, from the entry point `opaque_fragment`.
    surface,    ///< The same from `surface_fragment`.
    depth,      ///< Writes only depth, where the test passes.
  };

  Output output = Output::replace;
  WGPUPrimitiveTopology topology = WGPUPrimitiveTopology_TriangleList;
  WGPUTextureFormat color = WGPUTextureFormat_RGBA16Float;  ///< Undefined for a depth-only pass.
  WGPUTextureFormat depth = WGPUTextureFormat_Undefined;
  std::uint32_t samples = 1;
  bool reversed_depth = false;

  bool operator==(const RasterState&) const = default;
};

/// A shader whose entry points are `vertex`, or `point_vertex` for a point list, and `fragment`.
class RasterShader : public Shader {
public:
  RasterShader() = default;
  RasterShader(Uncompiled tag, Device& device, std::string_view name, std::string_view wgsl);
  RasterShader(Device& device, std::string_view name, std::string_view wgsl);

  /// Created on first use, on any thread, and cached.
  WGPURenderPipeline pipeline(const RasterState& state);

private:
  std::unique_ptr<std::mutex> mutex_ = std::make_unique<std::mutex>();
  std::vector<std::pair<RasterState, RenderPipelineHandle>> pipelines_;
};

}  // namespace mote::gpu
