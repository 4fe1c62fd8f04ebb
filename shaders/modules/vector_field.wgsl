//! help = "Pushes particles by a grid of vectors. There is no force outside the grid's box."
//! keys.file = { example = '"field.fga"', help = "An FGA file. Its axes are taken as they are written." }
//! keys.strength = { default = 1, help = "Multiplies the vectors." }
//! keys.rate = { default = 0, min = 0, help = "At 0 the vectors are accelerations. Above it they are the velocity of the air, as in wind." }
//! keys.center = { default = [0, 0, 0], help = "The position of the field's origin." }
//! keys.scale = { default = 1, min = 0, help = "Multiplies its size." }
//! keys.rotation = { default = [0, 0, 0], help = "Degrees about x, then y, then z." }
//! keys.tile = { default = false, help = "Repeats the box in every direction." }
fn vector_field(p: Particle, file: VectorField, strength: f32, rate: f32, center: vec3f, scale: f32, rotation: vec3f, tile: bool) -> Force {
  let basis = rotation_of(rotation);
  let sampled = vector_in(file, (p.position - center) * basis / max(scale, 1e-20), tile);
  return Force(basis * sampled.xyz * (strength * select(rate, 1.0, rate == 0.0)), rate * sampled.w);
}
