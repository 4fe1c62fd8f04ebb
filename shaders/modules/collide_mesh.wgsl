//! help = "A mesh's triangles, which stop particles from either side. A closed mesh is solid, and pushes out what is inside it."
//! anchors = ["center"]
//! angles = "rotation"
//! scale = "scale"
//! keys.file = { example = '"mesh.obj"', help = "A glTF, GLB, FBX, OBJ, PLY or STL file, in its rest pose." }
//! keys.center = { default = [0, 0, 0], help = "The position of the mesh's origin." }
//! keys.scale = { default = 1, min = 0, help = "Multiplies its size." }
//! keys.rotation = { default = [0, 0, 0], help = "Degrees about x, then y, then z." }
//! keys.bounce = { default = 0, min = 0, help = "Restitution: the fraction of its speed into the surface that a particle keeps." }
//! keys.friction = { default = 0, min = 0, help = "The Coulomb friction coefficient: at 1, a slope of 45° holds a particle." }
//! keys.kill = { default = false, help = "Particles die where they touch it." }

// Continuous collision against the triangles themselves, through the uniform grid of asset/triangle_grid.hpp. The
// signed distance field (SDF) is used only for depenetration: it is too coarse to say which side of a triangle a point
// is on. Lengths are in cells.

// The collision margin: particles rest this far from a triangle, so that rounding cannot change their side.
const MARGIN = 0.02;
// More than any line passes through.
const MAX_CELLS_VISITED = 256;

struct Ray {
  start: vec3f,
  path: vec3f,
  // Zero for a depenetration ray.
  margin: f32,
  // Heights that differ by less than this count as equal.
  epsilon: f32,
  // A new particle may lie exactly on a triangle, and counts as on the side that this points to. Zero for any other.
  heading: vec3f,
}

struct Hit {
  // The time of impact with the margin; above 1 for a miss. From within the margin it is minus the depth at the ray's
  // end, so that the deepest hit sorts first.
  toi: f32,
  // The normal faces the ray's start, which is `height` above the triangle.
  normal: vec3f,
  height: f32,
  is_from_inside: bool,
}

// `cells` and `triangles` are texel offsets in `assets`.
struct Grid {
  counts: vec3u,
  cells: u32,
  triangles: u32,
}

fn cell_word(grid: Grid, point: vec3f) -> u32 {
  let at = vec3u(clamp(point, vec3f(), vec3f(grid.counts - 1u)));
  let index = at.x + grid.counts.x * (at.y + grid.counts.y * at.z);
  let entries = asset_words(grid.cells + index / 4u);
  let two = select(entries.xy, entries.zw, (index & 2u) != 0u);
  return select(two.x, two.y, (index & 1u) != 0u);
}

// A ray hits a triangle if it crosses it, or ends within its margin. One that only passes through the margin does not,
// which lets a particle slide over the many small triangles of a concave surface with one contact.
fn nearer_hit(best: Hit, ray: Ray, at: u32) -> Hit {
  let texels = array(asset_numbers(at), asset_numbers(at + 1u), asset_numbers(at + 2u));
  let a = abs(texels[0].xyz);
  let b = texels[1].xyz;
  let c = texels[2].xyz;
  let face_normal = vec3f(texels[0].w, texels[1].w, texels[2].w);
  let is_solid = texels[0].x < 0.0;
  let signed_height = dot(ray.start - a, face_normal);
  let bias = select(sign(dot(ray.heading, face_normal)), 1.0, is_solid);
  let side = select(1.0, -1.0, signed_height + bias * ray.epsilon < 0.0);
  let height = side * signed_height;
  let approach = -side * dot(ray.path, face_normal);
  let is_from_inside = is_solid && side < 0.0;
  // A particle may leave a solid, or the triangle it was born on. A depenetration ray ignores faces buried in the
  // solid.
  let is_leaving = is_from_inside || (approach <= 0.0 && any(ray.heading != vec3f()));
  let is_ignored = select(side < 0.0 && !is_solid, is_leaving, ray.margin > 0.0);
  let clearance = height - ray.margin;
  let toi = select(clearance - approach, clearance / max(approach, 1e-20), clearance > ray.epsilon);
  if clearance - approach >= -ray.epsilon || is_ignored || toi >= best.toi {
    return best;
  }
  // Triangles are expanded slightly, so that no ray passes between two.
  let overlap = 0.25 * ray.margin;
  let point = ray.start + ray.path * saturate(height / max(approach, 1e-20));
  let edge_tests = vec3f(dot(cross(b - a, point - a), face_normal), dot(cross(c - b, point - b), face_normal),
    dot(cross(a - c, point - c), face_normal));
  // Expanding a sliver's edges extends its tip into a long spike, which would cause false hits. Its AABB clips that.
  let on_plane = point - face_normal * dot(point - a, face_normal);
  let outside_aabb = max(min(a, min(b, c)) - on_plane, on_plane - max(a, max(b, c)));
  if any(edge_tests < -overlap * vec3f(distance(a, b), distance(b, c), distance(c, a)))
      || largest_of(outside_aabb) > max(overlap, 1e-3) {
    return best;
  }
  return Hit(toi, side * face_normal, height, is_from_inside);
}

