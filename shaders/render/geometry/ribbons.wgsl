// Expands ribbons to records: a segment from each particle to the next of its strand. An invocation evaluates one node,
// and takes what it needs of the next from its neighbour.
#import "render/geometry/expand.wgsl"
#import "render/geometry/no_splats.wgsl"
#import "render/geometry/ribbon_nodes.wgsl"
#import "render/shading/fragments.wgsl"

var<workgroup> shared_words: array<vec4u, BLOCK_SLOTS>;

struct Primitive {
  is_visible: bool,
  flags: u32,
  bounds: ScreenBounds,
  depth_plane: vec3f,
  view_depth: f32,
  segment: RibbonSegment,
  along: vec2f,
  // The start's: a segment does not interpolate between frames.
  material: MaterialInputs,
  colors: RecordColors,
  end_colors: RecordColors,
  velocity: vec3f,
  blur: Blur,
  per_pixel: PerPixelInputs,
  start_varyings: array<vec4f, MAX_VARYINGS>,
  end_varyings: array<vec4f, MAX_VARYINGS>,
}

fn block_count() -> u32 {
  return (node_count() + RIBBON_BLOCK_SEGMENTS - 1u) / RIBBON_BLOCK_SEGMENTS;
}

// The value that the next invocation gave. Every invocation must call it.
fn from_next(lane: u32, value: vec4f) -> vec4f {
  workgroupBarrier();
  shared_words[lane] = bitcast<vec4u>(value);
  workgroupBarrier();
  return bitcast<vec4f>(shared_words[(lane + 1u) % BLOCK_SLOTS]);
}

// One side of a node: its mitre vector in clip space, and the line along that on the screen.
struct Joint {
  mitre: vec4f,
  line: vec3f,
  // Its tangent frame, without the axis along the ribbon.
  tangents: mat3x3f,
}

fn joint_along(mitre: vec3f, center: vec4f, facing_normal: vec3f) -> Joint {
  let clip = view.clip_from_world * vec4f(mitre * handedness(), 0.0);
  let line = cross(homogeneous_pixel(center, vec2f()), homogeneous_pixel(clip, vec2f()));
  return Joint(clip, line, mat3x3f(vec3f(), normalize(mitre) * handedness(), facing_normal));
}

// The joints that end the incoming segment and start the outgoing one, from their side vectors. They are the same, so
// that the two meet and keep their width; but past a mitre limit of 2, each ends square.
fn joints_between(incoming: vec3f, outgoing: vec3f, center: vec4f, facing_normal: vec3f) -> array<Joint, 2> {
  let a = normalize_or(incoming, normalize_or(outgoing, view.up));
  let b = normalize_or(outgoing, a);
  let length_squared = dot(a + b, a + b);
  let is_mitred = length_squared > 1.0;
  let first = joint_along(select(a, (a + b) * (2.0 / length_squared), is_mitred), center, facing_normal);
  if is_mitred {
    return array(first, first);
  }
  return array(first, joint_along(b, center, facing_normal));
}

struct SegmentEnd {
  center: vec4f,
  mitre: vec4f,
  line: vec3f,
  radius: f32,
}

// From the end's centre to the edge of its antialiasing.
fn padded_side(end: SegmentEnd) -> vec4f {
  let w = vec4f(end.center.w + abs(end.mitre.w) * end.radius);
  let radius = drawn_ribbon_radius(ALL_FLAGS, vec4f(end.radius), w).x;
  return end.mitre * (radius + ribbon_margin(ALL_FLAGS, vec4f(length(end.line.xy)), w).x);
}

