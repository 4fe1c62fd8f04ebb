@group(0) @binding(1) var<storage> particles: array<Particle>;
@group(0) @binding(2) var<storage> alive: array<u32>;

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) offset: vec2f,
  @location(1) light: vec3f,
}

fn corner_of(index: u32, instance: u32) -> Corner {
  let p = particles[alive[instance]];
  let corner = 2.0 * vec2f((vec2u(0x32u, 0x2cu) >> vec2u(index)) & vec2u(1u)) - 1.0;
  let offset = select(vec2f(), corner, uniforms.sprite_width > 0.0);
  let pixel = p.position.xy + 0.5 * uniforms.sprite_width * offset;
  let color = mix(vec3f(1.0, 0.65, 0.25), vec3f(0.25, 0.1, 0.4), p.age / p.lifetime);
  return Corner(vec4f((pixel / uniforms.viewport - 0.5) * vec2f(2.0, -2.0), 0.5, 1.0), offset, 0.05 * color);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Corner {
  return corner_of(index, instance);
}

@vertex
fn point_vertex(@builtin(instance_index) instance: u32) -> Corner {
  return corner_of(0u, instance);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
  let inside = max(1.0 - dot(corner.offset, corner.offset), 0.0);
  return vec4f(corner.light * inside * inside, 0.0);
}