fn hit_in_list(best: Hit, ray: Ray, grid: Grid, list: u32, quarter_masks: vec3u) -> Hit {
  var hit = best;
  var entries = asset_words(list);
  let count = entries.x;
  var n = 0u;
  loop {
    // Skipping to the next candidate in an inner loop avoids divergence in the triangle test.
    var is_candidate = false;
    while n < count && !is_candidate {
      n++;
      entries = entries.yzwx;
      if n % 4u == 0u {
        entries = asset_words(list + n / 4u);
      }
      is_candidate = all((quarter_masks & vec3u(entries.x)) != vec3u());
    }
    if !is_candidate {
      break;
    }
    hit = nearer_hit(hit, ray, grid.triangles + 3u * (entries.x & 0xfffffu));
  }
  return hit;
}

// Traverses the grid (3D DDA) from `span.x` to `span.y` along the ray, with empty-space skipping.
fn first_hit(grid: Grid, ray: Ray, span: vec2f, first_word: u32) -> Hit {
  var hit = Hit(2.0, vec3f(), 0.0, false);
  let ray_length = length(ray.path);
  let direction = normalize_or(ray.path, vec3f(1.0, 0.0, 0.0));
  let inverse_direction = 1.0 / max(abs(direction), vec3f(1e-9));
  var point = ray.start + span.x * ray.path;
  var remaining = (span.y - span.x) * ray_length;
  var word = first_word;
  for (var i = 0; i < MAX_CELLS_VISITED; i++) {
    let offset = fract(point);
    let to_boundary = -largest_of(-select(1.0 - offset, offset, direction < vec3f()) * inverse_direction);
    var stride = to_boundary + 0.01;
    if (word & 1u) == 0u {
      stride = max(stride, f32(word >> 2u));
    } else {
      let end = saturate(offset + direction * min(to_boundary, remaining));
      let low = vec3u(3.999 * min(offset, end));
      let high = vec3u(3.999 * max(offset, end));
      // Each list entry has a mask, for each axis, of the quarters of the cell that its triangle overlaps.
      let quarter_masks = ((vec3u(2u) << high) - (vec3u(1u) << low)) << vec3u(20u, 24u, 28u);
      hit = hit_in_list(hit, ray, grid, grid.cells + (word >> 2u), quarter_masks);
    }
    point += stride * direction;
    remaining -= stride;
    // Stops once it has passed the hit's triangle, which is further along than its margin.
    if remaining <= 0.0 || (hit.toi <= 1.0 && hit.height + dot(point - ray.start, hit.normal) < 0.0) {
      break;
    }
    word = cell_word(grid, point);
  }
  return hit;
}

