// Ribbons: a quad from each particle to the next of its strand.
#import "render/surface.wgsl"

// Keys and items: strand by strand, each in order of birth, and then the dead.
@binding(auto) var<storage> ribbon_order: array<vec2u>;

// Whether the chain's node is joined to the next.
fn is_linked(node: u32) -> bool {
  if node >= block_list.args.count * BLOCK_SLOTS - 1u {
    return false;
  }
  let a = ribbon_order[node];
  let b = ribbon_order[node + 1u];
  return a.x == b.x && a.x != NOT_SHOWN && block_list.blocks[a.y / BLOCK_SLOTS].instance == block_list.blocks[b.y / BLOCK_SLOTS].instance;
}

fn position_of(node: u32) -> vec3f {
  let p = interpolated_particle(ribbon_order[node].y);
  return to_world(vec4f(p.position, 1.0));
}

// The way across a node, from those of the links into it and out of it. Both links reckon alike, so they meet and keep
// their width. In a turn so sharp that the point would be over twice as wide, each ends square.
fn mitre(incoming: vec3f, outgoing: vec3f, is_incoming: bool) -> vec3f {
  let a = normalize_or(incoming, normalize_or(outgoing, view.up));
  let b = normalize_or(outgoing, a);
  let squared = dot(a + b, a + b);
  return select(select(b, a, is_incoming), (a + b) * (2.0 / squared), squared > 1.0);
}

// The normal of the ribbon's plane at a particle that has just been loaded.
fn front_of(p: Particle, center: vec3f) -> vec3f {
  if FACING == NORMAL {
    return normalize_or(to_world(vec4f(render_attributes_of(p).normal, 0.0)), to_camera(center));
  }
  return to_camera(center);
}

// One end of a link.
struct Joint {
  front: vec3f,
  across: vec3f,
}

// `link` runs from the link's start to its end, and `beyond` is the next node out from this end.
fn joint_at(center: vec3f, front: vec3f, link: vec3f, beyond: vec3f, is_end: bool) -> Joint {
  let incoming = select(center - beyond, link, is_end);
  let outgoing = select(link, beyond - center, is_end);
  return Joint(front, mitre(cross(front, incoming), cross(front, outgoing), is_end) * handedness());
}

fn beyond_node(node: u32, is_end: bool) -> vec3f {
  let step = u32(is_linked(node - u32(!is_end)));
  return position_of(select(node - step, node + step, is_end));
}

// How far along the link a mitre leans, for each unit across it.
fn lean_of(joint: Joint, link: vec3f) -> f32 {
  return dot(joint.across, normalize_or(link - joint.front * dot(link, joint.front), vec3f()));
}

struct VertexOutput {
  @builtin(position) position: vec4f,
  @location(0) color: vec4f,
  @location(1) glow_and_threshold: vec4f,
  @location(2) @interpolate(flat) frames: u32,
  // A link is a trapezoid, over whose two triangles texture coordinates would kink. These four are linear over all of
  // it: `along` and the radius, each times the weight; the distance from its middle; and the weight, which is the
  // link's length at that distance over its length in the middle.
  @location(3) projective: vec4f,
  @location(4) to_light: vec2f,
}

