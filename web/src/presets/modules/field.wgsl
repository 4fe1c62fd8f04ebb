//! help = "Keeps a fixed pool of particles spread over a viewport of any size. Sets 'extent' and 'shown'."
//! keys.spacing = { help = "The mean distance between those that are shown, in pixels." }
//! keys.margin = { help = "How far outside the viewport they wrap round." }
fn field(particle: Particle, spacing: f32, margin: f32) -> Particle {
  var p = particle;
  let extent = viewport + 2.0 * margin;
  var place = vec2f(random(), random());
  if p.extent.x > 0.0 {
    place = (p.position.xy + p.extent.z) / p.extent.xy;
  }
  p.position = vec3f(fract(place) * extent - margin, p.position.z);
  p.extent = vec3f(extent, margin);
  p.shown = f32(f32(p.id) < params.density * extent.x * extent.y / (spacing * spacing));
  return p;
}
