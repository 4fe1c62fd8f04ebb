#include "render/pipelines.hpp"

#include <algorithm>

#include "base/failure.hpp"
#include "base/shaders.hpp"
#include "wgsl/records.hpp"

namespace mote {
namespace {

RenderPipelines::Rasterisers rasterisers_for(const gpu::ShaderFactory& shaders, const RenderFeatures& features,
                                             bool is_opaque) {
  const RenderFeatures::Records& records = is_opaque ? features.opaque : features.blended;
  if (records.all.is_empty()) return {};
  const auto declarations = [&](const RecordFlags& flags) {
    Code code = record_flag_constants(flags, is_opaque);
    code.line("const OCCLUDES = {};", !is_opaque && features.has_occlusion);
    code.line("const HAS_SPLIT = {};", !is_opaque && features.has_transparent_surfaces);
    code.append(declare_materials(
        std::span(records.materials).first((flags.any & wgsl::MATERIAL) != 0 ? records.materials.size() : 0)));
    return code;
  };
  const char* tiles = is_opaque ? "render/raster/opaque_tiles.wgsl" : "render/raster/tiles.wgsl";
  const bool has_per_pixel = (records.all.any & wgsl::PER_PIXEL) != 0;
  return {records.prelit.is_empty() ? nullptr : shaders.kernel(tiles, declarations(records.prelit)),
          has_per_pixel ? shaders.nested("per_pixel").kernel(tiles, declarations(records.all)) : nullptr,
          shaders.raster("render/raster/hardware.wgsl", declarations(records.all))};
}

RenderPipelines::TriangleKernels triangle_kernels(const gpu::ShaderFactory& shaders, const RenderFeatures& features) {
  const auto kernel = [&](std::string_view path, const RenderFeatures::Records& records, bool is_opaque) {
    Code code = record_flag_constants(records.all, is_opaque);
    code.append(declare_materials(records.materials));
    return records.all.is_empty() ? nullptr : shaders.kernel(path, code);
  };
  RenderPipelines::TriangleKernels kernels{kernel("render/triangles/opaque.wgsl", features.opaque_triangles, true),
                                           kernel("render/triangles/blend.wgsl", features.blended_triangles, false)};
  if (features.has_transparent_surfaces && kernels.blend)
    kernels.peel = shaders.kernel("render/triangles/peel.wgsl", record_flag_constants(no_record_flags.of_triangles()));
  return kernels;
}

void add_record_shaders(RenderPipelines& pipelines, const gpu::ShaderFactory& shaders, const RenderFeatures& features) {
  const auto kernel = [&](std::string_view name) { return shaders.kernel(fmt::format("render/raster/{}.wgsl", name)); };
  pipelines.list = kernel("list");
  pipelines.plan_overflow = kernel("plan_overflow");
  pipelines.sort = std::make_shared<gpu::RadixSort>(shaders);
  pipelines.count_entries = shaders.kernel("render/raster/count_entries.wgsl", record_flag_constants(no_record_flags));
  pipelines.plan_bins = kernel("plan_bins");
  pipelines.write_entries = kernel("write_entries");
  pipelines.plan_tiles = kernel("plan_tiles");
  pipelines.join_jobs = kernel("join_jobs");
  pipelines.blended = rasterisers_for(shaders.nested("blended"), features, false);
  pipelines.opaque = rasterisers_for(shaders.nested("opaque"), features, true);
  pipelines.triangles = triangle_kernels(shaders.nested("triangles"), features);
}

RenderPipelines make_variant(const gpu::ShaderFactory& shaders, std::uint32_t flags, RenderPipelines pipelines) {
  pipelines.variants.clear();
  RenderFeatures& features = pipelines.features;
  for (RenderFeatures::Records* each : {&features.blended, &features.opaque}) {
    each->all.any |= flags;
    each->prelit.any |= flags;
  }
  features.additive_sprites.any |= flags & wgsl::FOGGED;
  pipelines.blended = rasterisers_for(shaders, features, false);
  pipelines.opaque = rasterisers_for(shaders, features, true);
  if ((flags & wgsl::BLURRED) != 0) {
    const auto kernel = [&](std::string_view name) { return shaders.kernel(fmt::format("render/lens/{}.wgsl", name)); };
    pipelines.blur = {kernel("prepare"), kernel("motion"),        kernel("downsample"),
                      kernel("defocus"), kernel("pick_surfaces"), kernel("dilate_surfaces")};
  }
  return pipelines;
}

/// In a browser, the fetch of these files counts as a pipeline that is compiling, and its failure as that pipeline's.
bool has_lens_files(gpu::Device& device) {
  const auto request = [] { return request_shader_file("render/lens/prepare.wgsl").has_value(); };
  if (request()) return true;
  device.check_pipeline("the lens's shaders", request);
  return false;
}

}  // namespace

void RenderFeatures::add(const Material& material) {
  has_splats |= material.splat != nullptr;
  has_transparent_surfaces |= material.surface && !material.is_opaque && !material.distorts;
  has_records |= material.expand != nullptr;
  Records own{.all = material.triangles > 0 ? material.flags.of_triangles() : material.flags};
  if (material.code) own.materials = {material.code};
  if (material.triangles > 0) (material.is_opaque ? opaque_triangles : blended_triangles).add(own);
  if (material.surface) return;
  has_occlusion |= material.occludes;
  if ((material.flags.all & wgsl::PER_PIXEL) == 0) own.prelit = material.flags.without_local_light();
  if (!material.is_opaque && !material.occludes && material.kind == Draw::Kind::billboard)
    additive_sprites.add(own.prelit);
  (material.is_opaque ? opaque : blended).add(own);
}

void RenderFeatures::Records::add(const Records& other) {
  all.add(other.all);
  prelit.add(other.prelit);
  for (const auto& code : other.materials) {
    const auto next = std::ranges::lower_bound(materials, code->id, {}, &MaterialCode::id);
    if (next == materials.end() || (*next)->id != code->id) materials.insert(next, code);
  }
}

void RenderFeatures::add(const RenderFeatures& other) {
  blended.add(other.blended);
  opaque.add(other.opaque);
  blended_triangles.add(other.blended_triangles);
  opaque_triangles.add(other.opaque_triangles);
  additive_sprites.add(other.additive_sprites);
  has_occlusion |= other.has_occlusion;
  has_records |= other.has_records;
  has_splats |= other.has_splats;
  has_transparent_surfaces |= other.has_transparent_surfaces;
}

bool is_blurred(const ViewDesc& desc) {
  const bool is_perspective = desc.clip_from_view[11] != 0;
  return (desc.lens.aperture > 0 && is_perspective) || desc.lens.shutter > 0;
}

std::uint32_t variant_flags(const ViewDesc& desc) {
  return (desc.fog.is_visible() ? wgsl::FOGGED : 0) | (is_blurred(desc) ? wgsl::BLURRED : 0);
}

const RenderPipelines* variant_for(gpu::Context& context, std::uint32_t flags, const RenderPipelines& pipelines,
                                   std::span<const Material* const> materials) {
  if (flags == 0) return &pipelines;
  if ((flags & wgsl::BLURRED) != 0 && !has_lens_files(context.device)) return nullptr;
  // Most calls find all of it compiled.
  std::shared_ptr<gpu::ShaderSet> set;
  const auto shaders = [&] {
    if (!set) set = std::make_shared<gpu::ShaderSet>(context.shaders);
    return gpu::ShaderFactory{*set, "renderer"};
  };
  std::shared_ptr<const RenderPipelines>& variant = pipelines.variants[flags];
  if (!variant) {
    auto made = std::make_shared<RenderPipelines>(make_variant(shaders(), flags, pipelines));
    made->variant_shaders = set;
    variant = std::move(made);
  }
  std::vector sets{variant->variant_shaders.get()};
  for (const Material* material : materials) {
    if ((flags & wgsl::BLURRED) == 0 || !material->can_be_blurred()) continue;
    if (!material->blurred.shaders) {
      material->add_blurred_shaders(shaders());
      material->blurred.shaders = set;
    }
    sets.push_back(material->blurred.shaders.get());
  }
  // A paused player must draw again once they are ready.
  if (set) set->compile(gpu::Threads::all_cores, context.device.compiling_token());
  for (const gpu::ShaderSet* each : sets) {
    if (each->is_pending()) return nullptr;
    if (!each->problems().empty()) throw Failure(each->problems());
  }
  return variant.get();
}

std::shared_ptr<const RenderPipelines> PipelineFactory::make(const gpu::ShaderFactory& shaders,
                                                             const RenderFeatures& features) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(made_, [](const auto& pipelines) { return pipelines.expired(); });
  RenderFeatures all = features;
  for (const auto& known : made_) {
    if (const auto other = known.lock()) all.add(other->own_features);
  }

  auto pipelines = std::make_shared<RenderPipelines>(
      RenderPipelines{.own_features = features, .generation = ++generations_, .features = all});
  if (all.has_records) add_record_shaders(*pipelines, shaders, all);
  if (all.has_splats) pipelines->resolve = shaders.kernel("render/raster/resolve_splats.wgsl");
  made_.push_back(pipelines);
  return pipelines;
}

}  // namespace mote
