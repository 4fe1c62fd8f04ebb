// Shades a PER_PIXEL record: builds a Surface for each pixel of a quad, runs its material, and lights it.
#import "render/fog.wgsl"
#import "render/shading/fragments.wgsl"
#import "render/shading/lighting.wgsl"
#import "render/shading/record_material.wgsl"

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

// A billboard gets a sphere's normals, and a ribbon a tube's. `offset` is in quad coordinates.
fn rounded_normal(flat: Surface, offset: vec2f) -> vec3f {
  let radius_squared = dot(offset, offset);
  let local = vec3f(offset, sqrt(max(1.0 - radius_squared, 0.01))) * inverseSqrt(max(radius_squared + 0.01, 1.0));
  return mat3x3f(flat.tangent, flat.bitangent, flat.normal) * local;
}

// How a quad's surfaces become colours.
struct SurfaceShading {
  is_lit: bool,
  light: PixelLight,
  radius: f32,
  response: u32,
  bumps: mat4x2f,
  // The fraction of the alpha that occludes: 0 for additive light. It is negative for distortion.
  occlusion: f32,
  distortion: f32,
  pixels: mat4x2f,
  depths: vec4f,
}

fn surface_color(shading: SurfaceShading, surface: Surface, index: u32) -> vec4f {
  if (ANY_FLAGS & DISTORTS) != 0u && shading.occlusion < 0.0 {
    return distortion_of(surface, shading.distortion, shading.pixels[index], shading.depths[index]);
  }
  var light = vec3f(1.0);
  if shading.is_lit {
    var incident = shading.light;
    // Bands would make steps of a shadow that is found once for a quad.
    if (ANY_FLAGS & BANDED) != 0u && surface.bands >= 2.0 {
      incident.shadow = shadow_at(position_of_pixel(shading.pixels[index], linear_depth(shading.depths[index])), shading.radius);
    }
    light = reflected_light(incident, shading.response, surface.normal, surface.bands, shading.bumps[index]);
  }
  return blended_color(surface, light, shading.occlusion);
}

// A record's PER_PIXEL part, unpacked.
struct PerPixelPart {
  // As at its centre, seen from the front, and without a position.
  surface: Surface,
  radius: f32,
  occlusion: f32,
  scattering_or_distortion: f32,
  coverage: f32,
  material: u32,
  lights: u32,
  ambient: vec3f,
  // Its alpha is 0 if there is none.
  mean_light: vec4f,
  light_gradient: vec2f,
}

// It also sets `material_addresses`.
fn load_per_pixel_part(record: Record, progress: f32) -> PerPixelPart {
  let flags = flags_of(record);
  let scale = color_scale(flags);
  let address = record.address + per_pixel_slot(flags);
  let frame = heap_vector(address);
  let light = heap_vector(address + 1u);
  let colors = heap_vector(address + 2u);
  let material = heap_vector(address + 3u);
  material_addresses = MaterialAddresses(material.w, material.z, address + PER_PIXEL_VECTORS, has(flags, RIBBON), progress);
  let ambient = unpack_halves(light.xy);
  let glow = unpack_halves(colors.xy);
  let middle = unpack2x16snorm(frame.y);
  let tangent = vec3f(unpack2x16snorm(frame.x), middle.x);
  let bitangent = vec3f(middle.y, unpack2x16snorm(frame.z));
  let normal = cross(tangent, bitangent) * handedness();
  var surface = Surface(vec2f(), vec2f(1.0), vec3f(), normal, tangent, bitangent, true, unpack_halves(record.shading.xy) * scale, glow.rgb * scale, 0.0);
  if has(flags, RIBBON) {
    surface.color = mix(surface.color, unpack_halves(geometry_words(record, 5u).xy) * scale, progress);
    surface.glow = mix(surface.glow, unpack_halves(geometry_words(record, 6u).xy).rgb * scale, progress);
  }
  return PerPixelPart(
    surface, bitcast<f32>(light.z), glow.a, ambient.a, bitcast<f32>(material.x), material.y, frame.w, ambient.rgb * scale, unpack_halves(colors.zw),
    unpack2x16float(light.w),
  );
}

// A quad's pixels after the material.
struct QuadSurfaces {
  surfaces: array<Surface, 4>,
  // Where the draw's texture was sampled, and its alpha there.
  coords: TexCoords,
  levels: MipLevels,
  alphas: vec4f,
}

// Adds a quad's pixel `i` before those that `later` has. `uvs` are the surfaces', and `texture.coords` those of the draw's
// own texture.
fn with_pixel(later: QuadSurfaces, i: u32, flags: u32, part: PerPixelPart, texture: DrawTexture, uvs: mat2x4f, f: Fragments, centers: mat2x4f) -> QuadSurfaces {
  var start = part.surface;
  start.uv = vec2f(uvs[0][i], uvs[1][i]);
  start.position = view.origin + position_of_pixel(vec2f(centers[0][i], centers[1][i]), linear_depth(f.depth[i]));
  if is_round(flags, part) {
    start.normal = rounded_normal(part.surface, vec2f(select(f.u[i], 0.0, has(flags, RIBBON)), f.v[i]));
  }
  var own = texture;
  own.coords.u = vec4f(texture.coords.u[i]);
  own.coords.v = vec4f(texture.coords.v[i]);
  let result = apply_material(part.material, start, own);
  let coords = TexCoords(vec4f(result.coords.u.x, later.coords.u.xyz), vec4f(result.coords.v.x, later.coords.v.xyz), result.coords.ddx, result.coords.ddy);
  return QuadSurfaces(array(result.surface, later.surfaces[0], later.surfaces[1], later.surfaces[2]), coords, result.levels, vec4f(result.texel.a, later.alphas.xyz));
}

