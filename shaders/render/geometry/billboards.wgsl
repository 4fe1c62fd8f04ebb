// Expands billboards and points to records.
#import "render/geometry/choose_splats.wgsl"
#import "render/geometry/expand.wgsl"
#import "render/geometry/important_lights.wgsl"
#import "render/geometry/pose.wgsl"
#import "render/shading/fragments.wgsl"

// For each pixel, the sort key of the nearest opaque point so far.
@binding(auto) var<storage, read_write> nearest_keys: array<atomic<u32>>;

// In pixels. A larger sprite is uniform across any screen, and its squared radius would soon overflow.
const MAX_RADIUS = 1e7;
// Thinning compensation grows an additive sprite up to this radius, in pixels, before brightening it, so that less of
// it clips. A reduced resolution has grown it already.
const MAX_THINNED_RADIUS = 1.5;
// A quad is drawn without perspective where that moves no point of it by more than this many pixels. Its depth's
// gradient is then imprecise, so if it has one it must be small too.
const MAX_AFFINE_ERROR = 0.05;
const MAX_TILTED_EXTENT = 16.0;
// The cosine of the angle between its sides on the screen.
const MAX_AFFINE_SHEAR = 0.8;

// From this half extent on, in pixels, local light is evaluated across a lit sprite and not only at its centre.
const MIN_PER_PIXEL_EXTENT = select(12.0, 4.0, IS_FLAT);

struct Primitive {
  is_visible: bool,
  flags: u32,
  bounds: ScreenBounds,
  // Over (x, y, 1), in pixels from the origin.
  depth_plane: vec3f,
  view_depth: f32,
  // Without PERSPECTIVE, `u` and `v` are the rows of the affine matrix, and the rest is unused.
  mapping: Perspective,
  material: MaterialInputs,
  // Its right, up and normal.
  tangents: mat3x3f,
  velocity: vec3f,
  blur: Blur,
  light: Illumination,
  // Before its energy is corrected.
  colors: RecordColors,
  per_pixel: PerPixelInputs,
  varyings: array<vec4f, MAX_VARYINGS>,
}

fn block_count() -> u32 {
  return block_list.args.count;
}

// `axes` go from the centre to the right and top edges, in pixels.
fn affine_primitive(center: vec2f, axes: mat2x2f, depth: f32) -> Primitive {
  var quad = Primitive();
  quad.flags = ALL_FLAGS;
  let inverse_area = 1.0 / determinant(axes);
  quad.mapping.u = vec3f(vec2f(axes[1].y, -axes[1].x) * inverse_area, 0.0);
  quad.mapping.v = vec3f(vec2f(-axes[0].y, axes[0].x) * inverse_area, 0.0);
  let padded = 1.0 + edge_margin(ALL_FLAGS) * vec2f(length(quad.mapping.u), length(quad.mapping.v));
  quad.bounds.origin = center;
  quad.bounds.extents = abs(axes[0]) * padded.x + abs(axes[1]) * padded.y;
  if has(ALL_FLAGS, SOFT_SHAPE) {
    quad.bounds.extents = sqrt(axes[0] * axes[0] + axes[1] * axes[1]);
  }
  quad.depth_plane = vec3f(0.0, 0.0, view.depth_sign * depth);
  return quad;
}

