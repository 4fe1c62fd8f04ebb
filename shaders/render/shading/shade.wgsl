// A record's colour at four pixels. The compute and hardware rasterisers share this file, so their images agree.
#import "render/shading/alpha_test.wgsl"
#import "render/shading/fragments.wgsl"
#import "render/shading/heap.wgsl"
#import "render/shading/lighting.wgsl"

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
  if has(flags, IS_PROJECTIVE) {
    f.coverage = select(vec4f(), f.coverage, f.depth >= vec4f(near_plane_depth()));
    if !IS_OPAQUE {
      f.coverage *= f.energy_scale;
    }
  }
  f.coverage = select(vec4f(), f.coverage, f.depth <= max_depths);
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
  dither_seed: u32,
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
    material.levels = mip_levels(frames, mip_level(frames, tex_coords_of(record, f)));
    material.dither_seed = words.w;
  }
  return material;
}

// In texture coordinates.
const SELF_SHADOW_OFFSET = 0.05;
const SELF_SHADOW_GAIN = 2.0;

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
}

// Soft particles fade towards `scene_depths`.
fn shade_fragments(record: Record, material: RecordMaterial, f: Fragments, centers: mat2x4f, scene_depths: vec4f) -> Shaded {
  let flags = flags_of(record);
  let scale = color_scale(flags);
  let color = unpack_halves(record.shading.xy) * scale;
  var out = Shaded(uniform_colors(color), f.coverage, vec4u(), f.depth);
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
    var coords = tex_coords_of(record, f);
    if has(flags, RIBBON) {
      coords.u = wrap_along_ribbon(coords, material.levels);
    }
    texels = sample_frames(material.levels, coords.u, coords.v);
    if IS_OPAQUE {
      let passing = alpha_coverage(material.levels.frames, coords, bitcast<f32>(lighting.w));
      out.samples = cut_out_masks(out.weight, passing, centers[0], centers[1], material.dither_seed);
      let inverse_alpha = 1.0 / max(texels.a, vec4f(1e-6));
      texels = Colors(texels.r * inverse_alpha, texels.g * inverse_alpha, texels.b * inverse_alpha, texels.a);
    } else if has(flags, LIT) && !has(flags, RIBBON) {
      // The alpha's gradient towards the light approximates self-shadowing.
      let offset = to_light.xy * SELF_SHADOW_OFFSET;
      cosines += SELF_SHADOW_GAIN * (texels.a - sample_frames(material.levels, coords.u + offset.x, coords.v - offset.y).a);
    }
  }

  if has(flags, LIT) {
    var lit = uniform_colors(direct * scale);
    if has(flags, RIBBON) {
      let end = geometry_words(record, 6u);
      lit = lerp_colors(direct * scale, unpack_halves(end.xy) * scale, f.progress);
      cosines = mix(cosines, light_cosines(flags, f, vec3f(0.0, unpack2x16float(end.z))), f.progress);
    }
    let fraction = direct_fraction(cosines);
    out.colors = Colors(out.colors.r + lit.r * fraction, out.colors.g + lit.g * fraction, out.colors.b + lit.b * fraction, out.colors.a);
  }
  if has(flags, TEXTURED) {
    out.colors = Colors(out.colors.r * texels.r, out.colors.g * texels.g, out.colors.b * texels.b, out.colors.a * texels.a);
  }
  if has(flags, DEPTH_FADE) {
    out.weight *= depth_fade(f.depth, scene_depths, bitcast<f32>(lighting.w));
  }
  return out;
}

fn shade_record(record: Record, centers: mat2x4f, max_depths: vec4f, scene_depths: vec4f) -> Shaded {
  let f = fragments_of(record, centers, max_depths);
  if has(flags_of(record), TEXTURED | IS_PROJECTIVE) && all(f.coverage == vec4f()) {
    return Shaded();
  }
  return shade_fragments(record, material_of(record, f), f, centers, scene_depths);
}
