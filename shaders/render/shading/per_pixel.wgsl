// Shades a PER_PIXEL record: builds a Surface for each pixel of a quad, runs its material, and lights it.
#import "render/fog.wgsl"
#import "render/shading/fragments.wgsl"
#import "render/shading/heap.wgsl"
#import "render/shading/lighting.wgsl"
#import "render/shading/material.wgsl"

// Where the material that is running finds its inputs in the heap.
struct MaterialAddresses {
  constants: u32,
  varyings: u32,
  // A ribbon's segment has each varying at both its ends.
  is_ribbon: bool,
  progress: f32,
}

var<private> material_addresses: MaterialAddresses;

fn first_material_rect() -> u32 {
  return heap_vector(material_addresses.constants).x;
}

fn material_words(index: u32) -> vec4u {
  return heap_vector(material_addresses.constants + 1u + index);
}

fn material_varying(index: u32) -> vec4f {
  let first = material_addresses.varyings;
  if (ANY_FLAGS & RIBBON) != 0u && material_addresses.is_ribbon {
    let start = bitcast<vec4f>(heap_vector(first + 2u * index));
    return start + (bitcast<vec4f>(heap_vector(first + 2u * index + 1u)) - start) * material_addresses.progress;
  }
  return bitcast<vec4f>(heap_vector(first + index));
}

// In texture coordinates.
const SELF_SHADOW_OFFSET = 0.05;
const SELF_SHADOW_GAIN = 2.0;

// The alpha's gradient towards the light approximates self-shadowing. It is added to the light's cosines. `to_light` is
// in tangent space.
fn alpha_bumps(levels: MipLevels, coords: TexCoords, options: u32, alphas: vec4f, to_light: vec2f) -> vec4f {
  var offset = to_light * SELF_SHADOW_OFFSET;
  if (ANY_FLAGS & FLIPPED) != 0u {
    offset *= select(vec2f(1.0), vec2f(-1.0), (vec2u(options) & vec2u(FLIP_X, FLIP_Y)) != vec2u());
  }
  return SELF_SHADOW_GAIN * (alphas - sample_frames(levels, coords.u + offset.x, coords.v - offset.y).a);
}

// What the pixels of a quad start from.
struct RecordSurface {
  flat: Surface,
  is_round: bool,
  // A column for each pixel.
  quad_coords: mat4x2f,
  uvs: mat4x2f,
  pixels: mat4x2f,
  distances: vec4f,
}

// A billboard gets a sphere's normals, and a ribbon a tube's.
fn start_surface(shared_part: RecordSurface, index: u32) -> Surface {
  var surface = shared_part.flat;
  surface.uv = shared_part.uvs[index];
  surface.position = view.origin + position_of_pixel(shared_part.pixels[index], shared_part.distances[index]);
  if shared_part.is_round {
    let offset = shared_part.quad_coords[index];
    let height = sqrt(max(1.0 - dot(offset, offset), 0.01));
    surface.normal = normalize(surface.tangent * offset.x + surface.bitangent * offset.y + surface.normal * height);
  }
  return surface;
}

// The lights that the record left to its pixels, and the rest as it has merged them.
fn record_lights(receiver: Receiver, indices: u32, rest: Illumination) -> LightSum {
  if indices == ALL_LIGHTS {
    return all_local_lights(receiver);
  }
  var sum = add_light(LightSum(), receiver, rest.direct);
  sum.ambient = rest.ambient;
  for (var left = indices; (left & 255u) != 255u; left = (left >> 8u) | 0xff000000u) {
    sum = add_local_light(sum, receiver, left & 255u);
  }
  return sum;
}

// How a quad's surfaces become colours.
struct SurfaceShading {
  is_lit: bool,
  light: PixelLight,
  response: u32,
  bumps: mat4x2f,
  // The fraction of the alpha that occludes: 0 for additive light. It is negative for distortion.
  occlusion: f32,
  distortion: f32,
  pixels: mat4x2f,
  depths: vec4f,
}

// Premultiplied; or for an opaque record, straight.
fn surface_color(shading: SurfaceShading, surface: Surface, index: u32) -> vec4f {
  if (ANY_FLAGS & DISTORTS) != 0u && shading.occlusion < 0.0 {
    return distortion_of(surface, shading.distortion, shading.pixels[index], shading.depths[index]);
  }
  var color = surface.color.rgb;
  if shading.is_lit {
    color *= reflected_light(shading.light, shading.response, surface.normal, surface.bands, shading.bumps[index]);
  }
  let straight = valid_color(vec4f(color + surface.glow, surface.color.a));
  if IS_OPAQUE {
    return straight;
  }
  return vec4f(straight.rgb, shading.occlusion) * min(straight.a, 1.0 / max(shading.occlusion, 1e-6));
}

