//! help = "A mesh's triangles, which stop particles from either side. A closed mesh is solid, and pushes out what is inside it."
//! anchors = ["center"]
//! angles = "rotation"
//! scale = "scale"
//! keys.file = { example = '"mesh.obj"', help = "An OBJ file." }
//! keys.center = { default = [0, 0, 0], help = "Where the mesh's origin is." }
//! keys.scale = { default = 1, min = 0, help = "Multiplies its size." }
//! keys.rotation = { default = [0, 0, 0], help = "Degrees about x, then y, then z." }
//! keys.bounce = { default = 0, min = 0, help = "The share of its speed into the surface that a particle leaves with." }
//! keys.friction = { default = 0, min = 0, help = "Coulomb's coefficient: at 1, a slope of 45° holds a particle." }
//! keys.kill = { default = false, help = "Particles die where they touch it." }

// Continuous collision against the triangles themselves, through the uniform grid of asset/triangle_grid.hpp. The
// distance field only leads out of a solid: it is too coarse to say which side of a triangle a point is on. Lengths are
// in cells.

// Particles rest this far from a triangle, so that rounding cannot change their side.
const MARGIN = 0.02;

struct Ray {
  start: vec3f,
  path: vec3f,
  // Zero for a ray that only looks for the way out of a solid.
  margin: f32,
  // Heights closer than this are not told apart.
  rounding: f32,
  // Of a newborn, which may lie exactly on a triangle: it counts as on the side that this points to. Otherwise zero.
  heading: vec3f,
}

struct Hit {
  // Where the ray enters the margin. Above 1 for a miss. From within the margin it is minus the depth at the ray's end,
  // so that the deepest comes first.
  share: f32,
  // Towards the ray's start, which is at this height.
  normal: vec3f,
  height: f32,
  is_from_inside: bool,
}

// Where its parts begin in `assets`.
struct Grid {
  counts: vec3u,
  cells: u32,
  triangles: u32,
}

fn cell_word(grid: Grid, spot: vec3f) -> u32 {
  let at = vec3u(clamp(spot, vec3f(), vec3f(grid.counts - 1u)));
  let index = at.x + grid.counts.x * (at.y + grid.counts.y * at.z);
  let four = asset_words(grid.cells + index / 4u);
  let two = select(four.xy, four.zw, (index & 2u) != 0u);
  return select(two.x, two.y, (index & 1u) != 0u);
}

// A ray hits a triangle if it crosses it, or ends within the margin over it. One that only dips into the margin does
// not, which lets a particle slide over many small triangles of a hollow with one contact.
fn nearer_hit(known: Hit, ray: Ray, at: u32) -> Hit {
  let texels = array(asset_numbers(at), asset_numbers(at + 1u), asset_numbers(at + 2u));
  let a = abs(texels[0].xyz);
  let b = texels[1].xyz;
  let c = texels[2].xyz;
  let front = vec3f(texels[0].w, texels[1].w, texels[2].w);
  let is_solid = texels[0].x < 0.0;
  let over = dot(ray.start - a, front);
  let lean = select(sign(dot(ray.heading, front)), 1.0, is_solid);
  let side = select(1.0, -1.0, over + lean * ray.rounding < 0.0);
  let height = side * over;
  let fall = -side * dot(ray.path, front);
  let is_from_inside = is_solid && side < 0.0;
  // A particle may leave a solid, or the triangle it was born on. The way out leads through faces buried in the solid.
  let is_leaving = is_from_inside || (fall <= 0.0 && any(ray.heading != vec3f()));
  let is_ignored = select(side < 0.0 && !is_solid, is_leaving, ray.margin > 0.0);
  let clearance = height - ray.margin;
  let share = select(clearance - fall, clearance / max(fall, 1e-20), clearance > ray.rounding);
  if clearance - fall >= -ray.rounding || is_ignored || share >= known.share {
    return known;
  }
  // Triangles overlap a little, so that no ray passes between two.
  let overlap = 0.25 * ray.margin;
  let spot = ray.start + ray.path * saturate(height / max(fall, 1e-20));
  let within = vec3f(dot(cross(b - a, spot - a), front), dot(cross(c - b, spot - b), front), dot(cross(a - c, spot - c), front));
  // Growing a sliver's edges makes a long spike of its tip, which would catch on what passes. Its box cuts that off.
  let on_plane = spot - front * dot(spot - a, front);
  let beyond = max(min(a, min(b, c)) - on_plane, on_plane - max(a, max(b, c)));
  if any(within < -overlap * vec3f(distance(a, b), distance(b, c), distance(c, a))) || largest_of(beyond) > max(overlap, 1e-3) {
    return known;
  }
  return Hit(share, side * front, height, is_from_inside);
}

fn hit_in_list(known: Hit, ray: Ray, grid: Grid, list: u32, quarters: vec3u) -> Hit {
  var hit = known;
  var four = asset_words(list);
  let count = four.x;
  var n = 0u;
  loop {
    // Skipping to the next candidate in a loop of its own lets all invocations test theirs together.
    var is_candidate = false;
    while n < count && !is_candidate {
      n++;
      four = four.yzwx;
      if n % 4u == 0u {
        four = asset_words(list + n / 4u);
      }
      is_candidate = all((quarters & vec3u(four.x)) != vec3u());
    }
    if !is_candidate {
      break;
    }
    hit = nearer_hit(hit, ray, grid.triangles + 3u * (four.x & 0xfffffu));
  }
  return hit;
}