fn screen_aligned_primitive(p: Particle, attributes: RenderAttributes, material: MaterialInputs, clip: vec4f, is_blurred: bool) -> Primitive {
  var center = pixel_of_clip(clip);
  let pixels_per_size = select(world_scale() * view.pixels_per_unit / clip.w, view.pixel_ratio, SIZE_IN_PIXELS);
  var ideal = 0.5 * attributes.size * pixels_per_size * vec2f(1.0, max(attributes.aspect, 0.0));
  var energy_scale = 1.0;
  if IS_POINT {
    center = select(snapped_point(center), center, is_blurred);
    ideal = vec2f(0.5 * f32(view.point_width));
    energy_scale = select(1.0, point_energy_scale(), BLEND == ADD);
  }
  var turn = vec2f(1.0, 0.0);
  if has(ALL_FLAGS, ORIENTED) {
    turn = cos_sin(angle_of(p, attributes));
  }
  let right = vec2f(turn.x, -turn.y);
  let up = -turn.yx;
  center -= mat2x2f(right, up) * (2.0 * attributes.pivot.xy * ideal);

  var radii = clamp(ideal, vec2f(min_radius(ALL_FLAGS)), vec2f(MAX_RADIUS));
  if BLEND == ADD && !IS_POINT && drawn_fraction < 1.0 {
    radii = max(radii, min(ideal * inverseSqrt(drawn_fraction), vec2f(MAX_THINNED_RADIUS * min(view.pixel_ratio, 1.0))));
  }
  var quad = affine_primitive(center, mat2x2f(right * radii.x, up * radii.y), clip.z / clip.w);
  if !has(ALL_FLAGS, ORIENTED) {
    quad.mapping.u.x = 1.0 / radii.x;
    quad.bounds.extents = radii.xx + edge_margin(ALL_FLAGS);
  }
  let fraction = min(ideal / radii, vec2f(1.0));
  quad.material = scale_by_coverage(material, energy_scale * fraction.x * fraction.y);
  quad.tangents = mat3x3f(view.right * turn.x + view.up * turn.y, view.up * turn.x - view.right * turn.y, -view.forward);
  quad.is_visible = is_in_depth_range(clip) && all(ideal > vec2f());
  return quad;
}

// In clip space: the centre, and from there to the right and top edges.
struct ClipQuad {
  center: vec4f,
  x_axis: vec4f,
  y_axis: vec4f,
  // In half extents, per unit of clip w: the minimum drawn size, and the antialiasing margin beyond it.
  min_extent: vec2f,
  margin: vec2f,
}

// The extent is a convex function of w, so straight edges between these corners enclose all that is drawn.
fn padded_corner(quad: ClipQuad, corner: vec2f) -> vec4f {
  let axes = mat2x4f(quad.x_axis, quad.y_axis);
  let w = max((quad.center + axes * corner).w, 0.0);
  return quad.center + axes * (corner * (max(quad.min_extent * w, min_widening(ALL_FLAGS)) + quad.margin * w));
}

fn perspective_primitive(quad: ClipQuad) -> Primitive {
  let center = homogeneous_pixel(quad.center, vec2f());
  let x_axis = homogeneous_pixel(quad.x_axis, vec2f());
  let y_axis = homogeneous_pixel(quad.y_axis, vec2f());
  let is_wide = length(cross(center, x_axis).xy) > length(cross(center, y_axis).xy);
  let corners = mat4x4f(
    padded_corner(quad, vec2f(-1.0, -1.0)), padded_corner(quad, vec2f(1.0, -1.0)),
    padded_corner(quad, vec2f(1.0, 1.0)), padded_corner(quad, vec2f(-1.0, 1.0)),
  );
  var out = Primitive();
  out.flags = ALL_FLAGS | PERSPECTIVE;
  out.bounds = bounds_of_polygon(corners, center, select(y_axis, x_axis, is_wide));
  // With the origin inside the quad, a small one stays precise.
  let origin = out.bounds.origin;
  let homography = inverse_of(mat3x3f(
    homogeneous_pixel(quad.x_axis, origin), homogeneous_pixel(quad.y_axis, origin), homogeneous_pixel(quad.center, origin),
  ));
  let rows = transpose(homography);
  out.mapping = Perspective(rows[0], rows[1], rows[2], quad.min_extent);
  out.depth_plane = plane_of_depth(quad.x_axis, quad.y_axis, quad.center, homography);
  return out;
}