struct PerPixelResult {
  colors: Colors,
  weight: f32,
  has_modules: bool,
  is_distortion: bool,
  // Where its texture was sampled.
  coords: TexCoords,
}

// `uvs` are the surfaces', and `lighting` is the record's lighting part.
fn shade_per_pixel(record: Record, lighting: vec4u, texture: DrawTexture, uvs: mat2x4f, f: Fragments, centers: mat2x4f) -> PerPixelResult {
  let flags = flags_of(record);
  let scale = color_scale(flags);
  let address = record.address + per_pixel_slot(flags);
  let frame = heap_vector(address);
  let colors = heap_vector(address + 1u);
  let rest = heap_vector(address + 2u);
  let ambient = unpack_halves(colors.xy);
  let glow = unpack_halves(colors.zw);
  let radius = bitcast<f32>(rest.y);
  material_addresses = MaterialAddresses(rest.w, address + PER_PIXEL_VECTORS, has(flags, RIBBON), f.progress.x);

  let middle = unpack2x16snorm(frame.y);
  let tangent = vec3f(unpack2x16snorm(frame.x), middle.x);
  let bitangent = vec3f(middle.y, unpack2x16snorm(frame.z));
  let position = position_of_pixel(vec2f(centers[0].x, centers[1].x), linear_depths(f.depth).x);
  let front_normal = normalize_or(cross(tangent, bitangent) * handedness(), -view.forward);
  let is_front = radius > 0.0 || dot(front_normal, to_camera(position)) >= 0.0;
  var flat = Surface(
    vec2f(), vec2f(1.0), vec3f(), select(-front_normal, front_normal, is_front), tangent, bitangent, is_front,
    unpack_halves(record.shading.xy) * scale, glow.rgb * scale, 0.0,
  );
  if has(flags, RIBBON) {
    flat.color = mix(flat.color, unpack_halves(geometry_words(record, 5u).xy) * scale, f.progress.x);
    flat.glow = mix(flat.glow, unpack_halves(geometry_words(record, 6u).xy).rgb * scale, f.progress.x);
  }
  let quad_coords = transpose(mat2x4f(select(f.u, vec4f(), has(flags, RIBBON)), f.v));
  let start = RecordSurface(flat, radius > 0.0, quad_coords, transpose(uvs), transpose(centers), linear_depths(f.depth));
  let result = apply_material(rest.z, array(start_surface(start, 0u), start_surface(start, 1u), start_surface(start, 2u), start_surface(start, 3u)), texture);
  let surfaces = result.surfaces;

  var shading = SurfaceShading(has(flags, LIT), PixelLight(), select(LAMBERT, ROUND_RESPONSE, radius > 0.0), mat4x2f(), glow.a, ambient.a, start.pixels, f.depth);
  // Much of an eroded sprite is gone, and needs no light.
  if shading.is_lit && max(max(surfaces[0].color.a, surfaces[1].color.a), max(surfaces[2].color.a, surfaces[3].color.a)) > 0.0 {
    let receiver = Receiver(position, surfaces[0].normal, radius, shading.response, ambient.a);
    let direct = unpack_halves(lighting.xy);
    let others = Illumination(ambient.rgb * scale, IncidentLight(direct.rgb * scale, vec3f(direct.w, unpack2x16float(lighting.z))));
    shading.light = pixel_light(receiver, record_lights(receiver, frame.w, others));
    if !IS_OPAQUE && texture.is_used && radius > 0.0 && !has(flags, RIBBON) {
      let tangents = mat2x3f(tangent, bitangent);
      var bumps = mat2x4f(alpha_bumps(result.levels, result.coords, texture.options, result.alphas, -view.light_direction * tangents), vec4f());
      if light_table.header.count > 0u {
        bumps[1] = alpha_bumps(result.levels, result.coords, texture.options, result.alphas, shading.light.local.direct.direction * tangents);
      }
      shading.bumps = transpose(bumps);
    }
  }
  let channels = transpose(mat4x4f(
    surface_color(shading, surfaces[0], 0u), surface_color(shading, surfaces[1], 1u),
    surface_color(shading, surfaces[2], 2u), surface_color(shading, surfaces[3], 3u),
  ));
  return PerPixelResult(Colors(channels[0], channels[1], channels[2], channels[3]), bitcast<f32>(rest.x), rest.z != 0u, glow.a < 0.0, result.coords);
}
