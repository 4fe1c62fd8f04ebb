// Ribbons: a quad from each particle to the next of its strand.
#import "draw/surface.wgsl"

// Keys and items: strand by strand, each in order of birth, and then the dead.
@group(0) @binding(9) var<storage> chain: array<vec2u>;

// Whether the chain's node is joined to the next.
fn is_linked(node: u32) -> bool {
  if node >= list.launch.count * BLOCK_SLOTS - 1u {
    return false;
  }
  let a = chain[node];
  let b = chain[node + 1u];
  return a.x == b.x && a.x != NOT_SHOWN && list.blocks[a.y / BLOCK_SLOTS].instance == list.blocks[b.y / BLOCK_SLOTS].instance;
}

fn position_of(node: u32) -> vec3f {
  let p = particle_shown(chain[node].y);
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

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
  let link = in_order(index / QUAD_VERTICES);
  if !is_linked(link) {
    return no_corner();
  }
  let sides = quad_corner(index);
  let node = link + u32(sides.x);
  let before = position_of(node - u32(is_linked(node - 1u)));
  let after = position_of(node + u32(is_linked(node)));
  let p = particle_shown(chain[node].y);
  let look = look_of(p);
  let center = to_world(vec4f(p.position, 1.0));

  var front = to_camera(center);
  if FACING == NORMAL {
    let normal = to_world(vec4f(look.normal, 0.0));
    front = normalize_or(normal, front);
  }
  let across = mitre(cross(front, center - before), cross(front, after - center), sides.x) * handedness();
  let w = (view.clip_from_world * vec4f(center, 1.0)).w;
  let pixel = max(abs(w), 1e-20) / view.pixels_per_unit;
  let ideal = max(0.5 * look.size * size_unit(w), 0.0);
  let radius = max(ideal, max(LEAST_RADIUS, 1e-3) * pixel);
  let side = select(-1.0, 1.0, sides.y) * (1.0 + edge_margin() * pixel / radius);
  let position = view.clip_from_world * vec4f(center + across * (side * radius), 1.0);

  let seen_front = faceForward(front, -to_camera(center), front);
  let to_light = -view.light_direction * mat2x3f(normalize(across), seen_front);
  return corner_with(position, diluted(paint_of(look), ideal / radius), vec2f(look.along, side), vec3f(to_light, 0.0), vec3f());
}

fn color_of(corner: Corner) -> vec4f {
  let side = corner.at.y;
  let flip = vec2f(1.0, -0.5);
  let edge = 0.5 / f32(textureDimensions(sprite_layers).y);
  let uv = vec2f(corner.at.x, clamp(0.5 - 0.5 * side, edge, 1.0 - edge));
  let lookup = Lookup(uv, dpdx(corner.at) * flip, dpdy(corner.at) * flip);
  let inside = saturate(1.0 - side * side);
  let per_pixel = 2.0 * length(vec2f(lookup.right.y, lookup.down.y));
  let covered = select(saturate((1.0 - abs(side)) / max(per_pixel, 1e-9) + 0.5), inside * inside, SHAPE == SOFT);
  let shade = select(soft_shade(dot(vec2f(side, sqrt(inside)), corner.shading.xy)), hard_shade(corner.shading.y), FACING == NORMAL);
  let paint = paint_at(corner);
  return painted(paint, texel_of(paint, lookup), covered, shade, vec2u(corner.position.xy), corner.position.z * view.depth_sign);
}
