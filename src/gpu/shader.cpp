#include "gpu/shader.hpp"

#include <algorithm>

#include "base/failure.hpp"

namespace mote::gpu {
namespace {

WGPUBindGroupLayoutEntry layout_entry_for(std::string_view declaration, bool filtered) {
  const auto has = [&](std::string_view text) { return declaration.find(text) != std::string_view::npos; };
  if (has("var<uniform>")) return {.buffer = {.type = WGPUBufferBindingType_Uniform}};
  if (has("var<storage>")) return {.buffer = {.type = WGPUBufferBindingType_ReadOnlyStorage}};
  if (has("var<storage, read_write>")) return {.buffer = {.type = WGPUBufferBindingType_Storage}};
  if (has(": sampler")) return {.sampler = {.type = WGPUSamplerBindingType_Filtering}};
  WGPUTextureViewDimension dimension = has("_3d<") ? WGPUTextureViewDimension_3D : WGPUTextureViewDimension_2D;
  if (has("_array<")) dimension = WGPUTextureViewDimension_2DArray;
  if (has(": texture_storage_")) {
    WGPUTextureFormat format = WGPUTextureFormat_RGBA16Float;
    if (has("rgba32float")) format = WGPUTextureFormat_RGBA32Float;
    if (has("rgba32uint")) format = WGPUTextureFormat_RGBA32Uint;
    if (has("r32float")) format = WGPUTextureFormat_R32Float;
    if (has("rgba8unorm")) format = WGPUTextureFormat_RGBA8Unorm;
    return {
        .storageTexture = {.access = WGPUStorageTextureAccess_WriteOnly, .format = format, .viewDimension = dimension}};
  }
  const bool multisampled = has("_multisampled_");
  const bool unfilterable = !filtered || multisampled || has(": UnfilterableTexture");
  const WGPUTextureSampleType floats =
      unfilterable ? WGPUTextureSampleType_UnfilterableFloat : WGPUTextureSampleType_Float;
  return {.texture = {.sampleType = has("<u32>") ? WGPUTextureSampleType_Uint : floats,
                      .viewDimension = dimension,
                      .multisampled = multisampled ? 1U : 0U}};
}

using Output = RasterState::Output;

WGPUBlendState blend_of(Output output) {
  const WGPUBlendComponent blend{
      .operation = WGPUBlendOperation_Add,
      .srcFactor = WGPUBlendFactor_One,
      .dstFactor = output == Output::sum ? WGPUBlendFactor_One : WGPUBlendFactor_OneMinusSrcAlpha};
  return {blend, blend};
}

std::string_view fragment_entry_point(Output output) {
  if (output == Output::opaque) return "opaque_fragment";
  return output == Output::surface ? "surface_fragment" : "fragment";
}

WGPUCompareFunction depth_test_of(const RasterState& state) {
  if (state.output == Output::replace || state.output == Output::composite) return WGPUCompareFunction_Always;
  return state.reversed_depth ? WGPUCompareFunction_GreaterEqual : WGPUCompareFunction_LessEqual;
}

/// In order of binding number. Users' modules declare no bindings, but their comments could seem to, so the search
/// starts from the last declaration of binding 0.
std::vector<std::string_view> binding_declarations(std::string_view wgsl) {
  const auto marker = [](std::size_t binding) { return fmt::format("@group(0) @binding({}) ", binding); };
  wgsl.remove_prefix(std::min(wgsl.rfind(marker(0)), wgsl.size()));
  std::vector<std::string_view> found;
  for (std::size_t at = wgsl.find(marker(0)); at != std::string_view::npos; at = wgsl.find(marker(found.size())))
    found.push_back(wgsl.substr(at, wgsl.find(';', at) - at));
  return found;
}

std::string_view name_in(std::string_view declaration) {
  const std::string_view head = declaration.substr(0, declaration.find(':'));
  return head.substr(head.rfind(' ') + 1);
}

Resource kind_of(std::string_view declaration) {
  if (declaration.find(" var<") != std::string_view::npos) return BufferRange{};
  return declaration.ends_with(": sampler") ? Resource(WGPUSampler{}) : Resource(WGPUTextureView{});
}

}  // namespace

Shader::Shader(Device& device, std::string_view name, std::string_view wgsl, WGPUShaderStage stages)
    : device_(&device), name_(name), is_compute_(stages == WGPUShaderStage_Compute) {
  const std::vector<std::string_view> declarations = binding_declarations(wgsl);
  const bool filtered = std::ranges::count(declarations, Resource(WGPUSampler{}), kind_of) > 0;
  std::vector<WGPUBindGroupLayoutEntry> entries;
  for (const std::string_view declaration : declarations) {
    WGPUBindGroupLayoutEntry& entry = entries.emplace_back(layout_entry_for(declaration, filtered));
    entry.binding = static_cast<std::uint32_t>(slots_.size());
    entry.visibility = stages;
    slots_.push_back({std::string(name_in(declaration)), kind_of(declaration)});
  }
  const WGPUBindGroupLayoutDescriptor bindings{
      .label = label(name), .entryCount = entries.size(), .entries = entries.data()};
  group_layout_ = BindGroupLayoutHandle(wgpuDeviceCreateBindGroupLayout(device, &bindings));
  allocation_ = Allocation(device, group_layout_, 0);

  WGPUBindGroupLayout group = group_layout_;
  const WGPUPipelineLayoutDescriptor layout{
      .label = label(name), .bindGroupLayoutCount = 1, .bindGroupLayouts = &group};
  layout_ = PipelineLayoutHandle(wgpuDeviceCreatePipelineLayout(device, &layout));
}

void Shader::compile(std::string_view wgsl) {
  // NOLINTNEXTLINE(misc-const-correctness): later versions of webgpu.h chain through pointers that are not const.
  WGPUShaderSourceWGSL source{.chain = {.sType = WGPUSType_ShaderSourceWGSL}, .code = label(wgsl)};
  const WGPUShaderModuleDescriptor module{.nextInChain = &source.chain, .label = label(name_)};
  module_ = ShaderModuleHandle(wgpuDeviceCreateShaderModule(*device_, &module));
  if (!is_compute_) return;
  const WGPUComputePipelineDescriptor descriptor{
      .label = label(name_), .layout = layout_, .compute = {.module = module_, .entryPoint = label("main")}};
  compute_pipeline_ = ComputePipelineHandle(wgpuDeviceCreateComputePipeline(*device_, &descriptor));
}

WGPUBindGroup Shader::bind(const Bindings& bindings) const {
  std::vector<Resource> resources;
  resources.reserve(slots_.size());
  for (const auto& [name, kind] : slots_) {
    const Resource* resource = bindings.find(name);
    if (resource == nullptr || *resource == kind) fail("{} declares '{}', but nothing is bound to that", name_, name);
    if (resource->index() != kind.index()) fail("{} declares '{}' as another kind of resource", name_, name);
    resources.push_back(*resource);
  }
  return device_->bind(group_layout_, resources);
}

Kernel::Kernel(Uncompiled /*tag*/, Device& device, std::string_view name, std::string_view wgsl)
    : Shader(device, name, wgsl, WGPUShaderStage_Compute) {}

Kernel::Kernel(Device& device, std::string_view name, std::string_view wgsl) {
  device.check_pipeline(name, [&] {
    *this = Kernel(Uncompiled{}, device, name, wgsl);
    compile(wgsl);
  });
}

RasterShader::RasterShader(Uncompiled /*tag*/, Device& device, std::string_view name, std::string_view wgsl)
    : Shader(device, name, wgsl, WGPUShaderStage_Vertex | WGPUShaderStage_Fragment) {}

RasterShader::RasterShader(Device& device, std::string_view name, std::string_view wgsl) {
  device.check_pipeline(name, [&] {
    *this = RasterShader(Uncompiled{}, device, name, wgsl);
    compile(wgsl);
  });
}

WGPURenderPipeline RasterShader::pipeline(const RasterState& state) {
  const auto find = [&]() -> WGPURenderPipeline {
    const std::scoped_lock lock(*mutex_);
    const auto cached = std::ranges::find(pipelines_, state, [](const auto& entry) { return entry.first; });
    return cached != pipelines_.end() ? static_cast<WGPURenderPipeline>(cached->second) : nullptr;
  };
  if (WGPURenderPipeline known = find()) return known;

  const bool replaces =
      state.output != Output::sum && state.output != Output::over && state.output != Output::composite;
  const bool is_points = state.topology == WGPUPrimitiveTopology_PointList;
  const WGPUBlendState blend = blend_of(state.output);
  const WGPUColorTargetState target{
      .format = state.color,
      .blend = replaces ? nullptr : &blend,
      .writeMask = state.output == Output::depth ? WGPUColorWriteMask_None : WGPUColorWriteMask_All};
  const WGPUFragmentState fragment{.module = module_,
                                   .entryPoint = label(fragment_entry_point(state.output)),
                                   .targetCount = state.color == WGPUTextureFormat_Undefined ? 0U : 1U,
                                   .targets = &target};
  const WGPUStencilFaceState no_stencil{.compare = WGPUCompareFunction_Always,
                                        .failOp = WGPUStencilOperation_Keep,
                                        .depthFailOp = WGPUStencilOperation_Keep,
                                        .passOp = WGPUStencilOperation_Keep};
  // Slope-scaled depth bias. Under MSAA the scene's depth may be that of the pixel's centre in every sample, as it is
  // where a shader writes it. Half a pixel's slope keeps a decal just above such a surface from z-fighting.
  const bool is_biased = !replaces && state.samples > 1 && !is_points;
  const float slope_bias = state.reversed_depth ? 0.5F : -0.5F;
  const WGPUDepthStencilState depth{.format = state.depth,
                                    .depthWriteEnabled = replaces ? WGPUOptionalBool_True : WGPUOptionalBool_False,
                                    .depthCompare = depth_test_of(state),
                                    .stencilFront = no_stencil,
                                    .stencilBack = no_stencil,
                                    .depthBiasSlopeScale = is_biased ? slope_bias : 0};
  const WGPURenderPipelineDescriptor descriptor{
      .label = label(name_),
      .layout = layout_,
      .vertex = {.module = module_, .entryPoint = label(is_points ? "point_vertex" : "vertex")},
      .primitive = {.topology = state.topology, .frontFace = WGPUFrontFace_CCW, .cullMode = WGPUCullMode_None},
      .depthStencil = state.depth == WGPUTextureFormat_Undefined ? nullptr : &depth,
      .multisample = {.count = state.samples, .mask = ~0U},
      .fragment = &fragment};
  RenderPipelineHandle pipeline;
  device_->check_pipeline(fmt::format("{} for the target's colour format, depth format and samples", name_), [&] {
    pipeline = RenderPipelineHandle(wgpuDeviceCreateRenderPipeline(*device_, &descriptor));
  });
  const std::scoped_lock lock(*mutex_);
  return pipelines_.emplace_back(state, std::move(pipeline)).second;
}

}  // namespace mote::gpu
