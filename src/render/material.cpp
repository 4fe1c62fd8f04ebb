#include "render/material.hpp"

namespace mote {
namespace {

Material::Liquid liquid_shaders(const gpu::ShaderFactory& shaders) {
  const auto smoothing = [&](std::string_view name, std::string_view axis) {
    Code code;
    code.line("const SMOOTHING_AXIS = vec2i({});", axis);
    return shaders.nested(name).kernel("render/liquid/smooth.wgsl", code);
  };
  return {smoothing("rows", "1, 0"),
          smoothing("columns", "0, 1"),
          shaders.kernel("render/liquid/tiles.wgsl", record_flag_constants(no_record_flags)),
          shaders.kernel("render/liquid/topmost.wgsl"),
          shaders.kernel("render/liquid/over_layer.wgsl"),
          shaders.raster("render/liquid/over.wgsl"),
          shaders.raster("render/liquid/over_depth.wgsl")};
}

void add_shaders(Material& material, const gpu::ShaderFactory& shaders, const Draw& draw, const Code& attributes) {
  switch (draw.kind) {
  case Draw::Kind::point:
    if (draw.blend == Draw::Blend::add) material.splat = shaders.kernel("render/geometry/points.wgsl", attributes);
    [[fallthrough]];
  case Draw::Kind::billboard:
    material.expand = shaders.kernel("render/geometry/billboards.wgsl", attributes);
    return;
  case Draw::Kind::liquid:
    material.surface = shaders.raster("render/liquid/splat.wgsl", attributes);
    material.expand = shaders.kernel("render/liquid/expand.wgsl", attributes);
    material.liquid = liquid_shaders(shaders);
    return;
  case Draw::Kind::ribbon:
    material.expand = shaders.kernel("render/geometry/ribbons.wgsl", attributes);
    break;
  case Draw::Kind::mesh:
    material.surface = shaders.raster("render/geometry/meshes.wgsl", attributes);
    break;
  case Draw::Kind::sheet:
    material.surface = shaders.raster("render/geometry/sheets.wgsl", attributes);
    material.sheet_nodes_kernel = shaders.kernel("render/geometry/sheet_nodes.wgsl", attributes);
    break;
  }
  const bool is_sorted = draw.kind == Draw::Kind::ribbon || draw.occludes();
  if (is_sorted) material.sort.emplace(shaders);
  // Meshes that are not sorted still need counting.
  if (is_sorted || draw.kind == Draw::Kind::mesh)
    material.keys = shaders.kernel("render/geometry/sort_keys.wgsl", attributes);
}

}  // namespace

Material make_material(const gpu::ShaderFactory& shaders, TextureAtlas& atlas, const Emitter& emitter, const Draw& draw,
                       const Code& attributes, bool raw_colors) {
  Material material{.kind = draw.kind,
                    .is_opaque = draw.blend == Draw::Blend::opaque,
                    .occludes = draw.occludes(),
                    .reads_depth = draw.has_soft_edges,
                    .order = draw.order,
                    .flags = record_flags_of(draw),
                    .sheet_nodes = emitter.topology ? emitter.topology->nodes() : 0,
                    .textures = atlas.add(emitter, draw, raw_colors)};
  add_shaders(material, shaders, draw, attributes);
  return material;
}

}  // namespace mote