// What it is drawn at, where clip w is `w`: wide enough for the pixels.
fn drawn_radius(ideal: f32, w: f32) -> f32 {
  return max(ideal, max(LEAST_RADIUS, 1e-3) * max(w, 0.0) / view.pixels_per_unit);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> VertexOutput {
  let first = in_order(index / QUAD_VERTICES);
  if !is_linked(first) {
    return culled_vertex();
  }
  let sides = quad_corner(index);
  let is_end = sides.x;
  let node = first + u32(is_end);
  let other_node = first + u32(!is_end);
  let beyond = beyond_node(node, is_end);
  let other_beyond = beyond_node(other_node, !is_end);
  let partner = interpolated_particle(ribbon_order[other_node].y);
  let other_center = to_world(vec4f(partner.position, 1.0));
  let other_front = front_of(partner, other_center);
  let p = interpolated_particle(ribbon_order[node].y);
  let attributes = render_attributes_of(p);
  let center = to_world(vec4f(p.position, 1.0));
  let link = select(other_center - center, center - other_center, is_end);
  let own = joint_at(center, front_of(p, center), link, beyond, is_end);
  let other = joint_at(other_center, other_front, link, other_beyond, !is_end);

  let w = (view.clip_from_world * vec4f(center, 1.0)).w;
  let ideal = 0.5 * max(attributes.size, 0.0) * size_unit(w);
  var offset = select(-1.0, 1.0, sides.y) * (drawn_radius(ideal, w) + edge_margin() * max(w, 0.0) / view.pixels_per_unit);
  // Inside a turn that is tighter than the ribbon is wide, the two mitres cross. The link ends there, or it would fold.
  let leaning = (lean_of(own, link) - lean_of(other, link)) * select(-1.0, 1.0, is_end);
  let growth = select(0.0, leaning / max(length(cross(other.front, link)), 1e-15), dot(own.front, other.front) > 0.0);
  if offset * growth < -1.0 {
    offset = -1.0 / growth;
  }
  let weight = max(1.0 + offset * growth, 1e-4);

  let seen_front = faceForward(own.front, -to_camera(center), own.front);
  let material = material_inputs_of(attributes);
  return VertexOutput(
    view.clip_from_world * vec4f(center + own.across * offset, 1.0),
    material.color, vec4f(material.glow, material.threshold), pack_frames(material),
    vec4f(vec2f(attributes.along, ideal) * weight, offset, weight),
    -view.light_direction * mat2x3f(normalize(own.across), seen_front),
  );
}

fn material_inputs_at(corner: VertexOutput) -> MaterialInputs {
  return unpack_material_inputs(corner.color, corner.glow_and_threshold, corner.frames);
}

fn ideal_radius(corner: VertexOutput) -> f32 {
  return max(corner.projective.y / max(corner.projective.w, 1e-9), 0.0);
}

fn tex_coord_of(corner: VertexOutput) -> TexCoord {
  let weight = max(corner.projective.w, 1e-9);
  let along = corner.projective.x / weight;
  let v_per_offset = -0.5 / drawn_radius(ideal_radius(corner), 1.0 / corner.position.w);
  let gradient = mat4x2f(vec2f(1.0 / weight, 0.0), vec2f(), vec2f(0.0, v_per_offset), vec2f(-along / weight, 0.0));
  var at = TexCoord(vec2f(along, 0.5 + corner.projective.z * v_per_offset), gradient * dpdx(corner.projective), gradient * dpdy(corner.projective));
  // A ribbon that spans its texture once must not filter one end into the other.
  if TEXTURED && abs(along - 0.5) < 0.5 + abs(at.right.x) + abs(at.down.x) {
    let material = material_inputs_at(corner);
    let half_texel = 0.5 / f32(max(layer_size(sprite_layers, material.layer).x >> u32(min(ceil(mip_level(material, at)), 31.0)), 1u));
    at.uv.x = clamp(along, half_texel, 1.0 - half_texel);
  }
  return at;
}

fn color_of(corner: VertexOutput) -> vec4f {
  let lookup = tex_coord_of(corner);
  let side = 1.0 - 2.0 * lookup.uv.y;
  let inside = saturate(1.0 - side * side);
  let per_pixel = 2.0 * length(vec2f(lookup.right.y, lookup.down.y));
  let covered = select(saturate((1.0 - abs(side)) / max(per_pixel, 1e-9) + 0.5), inside * inside, SHAPE == SOFT);
  let normal = vec2f(clamp(side, -1.0, 1.0), sqrt(inside));
  let shade = select(half_lambert(dot(normal, corner.to_light)), lambert(corner.to_light.y), FACING == NORMAL);
  let ideal = ideal_radius(corner);
  let material = scale_by_coverage(material_inputs_at(corner), ideal / drawn_radius(ideal, 1.0 / corner.position.w));
  return shade_material(material, texel_of(material, lookup), covered, shade, vec2u(corner.position.xy), corner.position.z * view.depth_sign);
}
