#include "render/material.hpp"

#include "compile/render_attributes.hpp"
#include "wgsl/records.hpp"

namespace mote {
namespace {

Code joined(Code first, const Code& second) {
  first.append(second);
  return first;
}

const char* expand_file(Draw::Kind kind) {
  return kind == Draw::Kind::ribbon ? "render/geometry/ribbons.wgsl" : "render/geometry/billboards.wgsl";
}

Material::Liquid liquid_shaders(const gpu::ShaderFactory& shaders, float refraction) {
  const auto smoothing = [&](std::string_view name, std::string_view axis) {
    Code code;
    code.line("const SMOOTHING_AXIS = vec2i({});", axis);
    return shaders.nested(name).kernel("render/liquid/smooth.wgsl", code);
  };
  return {smoothing("rows", "1, 0"),
          smoothing("columns", "0, 1"),
          shaders.kernel("render/liquid/tiles.wgsl", record_flag_constants({.any = wgsl::BLURRED, .all = 0})),
          shaders.kernel("render/liquid/topmost.wgsl"),
          shaders.kernel("render/liquid/over_layer.wgsl"),
          shaders.raster("render/liquid/over.wgsl"),
          shaders.raster("render/liquid/over_depth.wgsl"),
          refraction > 0 ? shaders.kernel("render/liquid/refract.wgsl") : nullptr,
          refraction};
}

/// For a shader that runs the draw's material itself.
Code with_own_material(const Code& attributes, const Material& material) {
  return joined(attributes, declare_materials(std::span(&material.code, material.code ? 1 : 0)));
}

void add_lighting_shaders(Material& material, const gpu::ShaderFactory& shaders, const Draw& draw,
                          const Code& attributes) {
  const auto own = [&](std::string_view path) { return shaders.kernel(path, with_own_material(attributes, material)); };
  if (draw.casts_shadow) {
    material.shadows = {own("render/lighting/shadow_bounds.wgsl"), shaders.kernel("render/lighting/fit_shadows.wgsl"),
                        own("render/lighting/cast_shadows.wgsl"),
                        shaders.kernel("render/lighting/upsample_shadows.wgsl"),
                        shaders.kernel("render/lighting/integrate_shadows.wgsl")};
  }
  if (draw.gives("emits_light"))
    material.emission = {own("render/lighting/emit_light.wgsl"), shaders.kernel("render/lighting/list_clusters.wgsl")};
}

/// Thinning gives mortal particles of different ages different weights.
bool is_worth_counting(const Emitter& emitter, const Draw& draw) {
  constexpr std::uint32_t min_points = 1U << 20U;
  return (emitter.capacity >= min_points || emitter.grows_with_input()) && emitter.is_undying() && !draw.lit &&
         std::ranges::none_of(render_attributes_of(draw),
                              [](const NamedValue& member) { return is_per_particle(member.value, true); });
}

/// As ITEM_TRIANGLES in shaders/render/geometry/.
std::uint32_t triangles_of(const Emitter& emitter, const Draw& draw) {
  if (draw.kind != Draw::Kind::mesh) return draw.kind == Draw::Kind::sheet ? 2 : 0;
  return static_cast<std::uint32_t>(emitter.assets[draw.mesh].mesh->vertices.size() / 3 * (draw.occludes() ? 2 : 1));
}

void add_face_shaders(Material& material, const gpu::ShaderFactory& shaders, Code attributes,
                      std::string_view vertex_file) {
  attributes.import_file(vertex_file);
  material.surface = shaders.raster("render/raster/hardware_faces.wgsl", with_own_material(attributes, material));
  material.expand = shaders.kernel("render/triangles/expand.wgsl", attributes);
}

void add_shaders(Material& material, const gpu::ShaderFactory& shaders, const Draw& draw, const Code& attributes) {
  switch (draw.kind) {
  case Draw::Kind::point:
    if (draw.blend == Draw::Blend::add) material.splat = shaders.kernel("render/geometry/points.wgsl", attributes);
    [[fallthrough]];
  case Draw::Kind::billboard:
    material.expand = shaders.kernel(expand_file(draw.kind), attributes);
    return;
  case Draw::Kind::liquid:
    material.surface = shaders.raster("render/liquid/splat.wgsl", attributes);
    material.expand = shaders.kernel("render/liquid/expand.wgsl", attributes);
    material.liquid = liquid_shaders(shaders, draw.refraction);
    return;
  case Draw::Kind::ribbon:
    material.expand = shaders.kernel(expand_file(draw.kind), attributes);
    break;
  case Draw::Kind::mesh:
    add_face_shaders(material, shaders, attributes, "render/geometry/meshes.wgsl");
    break;
  case Draw::Kind::sheet:
    add_face_shaders(material, shaders, attributes, "render/geometry/sheets.wgsl");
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

std::uint32_t Material::record_vectors(std::uint32_t view_flags) const {
  const bool is_blurred = (view_flags & wgsl::BLURRED) != 0;
  const std::uint32_t varyings = code ? code->varyings : 0;
  if (triangles > 0) {
    return wgsl::TRIANGLE_VECTORS + ((flags.all & wgsl::VERTEX_COLORS) != 0 ? wgsl::VERTEX_COLOR_VECTORS : 0) +
           (is_blurred ? wgsl::VELOCITY_VECTORS : 0) + varyings;
  }
  if (kind == Draw::Kind::liquid) return wgsl::HEAD_VECTORS + (is_blurred ? 1 : 0);
  RecordFlags possible = (view_flags & wgsl::PER_PIXEL) != 0 ? flags : flags.without_local_light();
  if (can_be_blurred()) possible.any |= view_flags & wgsl::BLURRED;
  return possible.vectors() + (varyings * (kind == Draw::Kind::ribbon ? 2 : 1));
}

void Material::add_blurred_shaders(const gpu::ShaderFactory& shaders) const {
  const Code declarations =
      joined(attributes, record_flag_constants({flags.any | wgsl::BLURRED, flags.all}, is_opaque));
  blurred.expand = shaders.kernel(expand_file(kind), declarations);
  if (splat) blurred.splat = shaders.kernel("render/geometry/blurred_points.wgsl", declarations);
}

Material make_material(const gpu::ShaderFactory& shaders, TextureAtlas& atlas, const Emitter& emitter, const Draw& draw,
                       const Code& attributes, const MaterialCode& code, bool raw_colors) {
  Material material{.kind = draw.kind,
                    .is_opaque = draw.blend == Draw::Blend::opaque,
                    .occludes = draw.occludes(),
                    .reads_depth = draw.has_soft_edges,
                    .distorts = draw.blend == Draw::Blend::distort,
                    .order = draw.order,
                    .flags = record_flags_of(emitter, draw),
                    .sheet_nodes = emitter.topology ? emitter.topology->nodes() : 0,
                    .triangles = triangles_of(emitter, draw),
                    .textures = atlas.add(emitter, draw, raw_colors),
                    .material_textures = atlas.add_material(draw),
                    .code = code.id != 0 ? std::make_shared<MaterialCode>(code) : nullptr};
  material.max_triangles = std::uint64_t{emitter.capacity} * material.triangles;
  const Code declarations = joined(attributes, record_flag_constants(material.flags, material.is_opaque));
  add_shaders(material, shaders, draw, declarations);
  if (material.splat && is_worth_counting(emitter, draw)) {
    material.count_points = shaders.kernel("render/geometry/counted_points.wgsl", declarations);
    material.add_point_counts = shaders.kernel("render/splat/add_point_counts.wgsl");
  }
  add_lighting_shaders(material, shaders, draw, declarations);
  if (!draw.is_surface() && !material.distorts) material.attributes = attributes;
  return material;
}

}  // namespace mote
