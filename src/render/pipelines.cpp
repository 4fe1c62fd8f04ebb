#include "render/pipelines.hpp"

namespace mote {
namespace {

RenderPipelines::Rasterisers rasterisers_for(const gpu::ShaderFactory& shaders, const RenderFeatures& features,
                                             bool is_opaque) {
  const RecordFlags& flags = is_opaque ? features.opaque : features.blended;
  if (flags.is_empty()) return {};
  Code code = record_flag_constants(flags, is_opaque);
  code.line("const OCCLUDES = {};", !is_opaque && features.has_occlusion);
  code.line("const HAS_SPLIT = {};", !is_opaque && features.has_transparent_surfaces);
  return {shaders.kernel(is_opaque ? "render/raster/opaque_tiles.wgsl" : "render/raster/tiles.wgsl", code),
          shaders.raster("render/raster/hardware.wgsl", code)};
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
  pipelines.additive_sprites = features.additive_sprites;
}

}  // namespace

void RenderFeatures::add(const Material& material) {
  has_splats |= material.splat != nullptr;
  has_transparent_surfaces |= material.surface && !material.is_opaque;
  has_records |= material.expand != nullptr;
  if (material.surface) return;
  has_occlusion |= material.occludes;
  if (!material.is_opaque && !material.occludes && material.kind == Draw::Kind::billboard)
    additive_sprites.add(material.flags);
  (material.is_opaque ? opaque : blended).add(material.flags);
}

void RenderFeatures::add(const RenderFeatures& other) {
  blended.add(other.blended);
  opaque.add(other.opaque);
  additive_sprites.add(other.additive_sprites);
  has_occlusion |= other.has_occlusion;
  has_records |= other.has_records;
  has_splats |= other.has_splats;
  has_transparent_surfaces |= other.has_transparent_surfaces;
}

std::shared_ptr<const RenderPipelines> PipelineFactory::make(const gpu::ShaderFactory& shaders,
                                                             const RenderFeatures& features) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(made_, [](const auto& pipelines) { return pipelines.expired(); });
  RenderFeatures all = features;
  for (const auto& known : made_) {
    if (const auto other = known.lock()) all.add(other->own_features);
  }

  auto pipelines =
      std::make_shared<RenderPipelines>(RenderPipelines{.own_features = features, .generation = ++generations_});
  if (all.has_records) add_record_shaders(*pipelines, shaders, all);
  if (all.has_splats) pipelines->resolve = shaders.kernel("render/raster/resolve_splats.wgsl");
  made_.push_back(pipelines);
  return pipelines;
}

}  // namespace mote
