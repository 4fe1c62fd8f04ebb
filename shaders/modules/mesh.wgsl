//! help = "Spawns particles uniformly on a mesh's surface, which may be animated. It sets shape.normal, and shape.color to the vertex colour times the base texture, which draws then take by default."
//! list = "spawn"
//! keys.file = { example = '"mesh.obj"', input = true, animation = true, help = "A glTF, GLB, FBX, OBJ, PLY or STL file." }
//! keys.scale = { default = 1, min = 0, help = "Multiplies its size." }
//! keys.rotation = { default = [0, 0, 0], help = "Degrees about x, then y, then z." }
//! keys.speed = { default = 0, help = "An initial speed along the normal." }
//! keys.animation_speed = { default = 1, help = "The animation is at time * animation_speed + animation_offset." }
//! keys.animation_offset = { default = 0, help = "In seconds." }
fn mesh(particle: Particle, file: Mesh, scale: f32, rotation: vec3f, speed: f32, animation_speed: f32, animation_offset: f32) -> Particle {
  var p = particle;
  let basis = rotation_of(rotation);
  let sample = sample_mesh(file, animation_speed, animation_offset);
  shape.normal = basis * sample.normal;
  shape.color = sample.color;
  surface_velocity += basis * sample.velocity * scale;
  p.position += basis * sample.position * scale;
  p.velocity += shape.normal * speed;
  return p;
}
