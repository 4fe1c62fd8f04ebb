// A record's colour at four pixels. The compute and hardware rasterisers share this file, so their images agree.
#import "render/shading/alpha_test.wgsl"
#import "render/shading/blur.wgsl"
#import "render/shading/heap.wgsl"
#import "render/shading/per_pixel.wgsl"

// Over (x, y, 1), in pixels from the origin.
fn depth_plane(record: Record) -> vec3f {
  var gradient = vec2f();
  if has(flags_of(record), IS_PROJECTIVE) {
    gradient = geometry_vector(record, 0u).xy;
  } else if has(flags_of(record), TILTED) {
    gradient = unpack_bfloats(record.placement.w);
  }
  return vec3f(gradient, bitcast<f32>(record.placement.z));
}

fn perspective_of(record: Record) -> Perspective {
  let rest = geometry_vector(record, 2u);
  let one = vec3f(rest.xy, bitcast<f32>(record.placement.w));
  return Perspective(vec3f(record.matrix.xy, rest.z), vec3f(record.matrix.zw, rest.w), one, geometry_vector(record, 0u).zw);
}

fn segment_of(record: Record) -> RibbonSegment {
  let w = geometry_vector(record, 4u);
  let mitre_across = vec2f(record.matrix.w, bitcast<f32>(record.placement.w));
  return RibbonSegment(
    geometry_vector(record, 2u), geometry_vector(record, 3u), record.matrix.xyz, mitre_across, w.xy, w.zw,
    geometry_vector(record, 0u).zw,
  );
}

// `centers` are the pixels' x and y. What is behind `max_depths` has no coverage.
fn fragments_of(record: Record, centers: mat2x4f, max_depths: vec4f) -> Fragments {
  let flags = flags_of(record);
  let origin = origin_of(record);
  let dx = centers[0] - origin.x;
  let dy = centers[1] - origin.y;
  var f: Fragments;
  if has(flags, RIBBON) {
    f = ribbon_fragments(flags, segment_of(record), origin, dx, dy);
  } else if has(flags, PERSPECTIVE) {
    f = perspective_fragments(flags, perspective_of(record), dx, dy);
  } else if has(flags, ORIENTED) {
    f = affine_fragments(flags, record.matrix, dx, dy);
  } else {
    f = aligned_fragments(flags, bitcast<f32>(record.placement.w), dx, dy);
  }
  f.depth = vec4f(bitcast<f32>(record.placement.z));
  if has(flags, TILTED) {
    f.depth = plane_at(depth_plane(record), dx, dy);
  }
  var is_visible = f.depth <= max_depths;
  if has(flags, IS_PROJECTIVE) {
    is_visible &= f.depth >= vec4f(near_plane_depth());
    if !IS_OPAQUE {
      f.coverage *= f.energy_scale;
      f.visibility *= f.energy_scale;
    }
  }
  f.coverage = select(vec4f(), f.coverage, is_visible);
  f.visibility = select(vec4f(), f.visibility, is_visible);
  return f;
}

fn lerp_colors(start: vec4f, end: vec4f, t: vec4f) -> Colors {
  let ends = transpose(mat2x4f(start, end));
  return Colors(lerp_ends(ends[0], t), lerp_ends(ends[1], t), lerp_ends(ends[2], t), lerp_ends(ends[3], t));
}

fn tex_coords_of(record: Record, f: Fragments) -> TexCoords {
  var coords = TexCoords(0.5 + 0.5 * f.u, 0.5 - 0.5 * f.v, vec2f(0.5 * f.u_dx.x, -0.5 * f.v_dx.x), vec2f(0.5 * f.u_dy.x, -0.5 * f.v_dy.x));
  if has(flags_of(record), RIBBON) {
    let ends = geometry_vector(record, 5u).zw;
    coords.u = lerp_ends(ends, f.progress);
    coords.ddx.x = f.u_dx.x * (ends.y - ends.x);
    coords.ddy.x = f.u_dy.x * (ends.y - ends.x);
  }
  return coords;
}

