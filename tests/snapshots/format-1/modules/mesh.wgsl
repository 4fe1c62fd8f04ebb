//! help = "Scatters births evenly over a mesh's surface, and sets shape.normal."
//! list = "spawn"
//! keys.file = { example = '"mesh.obj"', help = "An OBJ file." }
//! keys.scale = { default = 1, min = 0, help = "Multiplies its size." }
//! keys.rotation = { default = [0, 0, 0], help = "Degrees about x, then y, then z." }
//! keys.speed = { default = 0, help = "A start velocity along the normal." }
fn mesh(particle: Particle, file: Mesh, scale: f32, rotation: vec3f, speed: f32) -> Particle {
  var p = particle;
  let turn = rotation_of(rotation);
  let spot = random_spot_on(file);
  shape.normal = turn * spot[1];
  p.position += turn * spot[0] * scale;
  p.velocity += shape.normal * speed;
  return p;
}