fn segment_between(start: SegmentEnd, end: SegmentEnd) -> Primitive {
  let start_side = padded_side(start);
  let end_side = padded_side(end);
  let corners = mat4x4f(start.center - start_side, end.center - end_side, end.center + end_side, start.center + start_side);
  let start_pixel = homogeneous_pixel(start.center, vec2f());
  let end_pixel = homogeneous_pixel(end.center, vec2f());
  var out = Primitive();
  out.bounds = bounds_of_polygon(corners, start_pixel, end_pixel);
  // A pixel's centre can be exactly on the joint.
  out.bounds.extents += select(0.0, 0.01, out.bounds.extents.x > 0.0);

  let origin = out.bounds.origin;
  let first = homogeneous_pixel(start.center, origin);
  let travel = homogeneous_pixel(end.center - start.center, origin);
  let center_line = cross(first, travel);
  let mitre_across = center_line * mat2x3f(homogeneous_pixel(start.mitre, origin), homogeneous_pixel(end.mitre, origin));
  // Scaled to keep its square within a float's range.
  let scale = 1.0 / length(center_line.xy);
  out.segment = RibbonSegment(
    vec4f(start.line, -1.0 / mitre_across.x), vec4f(end.line, 1.0 / mitre_across.y), center_line * scale, mitre_across * scale,
    vec2f(start.center.w, end.center.w), vec2f(start.mitre.w, end.mitre.w), vec2f(start.radius, end.radius),
  );

  let side = select(end.mitre, start.mitre, abs(mitre_across.x) > abs(mitre_across.y));
  let homography = inverse_of(mat3x3f(travel, homogeneous_pixel(side, origin), first));
  out.depth_plane = plane_of_depth(end.center - start.center, side, start.center, homography);
  let sum = sum_of(out.depth_plane + out.segment.center_line) + out.segment.start_line.w + out.segment.end_line.w;
  out.is_visible = is_finite(sum) && is_on_screen(out.bounds) && start.radius + end.radius > 0.0;
  return out;
}

fn primitive_of(block: u32, lane: u32) -> Primitive {
  // The first invocation's node wraps round to past the end, where there is none.
  let node = block * RIBBON_BLOCK_SEGMENTS + lane - 1u;
  let p = interpolated_particle(ribbon_order[min(node, node_count() - 1u)].y);
  let survives = survives_overflow();
  let attributes = render_attributes_of(p);
  let position = to_world(vec4f(p.position, 1.0));
  let next = from_next(lane, vec4f(position, 0.0)).xyz;
  let previous = bitcast<vec3f>(shared_words[(lane - 1u) % BLOCK_SLOTS].xyz);

  var plane_normal = to_camera(position);
  if FACING == NORMAL {
    plane_normal = normalize_or(to_world(vec4f(attributes.normal, 0.0)), plane_normal);
  }
  let center = view.clip_from_world * vec4f(position, 1.0);
  let joints = joints_between(
    select(vec3f(), cross(plane_normal, position - previous), is_linked(node - 1u)),
    select(vec3f(), cross(plane_normal, next - position), is_linked(node)),
    center, faceForward(plane_normal, -to_camera(position), plane_normal),
  );
  let radius = 0.5 * max(attributes.size, 0.0) * world_units_per_size(center.w);
  let material = material_inputs_of(attributes);
  var light = Illumination();
  if IS_LIT && !has(ALL_FLAGS, PER_PIXEL) {
    light = illumination_of(Receiver(position, joints[1].tangents[2], radius, RESPONSE, max(attributes.scattering, 0.0)));
  }
  var colors = record_colors_of(material, light, joints[1].tangents);
  if has(ALL_FLAGS, PER_PIXEL) {
    // Its pixels evaluate all lights, which leaves room for the glow of each end.
    colors = straight_colors_of(material, IncidentLight(material.surface.glow, vec3f()));
  }

  let end_line = from_next(lane, vec4f(joints[0].line, radius));
  let end = SegmentEnd(from_next(lane, center), from_next(lane, joints[0].mitre), end_line.xyz, end_line.w);
  let end_rest = from_next(lane, vec4f((light.direct.direction * joints[0].tangents).yz, attributes.along, f32(is_invisible(material))));
  var end_colors = RecordColors(from_next(lane, colors.base), vec3f(), vec3f(0.0, end_rest.xy));
  if has(ALL_FLAGS, LIT | PER_PIXEL) {
    end_colors.direct = from_next(lane, vec4f(colors.direct, 0.0)).xyz;
  }

  var out = segment_between(SegmentEnd(center, joints[1].mitre, joints[1].line, radius), end);
  if has(ALL_FLAGS, PER_PIXEL) {
    let up = joints[1].tangents[1];
    out.per_pixel = per_pixel_inputs(attributes, mat3x3f(cross(up, plane_normal) * handedness(), up, plane_normal), radius, center.w);
    out.start_varyings = material_varyings(p);
    for (var i = 0u; i < VARYING_VECTORS; i++) {
      out.end_varyings[i] = from_next(lane, out.start_varyings[i]);
    }
  }
  if (ANY_FLAGS & BLURRED) != 0u {
    let velocity = to_world(vec4f(p.velocity, 0.0));
    out.velocity = 0.5 * (velocity + from_next(lane, vec4f(velocity, 0.0)).xyz);
  }
  if (ANY_FLAGS & WIDENED) != 0u {
    out.blur = blur_at(0.5 * (position + next), out.velocity);
    let radii = vec2f(blur_at(position, out.velocity).radius, blur_at(next, out.velocity).radius);
    if min(radii.x, radii.y) > 0.0 {
      out.blur = Blur(out.blur.motion, max(radii.x, radii.y), radii.y - radii.x);
    }
    out.bounds = blurred_bounds(out.bounds, out.blur);
  }
  out.flags = ALL_FLAGS | blurred_flag(out.blur);
  out.view_depth = dot(0.5 * (position + next), view.forward);
  out.along = vec2f(attributes.along, end_rest.z);
  out.material = material;
  out.colors = colors;
  out.end_colors = end_colors;
  let is_own = lane > 0u && lane <= RIBBON_BLOCK_SEGMENTS;
  out.is_visible = out.is_visible && is_own && is_linked(node) && survives && is_in_drawn_range(0.5 * (position + next))
    && !(is_invisible(material) && (IS_OPAQUE || end_rest.w > 0.0));
  return out;
}