// Linearised at its centre if that is close enough, which halves the cost of small streaks.
fn projected_primitive(quad: ClipQuad, material: MaterialInputs) -> Primitive {
  let w = quad.center.w;
  let scale = max(quad.min_extent * w, min_widening(ALL_FLAGS));
  let ndc = quad.center / w;
  let x_axis = (quad.x_axis - ndc * quad.x_axis.w).xyz * (scale.x / w);
  let y_axis = (quad.y_axis - ndc * quad.y_axis.w).xyz * (scale.y / w);
  let half = vec2f(0.5, -0.5) * vec2f(view.size);
  var out = affine_primitive(pixel_of_clip(quad.center), mat2x2f(x_axis.xy * half, y_axis.xy * half), ndc.z);
  out.depth_plane += view.depth_sign * (x_axis.z * out.mapping.u + y_axis.z * out.mapping.v);
  out.material = scale_by_coverage(material, select(1.0 / (scale.x * scale.y), 1.0, has(ALL_FLAGS, FIXED_WIDTH)));

  let extent = max(out.bounds.extents.x, out.bounds.extents.y);
  let w_range = abs(quad.x_axis.w) * scale.x + abs(quad.y_axis.w) * scale.y;
  let depth_range = abs(x_axis.z) + abs(y_axis.z);
  let is_clipped = !(w > 0.0 && ndc.z >= 2.0 * depth_range && ndc.z + 2.0 * depth_range <= 1.0);
  // Antialiasing would reach far past a sharp corner, unless the margin bounds it.
  let is_sheared = FACING != STRETCH
    && abs(dot(out.mapping.u, out.mapping.v)) > MAX_AFFINE_SHEAR * length(out.mapping.u) * length(out.mapping.v);
  if is_clipped || is_sheared || !(w_range * extent <= MAX_AFFINE_ERROR * w) || (depth_range > 0.0 && extent > MAX_TILTED_EXTENT) {
    out = perspective_primitive(quad);
    out.material = material;
  }
  return out;
}

fn posed_primitive(p: Particle, attributes: RenderAttributes, material: MaterialInputs) -> Primitive {
  let pose = pose_of(p, attributes);
  var center = view.clip_from_world * vec4f(pose.center, 1.0);
  let center_w = max(abs(center.w), 1e-12);
  let size = attributes.size * world_units_per_size(center_w) * vec2f(1.0, max(attributes.aspect, 0.0));
  var axes = view.clip_from_world * mat2x4f(vec4f(pose.right, 0.0), vec4f(pose.up, 0.0));
  center -= axes * (attributes.pivot.xy * size);
  // The size of a pixel along each side, where clip w is 1.
  let pixel_size = foreshortening(pose) / view.pixels_per_unit;
  let min_size = min_radius(ALL_FLAGS) * pixel_size;
  let ideal = 0.5 * size;

  // The whole quad is widened as much as its nearest point needs, and the rest is done per pixel. A streak's length
  // counts towards its height, and only its end caps are widened.
  let streak = view.clip_from_world * vec4f(0.5 * pose.motion, 0.0);
  let half_streak = vec2f(0.0, 0.5 * pose.streak_length);
  let nearest_w = max(center.w - abs(axes[0].w) * ideal.x - abs(axes[1].w * ideal.y + streak.w), 0.0);
  let w = select(vec2f(nearest_w), vec2f(center_w), vec2(has(ALL_FLAGS, FIXED_WIDTH), FACING == STRETCH));
  let radii = max(ideal, min_size * w - half_streak);
  var min_extent = min_size / radii;
  var fraction = min((ideal + half_streak) / (radii + half_streak), vec2f(1.0));
  if FACING == STRETCH {
    min_extent = vec2f(select(min_extent.x, 1.0 / center_w, has(ALL_FLAGS, FIXED_WIDTH)), 0.0);
  } else {
    let scale = grazing_scale(pose, radii, min_radius(ALL_FLAGS) * w.x / view.pixels_per_unit);
    axes *= scale;
    fraction.x /= determinant(scale);
  }
  let margin = edge_margin(ALL_FLAGS) * pixel_size / (radii + half_streak);
  let quad = ClipQuad(center, axes[0] * radii.x, axes[1] * radii.y + streak, min_extent, margin);
  var out = projected_primitive(quad, scale_by_coverage(material, fraction.x * fraction.y));
  if FACING == NORMAL {
    // Depth bias, so that a decal in the plane of a floor does not z-fight with it.
    out.depth_plane.z -= dot(abs(out.depth_plane), vec3f(0.125, 0.125, 1e-6));
  }
  out.tangents = mat3x3f(pose.right, pose.up, pose.normal);
  out.is_visible = all(ideal + half_streak > vec2f());
  return out;
}

