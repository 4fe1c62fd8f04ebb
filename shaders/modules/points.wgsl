//! help = "Spawns particles at the points of a cloud: birth k takes point k, wrapping. It sets shape.normal and shape.color, which draws then take by default. With no rate or bursts, each point is born once."
//! list = "spawn"
//! keys.file = { example = '"points.ply"', input = true, help = "A PLY, XYZ, CSV, PTS or .npy file, or any mesh for its vertices." }
//! keys.scale = { default = 1, min = 0, help = "Multiplies its size." }
//! keys.rotation = { default = [0, 0, 0], help = "Degrees about x, then y, then z. [-90, 0, 0] stands up a scan whose z is up." }
//! keys.centered = { default = false, help = "Moves the centre of a file's bounding box to the emitter." }
//! keys.speed = { default = 0, help = "An initial speed along the normal." }
fn points(particle: Particle, file: Points, scale: f32, rotation: vec3f, centered: bool, speed: f32) -> Particle {
  var p = particle;
  let basis = rotation_of(rotation);
  shape.normal = shape.normal * basis;
  let sample = point_in(file, p.id / STRAND_LENGTH);
  shape.normal = basis * sample.normal;
  shape.color = sample.color;
  surface_velocity += basis * sample.velocity * scale;
  p.position += basis * (sample.position - select(vec3f(), center_of_points(file), centered)) * scale;
  p.velocity += shape.normal * speed;
  return p;
}
