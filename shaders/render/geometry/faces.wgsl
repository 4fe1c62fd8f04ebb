// Shared by meshes and sheets: two-sided triangles with normals and texture coordinates, on the hardware rasteriser.
#import "render/depth.wgsl"
#import "render/geometry/material.wgsl"
#import "render/geometry/surface.wgsl"
#import "render/shading/alpha_test.wgsl"
#import "render/shading/lighting.wgsl"
#import "render/viewport.wgsl"
#extern light_cosine

// (Key, item) pairs from back to front, if the draw occludes.
@binding(auto) var<storage> depth_order: array<vec2u>;

struct VertexOutput {
  @builtin(position) position: vec4f,
  @location(0) color: vec4f,
  @location(1) glow_and_threshold: vec4f,
  // The frame in 8 bits, the seed for dithering in 8, and the blend between frames in 16.
  @location(2) @interpolate(flat) frames: u32,
  @location(3) uv: vec2f,
  @location(4) normal: vec3f,
  @location(5) world: vec3f,
}

fn sorted_index(index: u32) -> u32 {
  if OCCLUDES {
    return depth_order[index].y;
  }
  return index;
}

// A vertex outside the clip volume.
fn culled_vertex() -> VertexOutput {
  var out = VertexOutput();
  out.position = vec4f(2.0, 2.0, 2.0, 1.0);
  return out;
}

fn make_vertex(world: vec3f, material: MaterialInputs, uv: vec2f, normal: vec3f) -> VertexOutput {
  let position = view.clip_from_world * vec4f(world, 1.0);
  let frames = material.frame | (dither_seed() << 8u) | pack2x16unorm(vec2f(0.0, material.frame_blend));
  return VertexOutput(
    position, material.color, vec4f(material.glow, material.threshold), select(0u, frames, has(ALL_FLAGS, TEXTURED)),
    uv, normal, world,
  );
}

fn material_inputs_at(in: VertexOutput) -> MaterialInputs {
  let glow = max(in.glow_and_threshold.rgb, vec3f());
  let frame_blend = select(0.0, unpack2x16unorm(in.frames).y, has(ALL_FLAGS, CROSS_FADED));
  return MaterialInputs(max(in.color, vec4f()), glow, in.glow_and_threshold.w, in.frames & 0xffu, frame_blend);
}

fn tex_coords_at(in: VertexOutput) -> TexCoords {
  let uv = select(in.uv, fract(in.uv), WRAPS);
  return TexCoords(uv.xxxx, uv.yyyy, dpdx(in.uv), dpdy(in.uv));
}

// The shading normal, flipped to the side that faces the camera.
fn facing_normal(in: VertexOutput) -> vec3f {
  let face_normal = cross(dpdx(in.world), dpdy(in.world));
  let is_back_face = (dot(face_normal, in.normal) < 0.0) != (dot(face_normal, to_camera(in.world)) < 0.0);
  return normalize_or(in.normal, vec3f()) * select(1.0, -1.0, is_back_face);
}

// Radiance and the texture's alpha, by which it is premultiplied.
fn shade_face(in: VertexOutput) -> vec4f {
  let material = material_inputs_at(in);
  let lighting = select(vec3f(1.0), lambert(light_cosine(facing_normal(in))), IS_LIT);
  var color = vec4f(material.color.rgb * lighting + material.glow, 1.0);
  if has(ALL_FLAGS, TEXTURED) {
    let frames = frames_of(material);
    let coords = tex_coords_at(in);
    let texels = sample_frames(mip_levels(frames, mip_level(frames, coords)), coords.u, coords.v);
    color *= vec4f(texels.r.x, texels.g.x, texels.b.x, texels.a.x);
  }
  return color;
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4f {
  let material = material_inputs_at(in);
  var color = shade_face(in) * side_weight(view_pixel(in.position));
  if has(ALL_FLAGS, DEPTH_FADE) {
    let depth = in.position.z * view.depth_sign;
    color *= depth_fade(vec4f(depth), vec4f(depth_behind(vec2u(view_pixel(in.position)), depth)), material.threshold).x;
  }
  return vec4f(min(color.rgb, vec3f(MAX_HALF_FLOAT)), saturate(material.color.a * color.a));
}

@fragment
fn opaque_fragment(in: VertexOutput) -> OpaqueOutput {
  let material = material_inputs_at(in);
  let color = shade_face(in);
  var samples = select(0u, ~0u, material.color.a >= material.threshold);
  if has(ALL_FLAGS, TEXTURED) {
    let passing = alpha_coverage(frames_of(material), tex_coords_at(in), texture_cutoff(material));
    samples = cut_out_masks(vec4f(1.0), passing, view_pixel(in.position).xxxx, view_pixel(in.position).yyyy, (in.frames >> 8u) & 0xffu).x;
  }
  return OpaqueOutput(vec4f(min(color.rgb / max(color.a, 1e-6), vec3f(MAX_HALF_FLOAT)), 1.0), samples);
}

@fragment
fn surface_fragment(in: VertexOutput) -> @location(0) vec4f {
  if is_topmost(view_pixel(in.position)) {
    discard;
  }
  return surface_texel(in.position.z, in.position.z);
}