fn primitive_fragments(quad: Primitive, x: vec4f, y: vec4f) -> Fragments {
  if has(quad.flags, PERSPECTIVE) {
    return perspective_fragments(quad.flags, quad.mapping, x, y);
  }
  if has(quad.flags, ORIENTED) {
    return affine_fragments(quad.flags, vec4f(quad.mapping.u.xy, quad.mapping.v.xy), x, y);
  }
  return aligned_fragments(quad.flags, quad.mapping.u.x, x, y);
}

// The factor that makes a small quad's pixels sum to its shape's integral at any subpixel position, which prevents
// flicker. A larger one is within 1% without it.
fn energy_correction(quad: Primitive) -> f32 {
  let is_aligned = !has(ALL_FLAGS, ORIENTED);
  let is_soft = has(ALL_FLAGS, SOFT_SHAPE);
  let is_disc = has(ALL_FLAGS, DISC_SHAPE);
  // An aligned square is exact. A blended quad with full alpha must still fully occlude a pixel whose centre it covers.
  if IS_OPAQUE || has(quad.flags, BLURRED) || (is_aligned && !is_soft && !is_disc) || (OCCLUDES && quad.material.color.a >= 1.0) {
    return 1.0;
  }
  let extents = quad.bounds.extents;
  if max(extents.x, extents.y) >= select(4.0, select(5.0, 2.5, is_soft), is_aligned) {
    // Antialiasing adds π / 12 pixels to a disc.
    return select(1.0, 1.0 / (1.0 + quad.mapping.u.x * quad.mapping.u.x / 12.0), is_aligned && is_disc);
  }
  if has(quad.flags, PERSPECTIVE) {
    let is_whole = all(quad.bounds.origin - extents > vec2f()) && all(quad.bounds.origin + extents < vec2f(view.size));
    if !is_whole || quad.depth_plane.z - dot(abs(quad.depth_plane.xy), extents) < near_plane_depth() {
      return 1.0;
    }
  }
  let first = floor(quad.bounds.origin - extents + 0.5) + 0.5 - quad.bounds.origin;
  var sums = vec4f();
  for (var y = first.y; y < extents.y; y += 2.0) {
    for (var x = first.x; x < extents.x; x += 2.0) {
      let f = primitive_fragments(quad, x + vec4f(0.0, 1.0, 0.0, 1.0), y + vec4f(0.0, 0.0, 1.0, 1.0));
      sums += select(vec4f(), f.coverage * abs(f.u_dx * f.v_dy - f.u_dy * f.v_dx), f.coverage > vec4f());
    }
  }
  let integral = select(select(4.0, PI, is_disc), PI / 3.0, is_soft);
  let sum = dot(sums, vec4f(1.0));
  return select(1.0, integral / sum, sum > 0.5 * integral);
}

// Occlusion culling of opaque points by each other. Which hidden ones pass depends on timing, but the image does not.
fn may_be_nearest(point: Primitive) -> bool {
  let pixel = vec2u(vec2i(floor(point.bounds.origin)));
  if any(pixel >= view.size) {
    return true;
  }
  let index = pixel.y * view.size.x + pixel.x;
  let key = descending_key(point.view_depth);
  if atomicLoad(&nearest_keys[index]) > key {
    return false;
  }
  return atomicMax(&nearest_keys[index], key) <= key;
}

// Applies the lights, or leaves them to the pixels.
fn lit_primitive(unlit: Primitive, attributes: RenderAttributes, position: vec3f, w: f32) -> Primitive {
  var quad = unlit;
  let radius = select(0.5 * attributes.size * sqrt(max(attributes.aspect, 0.0)) * world_units_per_size(w), 0.0, IS_POINT);
  let receiver = Receiver(position, quad.tangents[2], radius, RESPONSE, max(attributes.scattering, 0.0));
  if IS_LIT && !IS_POINT && view.has_local_light != 0u && max(quad.bounds.extents.x, quad.bounds.extents.y) >= MIN_PER_PIXEL_EXTENT {
    quad.flags |= PER_PIXEL | LIT;
  }
  quad.per_pixel = per_pixel_inputs(attributes, quad.tangents, radius, w);
  if IS_LIT && !has(quad.flags, PER_PIXEL) {
    quad.light = illumination_of(receiver);
  } else if IS_LIT && !IS_FLAT {
    let lights = divided_lights(receiver, quad.tangents);
    quad.light = lights.rest;
    quad.per_pixel.lights = lights.indices;
    quad.per_pixel.ambient = lights.rest.ambient;
    quad.per_pixel.mean_light = lights.mean;
    quad.per_pixel.light_gradient = lights.gradient;
  }
  return quad;
}

