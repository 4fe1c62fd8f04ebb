// What meshes and sheets share: they make two-sided triangles with normals and texture coordinates. Each declares
// `vertex_at`, which both rasterisers call.
#import "render/geometry/material.wgsl"
#import "render/shading/face_material.wgsl"

// (Key, item) pairs from back to front, if the draw occludes.
@binding(auto) var<storage> depth_order: array<vec2u>;

const HAS_MATERIAL = (ALL_FLAGS & MATERIAL) != 0u;

struct Vertex {
  is_drawn: bool,
  position: vec3f,
  velocity: vec3f,
  normal: vec3f,
  uv: vec2f,
  material: MaterialInputs,
}

fn sorted_index(index: u32) -> u32 {
  if OCCLUDES {
    return depth_order[index].y;
  }
  return index;
}

// The colour and the glow: straight if it has a material, and otherwise premultiplied.
fn vertex_colors(material: MaterialInputs) -> mat2x4f {
  return mat2x4f(
    select(material.color, material.surface.color, HAS_MATERIAL), vec4f(select(material.glow, material.surface.glow, HAS_MATERIAL), 0.0),
  );
}

// For the particle that was loaded last.
fn face_material_of(attributes: RenderAttributes) -> FaceMaterial {
  let inputs = material_inputs_of(attributes);
  let distortion = attributes.distortion * attributes.size * f32(SHEET_COLUMNS) * world_scale();
  return FaceMaterial(
    ALL_FLAGS, MATERIAL_ID, frames_of(inputs), inputs.options | dither_seed(), inputs.threshold, inputs.surface.coverage,
    inputs.surface.occlusion, select(select(0.0, max(attributes.scattering, 0.0), SCATTERS), distortion, BLEND == DISTORT),
    select(0.0, silhouette_size(attributes).x * world_scale(), CASTS_SHADOW),
  );
}
