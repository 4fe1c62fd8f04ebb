// Draws a mesh's instances or a sheet's quads on the hardware rasteriser.
#import "lib/indirect.wgsl"
#import "render/geometry/faces.wgsl"
#import "render/geometry/own_material.wgsl"
#import "render/geometry/surface.wgsl"
#import "render/shading/faces.wgsl"
#import "render/viewport.wgsl"
#extern vertex_at

struct VertexOutput {
  @builtin(position) position: vec4f,
  @location(0) color: vec4f,
  @location(1) glow_and_threshold: vec4f,
  // The frame in 8 bits, the seed for dithering in 8, and the blend between frames in 16; and the particle's item in
  // 24 bits, above the texture's options.
  @location(2) @interpolate(flat) frames_and_item: vec2u,
  @location(3) uv: vec2f,
  @location(4) normal: vec3f,
  @location(5) world: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> VertexOutput {
  let item = sorted_index(select(instance, index / QUAD_VERTICES, IS_SHEET));
  let v = vertex_at(item, index);
  let colors = vertex_colors(v.material);
  let frames = v.material.frame | (dither_seed() << 8u) | pack2x16unorm(vec2f(0.0, v.material.frame_blend));
  return VertexOutput(
    // A culled one is outside the clip volume.
    select(vec4f(2.0, 2.0, 2.0, 1.0), view.clip_from_world * vec4f(v.position, 1.0), v.is_drawn), colors[0],
    vec4f(colors[1].rgb, v.material.threshold),
    vec2u(select(0u, frames, has(ALL_FLAGS, TEXTURED)), (item << 8u) | (v.material.options >> 8u)), v.uv, v.normal, v.position,
  );
}

fn face_of(in: VertexOutput) -> Face {
  var face = Face(
    FaceMaterial(), view_pixel(in.position), in.position.z * view.depth_sign, mat3x3f(in.world, dpdx(in.world), dpdy(in.world)),
    mat3x2f(in.uv, dpdx(in.uv), dpdy(in.uv)), in.normal, in.color, in.glow_and_threshold.rgb,
  );
  // Loading the particle again keeps the vertex outputs small for the draws that need none of this.
  if HAS_MATERIAL || (IS_LIT && (CASTS_SHADOW || SCATTERS)) {
    let p = interpolated_particle(in.frames_and_item.y >> 8u);
    face.material = face_material_of(render_attributes_of(p));
    particle_varyings = material_varyings(p);
  }
  var inputs = MaterialInputs();
  inputs.frame = in.frames_and_item.x & 0xffu;
  inputs.frame_blend = select(0.0, unpack2x16unorm(in.frames_and_item.x).y, has(ALL_FLAGS, CROSS_FADED));
  face.material.frames = frames_of(inputs);
  face.material.options = ((in.frames_and_item.y & 0xffu) << 8u) | ((in.frames_and_item.x >> 8u) & 0xffu);
  face.material.threshold = in.glow_and_threshold.w;
  return face;
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4f {
  return shade_face(face_of(in)) * side_weight(view_pixel(in.position));
}

@fragment
fn opaque_fragment(in: VertexOutput) -> OpaqueOutput {
  let face = face_of(in);
  let color = shade_face(face);
  return OpaqueOutput(vec4f(color.rgb, 1.0), alpha_tested_samples(face, color.a));
}

@fragment
fn surface_fragment(in: VertexOutput) -> @location(0) vec4f {
  if is_topmost(view_pixel(in.position)) {
    discard;
  }
  return own_surface_texel(in.position.z, in.position.z);
}
