struct DrawArguments {
  vertex_count: u32,
  instance_count: atomic<u32>,
}

@group(0) @binding(1) var<storage> before: array<Particle>;
@group(0) @binding(2) var<storage, read_write> after: array<Particle>;
@group(0) @binding(3) var<storage, read_write> alive: array<u32>;
@group(0) @binding(4) var<storage, read_write> arguments: DrawArguments;

const DT = 1.0 / 60.0;

var<private> seed: u32;

fn random() -> f32 {
  seed = seed * 747796405u + 2891336453u;
  let mixed = ((seed >> ((seed >> 28u) + 4u)) ^ seed) * 277803737u;
  return f32(((mixed >> 22u) ^ mixed) >> 8u) / 16777216.0;
}

fn newborn(index: u32) -> Particle {
  seed = index * 0x9e3779b9u + u32(uniforms.frame) * 0x85ebca6bu;
  let position = vec3f(uniforms.viewport * vec2f(random(), random()), 0.0);
  let velocity = vec3f(120.0 * vec2f(random(), random()) - 60.0, 0.0);
  let lifetime = 1.0 + 1.33333 * random();
  // The first generation starts at all ages, as if the scene had settled.
  return Particle(position, select(0.0, lifetime * random(), uniforms.frame == 0.0), velocity, lifetime);
}

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let index = id.y * groups.x * 256u + id.x;
  if index >= arrayLength(&before) {
    return;
  }
  var p = before[index];
  if p.age >= p.lifetime {
    p = newborn(index);
  }
  p.velocity.y += 20.0 * DT;
  p.position += p.velocity * DT;
  p.age += DT;
  let inside = clamp(p.position, vec3f(), vec3f(uniforms.viewport, 0.0));
  p.velocity = select(p.velocity, -p.velocity, inside != p.position);
  p.position = inside;
  after[index] = p;
  if p.age < p.lifetime {
    alive[atomicAdd(&arguments.instance_count, 1u)] = index;
  }
}
