// Ribbons: a quad from each particle to the next of its strand.
#import "render/surface.wgsl"

// Sorted (key, item) pairs: strand by strand, each in order of birth, and then the dead. A node is an index into this.
@binding(auto) var<storage> ribbon_order: array<vec2u>;

// Whether a segment joins this node to the next.
fn is_linked(node: u32) -> bool {
  if node >= block_list.args.count * BLOCK_SLOTS - 1u {
    return false;
  }
  let a = ribbon_order[node];
  let b = ribbon_order[node + 1u];
  return a.x == b.x && a.x != CULLED_KEY && block_list.blocks[a.y / BLOCK_SLOTS].instance == block_list.blocks[b.y / BLOCK_SLOTS].instance;
}

fn position_of(node: u32) -> vec3f {
  let p = interpolated_particle(ribbon_order[node].y);
  return to_world(vec4f(p.position, 1.0));
}

// The mitre vector at a node, from the side vectors of the segments into and out of it. Both segments compute the same
// one, so they meet and keep their width. Past a mitre limit of 2, each ends square.
fn mitre(incoming: vec3f, outgoing: vec3f, is_incoming: bool) -> vec3f {
  let a = normalize_or(incoming, normalize_or(outgoing, view.up));
  let b = normalize_or(outgoing, a);
  let length_squared = dot(a + b, a + b);
  return select(select(b, a, is_incoming), (a + b) * (2.0 / length_squared), length_squared > 1.0);
}

// The normal of the ribbon's plane at a particle that has just been loaded.
fn plane_normal_of(p: Particle, center: vec3f) -> vec3f {
  if FACING == NORMAL {
    return normalize_or(to_world(vec4f(render_attributes_of(p).normal, 0.0)), to_camera(center));
  }
  return to_camera(center);
}

// One end of a segment.
struct Joint {
  plane_normal: vec3f,
  mitre_vector: vec3f,
}

// `segment` runs from start to end, and `neighbour` is the position of the next node past this end.
fn joint_at(center: vec3f, plane_normal: vec3f, segment: vec3f, neighbour: vec3f, is_end: bool) -> Joint {
  let incoming = select(center - neighbour, segment, is_end);
  let outgoing = select(segment, neighbour - center, is_end);
  return Joint(plane_normal, mitre(cross(plane_normal, incoming), cross(plane_normal, outgoing), is_end) * handedness());
}

fn neighbour_position(node: u32, is_end: bool) -> vec3f {
  let step = u32(is_linked(node - u32(!is_end)));
  return position_of(select(node - step, node + step, is_end));
}

// How far a mitre shifts along the segment, per unit across it.
fn mitre_shear(joint: Joint, segment: vec3f) -> f32 {
  return dot(joint.mitre_vector, normalize_or(segment - joint.plane_normal * dot(segment, joint.plane_normal), vec3f()));
}

struct VertexOutput {
  @builtin(position) position: vec4f,
  @location(0) color: vec4f,
  @location(1) glow_and_threshold: vec4f,
  @location(2) @interpolate(flat) frames: u32,
  // A segment is a trapezoid, over whose two triangles affine texture coordinates would kink, so they are projective.
  // These four are linear over all of it: `along` and the radius, each times the weight; the offset from the centre
  // line; and the weight, which is the segment's length at that offset over its length on the centre line.
  @location(3) projective: vec4f,
  @location(4) to_light: vec2f,
}