// For a start inside a solid, returns a hit on the nearest surface. The start's cell, `word`, is at least partly
// inside.
fn depenetrate(lattice: Lattice, grid: Grid, start: vec3f, word: u32) -> Hit {
  var sdf = distance_in(lattice, start);
  var outward = normalize_or(sdf.xyz, vec3f(0.0, 1.0, 0.0));
  if (word & 1u) == 0u {
    // The whole cell is inside. Newton's method finds the surface.
    var point = start;
    for (var i = 0; i < 4 && sdf.w < -1e-3; i++) {
      outward = normalize_or(sdf.xyz, outward);
      point -= outward * sdf.w;
      sdf = distance_in(lattice, point);
    }
    outward = normalize_or(point - start, outward);
    return Hit(0.0, outward, dot(start - point, outward), true);
  }
  if sdf.w >= 0.0 {
    return Hit();
  }
  let hit = first_hit(grid, Ray(start, outward * (0.5 - 2.0 * sdf.w), 0.0, 0.0, vec3f()), vec2f(0.0, 1.0), word);
  return Hit(0.0, -hit.normal, -hit.height, hit.is_from_inside);
}

fn collide_mesh(p: Particle, file: DistanceField, center: vec3f, scale: f32, rotation: vec3f, bounce: f32, friction: f32, kill: bool) -> Contact {
  if skips_triangles {
    return Contact();
  }
  let lattice = lattice_of(file);
  let basis = rotation_of(rotation);
  let cell_size = max(scale, 1e-20) * lattice.spacing.x;
  let start = (move_start - center) * basis / cell_size - lattice.low / lattice.spacing;
  let path = (p.position - move_start) * basis / cell_size;

  let last_node = vec3f(lattice.counts - 1u);
  let outside = distance(start, clamp(start, vec3f(), last_node));
  // The second case is a particle whose move was cancelled by its contacts.
  if !(outside <= length(path)) || (last_touch.happened && all(path == vec3f())) {
    return Contact();
  }
  let grid = Grid(lattice.counts, asset_words(lattice.first - 2u).w, asset_words(lattice.first - 1u).w);
  var word = cell_word(grid, start);
  if (word & 3u) == 0u && f32(word >> 2u) > length(path) {
    return Contact();
  }
  is_near_triangles = true;

  let inverse_direction = 1.0 / select(path, vec3f(1e-20), abs(path) < vec3f(1e-20));
  let slabs = array(-start * inverse_direction, (last_node - start) * inverse_direction);
  let span = vec2f(max(largest_of(min(slabs[0], slabs[1])), 0.0), min(-largest_of(-max(slabs[0], slabs[1])), 1.0));
  if !(span.x <= span.y) {
    return Contact();
  }
  if span.x > 0.0 {
    word = cell_word(grid, start + span.x * path);
  }

  let epsilon = 5e-5 + 2.5e-7 * (max(length(move_start), length(p.position)) + length(center)) / cell_size;
  let margin = max(MARGIN, 4.0 * epsilon);
  var hit = Hit();
  if (word & 2u) != 0u {
    hit = depenetrate(lattice, grid, start, word);
  }
  if !hit.is_from_inside {
    // Its velocity at birth or, for one born at rest, the opposite of its acceleration.
    let heading = (p.velocity - move_acceleration * (dt + 1e-3)) * basis;
    let is_newborn = p.age < 1.001 * STEP_SECONDS;
    hit = first_hit(grid, Ray(start, path, margin, epsilon, select(vec3f(), heading, is_newborn)), span, word);
  }
  if hit.toi > 1.0 {
    return Contact();
  }
  let normal = basis * hit.normal;
  let correction = max(margin - hit.height, 0.0);
  let toi = max(hit.toi, 0.0);
  var contact = contact_at(toi, mix(move_start, p.position, toi) + normal * (correction * cell_size), normal, bounce,
    friction, kill);
  contact.is_triangle = !hit.is_from_inside;
  // Slightly less, so that rounding error cannot accumulate for a particle that stays wedged.
  contact.inset = select(max(correction - 0.25 * epsilon, 0.0) * cell_size, 0.0, hit.is_from_inside);
  return contact;
}
