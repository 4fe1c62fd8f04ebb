//! help = "Spawns particles uniformly on a mesh's surface, and sets shape.normal."
//! list = "spawn"
//! keys.file = { example = '"mesh.obj"', help = "An OBJ file." }
//! keys.scale = { default = 1, min = 0, help = "Multiplies its size." }
//! keys.rotation = { default = [0, 0, 0], help = "Degrees about x, then y, then z." }
//! keys.speed = { default = 0, help = "An initial speed along the normal." }
fn mesh(particle: Particle, file: Mesh, scale: f32, rotation: vec3f, speed: f32) -> Particle {
  var p = particle;
  let basis = rotation_of(rotation);
  let position_and_normal = random_spot_on(file);
  shape.normal = basis * position_and_normal[1];
  p.position += basis * position_and_normal[0] * scale;
  p.velocity += shape.normal * speed;
  return p;
}
