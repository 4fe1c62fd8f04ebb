// The fraction of the light that gets through fog from each of four depths, on a ray that is `ray_length` long at a
// depth of 1. `kind` is a Fog::Type. For smoothstep, `density` is 1 / (end - start).
fn transmittances_at(depths: vec4f, ray_length: f32, kind: u32, density: f32, start: f32) -> vec4f {
  let scaled = (depths - start) * density;
  if kind == 2u {
    return 1.0 - smoothstep(vec4f(), vec4f(1.0), scaled);
  }
  return exp(-scaled * select(vec4f(ray_length), scaled, kind == 1u));
}
