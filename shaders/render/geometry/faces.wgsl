// Shared by meshes and sheets: two-sided triangles with normals and texture coordinates, on the hardware rasteriser.
#import "render/fog.wgsl"
#import "render/geometry/own_material.wgsl"
#import "render/geometry/surface.wgsl"
#import "render/shading/alpha_test.wgsl"
#import "render/shading/lighting.wgsl"
#import "render/viewport.wgsl"

// (Key, item) pairs from back to front, if the draw occludes.
@binding(auto) var<storage> depth_order: array<vec2u>;

const HAS_MATERIAL = (ALL_FLAGS & MATERIAL) != 0u;
const FACE_RESPONSE = select(LAMBERT, TRANSLUCENT, IS_SHEET);

struct VertexOutput {
  @builtin(position) position: vec4f,
  // These two are straight if it has a material, and otherwise premultiplied.
  @location(0) color: vec4f,
  @location(1) glow_and_threshold: vec4f,
  // The frame in 8 bits, the seed for dithering in 8, and the blend between frames in 16; and the particle's item in
  // 24 bits, above the texture's options.
  @location(2) @interpolate(flat) frames_and_item: vec2u,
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

fn make_vertex(item: u32, world: vec3f, material: MaterialInputs, uv: vec2f, normal: vec3f) -> VertexOutput {
  let position = view.clip_from_world * vec4f(world, 1.0);
  let frames = material.frame | (dither_seed() << 8u) | pack2x16unorm(vec2f(0.0, material.frame_blend));
  return VertexOutput(
    position, select(material.color, material.surface.color, HAS_MATERIAL),
    vec4f(select(material.glow, material.surface.glow, HAS_MATERIAL), material.threshold),
    vec2u(select(0u, frames, has(ALL_FLAGS, TEXTURED)), (item << 8u) | (material.options >> 8u)), uv, normal, world,
  );
}

fn material_inputs_at(in: VertexOutput) -> MaterialInputs {
  let glow = max(in.glow_and_threshold.rgb, vec3f());
  let frames = in.frames_and_item.x;
  let frame_blend = select(0.0, unpack2x16unorm(frames).y, has(ALL_FLAGS, CROSS_FADED));
  let options = (in.frames_and_item.y & 0xffu) << 8u;
  return MaterialInputs(max(in.color, vec4f()), glow, in.glow_and_threshold.w, frames & 0xffu, frame_blend, options, SurfaceInputs());
}

fn tex_coords_at(in: VertexOutput) -> TexCoords {
  let uv = select(in.uv, fract(in.uv), WRAPS);
  return TexCoords(uv.xxxx, uv.yyyy, dpdx(in.uv), dpdy(in.uv));
}

// Before its texture and its material. The normal is flipped to the side that faces the camera.
fn surface_at(in: VertexOutput, material: MaterialInputs, coords: TexCoords) -> Surface {
  let ddx = dpdx(in.world);
  let ddy = dpdy(in.world);
  let face_normal = cross(ddx, ddy);
  let is_front = (dot(face_normal, in.normal) < 0.0) == (dot(face_normal, to_camera(in.world)) < 0.0);
  let normal = normalize_or(in.normal, vec3f()) * select(-1.0, 1.0, is_front);
  let orientation = sign(coords.ddx.x * coords.ddy.y - coords.ddx.y * coords.ddy.x);
  let along_u = (ddx * coords.ddy.y - ddy * coords.ddx.y) * orientation;
  let against_v = (ddx * coords.ddy.x - ddy * coords.ddx.x) * orientation;
  let tangent = normalize_or(along_u - normal * dot(along_u, normal), vec3f());
  let bitangent = normalize_or(against_v - normal * dot(against_v, normal), vec3f());
  return Surface(in.uv, vec2f(1.0), view.origin + in.world, normal, tangent, bitangent, is_front, material.color, material.glow, 0.0);
}

// Radiance, and the fraction of the background that it occludes. Blended draws: premultiplied. Opaque: straight.
fn shade_face(in: VertexOutput) -> vec4f {
  let material = material_inputs_at(in);
  let coords = tex_coords_at(in);
  var surface = surface_at(in, material, coords);
  // Loading the particle again keeps the vertex outputs small for the draws that need none of this.
  var p = Particle();
  var attributes = RenderAttributes();
  if HAS_MATERIAL || (IS_LIT && (CASTS_SHADOW || SCATTERS)) {
    p = interpolated_particle(in.frames_and_item.y >> 8u);
    attributes = render_attributes_of(p);
  }
  var weights = vec2f(1.0);
  if HAS_MATERIAL {
    let inputs = material_inputs_of(attributes).surface;
    particle_varyings = material_varyings(p);
    surface = apply_own_material(surface, material, coords);
    weights = vec2f(inputs.coverage, inputs.occlusion);
  }
  let pixel = view_pixel(in.position);
  let depth = in.position.z * view.depth_sign;
  if BLEND == DISTORT {
    let size = attributes.size * f32(SHEET_COLUMNS) * world_scale() * view.pixels_per_unit * in.position.w;
    // Light passes both faces of a mesh.
    let share = select(select(-0.5, 0.5, surface.front), 1.0, IS_SHEET) * weights.x;
    return distortion_of(surface, attributes.distortion * size * share, pixel, depth) * f32(depth <= depth_at(vec2u(pixel)));
  }
  var irradiance = vec3f(1.0);
  if IS_LIT {
    let receiver = Receiver(in.world, surface.normal, 0.0, FACE_RESPONSE, max(attributes.scattering, 0.0));
    var light = pixel_light(receiver, all_local_lights(receiver));
    if CASTS_SHADOW {
      light.shadow = shadow_at(in.world, silhouette_size(attributes).x * world_scale());
    }
    irradiance = reflected_light(light, FACE_RESPONSE, surface.normal, surface.bands, vec2f());
  }
  var result = vec4f(surface.color.rgb * irradiance + surface.glow, surface.color.a);
  if HAS_MATERIAL {
    result = blended_color(surface, irradiance, weights.y) * weights.x;
  } else if has(ALL_FLAGS, TEXTURED) {
    let frames = frames_of(material);
    let sampled = addressed(coords, frames, material.options);
    let texels = sample_frames(mip_levels(frames, mip_level(frames, sampled)), sampled.u, sampled.v);
    let texel = vec4f(texels.r.x, texels.g.x, texels.b.x, texels.a.x);
    result *= select(texel, vec4f(texel.rgb / max(texel.a, 1e-6), 1.0), IS_OPAQUE);
  }
  return vec4f(fogged(vec4f(result.rgb, select(saturate(result.a), 1.0, IS_OPAQUE)), pixel, depth).rgb, result.a);
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4f {
  var color = shade_face(in) * side_weight(view_pixel(in.position));
  if has(ALL_FLAGS, DEPTH_FADE) {
    let depth = in.position.z * view.depth_sign;
    color *= depth_fade(vec4f(depth), vec4f(depth_behind(vec2u(view_pixel(in.position)), depth)), in.glow_and_threshold.w).x;
  }
  return vec4f(min(color.rgb, vec3f(MAX_HALF_FLOAT)), saturate(color.a));
}

@fragment
fn opaque_fragment(in: VertexOutput) -> OpaqueOutput {
  let material = material_inputs_at(in);
  let coords = tex_coords_at(in);
  let color = shade_face(in);
  var samples = select(0u, ~0u, color.a >= material.threshold);
  if has(ALL_FLAGS, TEXTURED) && !HAS_MATERIAL {
    let frames = frames_of(material);
    let passing = alpha_coverage(frames, addressed(coords, frames, material.options), texture_cutoff(material));
    let pixel = view_pixel(in.position);
    samples = cut_out_masks(vec4f(1.0), passing, pixel.xxxx, pixel.yyyy, (in.frames_and_item.x >> 8u) & 0xffu).x;
  }
  return OpaqueOutput(vec4f(min(color.rgb, vec3f(MAX_HALF_FLOAT)), 1.0), samples);
}

@fragment
fn surface_fragment(in: VertexOutput) -> @location(0) vec4f {
  if is_topmost(view_pixel(in.position)) {
    discard;
  }
  return surface_texel(in.position.z, in.position.z);
}