fn primitive_of(block: u32, lane: u32) -> Primitive {
  let p = interpolated_particle(block * BLOCK_SLOTS + lane);
  if !p.alive {
    return Primitive();
  }
  if !survives_overflow() {
    return Primitive();
  }
  let attributes = render_attributes_of(p);
  let material = material_inputs_of(attributes);
  let position = to_world(vec4f(p.position, 1.0));
  let clip = view.clip_from_world * vec4f(position, 1.0);
  var blur = Blur();
  let velocity = to_world(vec4f(p.velocity, 0.0));
  if (ANY_FLAGS & WIDENED) != 0u {
    blur = blur_at(position, velocity);
  }
  var quad: Primitive;
  if FACING == CAMERA {
    quad = screen_aligned_primitive(p, attributes, material, clip, blur.radius > 0.0);
  } else {
    quad = posed_primitive(p, attributes, material);
  }
  quad.flags |= blurred_flag(blur);
  quad.velocity = velocity;
  if blur.radius > 0.0 {
    quad.blur = blur;
    quad.bounds = blurred_bounds(quad.bounds, blur);
  }
  quad.view_depth = dot(position, view.forward);
  let geometry_sum = sum_of(quad.mapping.u + quad.mapping.v + quad.mapping.one + quad.depth_plane)
    + dot(quad.bounds.origin + quad.bounds.extents + quad.mapping.min_extent, vec2f(1.0));
  quad.is_visible = quad.is_visible && all_finite(attributes) && is_finite(geometry_sum + quad.material.color.a)
    && is_on_screen(quad.bounds) && !is_invisible(quad.material);
  if IS_OPAQUE && IS_POINT && !has(ALL_FLAGS, ALPHA_TESTED) && is_dense() && quad.is_visible {
    quad.is_visible = may_be_nearest(quad);
  }
  if (IS_LIT || has(ALL_FLAGS, PER_PIXEL)) && quad.is_visible {
    quad = lit_primitive(quad, attributes, position, abs(clip.w));
    quad.varyings = material_varyings(p);
  }
  quad.colors = record_colors_of(quad.material, quad.light, quad.tangents);
  return quad;
}

fn write_primitive(address: u32, quad: Primitive) {
  let material = scale_by_coverage(quad.material, energy_correction(quad));
  var colors = record_colors_of(material, quad.light, quad.tangents);
  var header = header_for(quad.flags, largest_channel(colors));
  if has(quad.flags, PER_PIXEL) {
    colors = straight_colors_of(material, quad.light.direct);
    header = header_for(quad.flags, max(largest_channel(colors), largest_per_pixel_channel(material, quad.per_pixel)));
    let varyings = write_per_pixel(address, header, material, quad.per_pixel);
    for (var i = 0u; i < VARYING_VECTORS; i++) {
      write_vector(varyings + i, quad.varyings[i]);
    }
  }
  write_blur(address, quad.flags, quad.blur, quad.velocity);
  var last_word = bitcast<u32>(quad.mapping.u.x);
  if has(quad.flags, PERSPECTIVE) {
    last_word = bitcast<u32>(quad.mapping.one.z);
    let geometry = address + geometry_slot(quad.flags);
    write_vector(geometry, vec4f(quad.depth_plane.xy, quad.mapping.min_extent));
    write_slab(geometry + 1u, quad.bounds.slab);
    write_vector(geometry + 2u, vec4f(quad.mapping.one.xy, quad.mapping.u.z, quad.mapping.v.z));
  } else if has(quad.flags, TILTED) {
    last_word = pack_bfloats(quad.depth_plane.xy, 0x8000u);
  }
  write_words(address, vec4u(bitcast<vec3u>(vec3f(quad.bounds.origin, quad.depth_plane.z)), last_word));
  write_shading(address, header, quad.bounds.extents, material, colors);
  if has(quad.flags, ORIENTED) {
    write_vector(address + HEAD_VECTORS, vec4f(quad.mapping.u.xy, quad.mapping.v.xy));
  }
}