// A ribbon that spans its texture once must not filter one end into the other.
fn wrap_along_ribbon(coords: TexCoords, levels: MipLevels) -> vec4f {
  // A little more, for the rounding of coordinates in the atlas.
  let half_texel = vec4f(0.501 / levels.coarser.size.x);
  let is_first_span = abs(coords.u - 0.5) < vec4f(0.5 + abs(coords.ddx.x) + abs(coords.ddy.x));
  return select(fract(coords.u), clamp(coords.u, half_texel, 1.0 - half_texel), is_first_span);
}

// The parts of a record that shading needs, and that are the same for all its pixels, or near enough if it is small.
struct RecordMaterial {
  lighting: vec4u,
  levels: MipLevels,
  // The dither seed, and how the texture is addressed.
  options: u32,
}

fn material_of(record: Record, f: Fragments) -> RecordMaterial {
  let flags = flags_of(record);
  var material = RecordMaterial();
  if has(flags, HAS_LIGHTING_PART) {
    material.lighting = heap_vector(record.address + lighting_slot(flags));
  }
  if has(flags, TEXTURED) {
    let words = heap_vector(record.address + texture_slot(flags));
    let frames = Frames(words.xy, bitcast<f32>(words.z));
    material.levels = mip_levels(frames, mip_level(frames, addressed(tex_coords_of(record, f), frames, words.w)));
    material.options = words.w;
  }
  return material;
}

// A billboard gets a sphere's normals, and a ribbon a tube's. `to_light` is in tangent space.
fn light_cosines(flags: u32, f: Fragments, to_light: vec3f) -> vec4f {
  if has(flags, RIBBON) {
    return clamp(f.v, vec4f(-1.0), vec4f(1.0)) * to_light.y + sqrt(saturate(1.0 - f.v * f.v)) * to_light.z;
  }
  const MIN_HEIGHT_SQUARED = 0.01;
  let radius_squared = f.u * f.u + f.v * f.v;
  let cosines = f.u * to_light.x + f.v * to_light.y + sqrt(max(1.0 - radius_squared, vec4f(MIN_HEIGHT_SQUARED))) * to_light.z;
  // A round shape shows nothing where the normal would need normalising.
  if has(flags, SOFT_SHAPE) {
    return cosines;
  }
  return cosines * inverseSqrt(max(radius_squared + MIN_HEIGHT_SQUARED, vec4f(1.0)));
}

struct Shaded {
  // Premultiplied, and still to be multiplied by `weight`. Opaque records: straight.
  colors: Colors,
  weight: vec4f,
  // Opaque records: the MSAA samples that are covered.
  samples: vec4u,
  depth: vec4f,
  // Its colours are offsets.
  is_distortion: bool,
}

// Before any flip or material.
fn sampled_coords(record: Record, material: RecordMaterial, f: Fragments) -> TexCoords {
  var coords = tex_coords_of(record, f);
  if has(flags_of(record), RIBBON) && has(flags_of(record), TEXTURED) {
    coords.u = wrap_along_ribbon(coords, material.levels);
  }
  return coords;
}

fn shade_surfaces(record: Record, material: RecordMaterial, f: Fragments, centers: mat2x4f) -> Shaded {
  let is_textured = has(flags_of(record), TEXTURED);
  let texture = DrawTexture(is_textured, material.levels.frames, material.options, sampled_coords(record, material, f));
  let coords = tex_coords_of(record, f);
  let flags = flags_of(record);
  let part = load_per_pixel_part(record, f.progress.x);
  var out = Shaded(Colors(), f.coverage * part.coverage, vec4u(), f.depth, (ANY_FLAGS & DISTORTS) != 0u && part.occlusion < 0.0);
  let result = shade_per_pixel(flags, part, material.lighting, texture, mat2x4f(coords.u, coords.v), f, centers);
  out.colors = result.colors;
  if IS_OPAQUE {
    let cutoff = bitcast<f32>(material.lighting.w);
    out.samples = sample_masks(f.coverage, f32(view.samples) * step(vec4f(cutoff), result.colors.a));
    if is_textured && part.material == 0u {
      let passing = alpha_coverage(texture.frames, result.coords, cutoff / max(part.surface.color.a, 1e-30));
      out.samples = cut_out_masks(f.coverage, passing, centers[0], centers[1], material.options & 255u);
    }
  }
  return out;
}

