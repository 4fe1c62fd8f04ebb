#include "render/material.hpp"

#include "compile/render_attributes.hpp"
#include "compile/textures.hpp"
#include "render/sprite_layers.hpp"

namespace mote {
namespace {

WGPUSampler sampler_for(const gpu::Device& device, Wrap wrap) {
  if (wrap == Wrap::none) return device.bilinear_sampler();
  return wrap == Wrap::u ? device.u_wrapping_sampler() : device.wrapping_sampler();
}

std::string_view raster_shader_path(const Draw& draw) {
  if (draw.is_plain()) return "render/hardware.wgsl";
  if (draw.kind == Draw::Kind::ribbon) return "render/ribbons.wgsl";
  if (draw.kind == Draw::Kind::sheet) return "render/sheets.wgsl";
  if (draw.kind == Draw::Kind::liquid) return "render/liquid/splat.wgsl";
  return draw.kind == Draw::Kind::mesh ? "render/meshes.wgsl" : "render/quads.wgsl";
}

Material::Liquid liquid_shaders(const gpu::ShaderFactory& shaders) {
  const auto smoothing = [&](std::string_view name, std::string_view axis) {
    Code code;
    code.line("const SMOOTHING_AXIS = vec2i({});", axis);
    return shaders.nested(name).kernel("render/liquid/smooth.wgsl", code);
  };
  return {smoothing("rows", "1, 0"), smoothing("columns", "0, 1"), shaders.raster("render/liquid/over.wgsl"),
          shaders.raster("render/liquid/over_depth.wgsl")};
}

void add_textures(Material& material, gpu::Device& device, TextureCache& textures, const Draw& draw, bool raw_colors) {
  TextureCache::Key images{.frames = draw.frames, .raw = raw_colors};
  for (const auto& image : draw.textures) images.assets.push_back({.kind = Asset::Kind::image, .image = image});
  material.layers = textures.get(images, draw.where, [&] { return make_sprite_layers(device, draw, raw_colors); });
  material.alpha_moments = material.layers;
  if (draw.blend != Draw::Blend::opaque || draw.textures.empty()) return;
  images.is_alpha_moments = true;
  material.alpha_moments =
      textures.get(std::move(images), draw.where, [&] { return make_alpha_moments(device, draw); });
}

}  // namespace

Material make_material(gpu::Device& device, const gpu::ShaderFactory& shaders, TextureCache& textures,
                       const Emitter& emitter, const Draw& draw, const Code& attributes, bool raw_colors) {
  Material material{.kind = draw.kind,
                    .blend = draw.blend,
                    .is_plain = draw.is_plain(),
                    .is_sorted = draw.is_sorted(),
                    .has_soft_edges = draw.has_soft_edges,
                    .sheet_nodes = emitter.topology ? emitter.topology->nodes() : 0,
                    .sampler = sampler_for(device, wrap_of(emitter, draw))};
  add_textures(material, device, textures, draw, raw_colors);
  material.hardware = shaders.raster(raster_shader_path(draw), attributes);
  if (draw.is_plain() && draw.kind == Draw::Kind::point) {
    material.points = shaders.kernel("render/points.wgsl", attributes);
  } else if (draw.is_plain()) {
    material.bin = shaders.kernel("render/bin.wgsl", attributes);
    material.tiles = shaders.kernel("render/tiles.wgsl", sprite_shape_constants(emitter, draw));
    material.wide = shaders.kernel("render/wide_sprite.wgsl", attributes);
  } else if (draw.kind == Draw::Kind::billboard && draw.blend == Draw::Blend::add) {
    material.bin = shaders.kernel("render/bin_quads.wgsl", attributes);
    material.wide = shaders.kernel("render/wide_quad.wgsl", attributes);
  }
  if (draw.kind == Draw::Kind::sheet)
    material.sheet_nodes_kernel = shaders.kernel("render/sheet_nodes.wgsl", attributes);
  if (draw.kind == Draw::Kind::liquid) material.liquid = liquid_shaders(shaders);
  const bool is_ordered = draw.is_sorted() || draw.kind == Draw::Kind::ribbon;
  if (is_ordered || draw.kind == Draw::Kind::mesh) material.keys = shaders.kernel("render/sort_keys.wgsl", attributes);
  if (is_ordered) material.sort.emplace(shaders);
  return material;
}

}  // namespace mote