// A flat record's normal is turned to the camera's side.
fn facing_camera(flags: u32, given: PerPixelPart, f: Fragments, centers: mat2x4f) -> PerPixelPart {
  var part = given;
  if !is_round(flags, part) {
    let normal = part.surface.normal;
    part.surface.front = dot(normal, to_camera(position_of_pixel(vec2f(centers[0].x, centers[1].x), linear_depth(f.depth.x)))) >= 0.0;
    part.surface.normal = normalize_or(select(-normal, normal, part.surface.front), -view.forward);
  }
  return part;
}

fn is_round(flags: u32, part: PerPixelPart) -> bool {
  return !has(flags, TILTED) || part.radius > 0.0;
}

// A fragment shader has only one.
var<private> distinct_pixels = 4u;

// `lighting` is the record's lighting part.
fn lit_colors(flags: u32, part: PerPixelPart, lighting: vec4u, texture: DrawTexture, result: QuadSurfaces, f: Fragments, centers: mat2x4f) -> Colors {
  let surfaces = result.surfaces;
  let response = select(LAMBERT, ROUND_RESPONSE, is_round(flags, part));
  var shading = SurfaceShading(has(flags, LIT), PixelLight(), part.radius, response, mat4x2f(), part.occlusion, part.scattering_or_distortion, transpose(centers), f.depth);
  // Much of an eroded sprite is gone, and needs no light.
  if shading.is_lit && max(max(surfaces[0].color.a, surfaces[1].color.a), max(surfaces[2].color.a, surfaces[3].color.a)) > 0.0 {
    // At the middle of the quad for a puff. A flat surface may be seen edge on, where that could be off it.
    let is_facing = is_round(flags, part) && !has(flags, IS_PROJECTIVE);
    let position = position_of_pixel(mix(shading.pixels[0], shading.pixels[3], select(0.0, 0.5, is_facing)), linear_depth(f.depth.x));
    let receiver = Receiver(position, surfaces[0].normal, part.radius, response, part.scattering_or_distortion);
    let direct = unpack_halves(lighting.xy);
    let others = IncidentLight(direct.rgb * color_scale(flags), vec3f(direct.w, unpack2x16float(lighting.z)));
    shading.light = pixel_light(receiver, record_lights(receiver, part.lights, Illumination(part.ambient, others)));
    if !IS_OPAQUE && texture.is_used && is_round(flags, part) && !has(flags, RIBBON) {
      let tangents = mat2x3f(part.surface.tangent, part.surface.bitangent);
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
  return Colors(channels[0], channels[1], channels[2], channels[3]);
}

// The most that shows of anything at this quad, through what has been blended in front of it, over the white point.
var<private> visible_fraction = 1.0;

// Variable-rate shading: deep in smoke, where little of a wide puff shows, it is shaded once for a quad, with a linear
// fit to its light.
fn is_shaded_coarsely(flags: u32, part: PerPixelPart, f: Fragments) -> bool {
  const MAX_CONTRIBUTION = 1.0 / 6.0;
  const MIN_RADIUS = 16.0;
  let brightest = max(largest_of(part.surface.color.rgb * part.mean_light.rgb + part.surface.glow), 1.0);
  let is_wide = max(abs(f.u_dx.x) + abs(f.u_dy.x), abs(f.v_dx.x) + abs(f.v_dy.x)) < 1.0 / MIN_RADIUS;
  return !IS_OPAQUE && visible_fraction * brightest < MAX_CONTRIBUTION && is_wide && part.mean_light.a > 0.0 && part.occlusion >= 0.0;
}

struct PerPixelResult {
  colors: Colors,
  // Where its texture was sampled.
  coords: TexCoords,
}

// Unrolled, a quad's pixels share their loads, which can halve the time; but a material is then compiled five times over.
// That pays for smoke, where overdraw is high. The generated code declares HAS_SMALL_MATERIALS.
const UNROLLS_MATERIALS = HAS_SMALL_MATERIALS && !IS_OPAQUE && (ANY_FLAGS & RIBBON) == 0u;

fn shade_per_pixel(
  flags: u32, given: PerPixelPart, lighting: vec4u, texture: DrawTexture, uvs: mat2x4f, f: Fragments, centers: mat2x4f,
) -> PerPixelResult {
  let part = facing_camera(flags, given, f, centers);
  let is_coarse = is_shaded_coarsely(flags, part, f);
  var result = QuadSurfaces();
  if !UNROLLS_MATERIALS {
    samples_one_level = is_coarse;
    for (var left = select(distinct_pixels, 1u, is_coarse); left > 0u; left--) {
      result = with_pixel(result, left - 1u, flags, part, texture, uvs, f, centers);
    }
  }
  if is_coarse {
    if UNROLLS_MATERIALS {
      samples_one_level = true;
      result = with_pixel(result, 0u, flags, part, texture, uvs, f, centers);
    }
    let light = part.mean_light.rgb * max(1.0 + dot(part.light_gradient, vec2f(f.u.x, f.v.x)), 0.0);
    return PerPixelResult(uniform_colors(blended_color(result.surfaces[0], light, part.occlusion)), result.coords);
  }
  if UNROLLS_MATERIALS {
    samples_one_level = false;
    result = with_pixel(result, 3u, flags, part, texture, uvs, f, centers);
    result = with_pixel(result, 2u, flags, part, texture, uvs, f, centers);
    result = with_pixel(result, 1u, flags, part, texture, uvs, f, centers);
    result = with_pixel(result, 0u, flags, part, texture, uvs, f, centers);
  }
  return PerPixelResult(lit_colors(flags, part, lighting, texture, result, f, centers), result.coords);
}