// A record whose lights were applied as it was expanded.
fn shade_prelit(record: Record, material: RecordMaterial, f: Fragments, centers: mat2x4f) -> Shaded {
  let flags = flags_of(record);
  let scale = color_scale(flags);
  let color = unpack_halves(record.shading.xy) * scale;
  var out = Shaded(uniform_colors(color), f.coverage, vec4u(), f.depth, false);
  if has(flags, RIBBON) {
    out.colors = lerp_colors(color, unpack_halves(geometry_words(record, 5u).xy) * scale, f.progress);
  }
  let lighting = material.lighting;
  let direct = unpack_halves(lighting.xy);
  let to_light = vec3f(direct.w, unpack2x16float(lighting.z));
  var cosines = vec4f();
  if has(flags, LIT) {
    cosines = light_cosines(flags, f, to_light);
  }
  out.samples = sample_masks(out.weight, vec4f(f32(view.samples)));

  var texels = uniform_colors(vec4f(1.0));
  if has(flags, TEXTURED) {
    let coords = addressed(sampled_coords(record, material, f), material.levels.frames, material.options);
    texels = sample_frames(material.levels, coords.u, coords.v);
    if IS_OPAQUE {
      let passing = alpha_coverage(material.levels.frames, coords, bitcast<f32>(lighting.w));
      out.samples = cut_out_masks(out.weight, passing, centers[0], centers[1], material.options & 255u);
      let inverse_alpha = 1.0 / max(texels.a, vec4f(1e-6));
      texels = Colors(texels.r * inverse_alpha, texels.g * inverse_alpha, texels.b * inverse_alpha, texels.a);
    } else if has(flags, LIT) && !has(flags, RIBBON) {
      cosines += alpha_bumps(material.levels, coords, material.options, texels.a, to_light.xy);
    }
  }

  if has(flags, LIT) {
    var lit = uniform_colors(direct * scale);
    if has(flags, RIBBON) {
      let end = geometry_words(record, 6u);
      lit = lerp_colors(direct * scale, unpack_halves(end.xy) * scale, f.progress);
      cosines = mix(cosines, light_cosines(flags, f, vec3f(0.0, unpack2x16float(end.z))), f.progress);
    }
    let fraction = diffuse(ROUND_RESPONSE, cosines);
    out.colors = Colors(out.colors.r + lit.r * fraction, out.colors.g + lit.g * fraction, out.colors.b + lit.b * fraction, out.colors.a);
  }
  if has(flags, TEXTURED) {
    out.colors = Colors(out.colors.r * texels.r, out.colors.g * texels.g, out.colors.b * texels.b, out.colors.a * texels.a);
  }
  return out;
}

// Soft particles fade towards `scene_depths`.
fn shade_fragments(record: Record, material: RecordMaterial, f: Fragments, centers: mat2x4f, scene_depths: vec4f) -> Shaded {
  var out: Shaded;
  if has(flags_of(record), PER_PIXEL) {
    out = shade_surfaces(record, material, f, centers);
  } else {
    out = shade_prelit(record, material, f, centers);
  }
  if !IS_OPAQUE && has(flags_of(record), DEPTH_FADE) {
    out.weight *= depth_fade(f.depth, scene_depths, bitcast<f32>(material.lighting.w));
  }
  if (ANY_FLAGS & FOGGED) != 0u && !out.is_distortion {
    let kept = fog_transmittances(vec2f(centers[0].x, centers[1].x), f.depth);
    let fog = (1.0 - kept) * select(out.colors.a, vec4f(1.0), IS_OPAQUE);
    let colors = out.colors;
    out.colors = Colors(colors.r * kept + view.fog.r * fog, colors.g * kept + view.fog.g * fog, colors.b * kept + view.fog.b * fog, colors.a);
  }
  return out;
}