// The radius at clip-space `w`, widened to the minimum pixel size.
fn drawn_radius(ideal: f32, w: f32) -> f32 {
  return max(ideal, max(MIN_RADIUS, 1e-3) * max(w, 0.0) / view.pixels_per_unit);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> VertexOutput {
  let first = sorted_index(index / QUAD_VERTICES);
  if !is_linked(first) {
    return culled_vertex();
  }
  let sides = quad_corner(index);
  let is_end = sides.x;
  let node = first + u32(is_end);
  let other_node = first + u32(!is_end);
  let neighbour = neighbour_position(node, is_end);
  let other_neighbour = neighbour_position(other_node, !is_end);
  let other_particle = interpolated_particle(ribbon_order[other_node].y);
  let other_center = to_world(vec4f(other_particle.position, 1.0));
  let other_normal = plane_normal_of(other_particle, other_center);
  let p = interpolated_particle(ribbon_order[node].y);
  let attributes = render_attributes_of(p);
  let center = to_world(vec4f(p.position, 1.0));
  let segment = select(other_center - center, center - other_center, is_end);
  let joint = joint_at(center, plane_normal_of(p, center), segment, neighbour, is_end);
  let other_joint = joint_at(other_center, other_normal, segment, other_neighbour, !is_end);

  let w = (view.clip_from_world * vec4f(center, 1.0)).w;
  let ideal = 0.5 * max(attributes.size, 0.0) * world_units_per_size(w);
  var offset = select(-1.0, 1.0, sides.y) * (drawn_radius(ideal, w) + edge_margin() * max(w, 0.0) / view.pixels_per_unit);
  // Inside a bend that is tighter than the ribbon is wide, the two mitres cross. The segment ends there, or it would
  // fold.
  let shear = (mitre_shear(joint, segment) - mitre_shear(other_joint, segment)) * select(-1.0, 1.0, is_end);
  let growth = select(
    0.0, shear / max(length(cross(other_joint.plane_normal, segment)), 1e-15),
    dot(joint.plane_normal, other_joint.plane_normal) > 0.0,
  );
  if offset * growth < -1.0 {
    offset = -1.0 / growth;
  }
  let weight = max(1.0 + offset * growth, 1e-4);

  let camera_side_normal = faceForward(joint.plane_normal, -to_camera(center), joint.plane_normal);
  let material = material_inputs_of(attributes);
  return VertexOutput(
    view.clip_from_world * vec4f(center + joint.mitre_vector * offset, 1.0),
    material.color, vec4f(material.glow, material.threshold), pack_frames(material),
    vec4f(vec2f(attributes.along, ideal) * weight, offset, weight),
    -view.light_direction * mat2x3f(normalize(joint.mitre_vector), camera_side_normal),
  );
}

fn material_inputs_at(in: VertexOutput) -> MaterialInputs {
  return unpack_material_inputs(in.color, in.glow_and_threshold, in.frames);
}

fn ideal_radius(in: VertexOutput) -> f32 {
  return max(in.projective.y / max(in.projective.w, 1e-9), 0.0);
}

fn tex_coord_of(in: VertexOutput) -> TexCoord {
  let weight = max(in.projective.w, 1e-9);
  let along = in.projective.x / weight;
  let v_per_offset = -0.5 / drawn_radius(ideal_radius(in), 1.0 / in.position.w);
  let gradient = mat4x2f(vec2f(1.0 / weight, 0.0), vec2f(), vec2f(0.0, v_per_offset), vec2f(-along / weight, 0.0));
  var tex_coord = TexCoord(
    vec2f(along, 0.5 + in.projective.z * v_per_offset), gradient * dpdx(in.projective), gradient * dpdy(in.projective),
  );
  // A ribbon that spans its texture once must not filter one end into the other.
  if TEXTURED && abs(along - 0.5) < 0.5 + abs(tex_coord.ddx.x) + abs(tex_coord.ddy.x) {
    let material = material_inputs_at(in);
    let half_texel = 0.5 / f32(max(layer_size(sprite_layers, material.layer).x >> u32(min(ceil(mip_level(material, tex_coord)), 31.0)), 1u));
    tex_coord.uv.x = clamp(along, half_texel, 1.0 - half_texel);
  }
  return tex_coord;
}

fn fragment_color(in: VertexOutput) -> vec4f {
  let tex_coord = tex_coord_of(in);
  let side = 1.0 - 2.0 * tex_coord.uv.y;
  let inside = saturate(1.0 - side * side);
  let side_per_pixel = 2.0 * length(vec2f(tex_coord.ddx.y, tex_coord.ddy.y));
  let shape_coverage = select(saturate((1.0 - abs(side)) / max(side_per_pixel, 1e-9) + 0.5), inside * inside, SHAPE == SOFT);
  let normal = vec2f(clamp(side, -1.0, 1.0), sqrt(inside));
  let lighting = select(half_lambert(dot(normal, in.to_light)), lambert(in.to_light.y), FACING == NORMAL);
  let ideal = ideal_radius(in);
  let material = scale_by_coverage(material_inputs_at(in), ideal / drawn_radius(ideal, 1.0 / in.position.w));
  return shade_material(
    material, sample_material(material, tex_coord), shape_coverage, lighting, vec2u(in.position.xy),
    in.position.z * view.depth_sign,
  );
}
