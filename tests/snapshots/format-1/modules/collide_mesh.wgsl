//! help = "A mesh, baked to a field of distances 64 cells across. A closed mesh is solid. An open one, or a part thinner than a cell, is a shell about 1% of the mesh's size thick on each side."
//! anchors = ["center"]
//! angles = "rotation"
//! keys.file = { example = '"mesh.obj"', help = "An OBJ file." }
//! keys.center = { default = [0, 0, 0], help = "Where the mesh's origin is." }
//! keys.scale = { default = 1, min = 0, help = "Multiplies its size." }
//! keys.rotation = { default = [0, 0, 0], help = "Degrees about x, then y, then z." }
//! keys.bounce = { default = 0, min = 0, help = "The share of its speed into the surface that a particle leaves with." }
//! keys.friction = { default = 0, min = 0, help = "Coulomb's coefficient: at 1, a slope of 45° holds a particle." }
//! keys.kill = { default = false, help = "Particles die where they touch it." }

// In cells. A shorter stride could stall beside a surface, and a longer one step over a shell.
const SHORTEST_STRIDE = 0.1;

// On a shell, a cell can reach through to the other side, which bends the gradient. A little way out it is true.
fn normal_at(lattice: Lattice, place: vec3f, gradient: vec3f) -> vec3f {
  let clear = normalize_or(distance_in(lattice, place + 0.75 * gradient).xyz, gradient);
  return select(gradient, clear, dot(clear, gradient) > 0.7);
}

fn collide_mesh(p: Particle, file: DistanceField, center: vec3f, scale: f32, rotation: vec3f, bounce: f32, friction: f32, kill: bool) -> Contact {
  let lattice = lattice_of(file);
  let turn = rotation_of(rotation);
  let cell = max(scale, 1e-20) * lattice.spacing.x;
  let start = (move_start - center) * turn / cell - lattice.low / lattice.spacing;
  let path = (p.position - move_start) * turn / cell;
  let reach = max(length(path), 1e-20);

  let pace = 1.0 / select(path, vec3f(1e-20), abs(path) < vec3f(1e-20));
  let ends = array(-start * pace, (vec3f(lattice.counts - 1u) - start) * pace);
  var share = max(largest_of(min(ends[0], ends[1])), 0.0);
  let last = min(-largest_of(-max(ends[0], ends[1])), 1.0);
  // The lattice's diagonal takes fewer strides than this.
  for (var i = 0; i < 1300 && share <= last; i++) {
    let here = distance_in(lattice, start + share * path);
    if here.w <= 1e-3 {
      let outward = normal_at(lattice, start + share * path, normalize_or(here.xyz, -path / reach));
      if here.w + dot(path, outward) * (1.0 - share) < 0.0 {
        let place = mix(move_start, p.position, share) - turn * outward * (here.w * cell);
        return contact_at(share, place, turn * outward, bounce, friction, kill);
      }
    }
    share = select(min(share + max(0.9 * here.w, SHORTEST_STRIDE) / reach, last), 2.0, share == last);
  }
  return Contact();
}