const MAX_BLUR_TAPS = 6.0;
const PIXELS_PER_BLUR_TAP = 3.0;

// In a view with blur. The coverage is integrated by itself, and the colour is a mean of taps along the motion, each from
// a mip level as wide as the blur. A record that is sharp takes one tap, so that shading is compiled only once.
fn shade_blurred(record: Record, unblurred: Fragments, centers: mat2x4f, scene_depths: vec4f) -> Shaded {
  let flags = flags_of(record);
  var f = unblurred;
  var shape = BlurredShape();
  var times = mat2x4f();
  var taps = 1.0;
  if has(flags, BLURRED) {
    var blur = blur_of(record);
    if has(flags, RIBBON) {
      blur.radius += blur.growth * (f.progress.x - step(0.0, blur.growth));
    }
    shape = blurred_shape(flags, blur, f);
    var footprint = 1.5 * blur.radius;
    if all(blur.motion == vec2f()) {
      f.coverage = blurred_coverage(shape, vec4f());
    } else {
      times = times_inside(shape, 1.0 + shape.ramp);
      if all(times[1] <= times[0]) {
        return Shaded();
      }
      f.coverage = swept_coverage(shape, times);
      if has(flags, TEXTURED | HAS_LIGHTING_PART) {
        let path = length(blur.motion) * min(2.0 / length(shape.motion), 1.0);
        taps = clamp(ceil(path / PIXELS_PER_BLUR_TAP), 1.0, MAX_BLUR_TAPS);
        footprint = max(footprint, 0.7 * path / taps);
      }
    }
    f.coverage = select(vec4f(), f.coverage * f.visibility, f.visibility > vec4f());
    f.u_dx *= footprint;
    f.u_dy *= footprint;
    f.v_dx *= footprint;
    f.v_dy *= footprint;
  }
  if all(f.coverage == vec4f()) {
    return Shaded();
  }
  let material = material_of(record, f);
  var sum = Colors();
  var total = vec4f();
  for (var tap = 0.5; tap < taps; tap += 1.0) {
    var tapped = f;
    tapped.coverage = vec4f(1.0);
    if has(flags, BLURRED) {
      let now = mix(times[0], times[1], tap / taps);
      tapped = fragments_at(f, shape, now, has(flags, RIBBON));
      tapped.coverage = select(vec4f(1.0), blurred_coverage(shape, now) + 1e-12, taps > 1.0);
    }
    let shaded = shade_fragments(record, material, tapped, centers, scene_depths);
    let weight = shaded.weight;
    sum = Colors(sum.r + shaded.colors.r * weight, sum.g + shaded.colors.g * weight, sum.b + shaded.colors.b * weight, sum.a + shaded.colors.a * weight);
    total += tapped.coverage;
  }
  let is_hit = f.coverage > vec4f();
  let none = vec4f();
  sum = Colors(select(none, sum.r, is_hit), select(none, sum.g, is_hit), select(none, sum.b, is_hit), select(none, sum.a, is_hit));
  return Shaded(sum, select(none, f.coverage / total, is_hit), vec4u(), f.depth, false);
}

fn shade_record(record: Record, centers: mat2x4f, max_depths: vec4f, scene_depths: vec4f) -> Shaded {
  let f = fragments_of(record, centers, max_depths);
  if (ANY_FLAGS & WIDENED) != 0u {
    return shade_blurred(record, f, centers, scene_depths);
  }
  if has(flags_of(record), TEXTURED | IS_PROJECTIVE | PER_PIXEL) && all(f.coverage == vec4f()) {
    return Shaded();
  }
  return shade_fragments(record, material_of(record, f), f, centers, scene_depths);
}