// Walks the cells from `span.x` to `span.y` of the way along the ray, and leaps over empty space.
fn first_hit(grid: Grid, ray: Ray, span: vec2f, first_word: u32) -> Hit {
  var hit = Hit(2.0, vec3f(), 0.0, false);
  let reach = length(ray.path);
  let direction = normalize_or(ray.path, vec3f(1.0, 0.0, 0.0));
  let pace = 1.0 / max(abs(direction), vec3f(1e-9));
  var spot = ray.start + span.x * ray.path;
  var left = (span.y - span.x) * reach;
  var word = first_word;
  // No line passes through this many cells.
  for (var i = 0; i < 256; i++) {
    let offset = fract(spot);
    let across = -largest_of(-select(1.0 - offset, offset, direction < vec3f()) * pace);
    var stride = across + 0.01;
    if (word & 1u) == 0u {
      stride = max(stride, f32(word >> 2u));
    } else {
      let end = saturate(offset + direction * min(across, left));
      let low = vec3u(3.999 * min(offset, end));
      let high = vec3u(3.999 * max(offset, end));
      let quarters = ((vec3u(2u) << high) - (vec3u(1u) << low)) << vec3u(20u, 24u, 28u);
      hit = hit_in_list(hit, ray, grid, grid.cells + (word >> 2u), quarters);
    }
    spot += stride * direction;
    left -= stride;
    // It stops once the hit's own triangle is behind it, which is further on than its margin.
    if left <= 0.0 || (hit.share <= 1.0 && hit.height + dot(spot - ray.start, hit.normal) < 0.0) {
      break;
    }
    word = cell_word(grid, spot);
  }
  return hit;
}

// For a start inside a solid, a hit on the surface near it. `word` says that the start's cell is at least partly inside.
fn way_out(lattice: Lattice, grid: Grid, start: vec3f, word: u32) -> Hit {
  var here = distance_in(lattice, start);
  var outward = normalize_or(here.xyz, vec3f(0.0, 1.0, 0.0));
  if (word & 1u) == 0u {
    // The whole cell is inside. Newton's method finds the surface.
    var spot = start;
    for (var i = 0; i < 4 && here.w < -1e-3; i++) {
      outward = normalize_or(here.xyz, outward);
      spot -= outward * here.w;
      here = distance_in(lattice, spot);
    }
    outward = normalize_or(spot - start, outward);
    return Hit(0.0, outward, dot(start - spot, outward), true);
  }
  if here.w >= 0.0 {
    return Hit();
  }
  let hit = first_hit(grid, Ray(start, outward * (0.5 - 2.0 * here.w), 0.0, 0.0, vec3f()), vec2f(0.0, 1.0), word);
  return Hit(0.0, -hit.normal, -hit.height, hit.is_from_inside);
}

fn collide_mesh(p: Particle, file: DistanceField, center: vec3f, scale: f32, rotation: vec3f, bounce: f32, friction: f32, kill: bool) -> Contact {
  if skips_triangles {
    return Contact();
  }
  let lattice = lattice_of(file);
  let turn = rotation_of(rotation);
  let cell = max(scale, 1e-20) * lattice.spacing.x;
  let start = (move_start - center) * turn / cell - lattice.low / lattice.spacing;
  let path = (p.position - move_start) * turn / cell;

  let last_node = vec3f(lattice.counts - 1u);
  let outside = distance(start, clamp(start, vec3f(), last_node));
  // The second is a particle that its contacts hold still.
  if !(outside <= length(path)) || (last_touch.happened && all(path == vec3f())) {
    return Contact();
  }
  let grid = Grid(lattice.counts, asset_words(lattice.first - 2u).w, asset_words(lattice.first - 1u).w);
  var word = cell_word(grid, start);
  if (word & 3u) == 0u && f32(word >> 2u) > length(path) {
    return Contact();
  }
  is_near_triangles = true;

  let pace = 1.0 / select(path, vec3f(1e-20), abs(path) < vec3f(1e-20));
  let ends = array(-start * pace, (last_node - start) * pace);
  let span = vec2f(max(largest_of(min(ends[0], ends[1])), 0.0), min(-largest_of(-max(ends[0], ends[1])), 1.0));
  if !(span.x <= span.y) {
    return Contact();
  }
  if span.x > 0.0 {
    word = cell_word(grid, start + span.x * path);
  }

  let rounding = 5e-5 + 2.5e-7 * (max(length(move_start), length(p.position)) + length(center)) / cell;
  let margin = max(MARGIN, 4.0 * rounding);
  var hit = Hit();
  if (word & 2u) != 0u {
    hit = way_out(lattice, grid, start, word);
  }
  if !hit.is_from_inside {
    // Its velocity at birth or, for one born at rest, away from its fall.
    let heading = (p.velocity - move_acceleration * (dt + 1e-3)) * turn;
    let is_newborn = p.age < 1.001 * STEP_SECONDS;
    hit = first_hit(grid, Ray(start, path, margin, rounding, select(vec3f(), heading, is_newborn)), span, word);
  }
  if hit.share > 1.0 {
    return Contact();
  }
  let normal = turn * hit.normal;
  let lift = max(margin - hit.height, 0.0);
  let share = max(hit.share, 0.0);
  var contact = contact_at(share, mix(move_start, p.position, share) + normal * (lift * cell), normal, bounce, friction, kill);
  contact.is_triangle = !hit.is_from_inside;
  // Less a little, so that rounding cannot add up for a particle that stays wedged.
  contact.inset = select(max(lift - 0.25 * rounding, 0.0) * cell, 0.0, hit.is_from_inside);
  return contact;
}