fn write_primitive(address: u32, ribbon: Primitive) {
  let flags = ribbon.flags;
  let segment = ribbon.segment;
  let header = header_for(flags, max(largest_channel(ribbon.colors), largest_channel(ribbon.end_colors)));
  write_vector(address, vec4f(ribbon.bounds.origin, ribbon.depth_plane.z, segment.mitre_across.y));
  write_shading(address, header, ribbon.bounds.extents, ribbon.material, ribbon.colors);
  write_vector(address + HEAD_VECTORS, vec4f(segment.center_line, segment.mitre_across.x));
  write_blur(address, flags, ribbon.blur, ribbon.velocity);
  let geometry = address + geometry_slot(flags);
  write_vector(geometry, vec4f(ribbon.depth_plane.xy, segment.radius));
  write_slab(geometry + 1u, ribbon.bounds.slab);
  write_vector(geometry + 2u, segment.start_line);
  write_vector(geometry + 3u, segment.end_line);
  write_vector(geometry + 4u, vec4f(segment.w, segment.mitre_w));
  write_words(geometry + 5u, vec4u(packed_base(ribbon.end_colors, header), bitcast<vec2u>(ribbon.along)));
  if has(ALL_FLAGS, LIT | PER_PIXEL) {
    write_words(geometry + 6u, vec4u(packed_lighting(ribbon.end_colors, header), 0u));
  }
  if has(ALL_FLAGS, PER_PIXEL) {
    let varyings = write_per_pixel(address, header, ribbon.material, ribbon.per_pixel);
    for (var i = 0u; i < VARYING_VECTORS; i++) {
      write_vector(varyings + 2u * i, ribbon.start_varyings[i]);
      write_vector(varyings + 2u * i + 1u, ribbon.end_varyings[i]);
    }
  }
}
