// Shaders and their pipelines. A shader has one bind group, whose layout is read from its own declarations.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gpu/device.hpp"

namespace mote::gpu {

class Shader {
public:
  Shader() = default;
  Shader(Device& device, std::string_view name, std::string_view wgsl, WGPUShaderStage stages);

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
};

/// A compute shader whose entry point is `main`.
class Kernel : public Shader {
public:
  Kernel() = default;
  Kernel(Device& device, std::string_view name, std::string_view wgsl);

  /// From a file of shaders/.
  Kernel(Device& device, std::string_view path);

  [[nodiscard]] WGPUComputePipeline pipeline() const { return pipeline_; }

private:
  ComputePipelineHandle pipeline_;
};

struct RasterState {
  enum class Output : std::uint8_t {
    replace,  ///< Writes colour and any depth.
    add,      ///< Adds to the colour where the depth test passes, leaving alpha and depth alone.
    overlay,  ///< The same, whatever the depth.
    sum,      ///< Adds to colour and alpha.
    over,     ///< Blends premultiplied colour and alpha over the target's, where the depth test passes.
    opaque,   ///< Writes colour and depth where the test passes, from the entry point `opaque_fragment`.
  };

  Output output = Output::replace;
  WGPUPrimitiveTopology topology = WGPUPrimitiveTopology_TriangleList;
  WGPUTextureFormat color = WGPUTextureFormat_RGBA16Float;  ///< Undefined for a depth-only pass.
  WGPUTextureFormat depth = WGPUTextureFormat_Undefined;
  std::uint32_t samples = 1;
  bool reversed_depth = false;

  bool operator==(const RasterState&) const = default;
};

/// A shader whose entry points are `vertex` and `fragment`.
class RasterShader : public Shader {
public:
  RasterShader() = default;
  RasterShader(Device& device, std::string_view name, std::string_view wgsl);

  /// From a file of shaders/.
  RasterShader(Device& device, std::string_view path);

  /// Created on first use, and cached.
  WGPURenderPipeline pipeline(const RasterState& state);

private:
  std::vector<std::pair<RasterState, RenderPipelineHandle>> pipelines_;
};

}  // namespace mote::gpu
